"""The plots on a student's page."""

from collections.abc import Iterator
from math import ceil
from statistics import fmean

from mazepup.basics.scene import Findings
from mazepup.basics.words import listing
from mazepup.course.coursework.english import count
from mazepup.course.coursework.subjects.marker import Handed
from mazepup.course.coursework.subjects.policy_gradient.exact import Referee, Worth
from mazepup.course.coursework.subjects.policy_gradient.solution import softmax
from mazepup.course.coursework.subjects.policy_gradient.work import Work
from mazepup.course.coursework.subjects.worlds import drawn_world
from mazepup.pictures.charts.curve import Curve
from mazepup.pictures.charts.lines import Chart
from mazepup.pictures.page.picture import Picture, Words
from mazepup.pictures.page.sheet import Sheet
from mazepup.training.report.figures import MOST_LINES, MOST_TABLE_ROWS, spread
from mazepup.training.report.paper import HALF_CHART, Heading, in_pairs
from mazepup.training.results.findings import picture_of

POINTS = 50


def pictures(handed: Handed, work: Work, worth: Worth, referee: Referee) -> Iterator[Picture]:
    """Draw a student's results."""
    if not (work.rewards or work.start or work.preferences):
        return
    settings = [f"{name:.30} {value!s:.30}" for name, value in list(handed.settings.items())[:12]]
    yield from (Heading(f"Results of {handed.job.name}"), Words(f"Settings: {listing(settings)}."))
    charts = [_rewards(work.rewards, handed.job.facts["best_reward"])] if work.rewards else []
    yield from in_pairs(charts + ([_chances(work, referee)] if work.start else []))
    if work.preferences and worth.values:
        if "built_in" in referee.data and len(work.preferences) == len(referee.env.rules.states()):
            policy = referee.policy(work.preferences).items()
            findings = Findings(worth.values, {state: {max(row, key=row.__getitem__): 1.0} for state, row in policy})
            yield picture_of(drawn_world(referee.data), findings, "Its likeliest actions, and its exact values.")
        yield _sheet(work, worth, referee)


def _rewards(rewards: list[float], best: float) -> Chart:
    stretch = ceil(len(rewards) / POINTS)
    begins = range(0, len(rewards), stretch)
    ends, means = (
        [min(at + stretch, len(rewards)) for at in begins],
        [fmean(rewards[at : at + stretch]) for at in begins],
    )
    caption = f"Each point is the mean of {count(stretch, 'episode')}."
    return Chart([Curve("reward", ends, means)], "episode", "reward", {"best": best}, caption, HALF_CHART)


def _chances(work: Work, referee: Referee) -> Chart:
    columns = zip(
        referee.env.actions(referee.env.start), zip(*map(softmax, work.start.values()), strict=True), strict=True
    )
    likeliest = sorted(columns, key=lambda column: -column[1][-1])[:MOST_LINES]
    lines = [Curve(str(action), list(work.start), chances) for action, chances in likeliest]
    return Chart(lines, "episode", "chance", caption="The chances at the start.", size=HALF_CHART, y_limits=(0, 1))


def _sheet(work: Work, worth: Worth, referee: Referee) -> Sheet:
    policy, states, rows = referee.policy(work.preferences), spread(sorted(worth.values, key=repr), MOST_TABLE_ROWS), []
    for state in states:
        likeliest = sorted(policy[state].items(), key=lambda pair: -pair[1])[:4]
        learnt = [round(work.values[referee.env.seen(state)], 2)] if work.values else []
        chances = ", ".join(f"{action} {chance:.0%}" for action, chance in likeliest)
        rows.append([f"{state!s:.28}", chances, *learnt, round(worth.values[state], 2)])
    some = f", in {len(states)} of {len(worth.values):,} states" * (len(states) < len(worth.values))
    header = ["state", "likeliest actions", *["baseline"] * bool(work.values), "exact value"]
    return Sheet(header, rows, f"The final policy{some}.")
