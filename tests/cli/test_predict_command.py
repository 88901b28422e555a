"""`mazepup predict`."""

import pytest

from mazepup import predict, worlds


def test_it_gives_what_the_library_gives_and_carries_on_from_a_file(mazepup):
    first = mazepup(
        "predict random-walk-19 --method td-lambda --trace 0.5 --episodes 30 --seed 1 --save p.json --explain"
    )
    assert "TD error = reward + gamma * next value - old value" in first.out
    assert "To carry on: mazepup predict p.json" in first.out
    learnt = predict(worlds.RandomWalk(19), method="td-lambda", trace=0.5, episodes=50, seed=1)
    result = mazepup("predict p.json --episodes 20 --json").json
    assert (result["episodes"], result["value"], result["error"]) == (50, learnt.value, learnt.error)
    assert "Wrote report.html" in mazepup("report p.json").out


def test_values_with_commas_are_compared(mazepup):
    groups = mazepup("predict --features table,groups(2),tiles(2,tiles=2) --runs 3 --json").json["groups"]
    assert [(group["features"], group["runs"]) for group in groups] == [
        ("table", 3),
        ("Groups(2)", 3),
        ("Tiles(2, tiles=2)", 3),
    ]


@pytest.mark.parametrize(
    ("line", "exact"),
    [
        ("short-corridor --policy left=0.25,right=0.75", -40 / 3),
        ("short-corridor --policy best --behaviour random", -3),
        ("FrozenLake-v1 --policy best --gamma 0.99", 0.542026),
        ("FrozenLake-v1 --policy 3 --gamma 0.99", 0),
    ],
)
def test_a_policy_can_be_typed(mazepup, line, exact):
    assert mazepup(f"predict {line} --episodes 5 --json").json["exact_value"] == pytest.approx(exact, abs=1e-6)


def test_a_saved_agents_policy_is_the_one_predicted(mazepup):
    mazepup("train cliff --seed 1 --save pup.json")
    assert mazepup("predict pup.json --json").json["exact_value"] == -13


def test_one_that_falls_short_is_diagnosed_there_and_in_its_report(mazepup, tmp_path):
    assert "cannot tell some states apart" in mazepup("predict --features groups(2) --episodes 50 --save p.json").words
    mazepup("report p.json")
    assert "cannot tell some states apart" in (tmp_path / "report.html").read_text()


def test_baird_diverges_without_an_error(mazepup):
    line = "predict baird --policy solid --method expected --features inputs --start-weights 1,1,1,1,1,1,10,1"
    assert mazepup(f"{line} --learning-rate 0.01 --sweeps 1000 --json").json["diverged"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("short-corridor --policy left=0.5,right=0.4", "add up to 0.9"),
        ("short-corridor --policy lfet", "Type 'left' or 'right'"),
        ("short-corridor --policy left", "--gamma"),
        ("--policy missing.json", "is not a saved agent"),
        ("--learning-rate 5", "--learning-rate must be from 0 to 1"),
        ("--runs 3 --save p.json", "--save needs a name that ends in"),
        ("--runs 3 --explain", "Leave out --runs"),
    ],
)
def test_bad_input_says_what_to_type(mazepup, line, message):
    result = mazepup(f"predict {line}")
    assert result.code == 2
    assert message in result.error
