"""What the site's worker calls: run a reader's answer, or draw a playground."""

import json
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import lru_cache
from typing import Any

from helpers.widgets.pen import View
from helpers.widgets.playgrounds import Playground

FILE = "<your answer>"
MOST_PRINTED = 10_000  # characters


class Flood(BaseException):
    """Stops an answer that prints without end, even one that catches exceptions."""


class Printer:
    def __init__(self, emit: Callable[[str], Any]) -> None:
        self.emit, self.room = emit, MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self.room > 0:
            self.emit(text[: self.room])
        self.room -= len(text)
        if self.room < 0:
            raise Flood
        return len(text)

    def flush(self) -> None:
        pass


def answer(request: str, emit: Callable[[str], Any]) -> str:
    """Answer one request from the page. Both are JSON."""
    asked = json.loads(request)
    if "code" in asked:
        return json.dumps(judge(**asked, emit=emit))
    playground = _playground(tuple(asked["before"]), asked["source"])
    return json.dumps(playground.answer(View(*asked["view"]), asked))


def judge(
    before: list[str], check: str, code: str, verdict: str, emit: Callable[[str], Any]
) -> dict[str, Any]:
    """Run the check's cell and the reader's code, as the notebook would."""
    names = _chapter(tuple(before)).copy()
    exec(check, names)
    printer: Any = Printer(emit)
    try:
        with redirect_stdout(printer), redirect_stderr(printer):
            exec(compile(code, FILE, "exec"), names)
            solved, words = eval(verdict, names)
    except Flood:
        solved, words = False, f"Stopped: it printed over {MOST_PRINTED:,} characters."
    except BaseException as error:
        solved, words = False, _explained(error)
    return {"solved": solved, "words": words}


def _explained(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return f"Line {error.lineno}: {type(error).__name__}: {error.msg}"
    if isinstance(error, NameError) and not lines:
        return f"The check needs a function called {error.name}. Keep that name."
    where = f"Line {lines[-1]}: " if lines else ""
    return f"{where}{type(error).__name__}: {error}"


@lru_cache(maxsize=64)
def _chapter(statements: tuple[str, ...]) -> dict[str, Any]:
    """Run a chapter's imports and definitions, but for those that need a notebook."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for statement in statements:
        with suppress(ImportError):
            exec(statement, names)
    return names


@lru_cache(maxsize=8)
def _playground(before: tuple[str, ...], source: str) -> Playground:
    made: list[Playground] = []
    names = _chapter(before).copy()
    names["playground"] = lambda *given, **named: made.append(
        Playground(*given, **named)
    )
    exec(source, names)
    return made[0]
