import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.project import NOTEBOOKS, count_explorables, page_of

every_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda p: p.stem)
PLAYED = [path for path in NOTEBOOKS if "=Steps(" in path.read_text("utf-8")]


def changes(figure, action):
    """Do something, and wait until the picture itself is different."""
    picture = figure.locator("[role=img]").element_handle()
    before = picture.inner_html()
    action()
    figure.page.wait_for_function(
        "([picture, before]) => picture.innerHTML !== before",
        arg=[picture, before],
        timeout=5000,
    )


@every_notebook
def test_every_control_answers_the_keyboard(visit, notebook):
    page = visit(page_of(notebook))
    figures = page.locator("form.explorable").all()
    assert len(figures) == count_explorables(notebook)
    for figure in figures:
        opening = figure.locator("[role=img]").inner_html()
        for slider in figure.locator("[type=range]").all():
            start, end = int(slider.input_value()), int(slider.get_attribute("max"))
            key, back = (
                ("Home", "ArrowRight") if start > end / 2 else ("End", "ArrowLeft")
            )
            changes(figure, partial(slider.press, key))
            for _ in range(max(start, end - start)):
                page.keyboard.press(back)
        for options in figure.locator(".options").all():
            for key in "ArrowRight", "ArrowLeft":
                changes(figure, partial(options.locator(":checked").press, key))
        expect(figure.locator("[role=img]")).to_have_js_property("innerHTML", opening)


@every_notebook
def test_every_control_answers_a_finger(visit, notebook):
    page = visit(page_of(notebook), width=375, has_touch=True, is_mobile=True)
    for figure in page.locator("form.explorable").all():
        for slider in figure.locator("[type=range]").all():
            high = int(slider.input_value()) > int(slider.get_attribute("max")) / 2
            spot = {
                "x": slider.bounding_box()["width"] * (0.2 if high else 0.8),
                "y": 16,
            }
            changes(figure, partial(slider.tap, position=spot))
        for options in figure.locator(".options").all():
            changes(figure, options.locator("input:not(:checked)").last.tap)


@pytest.mark.parametrize("notebook", PLAYED, ids=lambda path: path.stem)
def test_play_buttons_run_to_the_end_and_stop(visit, notebook):
    page = visit(page_of(notebook))
    page.clock.install()
    controls = page.locator(".explorable .control:has(button)").all()
    assert len(controls) == notebook.read_text("utf-8").count("=Steps(")
    for control in controls:
        slider, button = control.locator("input"), control.locator("button")
        slider.fill("0")
        button.click()
        expect(button).to_have_text("Pause")
        page.clock.run_for(60_000)
        expect(slider).to_have_value(slider.get_attribute("max"))
        expect(button).to_have_text("Play")


@every_notebook
def test_figure_text_is_legible_on_a_phone(visit, notebook):
    page = visit(page_of(notebook), width=375)
    sizes = page.locator(".explorable svg :is(text, tspan)").evaluate_all(
        """all => all.map(text => parseFloat(getComputedStyle(text).fontSize)
                                  * text.ownerSVGElement.getScreenCTM().a)"""
    )
    assert min(sizes) >= 11


@every_notebook
def test_without_javascript_the_opening_state_shows(visit, notebook):
    page = visit(page_of(notebook), java_script_enabled=False)
    pictures = page.locator(".explorable [role=img]").all()
    assert len(pictures) >= count_explorables(notebook)
    for picture in pictures:
        assert len(picture.get_attribute("aria-label")) > 40
        assert picture.locator(".moving svg > *").count()
        expect(picture).to_be_visible()


@every_notebook
def test_no_state_writes_a_number_in_pythons_way(visit, notebook):
    page = visit(page_of(notebook))
    for figure in page.locator("form.explorable").all():
        pieces = figure.evaluate("form => unpack(form.querySelector('script'))")[
            "pieces"
        ]
        words = [piece for piece in pieces if not piece.startswith("<")]
        words.append(figure.locator(".controls").inner_text())
        assert not [text for text in words if re.search(r"(?<!\w)-\d|\de[-+]", text)]
