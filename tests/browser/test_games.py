"""Each game played to the end in a browser, by pointer and by keyboard alone, with a reload part way."""

import re

import pytest
from playwright.sync_api import expect

OVER = re.compile("You win!|The machine wins.|It is a draw.")


def by_pointer(lab, target):
    target.click()
    lab.answered()


def by_keyboard(lab, target):
    """Tab to it, as someone with no mouse would."""
    to_go = """target => {
        const at = document.activeElement;
        return at === target ? 0 : at.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING ? 1 : -1;
    }"""
    handle = target.element_handle()
    for _ in range(60):
        if not (way := handle.evaluate(to_go)):
            lab.page.keyboard.press("Enter")
            lab.answered()
            return
        lab.page.keyboard.press("Tab" if way > 0 else "Shift+Tab")
    pytest.fail("Tab never reached it.")


def button(lab, name):
    return lab.page.get_by_role("button", name=name, exact=isinstance(name, str)).first


def make_a_move(lab, game, use):
    if game != "hexapawn":
        use(lab, button(lab, "Take 1" if game == "coins" else re.compile(r"^Square \d, empty")))
        return
    for pawn in lab.page.get_by_role("button", name="white pawn").all():
        use(lab, pawn)
        if button(lab, re.compile("move here")).count():
            use(lab, button(lab, re.compile("move here")))
            return
    pytest.fail("No pawn could move.")


@pytest.mark.parametrize("game", ["coins", "hexapawn", "menace"])
def test_a_game_is_played_to_the_end_both_ways_and_survives_a_reload(lab, game):
    page = lab.open(f"games/{game}")
    news, board = page.locator(".activity-status"), page.locator(".games-board > svg")
    lab.press("Settings")
    page.get_by_label("Response time").select_option("0.001")
    lab.answered()
    if game == "coins":
        lab.check_accessibility()
    for played, use in enumerate((by_pointer, by_keyboard), 1):
        if played > 1 or game != "hexapawn":
            use(lab, page.locator("#games-go"))
        lab.settled()
        make_a_move(lab, game, use)
        lab.settled()
        if use is by_pointer:
            before = board.get_attribute("aria-label"), news.inner_text()
            lab.reload()
            assert (board.get_attribute("aria-label"), news.inner_text()) == before
        while not OVER.search(news.inner_text()):
            make_a_move(lab, game, use)
            lab.settled()
        assert sum(map(int, page.locator(".games-score strong").all_inner_texts())) == played
    if game == "menace":
        lab.press("Train")
        lab.settled()
    lab.press("Training" if game == "menace" else "Solver")
    lab.check_accessibility()
    lab.press("Boxes")
    if game == "hexapawn":
        lab.press("Only possible moves")
    page.locator(".games-card").first.click()
    lab.answered()
    lab.check_accessibility()
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_dice_maze_and_the_quiz_both_ways_with_a_reload(lab):
    page = lab.open("games/dice")
    said = page.locator(".activity-status")
    for use in (by_pointer, by_keyboard):
        use(lab, button(lab, "Roll"))
        expect(said).to_contain_text("You rolled")
        use(lab, button(lab, "Walk"))
        if use is by_pointer:
            before = said.inner_text()
            lab.reload()
            assert said.inner_text() == before
        use(lab, button(lab, "Finish the sheet"))
        expect(said).to_contain_text("lead to the 16 battery")
        if use is by_pointer:
            lab.check_accessibility()
        use(lab, button(lab, "New sheet"))
    lab.press("Class")
    lab.press("Run the class")
    expect(page.locator("main")).to_contain_text("of 30 robots learnt the way to 64")
    lab.check_accessibility()

    page.get_by_role("link", name="All worlds").click()
    page.locator('a[href="#quiz"]').click()
    for question in range(10):
        use = by_pointer if question < 5 else by_keyboard
        use(lab, button(lab, "True"))
        if question == 4:
            lab.reload()
            lab.check_accessibility()
        use(lab, button(lab, "Next"))
    expect(page.get_by_role("heading", name="5 out of 10")).to_be_visible()
    page.get_by_role("link", name="For the projector").click()
    expect(page.locator("main")).to_contain_text("Question 1 of 10")
    page.keyboard.press("PageDown")
    expect(page.locator("main")).to_contain_text("Question 2 of 10")
    lab.check_accessibility()


def test_a_slow_double_click_or_a_held_key_moves_the_quiz_on_by_one(lab):
    page = lab.open("quiz/projector")
    for clicks in (1, 2):  # The second arrives after the page has been drawn again.
        button(lab, "Next").hover()
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        lab.answered()
    expect(page.locator("main")).to_contain_text("Question 2 of 10")
    page.get_by_role("link", name="On your own").click()
    button(lab, "True").focus()
    for _ in range(5):  # With no key up between them, these are repeats.
        page.keyboard.down("Enter")
        lab.answered()
    expect(page.locator("main")).to_contain_text("Question 1 of 10")
    expect(page.locator("main")).to_contain_text("Yes! It is true.")
