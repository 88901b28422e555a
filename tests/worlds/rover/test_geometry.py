"""Motion, rays and sensors, against sums done on paper."""

import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from mazepup.worlds.rover.angles import direction, share_of_quarter_turn
from mazepup.worlds.rover.arena import MOST_SQUARES, ROAD_SQUARE, SQUARE, Arena
from mazepup.worlds.rover.body import Body
from mazepup.worlds.rover.challenges import PRACTICE, ROOM

RING = Arena("===\n=.=\n===")  # Squares of 60 cm. The road is 52 wide, so a bend's radii are 4, 30 and 56.


@given(st.floats(-2000, 2000))
def test_our_sine_and_cosine_are_the_usual_ones(degrees):
    assert direction(degrees) == approx((math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))), abs=1e-10)


@given(st.floats(0, 90))
def test_our_arctangent_is_close(degrees):
    x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    assert share_of_quarter_turn(x, y) == approx(degrees / 90, abs=0.003)


def test_it_drives_at_the_mean_of_its_wheels_and_turns_by_their_difference():
    # In 0.2 s: (10 + 45) / 2 * 0.2 = 5.5 cm, and (45 - 10) / 14 * 0.2 = half a radian to the left.
    body = Body(Arena("...\n..."), (20, 60, 0))
    assert body.drive(10, 45) == approx((5.5, 28.64789))
    assert body.pose == approx((25.5, 60, 28.64789))
    body.drive(50, 50)  # 10 cm along that heading: cos 0.5 = 0.87758 and sin 0.5 = 0.47943. Left is up the page.
    assert body.pose == approx((34.2758, 55.2057, 28.64789), abs=1e-4)
    body.drive(17.5, -17.5)
    assert body.pose == approx((34.2758, 55.2057, 0), abs=1e-4)


def test_rays_in_a_room():
    # Ahead: a post's middle at x = 100, less its radius of 10. Up: the edge. Down and right: a wall's top at y = 40.
    body = Body(Arena("..o.\n.#.."), (20, 20, 0))
    assert body.distances([0, 90, 180, -30, 45, -90], 200) == approx([70, 20, 20, 20 / 0.5, 20 * 2**0.5, 60])
    assert body.distances([0], 50) == [50]
    body.put((20, 14, 0))  # 6 cm off the post's middle, so a 6-8-10 triangle: it is met 8 short of x = 100.
    assert body.distances([0], 200) == approx([72])


def test_rays_on_a_track():
    # From the middle of the top straight. The bend ahead goes round (120, 60), 30 to the side of the ray.
    body = Body(RING, (90, 30, 0))
    assert body.distances([90, -90, 60], 200) == approx([26, 26, 26 / math.sin(math.pi / 3)])
    assert body.distances([0, 180], 200) == approx([30 + math.sqrt(56**2 - 30**2)] * 2)
    body.put((120 + 18, 60 - 24, math.degrees(math.atan2(24, 18))))  # 30 from that corner, facing away from it.
    assert body.distances([0, 180], 200) == approx([26, 26])


@pytest.mark.parametrize("text", [ROOM, *PRACTICE[1:]])
def test_a_ray_ends_where_a_tiny_probe_first_stops_fitting(text):
    arena, rng = Arena(text), Random(1)
    for _ in range(150):
        x, y, (dx, dy) = arena.width * rng.random(), arena.height * rng.random(), direction(360 * rng.random())
        if arena.has_room(x, y, 1):
            far = arena.distance(x, y, dx, dy, 1000)
            assert all(arena.has_room(x + dx * far * at / 20, y + dy * far * at / 20, 1e-9) for at in range(20))
            assert not arena.has_room(x + dx * far, y + dy * far, 1e-6)


def test_a_lap_is_four_straights_and_one_whole_circle():
    assert RING.loop.length == approx(4 * 60 + 2 * math.pi * 30)
    assert RING.loop.place_of(90, 25) == approx((math.pi * 15 + 30, 5))  # A bend, then half a straight.


def test_floor_and_light_sensors():
    body = Body(Arena("---\n-.-\n---"), (50, 23, 0))  # The line is 5 wide, along y = 20. The sensors are at 21 and 25.
    assert (body.on_line(2), body.on_line(-2)) == (True, False)
    body = Body(Arena("..L"), (30, 20, 0))  # At 70 cm a lamp is half as bright; side on, half as bright again.
    assert [body.light(direction(angle)) for angle in (0, 90, 180)] == approx([50, 25, 0])


def test_it_stops_at_a_wall_and_can_back_away():
    body = Body(Arena(".#."), (20, 20, 0))
    assert (body.move(12, 0), body.x, body.bumped) == (True, 32, False)  # Its edge is now just touching.
    assert (body.move(0.1, 30), body.pose, body.bumped) == (False, (32, 20, 0), True)
    assert (body.move(80, 0), body.x) == (False, 32)  # There is room at x = 112, but the wall is in the way.
    assert (body.move(-5, 0), body.x, body.bumped) == (True, 27, False)


@given(st.lists(st.tuples(st.floats(-500, 500), st.floats(-180, 180)), max_size=40))
def test_at_no_speed_does_it_get_through_a_wall_or_between_two_that_touch_at_a_corner(moves):
    body, driver = Body(Arena("..#.\n.#..\n#..."), (20, 20, -45)), Body(RING, (90, 30, 0))
    for forward, turn in moves:
        body.move(forward, turn)
        driver.move(forward, turn)
        assert body.x // 40 + body.y // 40 < 2
        assert not (56 < driver.x < 124 and 56 < driver.y < 124 and RING.loop.place_of(driver.x, driver.y)[1] > 18)


def test_noise_stays_within_its_share():
    body = Body(Arena("..."), (20, 20, 0), 0.1, Random(1))
    readings = [body.distances([0], 200)[0] for _ in range(200)]
    assert 90 <= min(readings) < 92
    assert 108 < max(readings) <= 110


@pytest.mark.parametrize("square", [SQUARE, ROAD_SQUARE])
def test_dividing_never_rounds_a_point_into_the_next_square(square):
    # The kernel has no // for decimals, so the rover uses floor and /.
    for edge in range(1, MOST_SQUARES + 2):
        assert math.floor(math.nextafter(edge * square, 0) / square) == edge - 1
        assert math.floor(edge * square / square) == edge
