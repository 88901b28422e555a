"""The course map, each lesson with its exit questions, and the glossary."""

from typing import TYPE_CHECKING

from mazepup.basics.errors import NotFoundError, did_you_mean
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.words import count, quoted
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import MEDALS, Lesson, Task, Word
from mazepup.course.progress.results import write_code
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.course.results import ClassResults
from mazepup.lab.screens.course.work import CourseWork, address_of, choices, medal, prose
from mazepup.lab.screens.study.pieces import code_to_copy, study_card
from mazepup.lab.widgets.controls import button, drawn

if TYPE_CHECKING:
    from mazepup.lab.app import App

PAGES = {"": "Course", "glossary": "Glossary", "results": "Class results"}


class CourseScreen(Screen):
    """`#course`, `#course/glossary`, `#course/results`, `#course/LESSON` and `#course/LESSON/exit`."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.work = app.shared(CourseWork)
        self.course, self.progress = self.work.course, self.work.progress
        self.results = ClassResults(app, "results")
        self.lesson: Lesson | None = None
        self.page, self.alone, self.question = "", False, 0

    def enter(self, argument: str) -> None:
        name, _, page = argument.partition("/")
        self.lesson = self.course.lessons.get(name)
        self.page = page if self.lesson else name if name in PAGES else ""
        self.title = self.lesson.title if self.lesson else PAGES[self.page]
        self.work.has_seen_map |= not self.lesson and not self.page
        self.alone = bool(self.lesson) and not self.work.has_seen_map
        if self.lesson:
            self.question = len(self.progress.of(self.lesson).picks)
        elif name not in PAGES:
            near = did_you_mean(name, self.course.lessons)
            raise NotFoundError(f"This lab has no lesson called {quoted(name)}.{near} Here is the whole course.")

    def view(self) -> Markup:
        if self.lesson:
            page = self.exit_page(self.lesson) if self.page == "exit" else self.lesson_page(self.lesson)
        elif self.page == "results":
            page = join(self.back(), tag("h1", self.title), self.results.view())
        else:
            page = self.glossary() if self.page else self.map()
        return tag("div", page, class_="course-screen", id=f"course-{self.app.argument}")

    def back(self) -> Markup | None:
        return None if self.alone else tag("a", "\u2039 Course map", href="#course", class_="course-back")

    # The map.

    def next_of(self, tasks: list[Task]) -> Task | None:
        return next((task for task in tasks if not self.progress.level(task)), None)

    def map(self) -> Markup:
        tasks = list(self.course.tasks.values())
        levels = [(task, self.progress.level(task)) for task in tasks]
        done, upcoming = sum(level > 0 for _, level in levels), self.next_of(tasks)
        won = [level for task, level in levels if task.has_medals]
        haul = [tag("span", medal(name, won=at in won), f"\u00d7{won.count(at)}") for at, name in enumerate(MEDALS, 1)]
        onward = upcoming and tag(
            "a",
            f"{'Next' if done else 'Start'}: {upcoming.title}",
            href=address_of(upcoming.id),
            class_="button primary",
        )
        top = tag(
            "div",
            drawn("pup"),
            tag(
                "div",
                tag("h1", "Teach a robot pup"),
                tag("p", f"{done} of {count(len(tasks), 'task')} done. Try them in any order.", haul[::-1]),
            ),
            onward or tag("p", tag("b", "You have done them all!")),
            class_="course-top",
        )
        lessons = [self.lesson_card(lesson) for lesson in self.course.lessons.values()]
        sections = [
            tag("section", tag("h2", title), self.trail(group, upcoming))
            for title, group in self.course.sections().items()
        ]
        more = tag(
            "p",
            tag("a", "Glossary: what the words mean", href="#course/glossary"),
            tag("a", "For teachers: add up result codes", href="#course/results"),
            None if self.progress.study.first else tag("a", "Join a study", href="#study"),
            class_="course-links",
        )
        whole = tag("section", tag("h2", "Whole lessons"), tag("ul", lessons, class_="course-lessons"))
        return join(top, study_card(self.progress.study), sections[:1], whole, sections[1:], more)

    def trail(self, tasks: list[Task], upcoming: Task | None, lesson: Lesson | None = None, *more: Child) -> Markup:
        stops = [
            tag(
                "li",
                tag(
                    "a",
                    self.work.badge(task, number),
                    tag("span", task.title),
                    drawn("pup") if task is upcoming else None,
                    href=address_of(task.id, lesson),
                    aria_current="step" if task is upcoming else None,
                ),
            )
            for number, task in enumerate(tasks, 1)
        ]
        return tag("ol", stops, more, class_="course-trail")

    def lesson_card(self, lesson: Lesson) -> Markup:
        levels = self.progress.result(lesson).levels
        done = sum(level > 0 for level in levels)
        fill = tag("span", tag("span", style=f"width:{100 * done // len(levels)}%"), class_="course-bar")
        about = tag("span", f"{lesson.minutes} minutes. {done} of {len(levels)} done.", class_="quiet")
        return tag("li", tag("a", tag("b", lesson.title), about, fill, href=f"#course/{lesson.id}"))

    def glossary(self) -> Markup:
        def entry(word: Word) -> Markup:
            like = tag("dd", tag("i", "It is like: "), inline(word.like)) if word.like else None
            also = tag("dd", f"Books may say: {word.also}", class_="quiet") if word.also else None
            return tag("div", tag("dt", word.word), tag("dd", inline(word.means)), like, also)

        words = sorted(self.course.glossary, key=lambda word: word.word.lower())
        return join(self.back(), tag("h1", "Glossary"), tag("dl", map(entry, words), class_="course-words"))

    # One lesson.

    def lesson_page(self, lesson: Lesson) -> Markup:
        tasks = [self.course.tasks[name] for name in lesson.tasks]
        upcoming, ending = self.next_of(tasks), f"#course/{lesson.id}/exit"
        begun = any(map(self.progress.is_begun, tasks))
        words = "Exit questions" if not upcoming else "Carry on" if begun else "Start"
        start = tag("a", words, href=address_of(upcoming.id, lesson) if upcoming else ending, class_="button primary")
        last = tag("li", tag("a", drawn("goal"), tag("span", "Exit questions"), href=ending))
        extra = [self.course.tasks[name] for name in lesson.extra]
        return join(
            self.back(),
            tag(
                "div", drawn("pup"), tag("div", tag("h1", lesson.title), prose(lesson.goal)), start, class_="course-top"
            ),
            self.trail(tasks, upcoming, lesson, last),
            tag("section", tag("h2", "If you finish early"), self.trail(extra, None, lesson)) if extra else None,
            tag(
                "p",
                button("Not your work? Start afresh", "app.afresh") if begun else None,
                None if self.alone else button("Copy a link to just this lesson", "copy_link"),
                class_="course-links",
            ),
        )

    def exit_page(self, lesson: Lesson) -> Markup:
        back = tag("a", f"\u2039 {lesson.title}", href=f"#course/{lesson.id}", class_="course-back")
        card = self.code_card(lesson) if self.question >= len(lesson.exit) else self.question_card(lesson)
        return join(back, tag("div", card, class_="course-exit"))

    def question_card(self, lesson: Lesson) -> Markup:
        question, picks = lesson.exit[self.question], self.progress.of(lesson).picks
        picked = picks[self.question] if self.question < len(picks) else []
        after = None
        if picked:
            choice = question.choices[picked[0]]
            verdict = tag("p", tag("b", "Right!" if choice.right else "Not quite."), " ", inline(choice.reply))
            after = join(
                tag("div", verdict, prose(question.explain), id="exit-reply", tabindex=-1, class_="course-reply"),
                button("Next", "go_on", class_="primary"),
            )
        return join(
            tag("h1", f"Question {self.question + 1} of {len(lesson.exit)}", id="exit-heading", tabindex=-1),
            prose(question.ask),
            choices(question, "pick", picked, settled=bool(picked)),
            after or tag("p", "Your first answer is the one that counts.", class_="quiet"),
        )

    def code_card(self, lesson: Lesson) -> Markup:
        result = self.progress.result(lesson)
        done = sum(level > 0 for level in result.levels)
        told = f"You did {done} of {len(result.levels)} tasks, and got {result.score} of {len(lesson.exit)} questions."
        hand_in = "Give this code to your teacher."
        if self.app.class_line and self.app.class_line.seat:
            hand_in = "Your results go to your teacher. Hand in this code only if you are asked."
        return join(
            drawn("goal"),
            tag("h1", "That is the lesson done!", id="exit-heading", tabindex=-1),
            tag("p", told, f" {hand_in} It does not hold your name."),
            code_to_copy(write_code(result)),
            tag(
                "p",
                button("Copy my code", "copy_code", class_="primary"),
                button("Save to a file", "app.save"),
                tag("a", "See the whole course", href="#course"),
                class_="course-links",
            ),
            study_card(self.progress.study),
        )

    @handler
    def pick(self, event: Event) -> None:
        if self.lesson and self.question == len(self.progress.of(self.lesson).picks) < len(self.lesson.exit):
            offered = range(len(self.lesson.exit[self.question].choices))
            self.progress.of(self.lesson).pick(self.question, offered[int(event.value)])
            self.app.focus("exit-reply")

    @handler
    def go_on(self) -> None:
        if self.lesson:
            self.question = len(self.progress.of(self.lesson).picks)
            self.app.focus("exit-heading")

    @handler
    def copy_code(self) -> None:
        if self.lesson:
            self.app.copy(write_code(self.progress.result(self.lesson)))
            self.app.say("Your code is copied. Paste it where your teacher asks.")

    @handler
    def copy_link(self) -> None:
        self.app.copy(self.app.link())
        self.app.say("The link is copied. It opens this lesson, with the rest of the lab hidden.")
