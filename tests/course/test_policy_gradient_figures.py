"""Figures 13.1 and 13.2. The right values are the medians of 1,000 runs of a separate program."""

import pytest

from mazepup import book

BEST = -11.656854  # -2 (2 - p) / (p (1 - p)), at p = 2 - sqrt(2).


def test_a_higher_rate_gets_nearer_the_best_in_1000_episodes():
    figure = book.figure("13.1")
    lines = [figure.line(f"rate 1/{2**power}") for power in (12, 13, 14)]
    assert [line.mean(901, 1000) for line in lines] == pytest.approx([-11.8, -12.3, -14.8], abs=0.7)
    assert lines[0].mean(91, 110) > lines[1].mean(91, 110) > lines[2].mean(91, 110)


def test_with_a_baseline_it_is_near_the_best_after_100_episodes():
    figure = book.figure("13.2", episodes=110)
    assert figure.line("with a baseline").mean(91, 110) == pytest.approx(-12.2, abs=1.5)
    assert figure.line("with a baseline").mean(91, 110) == pytest.approx(BEST, abs=1.5)
    assert figure.line("without").mean(91, 110) == pytest.approx(-31, abs=4)
