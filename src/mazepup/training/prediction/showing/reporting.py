"""A report on a prediction: one page that needs nothing else."""

from mazepup.basics.messages import phrase
from mazepup.pictures.page.picture import Page, Picture, Words
from mazepup.training.prediction.many import Predictions
from mazepup.training.prediction.run import Run
from mazepup.training.prediction.showing import telling
from mazepup.training.prediction.showing.explaining import explained
from mazepup.training.prediction.showing.pictures import beside_the_truth
from mazepup.training.report.paper import WIDE_CHART, Heading, Paper, prose_pictures
from mazepup.training.report.sections import name_of


def report_on(run: Run, again: Predictions, diagnosis: list[Picture], title: str, author: str, prose: str) -> Paper:
    """`again` is the same prediction with many seeds, which shows how much of it was luck."""
    own, update = prose_pictures(prose), explained(run.learner)
    pictures: list[Picture] = [
        *[Words(author)] * bool(author),
        Heading(phrase("Method")),
        *(update.pictures if isinstance(update, Page) else [update]),
        Words(phrase("Settings: {settings}.", settings=telling.settings_in_words(run))),
        Heading(phrase("Values")),
        beside_the_truth(run),
        Words(telling.verdict(run)),
        *diagnosis,
        Heading(phrase("Learning")),
        again.chart(size=WIDE_CHART),
        again.sheet(),
        *[Heading(phrase("Discussion"))] * (bool(own) and not isinstance(own[0], Heading)),
        *own,
    ]
    return Paper(title or phrase("Predicting in {world}", world=name_of(run.task.world)), pictures)
