"""Charts with limits, log scales, markers and many lines, and panels."""

import re
from xml.etree import ElementTree

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as some

from mazepup import Chart, Curve, MazepupError, Panels


def paths(chart, look):
    """The pieces of each path of one class, as shares of the way across and up. Those in the key are left out."""
    found = re.findall(r'<path d="([^"]*)" class="([^"]*)"', chart.html())
    left, top, bottom, right = map(float, re.findall(r"[\d.]+", next(d for d, name in found if name == "mp-axis")))
    pieces = [piece.split() for d, name in found if look in name and d.endswith("h0") for piece in d[1:-2].split("h0M")]
    pairs = [zip(map(float, piece[::2]), map(float, piece[1::2]), strict=True) for piece in pieces]
    return [[((x - left) / (right - left), (bottom - y) / (bottom - top)) for x, y in pair] for pair in pairs]


def test_a_line_is_cut_where_it_crosses_a_limit():
    # From (0, 0) to (2, 40), it passes 10 at x = 0.5. On its way down to (4, 0), it is back at x = 3.5.
    up, down = paths(Chart({0: 0, 2: 40, 4: 0}, y_limits=(0, 10)), "mp-series")
    assert numpy.array([up, down]) == pytest.approx(
        numpy.array([[(0, 0), (0.125, 1)], [(0.875, 1), (1, 0)]]), abs=0.001
    )


def test_a_line_that_only_passes_through_is_drawn():
    [piece] = paths(Chart({0: 0, 10: 10}, x_limits=(4, 6), y_limits=(0, 10)), "mp-series")
    assert numpy.array(piece) == pytest.approx(numpy.array([(0, 0.4), (1, 0.6)]), abs=0.001)


def test_log_scales_give_equal_room_to_equal_ratios():
    chart = Chart({1 / 16: 1, 1 / 4: 100, 4: 1000}, x_scale="log2", y_scale="log")
    assert numpy.array(paths(chart, "mp-series")[0]) == pytest.approx(
        numpy.array([(0, 0), (1 / 3, 2 / 3), (1, 1)]), abs=0.001
    )
    assert re.findall(r'mp-middle">([^<]+)', chart.html()) == ["1/16", "1/8", "1/4", "1/2", "1", "2", "4"]


def test_a_long_line_on_a_log_scale_keeps_its_first_points():
    chart = Chart([1 / x for x in range(1, 10_001)], x_scale="log")
    assert [x for x, _ in chart.points[0][:10]] == list(range(1, 11))


limits = some.none() | some.floats(0.001, 1e6)
scales = some.sampled_from(["linear", "log", "log2"])


@given(some.lists(some.floats(), max_size=8), limits, limits, scales, scales, some.sampled_from(["dots", "steps"]))
def test_nothing_is_drawn_outside_the_axes(ys, low, high, x_scale, y_scale, look):
    ends = (low, high) if None in (low, high) or low < high else None
    curve = Curve("a", range(len(ys)), ys, [y - 1 for y in ys], [y + 1 for y in ys], look)
    chart = Chart([curve], guides={"two": 2}, y_limits=ends, x_limits=ends, x_scale=x_scale, y_scale=y_scale)
    assert chart.text()
    assert all(-0.001 < share < 1.001 for piece in paths(chart, "mp-") for point in piece for share in point)


def test_twelve_lines_are_named_and_more_are_a_crowd():
    lines = {f"line {number}": [number, 0] for number in range(13)}
    assert "line 11" not in Chart(lines).text()
    del lines["line 12"]
    assert len(set(re.findall(r"mp-series-\d+", Chart(lines).html()))) == 12
    assert "line 11" in Chart(lines).text()


@pytest.mark.parametrize(
    "numbers",
    [[5, 7], (5, 7), numpy.array([5, 7]), {1: 5, 2: 7}, {2: 7, 1: 5}, ([1, 2], [5, 7]), Curve("", [1, 2], [5, 7])],
)
def test_a_line_can_be_given_in_any_usual_way(numbers):
    assert Chart(numbers).points == Chart({"mine": numbers}).points == [[(1, 5), (2, 7)]]


@pytest.mark.parametrize(
    ("lines", "options", "advice"),
    [
        ("steps", {}, "A line is a list of numbers"),
        ({"a": ["1", "2"]}, {}, "A line is a list of numbers"),
        ({"a": ([1, 2], [1])}, {}, "one y for each x"),
        ([1], {"y_limits": 5}, r"two numbers, like \(0, 100\)"),
        ([1], {"y_limits": (5, 1)}, "lower number first"),
        ([1], {"y_limits": (0, 1), "y_scale": "log"}, "only numbers above 0"),
        ([1], {"x_scale": "ln"}, "Type 'linear', 'log' or 'log2'"),
        ([1], {"guides": {"best": "13"}}, "must be a number"),
        ([1], {"guides": [13]}, "like {'best': 13}"),
        ([1], {"ylim": (0, 1)}, "Type y_limits"),
        ([Curve("a", [1], [1], look="dot")], {}, "Did you mean 'dots'"),
    ],
)
def test_bad_input_is_told_what_to_type(lines, options, advice):
    with pytest.raises(MazepupError, match=advice):
        Chart(lines, **options)


def test_the_band_of_some_runs_is_two_standard_errors():
    # 1, 2 and 6 have mean 3 and variance (4 + 1 + 9) / 2 = 7, so the standard error is the root of 7/3: 1.527525.
    curve = Curve.of_runs("", [10], [[1], [2], [6]])
    assert (*curve.low, *curve.ys, *curve.high) == pytest.approx((3 - 3.05505, 3, 3 + 3.05505), abs=1e-5)


def test_panels_stand_side_by_side_in_a_file():
    two, four = (ElementTree.fromstring(Panels([Chart([1, 2])] * count).svg()).attrib for count in (2, 4))
    assert two["width"] == four["width"]
    assert int(two["width"]) > 2 * 520
    assert int(four["height"]) > 2 * 260 > int(two["height"])


def test_a_band_alone_does_not_take_the_axis_below_0():
    assert Chart(Curve("", [1, 2], [0, 100], [-0.1, 90], [0.1, 140])).axes[1][:2] == (0, 150)


def test_a_line_that_blows_up_leaves_no_stripe():
    curve = Curve("", [0, 1, 2, 3], [0.5, 0.5, 1e9, 1e12], [0.4, 0.4, -1e9, -1e12], [0.6, 0.6, 3e9, 3e12])
    [band] = paths(Chart(curve, y_limits=(0, 1)), "mp-band")
    assert max(x for x, _ in band) == pytest.approx(1 / 3, abs=0.001)


def test_whole_limits_do_not_make_the_ticks_whole():
    assert len(Chart({0.1: 1, 0.9: 2}, x_limits=(0, 1)).axes[0].ticks) == 6
