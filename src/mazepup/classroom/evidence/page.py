"""The report, as one page that needs nothing else."""

from collections.abc import Iterable, Sequence

from mazepup.basics.markup import Child, Markup, join, marked_up, table, table_row, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, sentences
from mazepup.classroom.evidence import ranking
from mazepup.classroom.evidence.estimates import Estimate, cohens_d, difference, estimate
from mazepup.classroom.evidence.gains import Group, groups_of, verdict_on_gain, verdict_on_groups
from mazepup.classroom.evidence.pupils import Pupil
from mazepup.course.format.shapes import Course
from mazepup.course.progress.effort import LONGEST_GAP
from mazepup.course.study.questions import CONCEPTS, FORMS, QUESTIONS, SURVEY
from mazepup.pictures.page.paper import document
from mazepup.publishing.page import fonts

MOST_TASKS, STRIP, MARGIN, NONE = 12, 150, 8, "\u2013"
WARNING = deferred(
    "One class proves little. Scores can rise from meeting the questions twice, a robot can help "
    "just by being new, and these short tests have not been validated. Try it with other classes "
    "before you rely on it."
)
CSS = """
.paper .numbers { overflow-x: auto; break-inside: avoid; }
.paper .numbers table { font-size: 9.5pt; }
.paper .numbers :is(th, td) { padding: 0.9mm 1.6mm; vertical-align: middle; overflow-wrap: normal; }
.paper .numbers :is(td, thead th:not(:first-child)) { text-align: right; }
.paper .numbers td { white-space: nowrap; }
.paper .numbers thead th { vertical-align: bottom; }
.paper .numbers tbody th { font-weight: 400; }
.paper .numbers th[colspan] { padding-top: 2mm; font-weight: 700; }
.paper .numbers svg { display: block; width: 36mm; max-width: none; margin-left: auto; fill: #1557b8; stroke: #1557b8; }
.paper section { break-inside: avoid; }
"""  # verbatim


def figure(value: float | None, places: int = 1, sign: str = "") -> str:
    """A number with a true minus sign, or a dash if there is none.

    >>> figure(4, sign="+"), figure(-0.01), figure(2 / 3, 2)
    ('+4.0', '0.0', '0.67')
    """
    return NONE if value is None else f"{value:{sign}z.{places}f}".replace("-", "\u2212")


def with_interval(found: Estimate | None, sign: str = "+", places: int = 1) -> Child:
    if found is None:
        return NONE
    mean = tag("b", figure(found.mean, places, sign))
    if found.interval is None:
        return marked_up("{mean} (no interval)", mean=mean)
    low, high = (figure(end, places) for end in found.interval)
    return marked_up("{mean} ({low} to {high})", mean=mean, low=low, high=high)


def gap_between(groups: list[Group], gap: Estimate | None) -> Markup:
    first, second = groups[1].name, groups[2].name
    return marked_up(
        "\u201c{first}\u201d minus \u201c{second}\u201d: {gap}.", first=first, second=second, gap=with_interval(gap)
    )


def strips(found: Sequence[Estimate | None], most: float) -> list[Child]:
    """A dot and a bar for each estimate, all on one scale, with a line at 0. No gain can be more than `most`."""
    ends = [min(most, max(-most, end)) for one in found if one for end in (one.mean, *(one.interval or ()))]
    low, high = min([0, *ends]), max([most / 10, *ends])

    def across(value: float) -> float:
        return round(MARGIN + (STRIP - 2 * MARGIN) * (value - low) / (high - low), 1)

    def strip(one: Estimate) -> Markup:
        left, right = map(across, one.interval or (one.mean, one.mean))
        shapes = (
            tag("path", d=f"M{across(0)} 0v18", stroke="#000"),
            tag("path", d=f"M{left} 9H{right}", stroke_width=2.5),
            tag("circle", cx=across(one.mean), cy=9, r=4),
        )
        return tag("svg", shapes, viewBox=f"0 0 {STRIP} 18", aria_hidden="true")

    return [one and strip(one) for one in found]


def row(name: str, *cells: Child) -> Markup:
    return table_row(cells, name)


def numbers(title: str, headings: Sequence[str], rows: Iterable[Child]) -> Markup:
    return tag("div", table(headings, rows), class_="numbers", role="group", aria_label=title, tabindex=0)


def small(*words: Child) -> Markup:
    return tag("p", words, class_="small")


def section(title: str, *body: Child) -> Markup:
    return tag("section", tag("h2", title), body)


def gains(groups: list[Group]) -> Markup:
    found = [estimate(group.gains()) for group in groups]
    rows = [
        row(
            group.name,
            len(group.counted),
            group.left_out,
            figure(group.mean("pre")),
            figure(group.mean("post")),
            figure(group.normalised_gain, 2),
            with_interval(gain),
            strip,
        )
        for group, gain, strip in zip(groups, found, strips(found, QUESTIONS), strict=True)
    ]
    headings = [phrase("Group"), phrase("Pupils"), phrase("Left out"), phrase("Pre"), phrase("Post")]
    headings += [phrase("Normalised gain"), phrase("Gain"), phrase("Gain against 0")]
    between = None
    if len(groups) > 1:
        first, second = groups[1].gains(), groups[2].gains()
        size = marked_up("Cohen's d: {size}.", size=tag("b", figure(cohens_d(first, second), 2)))
        between = tag("p", gap_between(groups, difference(first, second)), " ", size)
    by_form = [Group(form, [study for study in groups[0].studies if study.first == form]) for form in FORMS]
    forms = listing(
        plural(
            "{mean} on form {form} ({n} pupil)",
            "{mean} on form {form} ({n} pupils)",
            len(one.counted),
            mean=figure(one.mean("pre")),
            form=one.name,
        )
        for one in by_form
        if one.counted
    )
    method = phrase(
        "Scores are means, out of {questions}. Pupils who did not finish both tests are left out. Brackets and bars "
        "are 95% confidence intervals: Student's t for a mean, and Welch's for a difference. Normalised gain is the "
        "gain over ({questions} \u2212 pre). Cohen's d is the difference in gains over their pooled sample deviation. "
        "The pre-test mean was {means}.",
        questions=QUESTIONS,
        means=forms,
    )
    return section(phrase("Gain"), numbers(phrase("Gain"), headings, rows), between, small(method))


def concepts(groups: list[Group]) -> Markup:
    pairs = [(concept, group) for concept in CONCEPTS for group in groups if group.counted]
    found = [estimate(group.gains(concept)) for concept, group in pairs]
    rows = []
    for (concept, group), gain, strip in zip(pairs, found, strips(found, QUESTIONS / len(CONCEPTS)), strict=True):
        means = [figure(group.mean(test, concept)) for test in ("pre", "post")]
        name = phrase(concept) if group is groups[0] else f"\u2003{group.name}"
        rows.append(row(tag("b", name) if group is groups[0] else name, *means, with_interval(gain), strip))
    return section(
        phrase("Gain for each concept"),
        numbers(
            phrase("Concepts"),
            [phrase("Concept"), phrase("Pre"), phrase("Post"), phrase("Gain"), phrase("Gain against 0")],
            rows,
        ),
        small(
            phrase("Each is out of 2, so these are rough. With this many intervals, one may miss 0 by chance alone.")
        ),
    )


def usability(groups: list[Group]) -> Markup:
    def mean(group: Group, statement: int) -> str:
        answers = group.usability(statement)
        return figure(sum(answers) / len(answers) if answers else None)

    rows = [
        row(phrase("Pupils who answered"), *(len(group.usability()) for group in groups)),
        *(row(phrase(words), *(mean(group, at) for group in groups)) for at, words in enumerate(SURVEY)),
        row(
            tag("b", phrase("Mean of the four")), *(with_interval(estimate(group.usability()), "") for group in groups)
        ),
    ]
    between = None
    if len(groups) > 1:
        between = " ", gap_between(groups, difference(groups[1].usability(), groups[2].usability()))
    return section(
        phrase("Usability"),
        numbers(phrase("Usability"), [phrase("Statement"), *(group.name for group in groups)], rows),
        small(phrase("From 1 (no, not at all) to 5 (yes, very much)."), between),
    )


def tasks(troubles: list[ranking.Trouble]) -> Markup:
    rows = [
        row(
            trouble.task.title,
            tag("b", figure(trouble.need, 0)),
            phrase("{part} of {whole}", part=trouble.done, whole=trouble.pupils),
            f"{figure(trouble.minutes)} ({trouble.task.minutes})",
            *map(figure, (trouble.hints, trouble.wrong, trouble.rating)),
        )
        for trouble in troubles[:MOST_TASKS]
    ]
    headings = [
        phrase("Task"),
        phrase("Need"),
        phrase("Done"),
        phrase("Minutes (planned)"),
        phrase("Hints"),
        phrase("Wrong answers"),
        phrase("Rating"),
    ]
    more = phrase("The spreadsheet has all {tasks} tasks.", tasks=len(troubles)) if len(troubles) > MOST_TASKS else ""
    timing = phrase(
        "Minutes are the median of active time: a gap between presses counts for {seconds} seconds at most.",
        seconds=LONGEST_GAP,
    )
    body = (numbers(phrase("Tasks"), headings, rows), small(sentences(ranking.method(), timing, more)))
    return section(
        phrase("Tasks that most need rewriting"), body if rows else tag("p", phrase("There are no results for tasks."))
    )


def findings(groups: list[Group], troubles: list[ranking.Trouble]) -> list[str]:
    """What the report comes to, in a few sentences."""
    everyone, found = groups[0], []
    if any(study.is_begun for study in everyone.studies):
        found.append(verdict_on_gain(everyone))
        found += [verdict_on_groups(groups[1], groups[2])] if len(groups) > 1 else []
        if everyone.left_out:
            left_out = plural(
                "{n} pupil was left out, of {pupils}, for not finishing both tests.",
                "{n} pupils were left out, of {pupils}, for not finishing both tests.",
                everyone.left_out,
                pupils=len(everyone.studies),
            )
            found.append(left_out)
    else:
        found.append(phrase("No pupil has taken the tests, so there is no gain to report."))
    if neediest := [f"\u201c{trouble.task.title}\u201d" for trouble in troubles[:3] if trouble.need]:
        found.append(phrase("The tasks to look at first: {neediest}.", neediest=listing(neediest)))
    elif troubles and troubles[0].need is None:
        found.append(phrase("No task is ranked: it takes {fewest} pupils.", fewest=ranking.FEWEST))
    return found


def report_page(pupils: Sequence[Pupil], course: Course, title: str = "", notes: Sequence[str] = ()) -> Markup:
    """Give the whole page. `notes` say where the results came from."""
    groups, troubles = groups_of(pupils), ranking.rank(pupils, course)
    body = join(
        tag("p", title, class_="kicker") if title else None,
        tag("h1", phrase("What did the class learn?")),
        tag("ul", [tag("li", words) for words in findings(groups, troubles)]),
        tag("blockquote", phrase(WARNING)),
        (gains(groups), concepts(groups)) if groups[0].counted else None,
        usability(groups) if groups[0].usability() else None,
        tasks(troubles),
        section(phrase("Where the results came from"), tag("ul", [tag("li", note) for note in notes]))
        if notes
        else None,
    )
    return document(" | ".join([phrase("What did the class learn?"), title or "mazepup"]), body, css=fonts() + CSS)
