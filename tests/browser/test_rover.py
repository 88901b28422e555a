"""The rover's screen in a real browser."""

from playwright.sync_api import expect

from mazepup import Agent
from mazepup.lab.screens.rover.program import program_for
from mazepup.worlds import Rover


def test_train_drive_draw_and_reload(lab):
    page = lab.open("rover/find-light")
    lab.press("Train")
    expect(page.get_by_role("status").filter(has_text="of 10 tests")).to_be_visible()
    lab.settled()
    for panel in ("Senses", "Rewards", "Curve", "Table"):
        lab.press(panel)
        lab.check_accessibility()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    rules = page.inner_text(".rover-rules")
    assert lab.reload().inner_text(".rover-rules") == rules

    page.get_by_role("link", name="Laps").click()
    lab.press("Drive")
    lab.check_accessibility()
    page.keyboard.press("ArrowUp")
    expect(page.locator("main")).to_contain_text("Your rover crashes")

    lab.press("Draw")
    lab.press("Rub out")
    page.locator("#rover-squares").click(position={"x": 5, "y": 5})
    expect(page.locator("main")).to_contain_text("The track is not closed")
    lab.check_accessibility()
    lab.press("Road")
    page.locator("#rover-squares").press("Space")
    expect(page.locator("main")).to_contain_text("The arena is ready")
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_three_functions_run_and_a_seed_gives_the_same_bits_as_here(lab):
    page = lab.open("rover/find-light")
    lab.press("Python")
    expect(page.locator(".cm-content")).to_contain_text("def senses(rover):")
    page.locator(".cm-content").fill(program_for(Rover("find-light")).replace("Agent(world)", "Agent(world, seed=1)"))
    lab.press("Run")
    expect(page.locator(".code-output")).to_contain_text("(True, False): turn left")
    expect(page.locator(".code-output svg.mp-arena")).to_be_visible()
    lab.check_accessibility()

    code = "[[*row.values()] for name in ('car', 'keep-dark', 'line') for agent in [Agent(Rover(name), seed=5)]"
    code += " if agent.train(8) for row in agent.table.values()]"
    page.locator(".cm-content").fill(f"from mazepup import Agent\nfrom mazepup.worlds import Rover\nprint({code})")
    lab.press("Run")
    expect(page.locator(".code-output")).to_have_text(str(eval(code, {"Agent": Agent, "Rover": Rover})))
