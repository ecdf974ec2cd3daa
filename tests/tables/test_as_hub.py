import numpy as np
import pytest

from showbot_host.hubs import ROBOT_INT_MAX
from showbot_host.tables import as_hub
from showbot_host.tables.as_hub import Scale, choose_scale

VOLTS_PER_COUNT = 3.3 * 11 / 4096  # A 12-bit converter with a 3.3 V reference, behind a 1:11 divider.


def test_the_robots_arithmetic_calibrates_each_channel_of_an_adc_to_within_one_count(fit):
    random = np.random.default_rng(6)
    errors = {"a": (1.03, 17), "b": (0.96, -24), "c": (1.012, 5.4)}  # Gain, and offset in counts.

    def counts(volts, channel, noise):
        gain, offset = errors[channel]
        return np.rint(random.normal(volts / VOLTS_PER_COUNT * gain + offset, noise)).astype(int)

    volts = np.linspace(4, 12, 33) + random.uniform(-0.02, 0.02, 33)
    table = fit.csv(meter=volts.round(3), **{channel: counts(volts, channel, noise=0.3) for channel in errors})
    results = fit.all(table, "--each", "-x", "a", "-x", "b", "-x", "c", "-y", "meter", "--as-hub")

    sweep = np.linspace(4, 12, 5000)
    for channel, result in zip(errors, results, strict=True):
        hub, readings = result["as_hub"], counts(sweep, channel, noise=0)
        assert np.abs(readings * VOLTS_PER_COUNT - sweep).max() > 10 * VOLTS_PER_COUNT
        step = 1 / hub["y_scale"]["factor"]
        assert hub["largest_difference"] < 0.51 * step  # So `predict` gives this line, rounded to a step.
        assert np.abs(hub["intercept"] + hub["slopes"][0] * readings - sweep).max() + step / 2 < VOLTS_PER_COUNT
        assert hub["largest_value"] <= ROBOT_INT_MAX


def test_columns_past_16_bits_are_scaled_and_the_answer_is_in_their_own_units(fit):
    a, b, noise = np.random.default_rng(7).normal(size=(3, 200))
    table = fit.csv(a=1e9 + 1e6 * a, b=b / 1000, y=5 + 2 * a - b + noise / 10)
    result = fit.one(table, "-x", "a", "-x", "b", "-y", "y", "--as-hub")
    hub = result["as_hub"]
    assert [hub["intercept"], *hub["slopes"]] == pytest.approx([result["intercept"], *result["slopes"]], rel=1e-4)
    assert 0 < hub["largest_difference"] < 2 / hub["y_scale"]["factor"]


def test_the_difference_shows_what_scaling_has_lost(fit):
    table = "a,b,y\n0,0,0\n1000000,1000001,100\n2000000,2000000,0\n3000000,3000001,100\n4000000,4000000,0\n"
    result = fit.one(table, "-x", "a", "-x", "b", "-y", "y", "--as-hub")
    assert result["as_hub"]["largest_difference"] == pytest.approx(60, abs=1)


@pytest.mark.parametrize(
    ("values", "scale"),
    [
        ([-32767, 5, 32767], Scale()),
        ([4.001, 12.5], Scale(0, 1000)),
        ([100_000, 120_000, 100_001], Scale(110_000, 1)),
        ([0.5, 0.5], Scale(0.5, 1)),
    ],
)
def test_scaling_loses_nothing_that_16_bits_can_hold(values, scale):
    assert choose_scale(np.array(values, dtype=float)) == scale


def test_too_many_rows_are_refused_before_the_work_starts(fit, monkeypatch):
    monkeypatch.setattr(as_hub, "MAX_PRODUCTS", 12)
    assert "at most 2 rows" in fit.refusal("1,2\n2,3\n4,4\n", "--as-hub")
