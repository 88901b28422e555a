"""Checks on a treasure hunt. They say when each stage is done, and when the whole task is."""

from mazepup.basics.messages import deferred, phrase, plural
from mazepup.basics.words import listing, number, percent
from mazepup.course.activities.hunt import Hunted
from mazepup.course.checks import Found, Played, check
from mazepup.training.coaching import knowing

MET = {
    "nothing": deferred("The pup is at the start."),
    "move": deferred("Its last move was an ordinary one."),
    "wall": deferred("Its last move hit a wall."),
    "trap": deferred("Its last move fell into a trap."),
    "treasure": deferred("Its last move got the treasure."),
    "exit": deferred("Its last move reached the exit."),
}


@check(float, of=Hunted)
def stages_left(hunt: Hunted) -> Found:
    """How many stages are not done. Its words say what the one in hand still lacks."""
    left = len(hunt.setup.stage) - len(hunt.moves)
    if not left:
        return Found(0, phrase("Every part is done."))
    if len(hunt.moves) > hunt.place:
        return Found(left, phrase("Part {part} is done. Press Next pup.", part=hunt.place + 1))
    miss = Played(hunt).miss(hunt.setup.stage[hunt.place].until)
    return Found(left, miss.words if miss else stage(hunt).words)


@check(float, of=Hunted)
def stage(hunt: Hunted) -> Found:
    """The stage in hand, from 1. It is 0 once that is done, until the next one begins."""
    if len(hunt.moves) > hunt.place:
        return Found(0, phrase("Part {part} is done.", part=hunt.place + 1))
    words = phrase("This is part {part} of {parts}.", part=hunt.place + 1, parts=len(hunt.setup.stage))
    return Found(hunt.place + 1, words)


@check(float, of=Hunted)
def stage_moves(hunt: Hunted) -> Found:
    """The moves that the pup has learnt from in this stage."""
    is_new = hunt.setup.first_stage_of_pup(hunt.place) == hunt.place
    moves = max(0, hunt.agent.steps - (0 if is_new else hunt.moves[hunt.place - 1]))
    return Found(moves, plural("It has made {n} move in this part.", "It has made {n} moves in this part.", moves))


@check(tuple(MET), of=Hunted)
def last_met(hunt: Hunted) -> Found:
    """What the latest move met."""
    return Found(hunt.met, phrase(MET[hunt.met]))


@check(bool, of=Hunted)
def has_treasure(hunt: Hunted) -> Found:
    """Whether the pup is carrying it."""
    has = hunt.has_treasure
    return Found(has, phrase("The pup has the treasure.") if has else phrase("The pup does not have the treasure."))


@check(bool, of=Hunted)
def demonstrated(hunt: Hunted) -> Found:
    """Whether the latest move was part of a demonstration."""
    if hunt.is_shown:
        return Found(True, phrase("Its last move was part of a demonstration."))
    return Found(False, phrase("Its last move was not part of a demonstration."))


@check(bool, of=Hunted)
def chose_lower(hunt: Hunted) -> Found:
    """Whether a move has just been refused, for not having the highest value."""
    if hunt.refused:
        return Found(True, phrase("The value for {action} is not the highest here.", action=hunt.refused))
    return Found(False, phrase("No move has just been refused."))


@check(float, of=Hunted)
def episodes_had(hunt: Hunted) -> Found:
    """How many episodes this pup has finished."""
    episodes = len(hunt.agent.history)
    return Found(episodes, plural("It has had {n} episode.", "It has had {n} episodes.", episodes))


@check(float, of=Hunted)
def lowest_of_three(hunt: Hunted) -> Found:
    """The lowest score in its last three episodes. It fits no range until there have been three."""
    scores = list(hunt.agent.history.rewards[-3:])
    if len(scores) < 3:
        return Found(None, episodes_had(hunt).words)
    return Found(min(scores), phrase("Its last three scores were {scores}.", scores=listing(map(number, scores))))


@check(float, of=Hunted)
def explore_now(hunt: Hunted) -> Found:
    """The chance that it explores."""
    share = hunt.agent.in_force.settings.explore_at(len(hunt.agent.history))
    return Found(share, phrase("Explore is at {share}.", share=percent(share)))


@check(bool, of=Hunted)
def knows_the_way(hunt: Hunted) -> Found:
    """Whether it has finished an episode, and its highest values give a best route with no ties."""
    agent = hunt.agent
    knows = bool(agent.history) and knowing.knows_the_way(agent)
    if knows and agent.episode and not agent.past.coaching.knew:  # Moves are counted to the end of an episode.
        return Found(False, phrase("This episode is not over."))
    return Found(knows, phrase("It knows the best way.") if knows else phrase("It does not know the best way yet."))


@check(bool, of=Hunted)
def was_coached(hunt: Hunted) -> Found:
    """Whether it had any help before it first knew the way."""
    coaching = hunt.agent.past.coaching
    if coaching.knew and not coaching.knew.deeds:
        return Found(False, phrase("It learnt the way with no help."))
    return Found(bool(coaching.deeds), phrase("It has had help.") if coaching.deeds else phrase("It has had no help."))


@check(bool, of=Hunted)
def follows_bad_help(hunt: Hunted) -> Found:
    """Whether Why? blames the help that it has had."""
    if hunt.agent.help and hunt.agent.diagnose().cause == "bad-help":
        return Found(True, phrase("It is following bad help."))
    return Found(False, phrase("It is not following bad help."))
