"""Work a figure as a reader does. The site and JupyterLab share these."""

import re
from functools import partial

from playwright.sync_api import expect


def changes(figure, action, patience=10_000):
    """Do something, and wait until the picture itself is different."""
    picture = figure.locator("[role=img]").element_handle()
    before = picture.inner_html()
    action()
    figure.page.wait_for_function(
        "([picture, before]) => picture.innerHTML !== before",
        arg=[picture, before],
        timeout=patience,
    )
    expect(figure.get_by_role("alert")).to_have_count(0)


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def far_corner(handle):
    """Return a place on the handle's grid, well away from it, in the page's pixels."""
    box, (x, y) = handle.locator("..").bounding_box(), centre(handle)
    lefts, tops = handle.evaluate(
        "h => JSON.parse(h.closest('form').dataset.places).grids[h.dataset.point]"
    )
    xs = [box["x"] + box["width"] * share / 100 for share in (lefts[2], lefts[-3])]
    ys = [box["y"] + box["height"] * share / 100 for share in (tops[2], tops[-3])]
    return max(xs, key=lambda a: abs(a - x)), max(ys, key=lambda b: abs(b - y))


def lands(handle, place):
    assert max(abs(a - b) for a, b in zip(centre(handle), place)) < 2


def work_with_mouse_and_keys(figure, arrows=True):
    """Move every control, and check that each handle goes where it is sent.

    On a slide, the arrows turn the page once the mouse has been used.
    """
    page = figure.page
    for handle in figure.locator(".handle").all():
        figure.scroll_into_view_if_needed()
        handle.hover()
        there, words = far_corner(handle), handle.get_attribute("aria-valuetext")
        page.mouse.down()
        changes(figure, partial(page.mouse.move, *there, steps=5))
        page.mouse.up()
        lands(handle, there)
        assert handle.get_attribute("aria-valuetext") != words
        for key, axis, way in [("ArrowUp", 1, -1), ("ArrowRight", 0, 1)] * arrows:
            before = handle.evaluate("h => [h.offsetLeft, h.offsetTop]")
            changes(figure, partial(handle.press, key))
            assert (
                way
                * (
                    handle.evaluate("h => [h.offsetLeft, h.offsetTop]")[axis]
                    - before[axis]
                )
                > 0
            )
        there = far_corner(handle)
        changes(figure, partial(page.mouse.click, *there))
        lands(handle, there)
    for slider in figure.locator("[type=range]").all():
        high = int(slider.input_value()) > int(slider.get_attribute("max")) / 2
        changes(figure, partial(slider.press, "Home" if high else "End"))
    for options in figure.locator(".options").all() * arrows:
        changes(figure, partial(options.locator(":checked").press, "ArrowLeft"))


def swipe(page, start, end):
    """Move a real finger, so that the browser decides whether the page scrolls."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end))
        kind = "touchMove" if step else "touchStart"
        session.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x, "y": y}]},
        )
    page.wait_for_timeout(120)  # a finger that pauses does not fling the page
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def work_playground(ground, arrows=True):
    """Drag, add and delete points, or type a function, and wait for each answer."""
    page, dots, words = ground.page, ground.locator(".dot"), ground.locator(".readout")
    ground.scroll_into_view_if_needed()
    opening = words.inner_text()
    dots.first.hover()
    x, y = centre(dots.first)
    page.mouse.down()
    changes(ground, partial(page.mouse.move, x + 20, y - 25, steps=4), 90_000)
    page.mouse.up()
    lands(dots.first, (x + 20, y - 25))
    ground.locator(".moving").wait_for()
    if arrows:
        changes(ground, partial(page.keyboard.press, "Shift+ArrowDown"))
    if ground.locator(".typed").count():
        ground.locator(".typed input").fill("(x - 1)^2 + y^2")
        expect(words).to_contain_text("Textbook: minimum at step 1.")
        ground.locator(".typed input").fill("floor(x)")
        expect(words).to_contain_text("no function “floor”")
    else:
        count, box = dots.count(), ground.locator(".board").bounding_box()
        page.mouse.click(
            box["x"] + 0.75 * box["width"], box["y"] + 0.55 * box["height"]
        )
        expect(dots).to_have_count(count + 1)
        page.keyboard.press("Delete")
        expect(dots).to_have_count(count)
        ground.get_by_role("button", name="Clear").click()
        expect(words).to_contain_text(re.compile("no points|both classes"))
    expect(ground.locator(".moving path")).to_have_count(0)
    expect(ground.locator(".preset")).to_have_value("your own")
    changes(ground, partial(ground.locator(".preset").select_option, index=0))
    expect(words).to_have_text(opening)


def read_on_from(figure):
    """Use each kind of control, leave by each key and the wheel, and stay away."""
    page = figure.page

    def top_at_rest():
        tops = [None, figure.bounding_box()["y"]]
        while tops[-1] != tops[-2]:
            page.wait_for_timeout(120)
            tops.append(figure.bounding_box()["y"])
        return tops[-1]

    def values():
        return figure.locator("input, select").evaluate_all(
            "all => all.map(one => [one.value, one.checked])"
        )

    for kind in "[type=range]", "[type=radio]:visible", ".handle", ".dot.chosen":
        for control in figure.locator(kind).all()[:1]:
            for way in "PageDown", "Space", "wheel":
                control.evaluate(
                    "c => c.scrollIntoView({block: 'center', behavior: 'instant'})"
                )
                control.click()
                top, before = top_at_rest(), values()
                if way == "wheel":
                    page.mouse.wheel(0, 1500)
                else:
                    page.keyboard.press(way)
                left = top_at_rest()
                page.keyboard.press("Shift")
                assert top_at_rest() <= left < top - 400, (kind, way)
                assert values() == before, (kind, way)


def answer(box, typed):
    """Type an answer to a practice question, and return what the reader is told."""
    box.get_by_role("textbox").fill(str(typed))
    box.get_by_role("button", name="Check").click()
    return box.get_by_role("status").inner_text()


def practise_the_bound(box):
    """Chapter 3's (R/γ)²: slip, read the working, get it right, and take another."""
    asks, working = box.locator(".asks"), box.locator(".working p")
    for _ in range(2):
        asked = asks.inner_text()
        _, a, b, one, margin = map(float, re.findall(r"\d+(?:\.\d+)?", asked))
        bound = (a * a + b * b + one) / margin**2
        expect(working).to_be_hidden()
        assert "the bound is its square" in answer(box, f"sqrt({bound})")
        assert "Type a number" in answer(box, "many")
        box.get_by_text("Show the working").click()
        expect(working).to_contain_text(f"= {bound:g}.", use_inner_text=True)
        assert answer(box, f"{bound:g}") == "Correct."
        box.get_by_role("button", name="Another").click()
        expect(asks).not_to_have_text(asked)
        expect(box.get_by_role("textbox")).to_have_value("")
        expect(box.get_by_role("status")).to_be_empty()
    expect(box).to_contain_text("2 right so far")
