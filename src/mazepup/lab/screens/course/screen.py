"""The course map, each lesson with its exit questions, and the glossary."""

from typing import TYPE_CHECKING

from mazepup.basics.errors import NotFoundError, did_you_mean
from mazepup.basics.markup import Child, Markup, join, tag
from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import quoted, sentences
from mazepup.course.format.prose import inline
from mazepup.course.format.shapes import MEDALS, Lesson, Task, Word
from mazepup.course.progress.results import write_code
from mazepup.lab.screen import Event, Screen, handler
from mazepup.lab.screens.course.pictures import Pictures
from mazepup.lab.screens.course.results import ClassResults
from mazepup.lab.screens.course.work import CourseWork, address_of, back_link, choices, medal, prose
from mazepup.lab.screens.study.pieces import code_to_copy, study_card
from mazepup.lab.widgets.controls import button, drawn

if TYPE_CHECKING:
    from mazepup.lab.app import App

PAGES = {"": deferred("Course"), "glossary": deferred("Glossary"), "results": deferred("Class results")}


class CourseScreen(Screen):
    """`#course`, `#course/glossary`, `#course/results`, `#course/LESSON` and `#course/LESSON/exit`."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.work = app.shared(CourseWork)
        self.course, self.progress = self.work.course, self.work.progress
        self.results = ClassResults(app, "results")
        self.pictures = Pictures(app, self.course)
        self.lesson: Lesson | None = None
        self.page, self.question = "", 0

    def is_alone(self) -> bool:
        return bool(self.lesson) and not self.work.has_seen_map

    def enter(self, argument: str) -> None:
        name, _, page = argument.partition("/")
        self.lesson = self.course.lessons.get(name)
        self.page = page if self.lesson else name if name in PAGES else ""
        self.title = self.lesson.title if self.lesson else PAGES[self.page]
        self.work.has_seen_map |= not self.lesson and not self.page
        if self.lesson:
            self.question = self.progress.of(self.lesson).first_unanswered()
        elif name not in PAGES:
            near = did_you_mean(name, self.course.lessons)
            missing = phrase("This lab has no lesson called {name}.", name=quoted(name))
            raise NotFoundError(sentences(missing, near.strip(), phrase("Here is the whole course.")))

    def view(self) -> Markup:
        if self.lesson:
            page = self.exit_page(self.lesson) if self.page == "exit" else self.lesson_page(self.lesson)
        elif self.page == "results":
            page = join(self.back(), tag("h1", phrase(self.title)), self.results.view())
        else:
            page = self.glossary() if self.page else self.map()
        return tag("div", page, class_="course-screen", id=f"course-{self.app.argument}")

    def back(self) -> Markup | None:
        return None if self.is_alone() else back_link(phrase("Course map"), "#course")

    # The map.

    def banner(self, title: str, about: Child, upcoming: Task | None, onward: Child) -> Markup:
        """The top of a page, with the picture of the task that its button leads to."""
        picture = self.pictures.of(upcoming, "next") if upcoming else drawn("pup")
        return tag("div", picture, tag("div", tag("h1", title), about), onward, class_="course-top")

    def map(self) -> Markup:
        tasks = list(self.course.tasks.values())
        levels = [(task, self.progress.level(task)) for task in tasks]
        done, upcoming = sum(level > 0 for _, level in levels), self.progress.upcoming(tasks)
        self.pictures.ask_for([upcoming, *tasks] if upcoming else tasks)
        won = [level for task, level in levels if task.has_medals]
        haul = [tag("span", medal(name, won=at in won), f"\u00d7{won.count(at)}") for at, name in enumerate(MEDALS, 1)]
        onward = tag("p", tag("b", phrase("You have done them all!")))
        if upcoming:
            title = upcoming.title
            words = phrase("Next: {title}", title=title) if done else phrase("Start: {title}", title=title)
            onward = tag("a", words, href=address_of(upcoming.id), class_="button primary")
        so_far = plural("{done} of {n} task done.", "{done} of {n} tasks done.", len(tasks), done=done)
        about = tag("p", sentences(so_far, phrase("Try them in any order.")), " ", tag("span", haul[::-1]))
        top = self.banner(phrase("Teach a robot pup"), about, upcoming, onward)
        lessons = [self.lesson_card(lesson) for lesson in self.course.lessons.values()]
        sections = [
            tag("section", tag("h2", title), self.trail(group, upcoming))
            for title, group in self.course.sections().items()
        ]
        more = tag(
            "p",
            tag("a", phrase("Glossary: what the words mean"), href="#course/glossary"),
            tag("a", phrase("For teachers: add up result codes"), href="#course/results"),
            None if self.progress.study.first else tag("a", phrase("Join a study"), href="#study"),
            class_="course-links",
        )
        whole = tag("section", tag("h2", phrase("Whole lessons")), tag("ul", lessons, class_="course-lessons"))
        return join(top, study_card(self.progress.study), sections[:1], whole, sections[1:], more)

    def trail(self, tasks: list[Task], upcoming: Task | None, lesson: Lesson | None = None, *more: Child) -> Markup:
        flag = tag("span", drawn("pup"), phrase("Next"), class_="course-next", aria_hidden="true")
        stops = [
            tag(
                "li",
                tag(
                    "a",
                    self.pictures.of(task),
                    self.work.badge(task, number),
                    tag("span", task.title),
                    flag if task is upcoming else None,
                    href=address_of(task.id, lesson),
                    aria_current="step" if task is upcoming else None,
                ),
            )
            for number, task in enumerate(tasks, 1)
        ]
        return tag("ol", stops, more, class_="course-trail" + " course-short" * bool(lesson))

    def lesson_card(self, lesson: Lesson) -> Markup:
        done, total = sum(self.progress.level(self.course.tasks[name]) > 0 for name in lesson.tasks), len(lesson.tasks)
        fill = tag("span", tag("span", style=f"width:{100 * done // total}%"), class_="course-bar")
        length = plural("{n} minute.", "{n} minutes.", lesson.minutes)
        about = tag("span", sentences(length, phrase("{done} of {all} done.", done=done, all=total)), class_="quiet")
        return tag("li", tag("a", tag("b", lesson.title), about, fill, href=f"#course/{lesson.id}"))

    def glossary(self) -> Markup:
        def entry(word: Word) -> Markup:
            like = tag("dd", tag("i", phrase("It is like:")), " ", inline(word.like)) if word.like else None
            also = tag("dd", phrase("Books may say: {words}", words=word.also), class_="quiet") if word.also else None
            return tag("div", tag("dt", word.word), tag("dd", inline(word.means)), like, also)

        words = sorted(self.course.glossary, key=lambda word: word.word.lower())
        return join(self.back(), tag("h1", phrase("Glossary")), tag("dl", map(entry, words), class_="course-words"))

    # One lesson.

    def lesson_page(self, lesson: Lesson) -> Markup:
        tasks = [self.course.tasks[name] for name in lesson.tasks]
        extra = [self.course.tasks[name] for name in dict.fromkeys(lesson.extra) if name not in lesson.tasks]
        self.pictures.ask_for(tasks + extra)
        upcoming, ending = (
            next((task for task in tasks if not self.progress.level(task)), None),
            f"#course/{lesson.id}/exit",
        )
        begun = any(map(self.progress.is_begun, tasks))
        words = phrase("Exit questions") if not upcoming else phrase("Carry on") if begun else phrase("Start")
        start = tag("a", words, href=address_of(upcoming.id, lesson) if upcoming else ending, class_="button primary")
        treat = tag("span", drawn("goal"), class_="course-picture")
        last = tag("li", tag("a", treat, tag("span", phrase("Exit questions")), href=ending, class_="course-last"))
        early = tag("h2", phrase("If you finish early"))
        return join(
            self.back(),
            self.banner(lesson.title, prose(lesson.goal), None, start),
            self.trail(tasks, upcoming, lesson, last),
            tag("section", early, self.trail(extra, None, lesson)) if extra else None,
            tag(
                "p",
                tag("a", phrase("Not your work? Change pupil"), href="#who", class_="button") if begun else None,
                None if self.is_alone() else button(phrase("Copy a link to just this lesson"), "copy_link"),
                class_="course-links",
            ),
        )

    def exit_page(self, lesson: Lesson) -> Markup:
        back = back_link(lesson.title, f"#course/{lesson.id}")
        card = self.code_card(lesson) if self.question >= len(lesson.exit) else self.question_card(lesson)
        return join(back, tag("div", card, class_="course-exit", data_once=True))

    def question_card(self, lesson: Lesson) -> Markup:
        question, picks = lesson.exit[self.question], self.progress.of(lesson).picks
        picked = picks[self.question] if self.question < len(picks) else []
        after = None
        if picked:
            choice = question.choices[picked[0]]
            verdict = tag(
                "p", tag("b", phrase("Right!") if choice.right else phrase("Not quite.")), " ", inline(choice.reply)
            )
            after = join(
                tag("div", verdict, prose(question.explain), id="exit-reply", tabindex=-1, class_="course-reply"),
                button(phrase("Next"), "go_on", class_="primary"),
            )
        return join(
            tag(
                "h1",
                phrase("Question {number} of {all}", number=self.question + 1, all=len(lesson.exit)),
                id="exit-heading",
                tabindex=-1,
            ),
            prose(question.ask),
            choices(question, "pick", picked, settled=bool(picked)),
            after or tag("p", phrase("Your first answer is the one that counts."), class_="quiet"),
        )

    def code_card(self, lesson: Lesson) -> Markup:
        result = self.progress.result(lesson)
        done = sum(level > 0 for level in result.levels)
        told = phrase(
            "You did {done} of {tasks} tasks, and got {score} of {questions} questions right.",
            done=done,
            tasks=len(result.levels),
            score=result.score,
            questions=len(lesson.exit),
        )
        hand_in = phrase("Give this code to your teacher.")
        if self.app.class_line and self.app.class_line.seat:
            hand_in = phrase("Your results go to your teacher. Hand in this code only if you are asked.")
        return join(
            drawn("goal"),
            tag("h1", phrase("That is the lesson done!"), id="exit-heading", tabindex=-1),
            tag("p", sentences(told, hand_in, phrase("It does not hold your name."))),
            code_to_copy(write_code(result)),
            tag(
                "p",
                button(phrase("Copy my code"), "copy_code", class_="primary"),
                button(phrase("Save to a file"), "app.save"),
                tag("a", phrase("See the whole course"), href="#course"),
                class_="course-links",
            ),
            study_card(self.progress.study),
        )

    @handler
    def pick(self, event: Event) -> None:
        if self.lesson and self.question == self.progress.of(self.lesson).first_unanswered() < len(self.lesson.exit):
            offered = range(len(self.lesson.exit[self.question].choices))
            self.progress.of(self.lesson).pick(self.question, offered[int(event.value)])
            self.app.focus("exit-reply")

    @handler
    def go_on(self) -> None:
        if self.lesson:
            self.question = self.progress.of(self.lesson).first_unanswered()
            self.app.focus("exit-heading")

    @handler
    def copy_code(self) -> None:
        if self.lesson:
            self.app.copy(write_code(self.progress.result(self.lesson)))
            self.app.say(phrase("Your code is copied. Paste it where your teacher asks."))

    @handler
    def copy_link(self) -> None:
        self.app.copy(self.app.link())
        self.app.say(phrase("The link is copied. It opens this lesson, with the rest of the lab hidden."))
