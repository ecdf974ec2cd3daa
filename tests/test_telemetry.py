import random

import pytest

from showbot_host.lessons.layout import Layout
from showbot_host.lessons.lesson import Lesson
from showbot_host.telemetry import MAX_LINE_BYTES, Garbled, Status, TelemetryReader, Text, Word
from tests.robot import bench


@pytest.fixture(scope="module")
def output():
    """All that a robot prints while it is taught and runs."""
    printed = bytearray()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bench.Bench, "write", lambda _, data: printed.extend(data))
        bench.play(bench.teach(bench.show((80, (400, -300)), (10, (50, -20)), seconds=1.5)))
    return bytes(printed)


def data_in(*pieces):
    reader = TelemetryReader()
    messages = [message for piece in pieces for message in reader.feed(piece)] + reader.flush()
    return [getattr(said, "sealed", said) for said in messages if isinstance(said, Layout | Status | Lesson)]


def test_it_makes_no_difference_where_the_output_is_cut(output):
    assert data_in(*(output[at : at + 7] for at in range(0, len(output), 7))) == data_in(output)
    assert {type(message) for message in data_in(output)} == {Layout, Status, bytes}


def test_damage_never_turns_into_other_data(output):
    true, draw = set(data_in(output)), random.Random(0)
    for _ in range(600):
        at = draw.randrange(len(output))
        noise = draw.choice([b"", draw.randbytes(1), str(draw.randrange(10)).encode()])
        damaged = output[:at] + noise + output[at + draw.choice([0, 1, 19]) :]
        assert set(data_in(damaged)) <= true


def test_a_users_prints_pass_through_as_harmless_text():
    said = TelemetryReader().feed("hello ~ 1 2\r\n\x1b[2Jé\r\nlearnt\r\n~ 1 0 5 5 5 77\r\n".encode())
    assert said == [Text("hello ~ 1 2"), Text("\ufffd[2Jé"), Word("learnt"), Garbled("~ 1 0 5 5 5 77")]


def test_an_endless_line_is_passed_on_in_pieces():
    assert TelemetryReader().feed(b"x" * (MAX_LINE_BYTES + 1)) == [Text("x" * (MAX_LINE_BYTES + 1))]
