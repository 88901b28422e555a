"""Playing your map by hand."""

from .world import Environment

KEYS = {"w": 1, "s": 2, "a": 3, "d": 4, "1": 1, "2": 2, "3": 3, "4": 4}
HELP = "Type w, s, a or d (or 1 up, 2 down, 3 left, 4 right), then Enter. Several at once is fine. q stops."


def play() -> None:
    """Be the agent for one episode."""
    env, total = Environment(), 0.0
    print(f"A is you, B the box, G the goal and x danger.\n{HELP}")
    while True:
        env.print_world()
        try:
            typed = input("> ").lower().replace(" ", "")
        except (EOFError, KeyboardInterrupt):
            return
        if typed.startswith("q"):
            return
        if not set(typed) <= set(KEYS):
            print(HELP)
            continue
        for key in typed:
            state, reward, done, info = env.step(KEYS[key])
            total += reward
            print(f"state {state}, reward {reward:g}, total {total:g}")
            if done:
                env.print_world()
                print(f"It ended in a {info['ending']} after {env.timesteps} steps, for a reward of {total:g}.")
                return
