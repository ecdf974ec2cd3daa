"""Debian's own Firefox, which Playwright cannot drive, by the WebDriver BiDi that it has built in."""

import asyncio
import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import aiohttp

FIREFOX = next(filter(None, map(shutil.which, ["firefox-esr", "firefox"])), None)
_OFFLINE = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
_CONTROL, _ENTER = "\ue009", "\ue007"


@contextmanager
def firefox(profile, preferences):
    """Gives its one tab."""
    profile.mkdir()
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in (_OFFLINE | preferences).items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with (
        (log := profile / "log").open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output) as process,
    ):
        try:
            deadline_s = time.monotonic() + 90
            while not (address := re.search(r"ws://127\.0\.0\.1:\d+", log.read_text())):
                assert process.poll() is None and time.monotonic() < deadline_s, log.read_text()
                time.sleep(0.1)
            with asyncio.Runner() as runner:
                tab = FirefoxTab(runner, address[0])
                try:
                    yield tab
                finally:
                    tab.close()
        finally:
            process.terminate()


class FirefoxTab:
    """Acts only by mouse and keys, and reads the page's own state."""

    def __init__(self, runner, address):
        async def connect():
            session = aiohttp.ClientSession()
            return session, await session.ws_connect(f"{address}/session")

        self.errors, self._run, self._numbers = [], runner.run, count()
        self._session, self._socket = self._run(connect())
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.setViewport", context=self._context, viewport={"width": 1280, "height": 720})

    def close(self):
        self._run(self._session.close())

    def _ask(self, method, **params):
        self._run(self._socket.send_json({"id": (number := next(self._numbers)), "method": method, "params": params}))
        while (reply := self._run(self._socket.receive_json(timeout=120))).get("id") != number:
            if reply["params"].get("level") == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def read(self, expression):
        script = f"(async () => JSON.stringify(({expression}) ?? null))()"
        reply = self._ask("script.evaluate", expression=script, target={"context": self._context}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def open(self, address):
        self._ask("browsingContext.navigate", context=self._context, url=address, wait="complete")
        self.read("!Object.assign(window, await import('./core/store.js'), await import('./room/camera.js'))")
        self.until("state.hub && !state.task")

    def until(self, condition):
        self.wait_for(lambda: self.read(f"Boolean({condition})"), condition)

    def wait_for(self, is_so, condition=""):
        deadline_s = time.monotonic() + 90
        while not is_so():
            assert time.monotonic() < deadline_s, (condition, self.text("#coach"), self.text("#notice"), self.errors)
            time.sleep(0.1)

    def text(self, selector):
        return self.read(f"document.querySelector('{selector}').innerText")

    def _corner(self, selector):
        return self.read(f"(({{x, y}}) => [x, y])(document.querySelector('{selector}').getBoundingClientRect())")

    def _act(self, kind, actions):
        self._ask(
            "input.performActions", context=self._context, actions=[{"type": kind, "id": kind, "actions": actions}]
        )

    def _stroke(self, points):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *(move | {"duration": 500} for move in rest), up])

    def click(self, selector):
        self._stroke([[corner + 15 for corner in self._corner(selector)]])

    def drag(self, *points_mm):
        left, top = self._corner("#room")
        self._stroke([(left + x, top + y) for x, y in (self.read(f"camera.toPixels({list(at)})") for at in points_mm)])

    def choose_file(self, selector, path):
        locator = {"type": "css", "value": selector}
        [picker] = self._ask("browsingContext.locateNodes", context=self._context, locator=locator)["nodes"]
        self._ask("input.setFiles", context=self._context, element={"sharedId": picker["sharedId"]}, files=[str(path)])

    def keys(self, *keys):
        """All held together."""
        downs, ups = ([{"type": kind, "value": key} for key in keys] for kind in ("keyDown", "keyUp"))
        self._act("key", downs + ups[::-1])

    def type_in(self, selector, text):
        self.click(selector)
        self.keys(_CONTROL, "a")
        for key in text + _ENTER:
            self.keys(key)

    def paste(self, text):
        """By way of the clipboard: it is cut from the page's own box, and pasted on the page."""
        self.click("[data-opens=connect]")
        self.read(f"document.getElementById('pasted').value = {json.dumps(text)}")
        self.click("#pasted")
        self.keys(_CONTROL, "a")
        self.keys(_CONTROL, "x")
        self.read("document.getElementById('connect').close()")
        self.keys(_CONTROL, "v")
