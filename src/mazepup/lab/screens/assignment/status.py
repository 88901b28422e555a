"""Says how the work on an assignment stands. A verdict goes when the code changes."""

from mazepup.basics.messages import deferred, phrase
from mazepup.lab.activity import Status
from mazepup.lab.screens.assignment.box import KitBox
from mazepup.lab.widgets.controls import button

RUNNING = {
    "check": deferred("It is checking your code."),
    "train": deferred("It is training."),
    "submit": deferred("It is making your submission."),
    "script": deferred("It is running the whole file."),
}
PASSED = {
    "check": (deferred("The self-check found no bug."), deferred("Read any advice in the output. Then press Train.")),
    "train": (
        deferred("Training has finished."),
        deferred("The output says how it went. Your charts are under Results."),
    ),
    "script": (deferred("The whole file has run."), deferred("Any files that it wrote are under Results.")),
}


def trouble_in(box: KitBox) -> Status | None:
    """What went wrong in the latest run, if anything did."""
    if box.mistake:
        news = phrase("It stopped at line {line}.", line=box.line) if box.line else phrase("It could not finish.")
    elif box.status == "stopped":
        return Status(phrase("You stopped it."), phrase("Your code has not changed."))
    elif box.verdict and (box.line or not box.verdict.get("passed")):  # A kit carries on if one function crashes.
        news = phrase("There is something to fix.")
    elif box.command == "train" and box.verdict and not box.has_results:
        news = phrase("Nothing was trained.")
    elif box.command == "submit" and box.ran == box.session.work and not box.submission:
        news = phrase("There is no submission to download.")
    else:
        return None
    return Status(news, phrase("The output says more."), trouble=True)


def status_of(box: KitBox, skeleton: str) -> Status:
    if box.running:
        return Status(phrase(RUNNING[box.command]), phrase("If it never ends, press Stop."))
    is_fresh, submission = not box.is_stale(box.ran), box.submission
    offer = submission and button(phrase("Download"), "download_submission", class_="primary")
    if is_fresh and (trouble := trouble_in(box)):
        return trouble._replace(offer=offer)
    if submission:
        detail = phrase("It has not been sent. Read the output, then download it and give it to your lecturer.")
        return Status(phrase("{name} is ready.", name=submission.name), detail, offer=offer)
    if is_fresh and box.verdict and box.command in PASSED:
        news, detail = PASSED[box.command]
        return Status(phrase(news), phrase(detail))
    if box.session.key in box.submitted:
        return Status(phrase("Your work has changed since your last submission."), phrase("Press Hand in again."))
    if box.code != skeleton:
        return Status(phrase("Press Check when you are ready."), phrase("It looks for the usual bugs in your code."))
    return Status(phrase("Read the brief, and write your code."), phrase("Then press Check."))
