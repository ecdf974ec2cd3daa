"""What only the Prime has."""

import pytest

from showbot_host.firmware.emulator import Emulator

pytestmark = pytest.mark.usefixtures("firmware")
IMPORTS = "from pybricks.hubs import PrimeHub\nfrom pybricks.tools import wait\nhub = PrimeHub()\n"


def test_a_program_can_use_the_display_and_the_speaker():
    program = f"{IMPORTS}for pitch in 440, 880:\n hub.display.char('R'); hub.speaker.beep(pitch, 50); print(pitch)"
    assert Emulator("prime").run(program).output.split() == ["440", "880"]


def test_every_mix_of_buttons_is_told_apart():
    names = "CENTER", "LEFT", "RIGHT", "BLUETOOTH"
    mixes = [{name for bit, name in enumerate(names) if mix >> bit & 1} for mix in [*range(1, 16), 0]]
    emulator = Emulator("prime")
    for turn, mix in enumerate(mixes):
        emulator.board.cpu.after(0.2 + turn * 0.03, lambda mix=mix: emulator.board.press_button("CENTER" in mix, mix))
    program = f"""{IMPORTS}
hub.system.set_stop_button(None)
last = set()
for _ in range(80):
    if hub.buttons.pressed() != last:
        last = hub.buttons.pressed()
        print(*last)
    wait(10)
"""
    lines = emulator.run(program).output.replace("Button.", "").splitlines()
    assert [set(line.split()) for line in lines] == mixes
