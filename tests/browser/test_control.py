"""The screen with the pole and the car, in a real browser."""

from playwright.sync_api import expect

from mazepup import Agent
from mazepup.worlds import CartPole


def test_the_pole_moves_while_dqn_learns_as_it_does_outside_the_browser_and_can_be_nudged_after_a_reload(lab):
    page = lab.open("worlds")
    page.get_by_role("link", name="CartPole").click()
    lab.press("Settings")
    page.get_by_label("Seed").fill("1")
    page.keyboard.press("Enter")
    lab.check_accessibility()
    lab.press("Curves")

    pole = page.locator("[data-part=control-mover]")
    upright = pole.inner_html()
    lab.press("Train")
    expect(page.locator("main")).to_contain_text("Dots: last batch.")
    page.wait_for_function("([it, was]) => it.innerHTML !== was", arg=[pole.element_handle(), upright])
    page.get_by_role("slider", name="Speed").fill("4")
    lab.settled()
    agent = Agent(CartPole(), method="dqn", seed=1)
    expect(page.get_by_role("status").first).to_contain_text(agent.train().summary())
    lab.check_accessibility()

    page.get_by_role("slider", name="Speed").fill("0")
    page.set_viewport_size({"width": 360, "height": 700})
    memory = f"Replay memory: {agent.learner.memory.count:,} of"
    expect(lab.reload().locator("main")).to_contain_text(memory)
    lab.press("Test")
    lab.check_accessibility()
    lab.press("Nudge left")
    for _ in range(7):
        page.keyboard.press("ArrowLeft")
    page.get_by_role("slider", name="Speed").fill("4")
    expect(page.locator("main")).to_contain_text("You nudged the pole")
    lab.press("Switches")
    lab.press("Compare")
    expect(page.locator("#activity-panel .mp-chart")).to_be_visible()
    lab.press("Pause")
    lab.check_accessibility()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
