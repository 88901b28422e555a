"""Playing your world by hand."""

from random import randrange

from .boxes import BoxEnvironment
from .rules import Action
from .task import my_environment
from .world import Environment

KEYS = {"w": 1, "s": 2, "a": 3, "d": 4, "1": 1, "2": 2, "3": 3, "4": 4}
BOX_HELP = (
    "A is you, B the box, G the goal and x danger.\n"
    "Type w, s, a or d (or 1 up, 2 down, 3 left, 4 right), then Enter. Several at once is fine. q stops."
)
HELP = "Type an action, then Enter. q stops."


def play(name: str = "") -> None:
    """Be the agent for one episode, in the world of the function with this name. In a bandit, play goes on."""
    env, total = my_environment(name, randrange(10**6)), 0.0
    env.reset()
    is_bandit = "rules" in env.world and all(end for outcomes in env.rules.known.values() for *_, end in outcomes)
    print(how := BOX_HELP if isinstance(env, BoxEnvironment) else HELP)
    while True:
        env.print_world()
        try:
            typed = input("> ").strip().lower()
        except (EOFError, KeyboardInterrupt):
            return
        if not (actions := _actions_in(typed, env)):
            if typed.startswith("q"):
                return
            print(how)
        for action in actions:
            state, reward, done, info = Environment.step(env, action)
            total += reward
            print(f"state {state}, reward {reward:g}, total {total:g}")
            if is_bandit:
                env.reset()
            elif done:
                way = "" if info["ending"] == "end" else f" in a {info['ending']}"
                print(
                    f"It ended{way} after {env.timesteps} step{'s' * (env.timesteps > 1)}, for a reward of {total:g}."
                )
                return


def _actions_in(typed: str, env: Environment) -> list[Action]:
    if isinstance(env, BoxEnvironment):
        keys = typed.replace(" ", "")
        return [KEYS[key] for key in keys] if set(keys) <= set(KEYS) else []
    return [action for action in env.actions(env.state) if str(action).lower() == typed.strip("'\"")][:1]
