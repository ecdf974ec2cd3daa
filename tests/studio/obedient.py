"""A pupil who does just what the coach's words say, as roughly as in a first lesson, from good and bad beginnings."""

import re
from functools import partial
from math import cos, sin, tau

from showbot_host.studio.commands import Turn
from tests.studio import first_lessons as moves
from tests.studio.first_lessons import FIRST_LESSONS
from tests.studio.pupils import Pupil

MOST_HINTS = 5
_BUTTONS = {"Teach": "teach", "To start": "home", "Go": "go"}
_PATIENCE_S = 150


def _press(*names):
    return lambda pupil: [pupil.room.press(_BUTTONS[name]) or pupil.room.wait(pupil.between(0.5, 1)) for name in names]


def _slide(name, *places):
    def slide(pupil):
        for place in places:
            pupil.slide(name, place)
            pupil.room.wait(2)

    return slide


def _skid(pupil):
    _slide("skid", -60 if pupil.room.hands.sliders["skid"].read() > 0 else 60)(pupil)


def _to_the_far_side(pupil):
    pupil.drag_to((pupil.between(150, 500), pupil.between(500, 900)))
    pupil.count_to_three()


def _on_a_little(pupil):
    pupil.drag_to(pupil.ahead(300))


# What each of the coach's instructions means.
_MEANINGS = {
    "Press Teach, then To start": _press("Teach", "To start"),
    "Press To start, then Teach": _press("To start", "Teach"),
    "Press To start, then Go": _press("To start", "Go"),
    "Press To start": _press("To start"),
    "Press Teach": _press("Teach"),
    "Press Go": _press("Go"),
    "Then press Go": _press("Go"),
    "Show it what to do differently": _on_a_little,
    "Push it well into the shade": moves.into_the_shade,
    "Push it far out into the light": _to_the_far_side,
    "Push it far away into the dark": _to_the_far_side,
    "Push it up to the lamp": moves.to_the_lamp,
    "Push it towards the wall, and stop a little short": moves.across_to_a_stop,
    "Drive it towards the wall": moves.by_the_arrows,
    "Push it along the line, most of the way round": moves.along_the_line,
    "Push it into a wall, then away to one side": partial(moves.off_the_walls, as_told=True),
    "Push it into the wall, pull it back a little, and hold still": moves.bump_back_pause,
    "fast in the light, and slowly in the shade": FIRST_LESSONS["slow-in-shade"],
    "slowly in the dark, fast in half light": FIRST_LESSONS["half-light"],
    "Push it fast on white and slowly on yellow": FIRST_LESSONS["colours"],
    "Push it near the wall, and count to three. Slide the board close": moves.up_to_the_wall_and_back,
    "Slide the board to 100 mm, then the pointer": moves.through_the_poses,
    "Slide the board near, and open the gate": moves.through_the_poses,
    "Set the dial half way": moves.by_the_dial,
    "Slide the tilt left, and push it in a curve": moves.curving_with_the_tilt,
    "Skid it with the slider, and push it straight on": moves.back_on_course,
    "Push it through the whole run": moves.through_a_run,
    "Slide the board close to it": _slide("board", 60),
    "Slide the board near, then far": _slide("board", 60, 600),
    "Slide the board near, then take it away": _slide("board", 60, None),
    "Slide the dial to the top, then to 0": _slide("dial", 120, 0),
    "Slide the tilt left, then right": _slide("tilt", -30, 30),
    "Skid it with the slider": _skid,
}
_INSTRUCTION = re.compile("|".join(map(re.escape, sorted(_MEANINGS, key=len, reverse=True))))
# A hand that has stopped reads on, as the coach has not yet said what it makes of that.
_PASSING = ("It is learning", "Drag more slowly", "Wait if", "A long rest", "Hold that pose", "The arm will move")


def instructions_in(hint):
    """Those of the headline, or else those under it."""
    return (
        [] if hint.hint.startswith(_PASSING) else _INSTRUCTION.findall(hint.hint) or _INSTRUCTION.findall(hint.detail)
    )


def follow_the_coach(pupil):
    """Gives each hint that it acted on, and then the one that it ended at."""
    room, hints = pupil.room, []
    while True:
        for _ in range(_PATIENCE_S * 2):
            room.wait(0.5)
            if (hint := room.hint).is_success or instructions_in(hint):
                break
        hints.append(hint)
        if hint.is_success or len(hints) > MOST_HINTS or not instructions_in(hint):
            return hints
        for instruction in instructions_in(hint):
            _MEANINGS[instruction](pupil)


def _anywhere(pupil):
    return tuple(pupil.between(120, min(side_mm, 3000) - 120) for side_mm in pupil.size_mm)


def _lift(pupil):
    room, angle_rad = pupil.room, pupil.between(0, tau)
    if room.rover.build.wheels:
        room.drag([_anywhere(pupil)], 0.2)
        room.wait(0.1)
        room.obey(Turn((room.here[0] + cos(angle_rad), room.here[1] + sin(angle_rad))))
        room.wait(0.1)


def _scribble(pupil):
    room = pupil.room
    room.press("teach")
    for _ in range(pupil.random.randint(1, 3)):
        for name, slider in room.hands.sliders.items():
            if pupil.random.random() < 0.5:
                pupil.slide(name, pupil.between(*slider.span))
        if room.rover.build.geared:
            room.hold_keys(pupil.random.choice([-1, 1]), pupil.random.choice([-1, 0, 1]), pupil.between(1, 4))
        elif room.rover.build.wheels:
            pupil.drag_to(_anywhere(pupil))
    room.catch_up()


def _well(pupil):
    pupil.room.press("teach")
    FIRST_LESSONS[pupil.room.stage.scenario.name](pupil)
    pupil.room.press("go")
    pupil.room.wait(pupil.between(5, 20))


def _rest_more(pupil):
    pupil.room.press("more")
    pupil.room.wait(3)


def _stop(pupil):
    pupil.room.press("stop")


_GO, _TEACH = _press("Go"), _press("Teach")
BEGINNINGS = {
    "a new room": (),
    "lifted anywhere": (_lift,),
    "no push": (_TEACH, _GO),
    "a scribble": (_scribble, _GO),
    "in the middle of a scribble": (_scribble,),
    "a scribble from anywhere": (_lift, _scribble, _GO),
    "a good lesson, then lifted": (_well, _lift),
    "a good lesson, stopped and lifted": (_well, _stop, _lift),
    "a good lesson, then Teach": (_well, _TEACH),
    "a scribble, then only a rest": (_scribble, _GO, _lift, _rest_more, _GO),
}


def coached(name, beginning, seed):
    """Gives the room, and the hints."""
    pupil = Pupil(name, seed)
    for step in BEGINNINGS[beginning]:
        step(pupil)
    return pupil.room, follow_the_coach(pupil)
