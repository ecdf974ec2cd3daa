"""The studio's start, frame rate, lag and memory, through the real command and headless Chromium.

uv run python -m tests.bench.studio_speed [start] [frames] [lag] [memory] [beginners]
"""

import math
import os
import sys
import time
from itertools import pairwise
from statistics import median

import psutil

from tests.studio.beginners import rough_first_lesson
from tests.studio.browser import Visitor, chromium, studio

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
_MINUTES, _RUNS, _WATCHED_S = 30, 5, 8


def _open(browser, address, room=None):
    visitor = Visitor(browser, address)
    visitor.settle("idle")
    if room:
        visitor.page.select_option("#sources", room)
        visitor.until(f"state.source.name === '{room}'")
        visitor.settle("idle")
    return visitor


def start(browser):
    seconds = []
    for _ in range(_RUNS):
        started = time.perf_counter()
        with studio() as process:
            visitor = _open(browser, process.address)
            seconds.append(time.perf_counter() - started)
            visitor.page.close()
    print(f"command to usable page: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s (target 2 s)")


def frames(browser):
    def measure(title, visitor, circle_from_mm=None):
        visitor.page.evaluate(_SPY)
        end = time.perf_counter() + _WATCHED_S
        if circle_from_mm:
            visitor.drag(circle_from_mm, release=False)
            x, y = visitor.pixels((800, 560))
            while (left_s := end - time.perf_counter()) > 0:
                visitor.page.mouse.move(x + 150 * math.cos(1.5 * left_s), y + 150 * math.sin(1.5 * left_s))
        time.sleep(max(end - time.perf_counter(), 0))
        paints = visitor.read("paints")
        gaps = sorted(later - earlier for earlier, later in pairwise(paints))
        rate = 1000 * len(gaps) / (paints[-1] - paints[0])
        print(f"{title}: {rate:.0f} frames a second, 95% within {gaps[len(gaps) * 95 // 100]:.0f} ms (target 30)")
        visitor.page.close()

    with studio() as process:
        visitor = _open(browser, process.address)
        visitor.press("Teach")
        visitor.settle("teaching")
        measure("teaching by mouse", visitor, visitor.robot_mm)
        visitor = _open(browser, process.address)
        measure("dragging a lamp", visitor, visitor.read("state.room.lamps[0].at_mm"))
        visitor = _open(browser, process.address, "bump-and-turn")
        visitor.press("Show me")
        visitor.until("state.status.samples > 30")
        measure("a demonstration with six charts", visitor)


def lag(browser):
    with studio() as process:
        visitor = _open(browser, process.address)
        visitor.press("Teach")
        visitor.settle("teaching")
        visitor.page.evaluate(_SPY)
        x_mm, y_mm = visitor.robot_mm
        visitor.drag((x_mm, y_mm), release=False)
        lags = []
        for nudge in range(1, 31):
            visitor.until("performance.now() - (paints.at(-1) ?? 0) > 250")
            visitor.page.mouse.move(*visitor.pixels((x_mm + 30 * nudge, y_mm)))
            visitor.until("paints.at(-1) > moved")
            lags.append(visitor.read("paints.find((time) => time > moved) - moved"))
        print(f"mouse move to the robot's move: median {median(lags):.0f} ms, slowest {max(lags):.0f} ms (target 100)")
        visitor.page.close()


def memory(browser):
    """In fast-forward, with a new demonstration every five minutes and driving in between."""
    with studio() as process:
        visitor = _open(browser, process.address, "follow-line")
        tools = visitor.page.context.new_cdp_session(visitor.page)
        visitor.press("Fast")
        for minute in range(5, _MINUTES + 1, 5):
            visitor.press("Show me")
            visitor.until(f"state.seconds >= {minute * 60}", seconds=600)
            tools.send("HeapProfiler.collectGarbage")
            print(
                f"minute {minute}: server {psutil.Process(process.pid).memory_info().rss / 1e6:.1f} MB, "
                f"page's heap {tools.send('Runtime.getHeapUsage')['usedSize'] / 1e6:.1f} MB, "
                f"{tools.send('Memory.getDOMCounters')['nodes']} nodes",
                flush=True,
            )
        visitor.page.close()


def beginners(_):
    endings = [rough_first_lesson(seed) for seed in range(1000, 1200)]
    creeping = [speed_dps for light_percent, speed_dps in endings if light_percent < 15]
    print(
        f"rough first lessons that end with the eye in the shade: {len(creeping)} of {len(endings)}, "
        f"creeping at a median {median(creeping):.0f} deg/s"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, frames, lag, memory, beginners)}
    with chromium() as running_browser:
        for name in sys.argv[1:] or parts:
            parts[name](running_browser)
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[0]:.1f}")
