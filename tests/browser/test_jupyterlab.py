import re
import shutil
import tempfile
from pathlib import Path

import nbclient
import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.acting import (
    practise_the_bound,
    read_on_from,
    work_playground,
    work_with_mouse_and_keys,
)
from tests.browser.servers import KERNEL, jupyterlab
from tests.project import (
    CHAPTERS,
    NOTEBOOKS,
    cells,
    copy_with_runs,
    count_explorables,
    write_notebook,
)

FAULTY = """
from helpers.widgets import Steps, explore
def draw(ax, n):
    ax.plot([0, 1], [0, 1 / (2 - n)])
    return f"step {n}"
explore(draw, n=Steps("Step", range(4)), description="A line.")
"""
SLOW = """
import time
from helpers.widgets import Point, explore
calls = []
def draw(ax, at):
    calls.append(time.sleep(0.5))
    return f"At {at[0]}, after {len(calls)} drawings"
stage = lambda ax: ax.axis([0, 50, -1, 1])
explore(draw, stage, at=Point("P", range(50), [0]), description="A point.")
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with jupyterlab(folder) as open_notebook:
        yield folder, open_notebook


@pytest.fixture
def folder(server):
    """An empty folder on the shared server."""
    return Path(tempfile.mkdtemp(dir=server[0]))


@pytest.fixture
def run(browser, server, folder):
    page = browser.new_page(viewport={"width": 900, "height": 1000})

    def run_all(name, wait=True):
        run_all.open(name)
        command(page, "notebook:run-all-cells", wait)
        return page

    run_all.open = lambda name: server[1](page, f"{folder.name}/{name}")
    run_all.page = page
    yield run_all
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.close()


def command(page, name, wait=True):
    page.evaluate(f"{'' if wait else 'void '}jupyterapp.commands.execute('{name}')")


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_control_moves_its_figure(run, folder, notebook):
    copy_with_runs(notebook, folder)
    page = run(notebook.name)
    figures = page.locator("form.explorable")
    expect(figures).to_have_count(count_explorables(notebook), timeout=30_000)
    for figure in figures.all():
        work_with_mouse_and_keys(figure)
    for ground in page.locator(".playground").all():
        work_playground(ground)
    asked = sum(cell.source.count("\npractice(") for cell in cells(notebook, "code"))
    expect(page.locator(".practice .check:enabled")).to_have_count(asked)
    assert not page.locator("[data-mime-type$='stderr'], [data-mjx-error]").count()
    assert not page.locator(".jp-RenderedMarkdown mjx-merror").count()
    # No value is cut off, no solution speaks, and no quotation leaks into a formula.
    for figure in figures.all():
        assert figure.evaluate("f => f.scrollWidth <= f.clientWidth + 1")
        edge = figure.evaluate("f => f.getBoundingClientRect().right")
        for value in figure.locator(".value").all():
            assert value.evaluate("v => v.getBoundingClientRect().right") <= edge
    sources = nbformat.read(notebook, 4).cells
    for source, cell in zip(sources, page.locator(".jp-Cell").all(), strict=True):
        if "hide-cell" in source.metadata.get("tags", []):
            assert not cell.locator(".jp-OutputArea-child").count()
        for tex, shown in zip(
            re.findall(r"^> \$\$(.*)\$\$", source.source, re.M),
            cell.locator("blockquote mjx-container[display] mjx-math").all(),
            strict=True,
        ):
            assert shown.locator(".mjx-c3E").count() == tex.count(">")
    expect(page.locator(".stand-in:visible")).to_have_count(0)


def test_a_reopened_chapter_shows_its_pictures_and_says_how_to_wake_them(run, folder):
    shutil.copy(CHAPTERS[0], folder)
    page, count = (
        run(CHAPTERS[0].name),
        count_explorables(CHAPTERS[0]) + 1,
    )  # a playground
    expect(page.locator(".explorable:has(fieldset)")).to_have_count(count)
    assert not re.search("plan, |data-slide", page.locator(".jp-Notebook").inner_text())
    for kind, name in {
        "form.explorable": "six-losses-on-engels-households",
        "div.explorable:not(.playground)": "the-residuals-of-both-fits-day-by-day",
    }.items():
        with page.expect_download() as saving:
            page.locator(kind).first.get_by_role("button", name="Save").click()
        assert b"<path" in saving.value.path().read_bytes()
        assert saving.value.suggested_filename == f"figure-{name}.svg"
    command(page, "docmanager:save")
    page.evaluate(f"{KERNEL}.shutdown()")
    run.open(CHAPTERS[0].name)
    expect(page.locator(".stand-in:visible")).to_have_count(count, timeout=30_000)
    expect(page.locator(".stand-in svg").first).to_be_visible()
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    command(page, "notebook:run-all-cells")
    expect(page.locator(".explorable:has(fieldset):visible")).to_have_count(count)
    expect(page.locator(".stand-in:visible")).to_have_count(0)


def test_practice_takes_the_keys_and_outlives_the_kernel(run, folder):
    code = [cell.source for cell in cells(CHAPTERS[2], "code")]
    asks = next(one for one in code if "practice(most_corrections)" in one)
    write_notebook(folder / "asks.ipynb", code[0], asks)
    page = run("asks.ipynb")
    box = page.locator(".practice")
    practise_the_bound(box)
    page.keyboard.type("1ddx2")  # each is a shortcut of JupyterLab's
    command(page, "docmanager:save")
    page.evaluate(f"{KERNEL}.shutdown()")
    run.open("asks.ipynb")
    expect(box.get_by_role("textbox")).to_have_value("1ddx2")
    box.get_by_role("textbox").press("Enter")
    expect(box.get_by_role("status")).to_contain_text("Type a number")


def test_an_interrupt_ends_the_training_and_spares_the_other_sections(run, folder):
    def workers():
        children = psutil.Process().children(recursive=True)
        return [one for one in children if "LokyProcess" in " ".join(one.cmdline())]

    shutil.copy(CHAPTERS[4], folder)
    page = run(CHAPTERS[4].name, wait=False)
    bar = page.locator(".jp-OutputArea-output", has_text="Training:")
    expect(bar).to_contain_text(re.compile(r"[1-9][\d.]*%"), timeout=60_000)
    for _ in range(2):
        share = re.search(r"[\d.]+%", bar.inner_text())[0]
        expect(bar).not_to_contain_text(share)
    assert workers()
    command(page, "notebook:interrupt-kernel")
    expect(page.locator(".jp-Notebook")).to_contain_text("KeyboardInterrupt")
    assert not workers()

    every = nbformat.read(CHAPTERS[4], 4).cells
    first = next(k for k, cell in enumerate(every) if "## Exercises" in cell.source)
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {first}")
    command(page, "notebook:run-all-below")
    expect(page.locator(".jp-OutputArea-output").last).to_contain_text("it reads")
    assert page.locator("[data-mime-type$='stderr']").count() == 1  # the interrupt


def test_an_error_in_a_drawing_function_is_shown_and_survived(run, folder):
    write_notebook(folder / "faulty.ipynb", FAULTY)
    figure = run("faulty.ipynb").locator(".explorable")
    figure.get_by_text("Play").click()
    expect(figure).to_contain_text("step 3", timeout=20_000)
    expect(figure.get_by_text("Play")).to_be_visible()  # it has stopped
    figure.get_by_role("slider").press("ArrowLeft")
    expect(figure.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    figure.get_by_role("slider").press("ArrowLeft")
    expect(figure).to_contain_text("step 1")


def test_moves_made_while_the_kernel_is_drawing_are_dropped(run, folder):
    write_notebook(folder / "slow.ipynb", SLOW)
    figure = run("slow.ipynb").locator(".explorable")
    for _ in range(40):
        figure.locator(".handle").press("ArrowRight")
    expect(figure).to_contain_text("At 40, after", timeout=20_000)
    assert int(re.search(r"after (\d+)", figure.inner_text())[1]) < 25


def test_a_figure_says_when_its_kernel_is_busy_or_gone(run, folder):
    write_notebook(folder / "faulty.ipynb", FAULTY)
    page = run("faulty.ipynb")
    figure = page.locator(".explorable")
    page.evaluate(
        f"void {KERNEL}.requestExecute({{code: 'import os; os.system(\"sleep 2\")'}})"
    )
    figure.get_by_role("slider").press("End")
    expect(figure.get_by_role("status")).to_contain_text("out of date")
    expect(figure).to_contain_text("step 3")
    expect(figure.get_by_role("status")).to_be_empty()
    page.evaluate(f"{KERNEL}.restart()")
    figure.get_by_role("slider").press("Home")
    expect(figure.get_by_role("status")).to_contain_text("Run All Cells")


def test_a_reader_keeps_their_place_and_is_not_shown_the_solution(run, folder):
    for chapter in CHAPTERS[2:4]:
        shutil.copy(chapter, folder)
    run.open(CHAPTERS[2].name)
    page = run.page
    page.evaluate(
        "path => jupyterapp.commands.execute('docmanager:open', {path})"
        ".then(widget => widget.sessionContext.ready)",
        f"{folder.name}/{CHAPTERS[3].name}",
    )
    command(page, "notebook:run-all-cells")
    notebook = page.locator(".jp-NotebookPanel").last
    notebook.locator(".korean summary").click()
    for link, heading in (
        ("λ 대신", "From the penalty"),
        ("직접 점을", "Place your own"),
    ):
        notebook.get_by_role("link", name=link).click()
        expect(notebook.locator("h2", has_text=heading)).to_be_in_viewport()
    read_on_from(
        notebook.locator("form.explorable:has(.handle):has([type=range])").first
    )
    notebook.locator(".cm-line", has_text="attempt(margin_of)").click()
    for _ in range(9):
        page.keyboard.press("ArrowDown")
    assert "no point of the hyperplane" not in notebook.inner_text()


def test_an_untrusted_notebook_shows_each_figures_description(run, folder):
    still = "explore(lambda ax: ax.plot([0, 1]), description='A still.')"
    write_notebook(path := folder / "theirs.ipynb", FAULTY, still)
    nbformat.write(nbclient.execute(nbformat.read(path, 4)), path)
    run.open(path.name)
    outputs = run.page.locator(".jp-OutputArea-output:visible")
    expect(outputs).to_have_text(
        [re.compile("Run All"), "A line.", "A still."], use_inner_text=True
    )
