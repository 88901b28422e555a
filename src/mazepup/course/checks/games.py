"""Checks on a matchbox machine, on the dice maze and on the quiz."""

from mazepup.basics.game import LOSS
from mazepup.basics.messages import phrase, plural
from mazepup.course.activities.games import BEST_BATTERY, ROBOTS, DiceWork, MatchboxWork
from mazepup.course.activities.quiz import QUIZ, QuizAnswers
from mazepup.course.checks import Found, check
from mazepup.training.games.scores import percent


@check(bool, of=MatchboxWork)
def unbeatable(work: MatchboxWork) -> Found:
    """No draws and no replies can make it lose."""
    if work.machine.unbeatable:
        return Found(True, phrase("The machine is unbeatable."))
    return Found(False, phrase("The machine can still be beaten."))


@check(("none", "bad move", "empty box", "hopeless"), of=MatchboxWork)  # verbatim
def box_to_fix(work: MatchboxWork) -> Found:
    """What is wrong with the box nearest the end of the game, of those in which it can be beaten."""
    machine = work.machine
    if machine.unbeatable:
        return Found("none", phrase("The machine is unbeatable."))
    found = machine.diagnose()
    if found.hopeless:
        return Found("hopeless", phrase("A perfect player can beat it, whatever its boxes hold."))
    position, bad_moves = list(found.beatable.items())[-1]
    box = machine.boxes[position].number
    if not bad_moves:
        return Found("empty box", phrase("Box {box} is empty, so the machine would resign there.", box=box))  # verbatim
    if work.setup.game == "coins":
        words = phrase("It can still be beaten. Box {box} has a bad stone.", box=box)
    else:
        words = phrase("It can still be beaten. Box {box} has a bad bead.", box=box)
    return Found("bad move", words)  # verbatim


@check(float, of=MatchboxWork)
def times_beaten(work: MatchboxWork) -> Found:
    """How many games the pupil has won against it."""
    return Found(work.wins, plural("You have won {n} game so far.", "You have won {n} games so far.", work.wins))


@check(float, of=MatchboxWork)
def games_since_beaten(work: MatchboxWork) -> Found:
    """How many games it has played since it last lost."""
    results = work.machine.history.results[::-1]
    games = results.index(LOSS) if LOSS in results else len(results)
    return Found(games, plural("It has not lost for {n} game.", "It has not lost for {n} games.", games))


@check(float, of=MatchboxWork)
def games_played(work: MatchboxWork) -> Found:
    """How many games it has played, against anyone."""
    games = len(work.machine.history)
    return Found(games, plural("The machine has played {n} game.", "The machine has played {n} games.", games))


@check(bool, of=MatchboxWork)
def first_box_empty(work: MatchboxWork) -> Found:
    """It has to start, and cannot."""
    if work.machine.is_stuck:
        return Found(True, phrase("Its first box is empty, so it cannot play."))
    return Found(False, phrase("It can still start a game."))


@check(bool, of=MatchboxWork)
def fully_trained(work: MatchboxWork) -> Found:
    """It has played as many games as one press of Train gives, or all that it could."""
    if work.machine.is_stuck:
        return first_box_empty(work)
    games, asked = len(work.machine.history), work.setup.games
    if not games:
        return Found(False, phrase("The machine has not been trained yet."))
    if games >= asked:
        return Found(True, games_played(work).words)
    words = plural("It has played {games:,} of {n} game.", "It has played {games:,} of {n} games.", asked, games=games)
    return Found(False, words)


@check(float, of=MatchboxWork)
def boxes_met(work: MatchboxWork) -> Found:
    """How many of its boxes a game has opened."""
    boxes = work.machine.boxes
    met = sum(box.met for box in boxes.values())
    words = plural("It has met {met} of its {n} box.", "It has met {met} of its {n} boxes.", len(boxes), met=met)
    return Found(met, words)


@check(float, of=MatchboxWork)
def losses_to_perfect(work: MatchboxWork) -> Found:
    """The share of games that it loses to a perfect player, to the nearest 0.01, which is how it is shown."""
    share = work.machine.test("perfect").losses
    words = phrase("It loses {share} of its games to a perfect player.", share=percent(share))
    return Found(round(100 * share) / 100, words)


@check(bool, of=DiceWork)
def sheet_finished(work: DiceWork) -> Found:
    """The rules of the sheet on show say to stop."""
    if work.is_finished:
        return Found(True, phrase("The sheet is finished."))
    if any(points > 0 for points in work.robot.points):
        return Found(False, phrase("The robot has found a battery, but the sheet is not finished yet."))
    return Found(False, phrase("The robot has not found a battery yet."))


@check(bool, of=DiceWork)
def class_has_run(work: DiceWork) -> Found:
    """The class has played with the cure that is chosen now."""
    if work.run:
        return Found(True, phrase("The class has played with these settings."))
    return Found(False, phrase("The class has not played with these settings yet."))


@check(float, of=DiceWork)
def robots_at_best(work: DiceWork) -> Found:
    """How many of the class ended with numbers that lead to the largest battery."""
    if work.run is None:
        return Found(0, class_has_run(work).words)
    words = plural(
        "{n} of the {robots} robots has learnt the way to the {battery} battery.",
        "{n} of the {robots} robots have learnt the way to the {battery} battery.",
        work.run.at_best,
        robots=ROBOTS,
        battery=BEST_BATTERY,
    )
    return Found(work.run.at_best, words)


@check(float, of=DiceWork)
def cure_explore(work: DiceWork) -> Found:
    """On how many faces of the die the robots explore."""
    return Found(work.cure.explore, phrase("The robots explore on {faces} in 6.", faces=work.cure.explore))


@check(float, of=DiceWork)
def cure_start_value(work: DiceWork) -> Found:
    """The number that every arrow starts with."""
    return Found(work.cure.start_value, phrase("Every arrow starts at {start}.", start=work.cure.start_value))


@check(float, of=DiceWork)
def cure_rounds(work: DiceWork) -> Found:
    """How many rounds each robot plays."""
    rounds = work.cure.rounds
    return Found(rounds, plural("Each robot plays {n} round.", "Each robot plays {n} rounds.", rounds))


@check(float, of=QuizAnswers)
def quiz_answered(quiz: QuizAnswers) -> Found:
    """How many of the questions have an answer."""
    done = len(quiz.said)
    return Found(done, phrase("You have answered {done} of the {questions} questions.", done=done, questions=len(QUIZ)))


@check(float, of=QuizAnswers)
def quiz_score(quiz: QuizAnswers) -> Found:
    """How many of the answers are right."""
    return Found(quiz.score, plural("You have {n} right answer.", "You have {n} right answers.", quiz.score))
