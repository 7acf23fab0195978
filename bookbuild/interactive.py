"""Make a chapter's cells, exercises and playgrounds work in the page."""

import ast
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from bookbuild import download
from bookbuild.cells import Cell
from bookbuild.pages import Markup, Page, fragment
from bookbuild.parts import Chapter, Exercise, Figure, Practice, Task

Request = dict[str, Any]  # what the page sends to `helpers.widgets.in_page`

ELSEWHERE = {
    "own-data": "Your own file can be read only in the notebook",
    "training": "Training is far too slow for a web page, so these results are the "
    "build's. Train your own networks in the notebook",
}
LISTING = "This is the source of <code>helpers</code>. To change it and run it"
CONTROLS = (
    '<div class="buttons"><button class="run" disabled>Run</button>'
    '<button class="stop" disabled>Stop</button>'
    '<button class="reset" disabled>Reset</button>'
    '<button class="undo" hidden>Undo reset</button>'
    "<small>Shift+Enter runs. Esc, then Tab, leaves the editor.</small></div>"
    '<pre class="printed" tabindex="0"></pre><p class="verdict" role="status"></p>'
)


@dataclass
class Trial:
    """What `rehearsal.py` is to try. If there is an `offer`, it is allowed to fail."""

    cell: Cell
    request: Request
    offer: Callable[[], None] | None = None


def enliven(chapter: Chapter) -> Iterator[Trial]:
    """Change the page, and yield each thing that should run in it."""
    page = chapter.page
    link = f'<a href="{page.address(download.NAME)}.zip">download the notebooks</a>'
    note = (
        '<p class="where-to-run without-python">This needs the Python of the published '
        f"site. To run it, read the book there or with <code>make serve</code>, "
        f"or {link}.</p>"
    )
    code = [cell for cell in page.cells if cell.is_code]
    solutions = {
        id(task): exercise.solutions
        for exercise in chapter.all(Exercise)
        for task in exercise.asks
    }
    for task in chapter.all(Task):
        check = code[code.index(task.cell) - 1]
        request = {"scope": check.scope, "source": check.source, "stub": task.stub}
        request |= {"check": task.check, "answer": task.answer}
        stub = highlight(task.stub, PythonLexer(), HtmlFormatter(nowrap=True))
        name = stored_as(page, task.function)
        task.node.replace_with(fragment(_editor("coding", name, request, stub, note)))
        solved = [_up_to_verdict(one, task) for one in solutions.get(id(task), [])]
        yield Trial(task.cell, {"scope": check.scope, "cells": [check.source, *solved]})
    for figure in chapter.all(Figure):
        if "playground" in figure.cell.tags:
            request = {"scope": figure.cell.scope, "source": figure.cell.source}
            figure.node["data-python"] = json.dumps(request)
            figure.node.insert_after(fragment(note))
            yield Trial(figure.cell, request)
    for block in page.article.select(".cell"):
        cell = page.cell_of(block)
        if tags := sorted(cell.tags & ELSEWHERE.keys()):
            words = f'<p class="where-to-run">{ELSEWHERE[tags[0]]}: {link}.</p>'
            block.insert_before(fragment(words))
        elif "show_source(" in cell.source:
            listing = block.select_one(".cell_output details") or block
            listing.append(fragment(f'<p class="where-to-run">{LISTING}: {link}.</p>'))
        elif cell.is_shown and cell.scope and _prints_only_words(cell):
            offer = partial(_offer_editing, page, cell, block)
            yield Trial(cell, {"scope": cell.scope, "cells": [cell.source]}, offer)
    for question in chapter.all(Practice):
        question.node["data-name"] = stored_as(page, question.name)
        question.node["id"] = f"practice-{question.name}"


def stored_as(page: Page, name: str) -> str:
    """Return the name under which the reader's browser keeps a piece of work."""
    return f"{page.file.stem}/{name}"


def rehearse(trials: list[Trial], names: Path) -> None:
    """Try them in a Python that, like the page's, has NumPy and little else."""
    script = Path(__file__).parent / "runtime/rehearsal.py"
    with tempfile.TemporaryDirectory() as folder:
        (empty := Path(folder, "page")).mkdir()
        process = subprocess.run(
            [sys.executable, script, names],
            input=json.dumps([trial.request for trial in trials]),
            stdout=subprocess.PIPE,
            cwd=empty,
            text=True,
            check=True,
        )
    for trial, fault in zip(trials, json.loads(process.stdout), strict=True):
        if trial.offer and not fault:
            trial.offer()
        elif fault and not trial.offer:
            raise trial.cell.mistake(
                f"It would fail in the page, with {fault}. There it has the chapter's "
                "functions and plain values, but neither pandas nor matplotlib."
            )


def _up_to_verdict(solution: Cell, task: Task) -> str:
    """Leave out what only confirms the book's numbers. That never runs in the page."""
    statements = [ast.unparse(one) for one in ast.parse(solution.source).body]
    while statements and f"{task.check}.confirm" not in statements[-1]:
        statements.pop()
    return "\n".join(statements)


def _prints_only_words(cell: Cell) -> bool:
    return all(set(output.get("data", ())) <= {"text/plain"} for output in cell.outputs)


def _offer_editing(page: Page, cell: Cell, block: Any) -> None:
    """`exercises.js` puts the template in the place of the code, at a click."""
    request = {"scope": cell.scope, "stub": cell.source}
    editor = _editor("coding shown", stored_as(page, f"cell-{cell.id}"), request)
    button = '<button class="edit" hidden>Edit and run</button>'
    block.select_one(".cell_input").append(
        Markup(f"{button}<template>{editor}</template>")
    )


def _editor(
    classes: str, name: str, request: Request, code: str = "", note: str = ""
) -> str:
    return (
        f'<div class="{classes}" data-name="{escape(name)}" '
        f'data-python="{escape(json.dumps(request))}">'
        f'<div class="code"><div class="highlight"><pre>{code}</pre></div></div>'
        f"{CONTROLS}{note}</div>"
    )
