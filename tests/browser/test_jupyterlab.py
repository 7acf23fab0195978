import shutil
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.servers import jupyterlab
from tests.project import NOTEBOOKS, count_explorables, write_notebook

FAULTY = """
from helpers.widgets import Steps, explore
def draw(ax, n):
    ax.plot([0, 1], [0, 1 / (2 - n)])
    return f"step {n}"
explore(draw, n=Steps("Step", range(4)), description="A line.")
"""


@pytest.fixture
def run(browser, tmp_path):
    """Run a notebook, alone in an otherwise empty folder."""
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    with jupyterlab(tmp_path) as open_notebook:

        def run_all(name):
            open_notebook(page, name)
            page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
            return page

        yield run_all
        page.close()


def changes(figure, action):
    """Do something, and wait for different pictures, with no error in their place."""
    pictures = "e => [...e.querySelectorAll('svg')].map(svg => svg.outerHTML).join()"
    before = figure.evaluate(pictures)
    action()
    figure.page.wait_for_function(
        f"([figure, before]) => ({pictures})(figure) !== before",
        arg=[figure.element_handle(), before],
    )
    expect(figure.get_by_role("img").first).to_be_visible()


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_control_moves_its_figure(run, tmp_path, notebook):
    shutil.copy(notebook, tmp_path)
    page = run(notebook.name)
    figures = page.locator(".jupyter-widgets.explorable")
    expect(figures).to_have_count(count_explorables(notebook), timeout=30_000)
    for figure in figures.all():
        for handle in figure.locator(".noUi-handle").all():
            now, end = map(handle.get_attribute, ["aria-valuenow", "aria-valuemax"])
            key = "Home" if float(now) > float(end) / 2 else "End"
            changes(figure, partial(handle.press, key))
        for choice in figure.locator(".widget-toggle-buttons").all():
            changes(figure, choice.locator("button:not(.mod-active)").last.click)
    assert not page.locator("[data-mime-type$='stderr'], [data-mjx-error]").count()
    assert not page.locator(".jp-RenderedMarkdown mjx-merror").count()


def test_an_error_in_a_drawing_function_is_shown_and_survived(run, tmp_path):
    write_notebook(tmp_path / "faulty.ipynb", FAULTY)
    figure = run("faulty.ipynb").locator(".explorable")
    figure.locator(".widget-play button").first.click()
    expect(figure).to_contain_text("step 3", timeout=20_000)
    expect(figure.locator(".widget-play .fa-play")).to_be_visible()  # it has stopped
    figure.locator(".noUi-handle").press("ArrowLeft")
    expect(figure.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    figure.locator(".noUi-handle").press("ArrowLeft")
    expect(figure).to_contain_text("step 1")
