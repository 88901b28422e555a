"""Words and pictures from a task's own file. Questions and runs are counted from 1."""

from mazepup.basics.markup import Markup, join, tag
from mazepup.basics.messages import phrase, plural
from mazepup.basics.words import listing, number
from mazepup.basics.world_info import scene_of
from mazepup.course.format import prose
from mazepup.course.format.shapes import Course, Question, Setup, Task
from mazepup.course.setups import PROGRAMS, Rig, TooSlowError
from mazepup.pictures.grid import GridPicture
from mazepup.training.agent import Agent

WIDEST = 30  # In squares. A wider maze is a blur beside a question.


def title(course: Course, name: str) -> str:
    """What the task is called."""
    return course.task(name).title


def link(course: Course, name: str) -> Markup:
    """Its title, which opens it."""
    task = course.task(name)
    return tag("a", task.title, href=f"#task/{task.id}")


def job(course: Course, name: str) -> Markup:
    """What pupils are asked to do."""
    return prose.html(course.task(name).ask)


def point(course: Course, name: str) -> Markup:
    """What pupils are told once it is done."""
    return prose.html(course.task(name).explain)


def _question(course: Course, name: str, place: str) -> Question:
    task = course.task(name)
    return (*task.predictions, *task.questions)[int(place) - 1]


def with_choices(asked: Question) -> Markup:
    """A question, and its choices with a letter each."""
    choices = [tag("li", prose.inline(choice.text)) for choice in asked.choices]
    return join(prose.html(asked.ask), tag("ol", choices, type="A", class_="choices"))


def right_choice(asked: Question) -> Markup:
    """The answer to a question, with its letter."""
    return tag("strong", f"{chr(ord('A') + asked.right)}.\u00a0", prose.inline(asked.choices[asked.right].text))


def ask(course: Course, name: str, place: str = "1") -> Markup:
    """One of its predictions or questions."""
    return with_choices(_question(course, name, place))


def question(course: Course, name: str, place: str = "1") -> Markup:
    """The same, without its choices."""
    return prose.html(_question(course, name, place).ask)


def answer(course: Course, name: str, place: str = "1") -> Markup:
    """The right choice."""
    return right_choice(_question(course, name, place))


def why(course: Course, name: str, place: str = "1") -> Markup:
    """The reason for the right choice."""
    return prose.html(_question(course, name, place).explain)


def agent_of_run(task: Task, place: str) -> Agent:
    """The agent that pupils are shown in one of a task's runs."""
    claim = task.all_claims[int(place) - 1]
    return Rig(task.for_claim(claim), claim.setup).trained(claim.seed)


def draw(agent: Agent, *, values: bool = False, route: bool = False, caption: str = "") -> GridPicture | None:
    """An agent's world, if that is a grid."""
    scene = scene_of(agent.world, agent.world.start)
    if scene is None:
        return None
    table = agent.table.on(scene) if values else None
    return GridPicture(scene._replace(pup=None), table, agent.route().cells() if route else (), caption=caption)


def untrained(task: Task, changes: Setup) -> GridPicture | None:
    """A task's world as the pup is tested in it, with the pup at the start."""
    world = Rig(task, changes).world
    scene = world and scene_of(world, world.start)
    return GridPicture(scene) if scene else None


def asked_about(task: Task, asked: Question) -> GridPicture | None:
    """The world that a prediction is about: that of its first run. Pupils may then work in another."""
    return untrained(task.for_claim(asked.runs[0]), asked.runs[0].setup) if asked.runs else untrained(task, {})


def maze(course: Course, name: str) -> GridPicture | None:
    """Its world, before any learning."""
    return untrained(course.task(name), {})


def run(course: Course, name: str, place: str = "1", caption: str = "") -> GridPicture | None:
    """The route that is learnt in one of its runs."""
    return draw(agent_of_run(course.task(name), place), route=True, caption=caption)


def solved(course: Course, name: str) -> GridPicture | None:
    """Its world with the right answer in it, and the route to a goal that is then learnt."""
    task = course.task(name)
    plain = untrained(task, task.right if task.controls else {})
    if plain is None or not task.controls or max(plain.rows, plain.columns) > WIDEST or task.right.keys() & PROGRAMS:
        return plain
    try:
        agent = Rig(task, task.right).trained(1)
    except TooSlowError:
        return plain
    return draw(agent, route=True) if agent.route().finished and agent.history else plain


def after(course: Course, name: str, episodes: str) -> GridPicture | None:
    """Its table after some episodes."""
    agent = Rig(course.task(name), {"episodes": int(episodes)}).trained(1)
    return draw(agent, values=True, caption=plural("After {n} episode", "After {n} episodes", int(episodes)))


def values(course: Course, name: str, place: str = "1", caption: str = "") -> GridPicture | None:
    """The table that is learnt in one of its runs."""
    return draw(agent_of_run(course.task(name), place), values=True, caption=caption)


def formula(course: Course, name: str, place: str = "1") -> Markup:
    """The last sum in one of its runs."""
    return agent_of_run(course.task(name), place).explain().formula().html()


def new_values(course: Course, name: str) -> str:
    """What the last sum comes to, in each of its runs."""
    task = course.task(name)
    steps = [agent_of_run(task, str(place + 1)).last_step for place in range(len(task.all_claims))]
    return phrase("The new values are {values}.", values=listing(number(step.new) for step in steps if step))
