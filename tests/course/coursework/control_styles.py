"""Learners for BoxPushing: correct ones in many styles, ones that slip, and ones with a planted bug."""

from pathlib import Path

UPDATE = "learning_rate * (reward + gamma * future - row[slot])"
GREEDY = "rng.choice([i for i in range(4) if row[i] == max(row)])"
FUTURE = "max(table.setdefault(next_state, [0.0] * 4))"
START, ENDED, EXPLORES = "    table = {}\n", "            ended =", "rng.random() < explore"
COUNTS = START, "    import collections, math\n    table, tries = {}, collections.Counter()\n"
COUNTING = ENDED, f"            tries[state, slot] += 1\n{ENDED}"
DISTANCE = "(abs({0}[2] - env.goal[0]) + abs({0}[3] - env.goal[1]))"
POTENTIAL = f"3 * ({DISTANCE.format('state')} - gamma * {DISTANCE.format('next_state')} * (not ended))"
UCB = "row[i] + 2 * math.sqrt(math.log(env.total_steps + 1) / (tries[state, i] + 1e-9))"


def changed(name, *changes):
    code = (Path(__file__).parent / "learners" / f"{name}.py").read_text()
    for right, wrong in changes:
        assert right in code, right
        code = code.replace(right, wrong)
    return code


def shaped(line):
    return changed("dictionary", ("            future =", f"            {line}\n            future ="))


def fixing(line, name="dictionary"):
    return changed(name, ("explore, seed):\n", f"explore, seed):\n    {line}\n"))


WHOLE = "dictionary with_numpy sarsa sarsa_class expected_sarsa traces n_step double_q dyna monte_carlo"
WHOLE += " exploring_starts value_iteration policy_iteration"
METHODS = {name: changed(name) for name in WHOLE.split()} | {
    "sarsa(lambda)": changed("traces", ("True, 0.9", "False, 0.8")),
    "double q, summed": changed("double_q", ("(first + second) / 2", "first + second")),
    "optimistic": changed("dictionary", ("[0.0]", "[100.0]"), (EXPLORES, "False")),
    "pessimistic": changed("dictionary", ("[0.0]", "[-500.0]")),
    "random start": changed("dictionary", ("[0.0] * 4", "[rng.random() for _ in range(4)]")),
    "softmax": changed(
        "dictionary",
        COUNTS,
        (EXPLORES, "False"),
        (GREEDY, "rng.choices(range(4), [math.exp((value - max(row)) / 5) for value in row])[0]"),
    ),
    "ucb": changed(
        "dictionary", COUNTS, COUNTING, (EXPLORES, "False"), (GREEDY, f"max(range(4), key=lambda i: {UCB})")
    ),
    "decaying rate": changed("dictionary", ("learning_rate * (", "learning_rate / (1 + _ / 200) * (")),
    "decaying explore": changed("dictionary", ("< explore", "< max(explore, 1 - 2 * _ / episodes)")),
    "own schedule": changed("dictionary", ("< explore", "< max(0.02, 0.99**_)")),
    "sample averages": changed("dictionary", COUNTS, COUNTING, ("learning_rate * (", "1 / tries[state, slot] * (")),
    "rate from 1": changed(
        "dictionary", COUNTS, COUNTING, ("learning_rate * (", "max(0.1, 1 / tries[state, slot]) * (")
    ),
    "plans, then plays": changed(
        "value_iteration",
        ("    return table", "    env.reset()\n    env.step(1)\n    return table"),
    ),
}
SHAPED = {
    "bonus": shaped('reward += 1000 * (info["ending"] == "delivery")'),
    "small bonus": shaped('reward += 50 * (info["ending"] == "delivery")'),
    "prize in place": shaped('reward = 100 if info["ending"] == "delivery" else reward'),
    "both in place": shaped('reward = {"delivery": 100, "fall": -400}.get(info["ending"], reward)'),
    "harder fall": shaped('reward -= 500 * (info["ending"] == "fall")'),
    "scaled": shaped("reward /= 100"),
    "scaled bonus": shaped('reward = reward / 10 + 20 * (info["ending"] == "delivery")'),
    "step cost": shaped("reward -= 1"),
    "no bumping": shaped("reward -= 5 * (next_state == state)"),
    "potential": shaped(f"reward += {POTENTIAL}"),
}
ALL = "episodes, learning_rate, gamma, explore, seed = "
SLIPS = {
    "episodes": fixing("episodes = 2600"),
    "learning_rate": fixing("learning_rate = 0.5"),
    "gamma": fixing("gamma = 0.99"),
    "explore": fixing("explore = 0.05"),
    "seed": fixing("seed = 7"),
    "all": fixing(f"{ALL}2600, 0.5, 0.99, 0.05, 7"),
    "global": fixing(f"{ALL}SETTINGS.values()") + "SETTINGS = dict(a=3000, b=0.3, c=0.95, d=0.1, e=5)\n",
    "sarsa": fixing(f"{ALL}2600, 0.5, 0.99, 0.05, 7", "sarsa"),
    "planner": changed("value_iteration", ("gamma * values", "0.99 * values")),
}
BUGS = [
    ("action-numbers", "dictionary", "env.step(slot + 1)", "env.step(slot)"),
    ("action-numbers", "dictionary", "env.step(slot + 1)", "env.step(slot or 4)"),
    ("action-numbers", "dictionary", "return table", "return {s: [0, *row] for s, row in table.items()}"),
    ("looks-past-the-end", "dictionary", "0 if ended else ", ""),
    ("time-out-as-ending", "dictionary", "0 if ended", "0 if done"),
    ("values-pile-up", "dictionary", " - row[slot])", ")"),
    ("values-blow-up", "dictionary", "row[slot] +=", "row[slot] -="),
    ("gamma-ignored", "dictionary", "gamma * future", "future"),
    ("settings-ignored", "dictionary", "gamma * future", "0.99 * future"),
    ("gamma-on-reward", "dictionary", "reward + gamma * future", "gamma * (reward + future)"),
    ("no-future", "dictionary", "gamma * future", "0"),
    ("state-not-updated", "dictionary", "state = next_state", "pass"),
    ("learning-rate", "dictionary", UPDATE, f"(1 - learning_rate) / learning_rate * {UPDATE}"),
    ("learning-rate", "dictionary", "learning_rate * (", "("),
    ("wrong-next-value", "dictionary", FUTURE, FUTURE.replace("max", "min")),
    ("wrong-next-value", "dictionary", FUTURE, f"{FUTURE[3:]}[slot]"),
    ("picks-the-worst", "dictionary", "== max(row)", "== min(row)"),
    ("explore-backwards", "dictionary", "< explore", "> explore"),
    ("never-explores", "dictionary", "< explore", "< 0"),
    ("ties-to-first-action", "dictionary", GREEDY, "row.index(max(row))"),
    ("explore-falls-too-fast", "dictionary", "= next_state\n", "= next_state; explore = max(0.01, explore - 0.005)\n"),
    ("not-repeatable", "dictionary", "Random(seed)", "Random()"),
    ("plays-past-the-end", "dictionary", "env.reset(), False", "env.get_state(), False"),
    ("table-wiped", "dictionary", "        while not done", "        table = {}\n        while not done"),
    ("table-shared", "dictionary", "table = {}", "table = vars(learn).setdefault('q', {})"),
    ("rows-shared", "dictionary", "table = {}", "table = dict.fromkeys(env.states(), [0.0] * 4)"),
    ("no-table", "dictionary", "return table", "pass"),
    ("unpacking", "dictionary", "next_state, reward, done, info =", "reward, done, info ="),
    ("index-out-of-range", "with_numpy", "width, 4))", "width, 3))"),
    ("returns-backwards", "monte_carlo", "reversed(trail)", "trail"),
    ("returns-backwards", "exploring_starts", "reversed(trail)", "trail"),
    ("wrong-next-value", "exploring_starts", "== max(row)", "== min(row)"),
    ("wrong-next-value", "sarsa", "q[after][following]", "q[after][slot]"),
    ("wrong-next-value", "sarsa_class", "self.q[after, following]", "self.q[after, action]"),
    ("never-explores", "exploring_starts", "not trail or ", ""),
    ("whole-numbers", "with_numpy", "width, 4))", "width, 4), dtype=int)"),
    ("stops-too-early", "policy_iteration", "better == policy", "better[states[-1]] == policy[states[-1]]"),
    ("stops-too-early", "value_iteration", "abs(max(table[s]) - values[s])", "max(table[s]) - values[s]"),
    ("state-values-only", "value_iteration", "return table", "return values"),
    ("looks-past-the-end", "value_iteration", "0 if done else gamma * values[to]", "gamma * values.get(to, 0)"),
]
