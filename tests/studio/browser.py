"""The real command and a real browser, for the tests and the benchmark."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
_OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
_MAIN = "import sys; from showbot_host.cli.main import main; sys.exit(main())"


@contextmanager
def studio(*options):
    """Gives the process, with the page's address as `.address`."""
    command = [sys.executable, "-c", _MAIN, "studio", "--no-browser", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            found = re.search(r"http://\S+", process.stdout.readline())
            assert found, process.stderr.read()
            process.address = found[0]
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(10)
            finally:
                process.kill()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*_OFFLINE, "--disable-gpu"])
        yield browser
        browser.close()


class Visitor:
    """Acts only by mouse and keys, and reads the page's own state."""

    def __init__(self, browser, address, size=(1280, 720), **options):
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        self.page.set_default_timeout(30_000)
        self.errors = []
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(address)
        self.page.evaluate(
            "async () => Object.assign(window, await import('/store.js'), await import('/camera.js')) && null"
        )

    def read(self, expression):
        return self.page.evaluate(f"() => {expression}")

    def until(self, condition, seconds=30):
        self.page.evaluate(
            f"""() => new Promise((done, fail) => {{
                const limit = setTimeout(() => fail(new Error("never came true")), {seconds * 1000});
                const look = () => ({condition}) ? done(clearTimeout(limit)) : setTimeout(look, 10);
                look();
            }})"""
        )

    def settle(self, mode):
        self.until(f"state.hub?.mode === '{mode}' && !state.task && state.panels && camera.corner")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def pixels(self, point_mm):
        box = self.page.locator("#room").bounding_box()
        left, top = self.read(f"camera.toPixels({list(point_mm)})")
        return box["x"] + left, box["y"] + top

    def drag(self, *points_mm, steps=12, release=True):
        first, *rest = map(self.pixels, points_mm)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point, steps=steps)
        if release:
            self.page.mouse.up()

    @property
    def robot_mm(self):
        return self.read("state.robot.at_mm")
