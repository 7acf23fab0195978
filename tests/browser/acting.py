"""Work a figure as a reader does. The site and JupyterLab share these."""

from functools import partial

from playwright.sync_api import expect


def changes(figure, action):
    """Do something, and wait until the picture itself is different."""
    picture = figure.locator("[role=img]").element_handle()
    before = picture.inner_html()
    action()
    figure.page.wait_for_function(
        "([picture, before]) => picture.innerHTML !== before",
        arg=[picture, before],
        timeout=10_000,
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


def work_with_mouse_and_keys(figure):
    """Move every control, and check that each handle goes where it is sent."""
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
        for key, axis, way in ("ArrowUp", 1, -1), ("ArrowRight", 0, 1):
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
    for options in figure.locator(".options").all():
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
