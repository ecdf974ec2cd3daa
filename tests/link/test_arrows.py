"""The arrow keys, from a terminal to the motors of the official firmware."""

import asyncio
import os

import pytest

from showbot_host.link.arrows import RELEASED, Arrows
from showbot_host.telemetry import Mode
from tests.link.build import Build, light_lesson, saved

UP, RIGHT = b"\x1b[A", b"\x1b[C"


def test_a_key_is_held_for_as_long_as_it_repeats():
    arrows = Arrows()
    arrows.press("up", 0)
    assert (arrows.held(0.66), arrows.held(0.8)) == ((1, 0), RELEASED)
    arrows.press("up", 0.66)
    arrows.press("left", 0.7)
    arrows.press("left", 1.2)
    assert (arrows.held(1.3), arrows.held(1.5)) == ((1, -1), RELEASED)
    arrows.press("right", 2)
    assert arrows.held(2) == (0, 1)
    arrows.press(" ", 2.1)
    assert arrows.held(2.1) == RELEASED


@pytest.fixture
def drive(desk, firmware, terminal, monkeypatch):
    """Uploads to a Prime Hub from a terminal, and plays `user(build, hold)` once the robot is idle."""
    monkeypatch.setattr("showbot_host.link.saved_files.save_picture", lambda *_: None)
    build = Build(desk, "prime")
    build.hub.mangle = lambda event: terminal.screen() and event  # Someone must read the screen.

    async def hold(key, seconds):
        for _ in range(round(seconds / 0.04)):
            os.write(terminal.keys, key)
            terminal.screen()
            await asyncio.sleep(0.04)

    def upload(user, *words):
        async def when_idle():
            await build.until_mode(Mode.IDLE)
            await user(build, hold)

        terminal.take_over()
        return desk.showbot("upload", "light_seeker", *words, user=when_idle)

    return upload


@pytest.mark.slow
def test_the_keys_drive_while_teaching_and_a_release_or_a_lost_link_stops_the_motors(drive):
    async def user(build, hold):
        await hold(UP, 0.4)
        assert build.speeds == [0, 0]
        await build.press_for(Mode.TEACHING)
        await hold(UP, 0.8)
        assert build.speeds == pytest.approx([-300, 300], abs=30)
        await hold(RIGHT, 0.6)
        assert build.speeds == pytest.approx([-450, 150], abs=30)
        await asyncio.sleep(0.35)
        assert not any(rotor.powered for rotor in build.rotors)
        await hold(UP, 0.6)
        build.link.cut()
        build.hub.pass_time(0.6)
        assert not any(rotor.powered for rotor in build.rotors)

    assert drive(user).status == 1


def test_the_keys_take_over_a_run_and_it_drives_on(drive, desk):
    async def user(build, hold):
        await build.press_for(Mode.RUNNING, 1)
        before = await build.speeds_at(60)
        await hold(RIGHT, 1.5)
        assert b"~ %d " % Mode.CORRECTING in build.hub.printed and build.speeds != pytest.approx(before, abs=50)
        await asyncio.sleep(0.5)
        await build.until_mode(Mode.RUNNING)
        assert max(map(abs, build.speeds)) > 100
        desk.press_ctrl_c()

    assert drive(user, "--lesson", saved(light_lesson())).status == 0
