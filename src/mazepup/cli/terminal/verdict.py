"""What `train` shows at the end: the curve, the route and, if it falls short, why and which options to try."""

from mazepup.basics.messages import deferred, phrase
from mazepup.basics.words import listing, sentences
from mazepup.cli.terminal.output import Terminal
from mazepup.cli.terminal.wording import flag, typed
from mazepup.pictures.grid import GridPicture
from mazepup.pictures.page.picture import Page, Picture, Words
from mazepup.training.diagnosis import Diagnosis, Fix
from mazepup.training.endings import has_routes
from mazepup.training.messages import settings_in_words
from mazepup.training.results.findings import picture_of
from mazepup.training.results.testing import drives_badly, usual_test
from mazepup.training.trainer import Training
from mazepup.training.values import AgentValues

TRAIN = {  # By whether it must forget, and whether there are options: as the only advice, and after other advice.
    (False, False): (deferred("Try this: train again."), deferred("Then train again.")),
    (False, True): (deferred("Try this: train again with {options}"), deferred("Then train again with {options}")),
    (True, False): (deferred("Try this: train a new agent."), deferred("Then train a new agent.")),
    (True, True): (
        deferred("Try this: train a new agent with {options}"),
        deferred("Then train a new agent with {options}"),
    ),
}


def show_verdict(training: Training, terminal: Terminal, *, table: bool) -> None:
    """Print how some training went."""
    agent = training.agent
    route, settings = agent.route(), phrase("Settings: {settings}.", settings=settings_in_words(agent))
    diagnosis = None if training.interrupted else agent.diagnose()
    words = [training.summary(), route.sentence(phrase("Its route")) if has_routes(agent.world) else ""]
    if diagnosis and diagnosis.cause == "none":
        words, diagnosis = [training.summary(), diagnosis.explanation, diagnosis.verdict], None
    elif diagnosis and diagnosis.verdict and diagnosis.verdict not in diagnosis.paragraphs():
        words.append(diagnosis.verdict)
    if agent.in_force.info.is_judged_by_tests:
        test = usual_test(agent)
        if test.sentence() not in (*words, *(diagnosis.paragraphs() if diagnosis else ())):
            words.append(test.sentence())
        if diagnosis and diagnosis.cause == "no-exact-answer" and not drives_badly(agent.world, test.finished):
            diagnosis = None
    findings = findings_of(diagnosis) if diagnosis else []

    if terminal.json:
        terminal.say(" ".join([settings, *findings]))
        terminal.result(
            {"steps": route.steps, "reward": route.reward, "finished": route.finished, "episodes": len(agent.history)}
        )
        return
    pictures: list[Picture] = [Words(settings)]
    if len(agent.history) > 1 and agent.tested:
        pictures.append(agent.tested.curves())
    elif len(agent.history) > 1:
        pictures.append(agent.history.clearest_curve(has_routes=has_routes(agent.world)))
    if table:
        pictures.append(agent.table.picture())
    drawn = route.picture(phrase("Its route"))
    if agent.in_force.info.findings_picture:
        drawn = picture_of(agent.world, AgentValues(agent).findings())
    elif route.trip:
        drawn = route.trip.picture()
    elif isinstance(drawn, GridPicture):
        drawn.caption = ""
        drawn.marks = (diagnosis.marks() if diagnosis else []) or drawn.marks
    terminal.show(Page(*pictures, drawn))
    print()
    terminal.say(sentences(*words), gap=bool(findings))
    for paragraph in findings:
        terminal.say(paragraph)


def findings_of(diagnosis: Diagnosis) -> list[str]:
    """Give a diagnosis, with its advice as options."""
    if diagnosis.fix is None:
        return diagnosis.paragraphs()
    agent, told = diagnosis.agent, diagnosis.paragraphs()[:-1]
    if diagnosis.fix == Fix() and (more := Training(agent).wanted):  # A live world trains for a set number of episodes.
        return [
            *told,
            phrase("Try this: train for longer, with --episodes {episodes}", episodes=len(agent.history) + more),
        ]
    return [*told, advice(diagnosis.fix)]


def advice(fix: Fix) -> str:
    """Say what to type next time.

    >>> advice(Fix(agent={"learning_rate": 0.5}, world={"give_up": None}, forget=True))
    'Try this: train a new agent with --give-up default --learning-rate 0.5'
    """
    changes = [
        f"--exit {typed(cell)}={typed(prize)}"
        for cell, prize in fix.world.get("exits", {}).items()
        if prize is not None
    ]
    changes += [f"{flag(name)} {typed(value)}" for name, value in {**fix.world, **fix.agent}.items() if name != "exits"]
    if not changes and not fix.clear and not fix.forget:
        return phrase("Try this: train for longer. Without --episodes, it goes on until it has learnt.")
    first, afterwards = TRAIN[fix.forget, bool(changes)]
    if not fix.clear:
        return phrase(first, options=" ".join(changes))
    opening = phrase("Try this: open {squares} in the map.", squares=listing(fix.clear))
    if len(fix.clear) >= 5:
        opening = phrase("Try this: open the marked squares in the map.")
    return sentences(opening, phrase(afterwards, options=" ".join(changes)))
