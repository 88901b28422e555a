"""Our own exp, log, tanh, sin and cos, against Python's."""

import math
from random import Random

import pytest

from mazepup.basics.maths import exp, log, sin_and_cos, tanh


def numbers(largest):
    rng = Random(1)
    return [rng.uniform(-1, 1) * largest / 10 ** rng.randrange(5) for _ in range(3000)]


def test_exp_and_log_are_right_to_14_digits():
    for x in numbers(700):
        assert exp(x) == pytest.approx(math.exp(x), rel=1e-14, abs=0)
        assert log(math.exp(x)) == pytest.approx(math.log(math.exp(x)), rel=1e-14, abs=0)


def test_tanh_sin_and_cos_are_right_to_14_places():
    for x in numbers(100):
        assert (tanh(x), *sin_and_cos(x)) == pytest.approx((math.tanh(x), math.sin(x), math.cos(x)), rel=0, abs=1e-14)


def test_numbers_out_of_range_go_to_their_limits():
    assert (exp(-math.inf), exp(1000), log(math.inf), tanh(math.inf)) == (0, math.inf, math.inf, 1)
    assert math.isnan(exp(math.nan))
