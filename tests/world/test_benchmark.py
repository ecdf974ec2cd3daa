"""The benchmark's methods differ from Showbot in just what they say, and its totals count what they say."""

from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from showbot_host.programs import find_program
from showbot_host.world.scenario import load_scenario
from showbot_host.world.trial import Trial
from tests.bench.driving import (
    ABLATIONS,
    BLIND,
    TEACHERS,
    Outcome,
    attempt,
    family_of,
    is_counted,
    outcome_of,
    played,
    totals,
)
from tests.bench.peers import PEERS, plain_lines

SUMO = TEACHERS / "sumo.toml"
RULES = [
    ("dark-seeker", {"stops", "light"}),
    ("follow-line", {"probe", "follower"}),
    (SUMO, {"recoil"}),
]


def watched(name, peer=None, ablation=None):
    """Teaches it, drives for a moment, and notes what went on inside the robot."""
    seen = SimpleNamespace(rules=set(), samples=[], speeds=[])

    def watch(interpreter):
        if ablation:
            ablation(interpreter)
        ticker, samples = interpreter.module("showbot.ticker").Ticker, interpreter.module("showbot.samples").Samples
        drive_tick, include, move = ticker.drive_tick, samples.include, ticker.move

        def watched_tick(ticker, lesson, pace):
            seen.lesson, memory = lesson, type(ticker.memory).__name__
            uses = {
                "stops": lesson.stops,
                "light": memory == "Daylight" and ticker.memory.furthest < type(ticker.memory).furthest,
                "follower": ticker.follower,
                "recoil": memory == "Recoil",
            }
            seen.rules |= {rule for rule, is_used in uses.items() if is_used}
            drive_tick(ticker, lesson, pace)

        def watched_move(ticker, speeds):
            if any(speeds) and not hasattr(seen, "lesson"):
                seen.rules.add("probe")
            seen.speeds.append(list(speeds))
            move(ticker, speeds)

        def watched_include(samples, sample, weight, event):
            seen.samples.append(tuple(sample))
            return include(samples, sample, weight, event)

        ticker.drive_tick, ticker.move, samples.include = watched_tick, watched_move, watched_include

    scenario = load_scenario(name)
    scenario = replace(scenario, drive=replace(scenario.drive, seconds=2))
    trial = Trial(scenario, 0, keep_paths=False)
    assert played(find_program(scenario.program), trial, peer=peer, ablation=watch).crash is None
    return seen


@cache
def by(method, name):
    return watched(name, PEERS.get(method), ABLATIONS.get(method))


def fit_of(lesson):
    return [vars(motor) for motor in lesson.motors], [rule.curves for rule in lesson.inputs]


def test_a_peer_really_takes_the_fits_place():
    assert attempt("lines", "slow-in-shade", 0).measured != attempt("showbot", "slow-in-shade", 0).measured


@pytest.mark.parametrize(("name", "rules"), RULES)
def test_only_showbot_and_the_ruled_network_get_the_rules(name, rules):
    assert by("showbot", name).rules == by("network+rules", name).rules == rules
    assert not by("no-rules", name).rules | by("lines", name).rules


@pytest.mark.parametrize("name", [name for name, _ in RULES])
@pytest.mark.parametrize("method", ["no-rules", "network+rules", "lines"])
def test_every_method_gets_the_same_samples_and_cleans_its_readings_alike(method, name):
    def cleaning(lesson):
        return [(rule.role, rule.unit, rule.is_relative) for rule in lesson.inputs]

    assert by(method, name).samples == by("showbot", name).samples
    assert cleaning(by(method, name).lesson) == cleaning(by("showbot", name).lesson)


def test_without_its_rules_showbot_has_the_same_fit():
    assert fit_of(by("no-rules", "dark-seeker").lesson) == fit_of(by("showbot", "dark-seeker").lesson)
    assert by("no-rules", "slow-in-shade").speeds == by("showbot", "slow-in-shade").speeds


def test_the_ruled_network_owes_nothing_to_least_squares():
    def with_no_slopes(interpreter):
        interpreter.module("showbot.fitting").eliminate = lambda *_: None
        ABLATIONS["network+rules"](interpreter)

    broken, whole = watched("dark-seeker", ablation=with_no_slopes), by("network+rules", "dark-seeker")
    assert (broken.speeds, fit_of(broken.lesson)) == (whole.speeds, fit_of(whole.lesson))
    assert whole.speeds != by("showbot", "dark-seeker").speeds


def test_a_peer_gets_the_robots_delay_and_limits():
    rows = set()

    def learn_to_race(readings, targets):
        rows.update(map(tuple, np.hstack([targets, readings])))
        return lambda now: np.sign(targets.mean(0)) * 9999

    racing, own = watched("slow-in-shade", learn_to_race), by("showbot", "slow-in-shade")
    assert set(own.samples) <= rows
    assert racing.speeds[-1] == [motor.most * motor.forward for motor in own.lesson.motors]


def test_a_peer_sees_the_colours_that_auto_heeds():
    def learn(readings, targets):
        shown.append(readings)
        return plain_lines(readings, targets)

    shown = []
    watched(BLIND / "stop-on-red.toml", learn)
    assert shown[0].shape[1] > 1 and (shown[0].sum(1) <= 1).all()


def test_variants_are_one_family_and_so_are_all_lines():
    assert family_of(TEACHERS / "wall-moved.toml") == family_of("remote") == "stop-at-wall"
    assert family_of(TEACHERS / "mat.toml") == family_of("black-line") == family_of("car") == "line"
    assert family_of(TEACHERS / "side-wall.toml") == "side-wall"


def test_auto_is_not_counted_where_it_has_no_sensor():
    assert is_counted("showbot", "dial") and is_counted("auto", "gate") and not is_counted("auto", "dial")


def test_the_totals_weigh_each_family_alike_and_count_silent_failures():
    good, silent, warned = (
        Outcome(SimpleNamespace(success=success), said) for success, said in [(1, []), (0, []), (0, ["steady"])]
    )
    outcomes = {"follow-line": [good, good], "thin-line": [good, warned], "gate": [silent, warned]}
    assert totals("showbot", outcomes) == {
        "All trials": "3 of 6 (50%)",
        "Mean over families": "38% over 2",
        "Worst teacher": "0: gate",
        "Failures with no warning": "1 of 3 (33%)",
    }


def test_all_that_the_hub_says_but_learnt_is_a_warning():
    assert outcome_of("showbot", "slow-in-shade", 0).warnings == []
    assert outcome_of("showbot", "go-straight", 2).warnings[-1] == "steady"
    assert "lost its line" in outcome_of("showbot", TEACHERS / "line-ends.toml", 0).warnings[-1]
