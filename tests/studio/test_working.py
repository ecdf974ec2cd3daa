"""The sums explain the line, on the page and in the text report."""

import re
from functools import cache

import pytest

from showbot_host.reports.report import Report
from showbot_host.studio.rooms import ROOMS, TABLE
from tests.studio.page import Page

_TIMES = "\N{MULTIPLICATION SIGN}"


@cache
def shown(room):
    page = Page(room)
    page.show()
    return page


def panels_in(room):
    return shown(room).state["panels"]


def calculated(text):
    plain = text.replace(",", "").replace(_TIMES, "*").replace("÷", "/")
    assert re.fullmatch(r"[-\d*/(). ]+", plain)
    return eval(plain)


@pytest.mark.parametrize("room", [name for name in ROOMS if name != TABLE])
def test_every_step_comes_out_on_a_calculator_from_the_sums_on_the_page(room):
    for pair in panels_in(room)["pairs"]:
        sums = dict(zip(("n", "ΣL", "ΣM", "ΣL²", "ΣLM"), (total["text"] for total in pair["sums"]), strict=True))
        for step in pair["arithmetic"]:
            name, formula, figures, answer = step.split(" = ")
            by_pupil = re.sub(r"ΣL[²M]?|ΣM|spread|n", lambda symbol, sums=sums: f"({sums[symbol[0]]})", formula)
            decimals = len(answer.partition(".")[2])
            assert round(calculated(by_pupil), decimals) == round(calculated(figures), decimals) == calculated(answer)
            sums[name] = answer
        assert pair["arithmetic"] and pair["conclusion"]


def test_the_sheets_average_is_forward_for_the_mirrored_wheel_too():
    left, right = (calculated(pair["arithmetic"][0].rpartition(" = ")[2]) for pair in panels_in("dark-seeker")["pairs"])
    assert left == pytest.approx(right, rel=0.1) and left > 100


@pytest.mark.parametrize(
    ("room", "words"),
    [
        ("follow-line", "A following rule drives instead"),
        ("dark-seeker", "a stop drives instead"),
        ("half-light", "A line with bends drives instead"),
        ("bounce", "It repeats what you showed"),
        ("colours", "an average for each"),
        ("slow-in-shade", "drives it"),
    ],
)
def test_the_page_and_the_report_say_what_drives(room, words):
    assert words in " ".join(panels_in(room)["pairs"][-1]["conclusion"])
    report = " ".join(Report(shown(room).session.source.notebook.recording).as_text().split())
    assert words in report and "average = ΣM ÷ n" in report


def test_a_stopped_robot_sets_off_again_at_the_reading_that_the_page_shows():
    page = Page()
    pair = page.show()["panels"]["pairs"][0]
    (reading,) = pair["restarts"]
    assert f"sets off again when light is over {reading:g}." in pair["conclusion"][-1]
    page.send("pace")
    page.until(lambda state: state["coach"]["is_success"])
    things = page.state["room"]["things"]
    for percent in range(20, 100, 2):
        page.send("arrange", things=things | {"shades": [things["shades"][0] | {"percent": percent}]})
        page.wait(0.6)
        if any(page.state["status"]["speeds"]):
            break
    assert page.state["status"]["readings"][0] == pytest.approx(reading, abs=4)


@pytest.mark.parametrize(
    ("room", "wanted", "unwanted"),
    [
        ("two-sensor-line", ["left sensor", "right sensor"], "reflection C"),
        ("steer-to-lamp", ["left sensor", "right sensor"], "left light"),
        ("tilt-steer", ["As tilt rises", "to the left is minus"], "roll"),
        ("gate", ["shut at 0", "open at 95", "in mm"], " cm"),
    ],
)
def test_the_panels_use_a_childs_words(room, wanted, unwanted):
    said = str(panels_in(room))
    assert all(words in said for words in wanted) and unwanted not in said
