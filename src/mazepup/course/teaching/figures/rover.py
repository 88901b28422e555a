"""Pictures and rules for the rover's pages."""

from mazepup.basics.markup import Markup, tag
from mazepup.basics.messages import phrase
from mazepup.course.format.shapes import Course
from mazepup.pictures.arena import ArenaPicture
from mazepup.training.agent import Agent
from mazepup.worlds.rover.world import Rover


def _trained() -> Agent:
    agent = Agent(Rover("car", senses=["left", "right"], speed=60), seed=1)
    agent.train(30)
    return agent


def learnt(course: Course) -> Markup:
    """A car's lap of a track that it never trained on, beside the whole of its table."""
    agent = _trained()
    lap: ArenaPicture = agent.route().trip.picture()
    lap.scale *= 0.5
    rules = [tag("li", f"{state}: ", tag("strong", action)) for state, action in agent.policy.items()]
    words = tag("p", phrase("This car has two rays, and had 30 episodes on other tracks. Here is all that it learnt:"))
    return tag("div", tag("div", words, tag("ul", rules)), lap.html(), class_="beside")
