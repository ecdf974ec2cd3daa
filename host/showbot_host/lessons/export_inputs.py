"""The part of an export that reads the inputs, as the robot's kinds of input do."""

import math
import re
from dataclasses import dataclass, field

from showbot.inputs import TICK_MS
from showbot_host.lessons import meaning
from showbot_host.lessons.export_names import Names, identifier
from showbot_host.lessons.lesson import Lesson

_SCALES = {1: "", 10: " in tenths", 100: " in hundredths"}


@dataclass
class Draft:
    """An export's parts, in the order of its file."""

    names: Names
    bindings: list[tuple[str, str]] = field(default_factory=list)  # Our names for the set-up's expressions.
    numbers: list[str] = field(default_factory=list)
    before_loop: list[str] = field(default_factory=list)
    loop: list[str] = field(default_factory=list)

    def bind(self, wish: str, expression: str) -> str:
        for name, bound in self.bindings:
            if bound == expression:
                return name
        self.bindings.append((name := self.names.new(wish), expression))
        return name

    def constant(self, wish: str, value: object, comment: str = "") -> str:
        name = self.names.new(wish.upper())
        self.numbers.append(f"# {comment}\n" * bool(comment) + f"{name} = {value}")
        return name


@dataclass(frozen=True)
class Reading:
    variable: str
    about: str  # What its numbers are.
    keys: tuple[str, ...] = ()  # For a Choice, how each of its values is written.
    known: str = ""  # The name of their list.
    span: str = ""  # For an Event, the name of its span.


def add_input(draft: Draft, lesson: Lesson, index: int, reader: str) -> Reading:
    source, unit = lesson.layout.inputs[index], lesson.unit(index)
    wish = identifier(source.name, f"input_{index + 1}")
    if method := re.fullmatch(r"(\w+\(Port\.\w+[\w., ]*\))\.(\w+)", reader):
        read = f"{draft.bind(f'{wish}_sensor', method[1])}.{method[2]}"
    else:
        read = draft.bind(f"read_{wish}", reader)
    name = draft.names.new(f"{wish}_ms" if source.is_event else wish)
    if source.is_event:
        span = draft.constant(name, source.span_ms, f"For how long it answers a hit of {source.name}.")
        draft.before_loop.append(f"{name} = {span}  # Long ago.")
        draft.loop.append(f"{name} = 0 if {read}() else min({name} + {TICK_MS} * pace // 100, {span})")
        return Reading(name, f"the milliseconds since {source.name} was hit", span=span)
    if source.kind == "change":
        draft.before_loop.append(f"{(start := draft.names.new(f'{wish}_at_start'))} = int({read}())")
        draft.loop.append(f"{name} = int({read}()) - {start}")
        return Reading(name, f"the change in {source.name}")
    stream = draft.names.new(f"{wish}_readings")
    draft.loop.append(f"{name} = next({stream})")
    if source.is_choice:
        texts = meaning.value_texts(lesson, index)
        keys = (
            tuple(f'"{text}"' for text in texts)
            if all(texts)
            else tuple(map(str, lesson.response.inputs[index].values or ()))
        )
        known = draft.constant(f"known_{wish}", f"[{', '.join(keys)}]", f"On any other {source.name} it stands still.")
        draft.before_loop.append(f"{stream} = settled({read}, {known}{'' if all(texts) else ', code_of'})")
        return Reading(name, source.name, keys, known)
    options = [read, f"highest={math.ceil(lesson.limits[index][1])}", *[f"scale={unit}"] * (unit > 1)]
    options += ["is_quick=True"] * (index in meaning.held_inputs(lesson))
    draft.before_loop.append(f"{stream} = steadied({', '.join(options)})")
    return Reading(name, f"a reading of {source.name}{_SCALES[unit]}")
