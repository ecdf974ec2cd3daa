"""The studio's size, start, frame rate and lag in headless Chromium: as a built site, and from the local server.

uv run python -m tests.bench.studio_speed [start] [frames] [lag]
"""

import math
import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import psutil

from showbot_host.studio.site import build_site
from tests.studio.browser import Visitor, chromium, hosted, studio

# Notes each repaint that shows the robot or the room in a new state, and when the mouse last moved.
_SPY = """() => {
    const clear = CanvasRenderingContext2D.prototype.clearRect;
    let robot, room;
    window.paints = [];
    CanvasRenderingContext2D.prototype.clearRect = function (...box) {
        if (this.canvas.id === "actors" && (state.robot !== robot || state.room !== room)) {
            ({ robot, room } = state);
            paints.push(performance.now());
        }
        clear.apply(this, box);
    };
    addEventListener("pointermove", (event) => (window.moved = event.timeStamp), true);
}"""
_RUNS, _WATCHED_S = 5, 8


def _open(browser, address, room=""):
    """In a new profile, so with nothing cached."""
    visitor = Visitor(browser, f"{address}#{room}")
    visitor.settle("idle")
    return visitor


def _teaching(browser, address, room=""):
    visitor = _open(browser, address, room)
    visitor.press("Teach")
    visitor.settle("teaching")
    return visitor


def start(browser, address):
    seconds = []
    for _ in range(_RUNS):
        started = time.perf_counter()
        visitor = _open(browser, address)
        seconds.append(time.perf_counter() - started)
        visitor.page.context.close()
    print(f"  cold page to usable: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s (target 6 s)")


def frames(browser, address):
    def measure(title, visitor, circle_from_mm=None):
        visitor.page.evaluate(_SPY)
        end, first_s = time.perf_counter() + _WATCHED_S, visitor.read("state.seconds")
        if circle_from_mm:
            visitor.drag(circle_from_mm, release=False)
            x, y = visitor.pixels((900, 700))
            while (left_s := end - time.perf_counter()) > 0:
                visitor.page.mouse.move(x + 120 * math.cos(left_s), y + 120 * math.sin(left_s))
        time.sleep(max(end - time.perf_counter(), 0))
        paints, speed = visitor.read("paints"), (visitor.read("state.seconds") - first_s) / _WATCHED_S
        gaps = sorted(later - earlier for earlier, later in pairwise(paints))
        rate, slow_ms = 1000 * len(gaps) / (paints[-1] - paints[0]), gaps[len(gaps) * 95 // 100]
        print(f"  {title}: {rate:.0f} frames a second, 95% within {slow_ms:.0f} ms, at {speed:.1f}x (target 30)")
        visitor.page.context.close()

    visitor = _teaching(browser, address)
    measure("teaching by mouse", visitor, visitor.robot_mm)
    visitor = _open(browser, address)
    measure("dragging a lamp", visitor, visitor.read("state.room.things.lamps[0].at_mm"))
    visitor = _open(browser, address, "bump-and-turn")
    visitor.press("Show me")
    visitor.until("state.status.samples > 10")
    measure("Show me with six charts", visitor)
    visitor = _open(browser, address, "follow-line")
    visitor.press("Fast")
    visitor.press("Show me")
    visitor.until("state.hub.mode === 'running'")
    measure("following a line in Fast", visitor)


def lag(browser, address):
    visitor = _teaching(browser, address)
    visitor.page.evaluate(_SPY)
    x_mm, y_mm = visitor.robot_mm
    visitor.drag((x_mm, y_mm), release=False)
    lags = []
    for nudge in range(1, 31):
        visitor.until("performance.now() - (paints.at(-1) ?? 0) > 250")
        visitor.page.mouse.move(*visitor.pixels((x_mm + 40 * nudge, y_mm)))
        visitor.until("paints.at(-1) > moved")
        lags.append(visitor.read("paints.find((time) => time > moved) - moved"))
    print(f"  mouse move to the robot's move: median {median(lags):.0f} ms, slowest {max(lags):.0f} ms (target 100)")
    visitor.page.context.close()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, frames, lag)}
    with tempfile.TemporaryDirectory() as host, chromium() as running_browser, studio() as server:
        print(f"The built site takes {build_site(Path(host, 'site')) / 1e6:.1f} MB (target 30)")
        with hosted(Path(host, "site")) as site:
            for title, at in ("Built site", site), ("Local server", server.address):
                print(title)
                for name in sys.argv[1:] or parts:
                    parts[name](running_browser, at)
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f}")
