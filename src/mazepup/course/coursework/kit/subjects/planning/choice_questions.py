"""Questions about which action is best. They suit every function that gives a policy."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ...data import shown
from ...errors import KitError
from ...exercise import Trial
from ...rules import Outcome
from .answers import Plan, Values
from .probes import Rules, all_near, ends, gamma_for, leads, near, paying, plan, trial_of
from .value_questions import Mistakes, insist, policy_chances

WORTH = "An action is worth the sum of probability * (reward + gamma * the next state's value)."
PRIZE = 200


def _choose(trial: Trial, offers: Mapping[str, Sequence[Outcome]], later: Values, gamma: float) -> list[str]:
    """All that it picks from some actions. They are offered in both orders, so that a tie cannot pass for a choice."""
    rules = {"A": offers, "B": dict(reversed(list(offers.items()))), **paying(later)}
    policy = plan(trial, rules, gamma, later).policy
    return sorted({*policy["A"], *policy["B"]})


def _insist_on(best: str, chosen: Sequence[str], name: str, saw: str, advice: str = WORTH) -> None:
    if list(chosen) != [best]:
        told = " or ".join(map(repr, chosen))
        raise KitError(name, f"{saw} So {best!r} is best, but your policy takes {told}. {advice}")


def _is_from_part(trial: Trial, name: str, rules: Rules, found: Plan) -> bool:
    """Whether another of your functions gives the same for A, where every action ends the episode."""
    if part := trial_of(trial, name):
        with suppress(KitError):
            if name == "greedy_policy":
                return plan(part, rules, 0.5).policy["A"] == found.policy["A"]
            chances = {state: {one: float(one == found.policy[state][0]) for one in rules[state]} for state in rules}
            return near(plan(part, rules, 0.5, chances).values["A"], found.values["A"])
    return False


def _blame_parts(trial: Trial, rules: Rules, found: Plan, best: str) -> None:
    """A wrong answer that comes from a function that it calls is given that function's name for the bug."""
    is_best = found.policy["A"] == [best]
    name, question = ("evaluate_policy", policy_chances) if is_best else ("greedy_policy", best_action)
    if _is_from_part(trial, name, rules, found) and (part := trial_of(trial, name)):
        try:
            question(part)
        except KitError as error:
            raise KitError(error.name, f"Its wrong answer is the same as that of {name}. There: {error}") from None


def best_action(trial: Trial) -> None:
    """It takes the action that is worth the most."""
    low, middle, high = (trial.rng.randint(least, least + 3) for least in (1, 9, 31))
    worst, fair, best = trial.rng.sample(["hop", "run", "walk"], 3)
    paid = {fair: middle, best: high, worst: low}
    rules = {"A": {action: [ends(reward)] for action, reward in paid.items()}}
    rules["B"] = {"amble": [ends(low)], "skip": [ends(high)], "wade": [ends(middle)], "crawl": [ends(low)]}
    found = plan(trial, rules, gamma_for(trial, 0.5))
    saw = f"The actions {fair!r}, {best!r} and {worst!r} pay {shown(paid.values())}, and end the episode."
    if found.policy["A"] == [worst] and found.policy["B"] in (["amble"], ["amble", "crawl"]):
        raise KitError("picks-the-worst", f"{saw} Your policy takes {worst!r}. The best is the highest: use max.")
    if found.values:
        total = low + middle + high
        mistakes: Mistakes = {
            "no-max": ([total, total / 3, low, middle], "A state is worth its best action: take the max over them."),
            "argmax-for-max": ([1], "Store the best action's worth, not its place in the list."),
        }
        advice = "Work out each action's worth from 0, and then take the highest."
        if trial.job.name == "policy_iteration":
            if not near(found.values["A"], high):
                _blame_parts(trial, rules, found, best)
            cure = "That is the value of a poor policy. Improve it and evaluate it again, until no action changes."
            mistakes = {"policy-not-improved": ([total / 3, low, middle], cure)}
        insist(found.values["A"], high, f"{saw} The state's value is max({shown(paid.values())})", mistakes, advice)
    advice = "Work out each action's worth from 0. Keep both the best worth so far and its action, for each state."
    _insist_on(best, found.policy["A"], "wrong-action", saw, advice)
    saw = f"The actions 'amble', 'skip', 'wade' and 'crawl' pay {shown([low, high, middle, low])}."
    _insist_on("skip", found.policy["B"], "wrong-action", saw, advice)


def looks_ahead(trial: Trial) -> None:
    """It chooses by the reward and the next state's value together."""
    gamma, small, large = gamma_for(trial, 0.5), trial.rng.randint(2, 5), 20 * trial.rng.randint(3, 9)
    offers = {"grab": [leads("Poor", small)], "wait": [leads("Rich", 1)]}
    saw = (
        f"'grab' pays {small} and leads to a state worth 0. 'wait' pays 1 and leads to one worth {large}, "
        f"which at gamma {gamma:g} makes 1 + {gamma:g} * {large} = {1 + gamma * large:g}."
    )
    _insist_on("wait", _choose(trial, offers, {"Poor": 0, "Rich": large}, gamma), "no-future", saw)
    offers = {"grab": [leads("Poor", large)], "wait": [leads("Rich", 0)]}
    saw = f"'grab' pays {large} and leads to a state worth 0. 'wait' pays 0 and leads to one worth {small}."
    _insist_on("grab", _choose(trial, offers, {"Poor": 0, "Rich": small}, gamma), "reward-ignored", saw)


def _worth_of_waiting(trial: Trial, gamma: float) -> float:
    """What it takes a prize after one step to be worth, to the nearest whole number. Each state offers other cash."""
    offers = range(PRIZE + 1)
    rules = {f"Offer {cash}": {"grab": [leads("Poor", cash + 0.5)], "wait": [leads("Rich", 0)]} for cash in offers}
    later = {"Poor": 0.0, "Rich": float(PRIZE)}
    found = plan(trial, rules | dict(paying(later)), gamma, later)
    return sum("wait" in found.policy[state] for state in rules)


def discounts(trial: Trial) -> None:
    """When it chooses, gamma shrinks the future and nothing else."""
    gamma = gamma_for(trial, trial.rng.choice([0.2, 0.3, 0.4]))
    if abs((found := _worth_of_waiting(trial, gamma)) - gamma * PRIZE) <= 1:
        return
    saw = (
        f"Waiting leads to a state worth {PRIZE}, so at gamma {gamma:g} it is worth {gamma:g} * {PRIZE} = "
        f"{gamma * PRIZE:g}. Your policy chooses as if it were worth {found:g}."
    )
    if found == PRIZE:
        trial.found["gamma"] = 1  # There it is right, so the later questions can look for other bugs.
        # These two mistakes choose alike, except at gamma 0. There, shrinking everything makes all the actions tie.
        if _worth_of_waiting(trial, 0) == PRIZE:
            raise KitError("gamma-ignored", f"{saw} Multiply the next state's value by gamma.")
        raise KitError("gamma-on-reward", f"{saw} gamma shrinks only the future: reward + gamma * future.")
    if found and found == _worth_of_waiting(trial, 0.7):
        trial.found["gamma"] = found / PRIZE
        raise KitError("settings-ignored", f"{saw} Use the gamma that is given.", "slip")
    trial.found["misjudges_future"] = True
    raise KitError("wrong-action", f"{saw} {WORTH}")


def weighs_chances(trial: Trial) -> None:
    """When it chooses, each outcome counts by its probability."""
    if trial.found.get("misjudges_future"):  # It would fail here too, whatever it does with chances.
        return
    gamma, unit = gamma_for(trial, 0.5), 4 * trial.rng.randint(2, 9)
    toss = [leads("Poor", 0, 0.5), leads("Rich", unit, 0.5)]
    for bet in (toss, toss[::-1]):
        saw = f"'bet' pays 0 or {unit}, which is worth 0.5 * 0 + 0.5 * {unit} = {unit // 2}. 'keep' pays 1 for certain."
        chosen = _choose(trial, {"bet": bet, "keep": [ends(1)]}, {"Poor": 0, "Rich": 0}, gamma)
        _insist_on("bet", chosen, "one-outcome-only", saw, "Add up all the outcomes: use +=, not =.")
    # Each bet is worth 4 units, and is set against a little less and a little more. It pays now, later or both.
    for now, then in ((1, 0), (0, 1 / gamma), (0.5, 0.5 / gamma)):
        later = {"Poor": 2 * unit * then, "Rich": 10 * unit * then}
        bet = [leads("Poor", 2 * unit * now, 0.75), leads("Rich", 10 * unit * now, 0.25)]
        for best, sure in (("bet", 4 * unit - 1), ("keep", 4 * unit + 1)):
            saw = (
                f"With their futures, the outcomes of 'bet' are worth {2 * unit} and {10 * unit}. By their chances, "
                f"that is 0.75 * {2 * unit} + 0.25 * {10 * unit} = {4 * unit}. 'keep' pays {sure} for certain."
            )
            _insist_on(best, _choose(trial, {"bet": bet, "keep": [ends(sure)]}, later, gamma), "chance-ignored", saw)
    trial.found["weighs_chances"] = True


def weighs_every_outcome(trial: Trial) -> None:
    """When it chooses, every outcome counts, whether or not it ends the episode."""
    if not trial.found.get("weighs_chances"):  # It would fail here too, and one bug would be counted as two.
        return
    gamma, unit = gamma_for(trial, 0.5), 4 * trial.rng.randint(2, 9)
    bet = [ends(unit, 0.25), leads("Rich", 0, 0.25), leads("Rich", 0, 0.25), ends(3 * unit, 0.25, "Other end")]
    for best, sure in (("bet", 2 * unit - 1), ("keep", 2 * unit + 1)):
        saw = (
            f"Half the time 'bet' ends the episode, and pays {unit} or {3 * unit}. Otherwise its future is worth "
            f"{2 * unit}. That is {2 * unit} on average. 'keep' pays {sure} for certain."
        )
        chosen = _choose(trial, {"bet": bet, "keep": [ends(sure)]}, {"Rich": 2 * unit / gamma}, gamma)
        _insist_on(best, chosen, "outcomes-left-out", saw, "Each outcome has a done of its own. Add them all up.")


def least_bad(trial: Trial) -> None:
    """Where every action costs something, it takes the cheapest."""
    small, large = -trial.rng.randint(1, 4), -trial.rng.randint(6, 9)
    offers = {"hop": [ends(large)], "run": [ends(small)], "walk": [ends(large - 1)]}
    saw = f"'hop', 'run' and 'walk' pay {large}, {small} and {large - 1}."
    advice = "Begin the search for the best at -math.inf, not at 0."
    _insist_on("run", _choose(trial, offers, {}, gamma_for(trial, 0.5)), "best-starts-at-zero", saw, advice)


def choice_at_an_ending(trial: Trial) -> None:
    """When it chooses, nothing follows an ending."""
    small, large = trial.rng.randint(1, 4), 100 * trial.rng.randint(2, 9)
    offers = {"fall": [ends(small, at="Rich")], "keep": [ends(small + 2)]}
    saw = f"'fall' pays {small} and ends the episode, in a state worth {large}. 'keep' pays {small + 2} and ends it."
    advice = "When done is True the future is 0, even if next_state is one of env.states()."
    chosen = _choose(trial, offers, {"Rich": large}, gamma_for(trial, 0.5))
    _insist_on("keep", chosen, "looks-past-the-end", saw, advice)


def ties(trial: Trial) -> None:
    """Where actions tie, it takes any of the best."""
    low, high = trial.rng.randint(1, 4), trial.rng.randint(6, 9)
    # These states and actions are not words, and one of each is 0.
    rules = {state: {2: [ends(low)], 0: [ends(high)], 5: [ends(high)]} for state in (0, 7)}
    found = plan(trial, rules, gamma_for(trial, 0.5))
    if any(2 in chosen for chosen in found.policy.values()) or not all_near(list(found.values.values()), [high] * 2):
        values = f", and its values are {shown(found.values.values())}" * bool(found.values)
        raise KitError(
            "ties",
            f"The actions 2, 0 and 5 pay {low}, {high} and {high}, so 0 or 5 is best and is worth {high}. "
            f"Your policy has {found.policy}{values}. Actions that tie share one chance between them.",
        )


def given_values(trial: Trial) -> None:
    """It goes by the values that it is given."""
    guess = 10 * trial.rng.randint(2, 9)
    rules = {"A": {"left": [leads("B", 0)], "right": [leads("C", 0)]}, **paying({"B": 5, "C": 1})}
    chosen = plan(trial, rules, gamma_for(trial, 0.5), {"C": guess}).policy["A"]
    saw = f"The values that were given say that 'left' leads to a state worth 0, and 'right' to one worth {guess}."
    _insist_on("right", chosen, "values-ignored", saw, "Look one step ahead, and do not work out any new values.")


def far_prize(trial: Trial) -> None:
    """It finds a prize that is many steps away."""
    gamma, prize, states = gamma_for(trial, 0.9), 100 * trial.rng.randint(2, 9), "DBFEAGCH"
    onward = [*(leads(state, 0) for state in states[1:]), ends(prize)]
    # Whichever policy it starts from, going on looks bad until the next state goes on too.
    rules = {
        state: {"fall": [ends(-10 * prize)], "go": [step], "stop": [ends(1)], "trip": [ends(-10 * prize)]}
        for state, step in zip(states, onward, strict=True)
    }
    found = plan(trial, rules, gamma)
    for steps, state in enumerate(reversed(states)):
        right = gamma**steps * prize
        if right > 2 and not (near(found.values[state], right) and found.policy[state] == ["go"]):
            advice = {
                "policy_iteration": "Evaluate and improve again, until no state at all changes its action.",
                "value_iteration": "Sweep until the values settle, and only then find the policy.",
            }[trial.job.name]
            raise KitError(
                "stops-too-early",
                f"'go' leads to a prize of {prize} on step {steps + 1}, so it is best, and is worth {gamma:g} ** "
                f"{steps} * {prize} = {right:.4g}. Yours takes {found.policy[state][0]!r}, with a value of "
                f"{found.values[state]:.4g}. {advice}",
            )


BASICS = (best_action, looks_ahead)
QUESTIONS = (discounts, weighs_chances, weighs_every_outcome, least_bad, choice_at_an_ending, ties)
