"""Figures, practice questions, exercise checks and source display for notebooks."""

from importlib import import_module
from typing import Any

from helpers.widgets.checks import Check, case

# These need matplotlib and Jupyter, and a check does not, so they load on first use.
_HOMES = {
    "Choice": "controls",
    "Point": "controls",
    "Question": "questions",
    "Slider": "controls",
    "Steps": "controls",
    "explore": "notebook",
    "playground": "notebook",
    "practice": "notebook",
    "read_formula": "_playground.formula",
    "progress": "notebook",
    "show_source": "notebook",
    "show_classifiers": "ready_made",
    "show_regressions": "ready_made",
    "show_routes": "ready_made",
    "typeset": "numerals",
}
__all__ = ["Check", "case"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
