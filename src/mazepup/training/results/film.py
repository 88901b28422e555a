"""`agent.watch()`: one episode of training, as a film."""

from typing import TYPE_CHECKING

from mazepup.basics.messages import phrase
from mazepup.basics.scene import Cell, Findings
from mazepup.basics.words import number, sentences
from mazepup.basics.world import Action, State
from mazepup.basics.world_info import info_of, scene_of
from mazepup.pictures.grid import MOST_WITH_ARROWS, GridPicture
from mazepup.pictures.outputs.film import Film, play
from mazepup.pictures.outputs.progress import progress
from mazepup.pictures.page.picture import Picture, Words
from mazepup.training.results.findings import picture_of
from mazepup.training.results.route import Route
from mazepup.training.results.step import Step

if TYPE_CHECKING:
    from mazepup.training.agent import Agent


def watch(agent: "Agent") -> None:
    """Play the next episode where that can be done, or else print how it went."""
    film = film_of_next_episode(agent)
    if not play(film):
        print(film.summary.text())


def step_sentence(step: Step) -> str:
    """Say what happened in one step of the agent's."""
    if step.mishap:
        return phrase(
            "It chose {action}, {mishap}, reward {reward}.",
            action=_chosen(step),
            mishap=step.mishap,
            reward=number(step.reward),
        )
    return phrase("It chose {action}, reward {reward}.", action=_chosen(step), reward=number(step.reward))


def steered_sentence(step: Step) -> str:
    """Tell whoever steered a step what happened in it."""
    if step.mishap:
        return phrase(
            "You chose {action}, {mishap}, reward {reward}.",
            action=step.action,
            mishap=step.mishap,
            reward=number(step.reward),
        )
    return phrase("You chose {action}, reward {reward}.", action=step.action, reward=number(step.reward))


def step_caption(step: Step, place: int) -> str:
    """Say what happened in one step, and which step of its episode that was."""
    fields = {"step": place, "action": _chosen(step), "reward": number(step.reward)}
    if step.mishap:
        return phrase("Step {step:,}: chose {action}, {mishap}, reward {reward}.", mishap=step.mishap, **fields)
    return phrase("Step {step:,}: chose {action}, reward {reward}.", **fields)


def _chosen(step: Step) -> str:
    if step.why == "exploring":
        return phrase("{action} (exploring)", action=step.action)
    return phrase("{action} (steered)", action=step.action) if step.why == "told" else str(step.action)


def film_of_next_episode(agent: "Agent") -> Film:
    """Train for one episode, or the rest of this one, and make a film of it. The values change as they did."""
    route: Route | None = None
    captions: list[str] = []
    rows: list[dict[Action, float]] = []  # The row that each step changed, as it left it.
    before: dict[State, dict[Action, float]] = {}
    place = len(agent.history) + 1
    with progress(phrase("Getting ready")) as report:
        while step := agent.step():
            assert agent.past.episode
            route = route or Route(agent.world, step.state)
            route.add(step.action, step.reward, agent.past.episode)
            captions.append(step_caption(step, route.steps))
            before.setdefault(step.state, dict(step.options))
            rows.append(dict(agent.table[step.state].items()))
            if step.stopped_by:
                break
            report(route.steps / agent.step_limit, "")
    if route is None:
        over = phrase("Episode {episode} is over before its first step: there is nowhere to go.", episode=place)
        return Film(lambda _: Words(), 0, Words(over))
    played, episode = route, len(agent.history) - 1
    ending = route.sentence(phrase("Episode {episode}", episode=place))

    def frame(index: int) -> Picture:
        caption = captions[index - 1] if index else phrase("Episode {episode} begins.", episode=place)
        caption = ending if index == played.steps else caption
        if played.trip:  # Part of the episode may have been taken before the film began.
            drawn: Picture = played.trip.picture(agent.history.steps[episode] - played.steps + index, caption)
            return drawn
        scene = scene_of(agent.world, played.states[index])
        if scene is None and info_of(agent.world).findings_picture:
            return picture_of(agent.world, Findings(here=played.states[index]), caption)
        if scene is None:
            return Words(caption, phrase("The state is now {state}.", state=played.states[index]))
        values: dict[Cell, dict[Action, float]] = {}
        if len(scene.rows) * len(scene.rows[0]) <= MOST_WITH_ARROWS:
            then = before | dict(zip(played.states[:index], rows, strict=False))
            values = agent.table.on(scene)
            values = {cell: then.get(scene.states[cell] if scene.states else cell, row) for cell, row in values.items()}
        return GridPicture(scene, values, caption=caption)

    scene = scene_of(agent.world, played.states[-1])
    summary = played.trip.picture(None, ending) if played.trip and not scene else Words(ending)
    if scene:
        caption = sentences(ending, phrase("It visited the shaded squares."))
        summary = GridPicture(scene, shaded=set(played.cells()), caption=caption)
    return Film(frame, played.steps + 1, summary)
