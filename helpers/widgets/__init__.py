"""Explorable figures, source display and exercise checks for the notebooks."""

from helpers.widgets.controls import Choice, Slider, Steps
from helpers.widgets.exercises import Check, case
from helpers.widgets.notebook import explore, progress, show_source
from helpers.widgets.ready_made import show_classifiers, show_routes
from helpers.widgets.style import typeset

__all__ = [
    "Check",
    "Choice",
    "Slider",
    "Steps",
    "case",
    "explore",
    "progress",
    "show_classifiers",
    "show_routes",
    "show_source",
    "typeset",
]
