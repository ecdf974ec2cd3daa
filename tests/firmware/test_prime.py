"""What only the Prime has."""

import pytest

from showbot_host.firmware.emulator import Emulator

pytestmark = pytest.mark.usefixtures("firmware")
IMPORTS = "from pybricks.hubs import PrimeHub\nfrom pybricks.tools import wait\nhub = PrimeHub()\n"


def watch(emulator, look):
    seen = []
    emulator.board.cpu.every(0.01, lambda: None if look() in seen[-1:] else seen.append(look()))
    return seen


def test_each_pixel_of_the_display_lights_in_its_place():
    emulator = Emulator("prime")
    board, places = emulator.board, [(row, column) for row in range(5) for column in range(5)]
    seen = watch(emulator, lambda: [(row, column) for row, column in places if board.display[row][column]])
    emulator.run(f"{IMPORTS}for place in {places}:\n hub.display.off(); hub.display.pixel(*place); wait(20)")
    assert [lit[0] for lit in seen if len(lit) == 1] == places


def test_the_speaker_sounds_each_note_and_falls_silent():
    emulator = Emulator("prime")
    seen = watch(emulator, lambda: emulator.board.tone_hz)
    emulator.run(f"{IMPORTS}for pitch in 440, 880:\n hub.speaker.beep(pitch, 50); wait(30)")
    assert [tone for tone in seen if tone] == pytest.approx([440, 880], rel=0.01) and seen[-1] is None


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
