"""What a notebook shows, with a live kernel or while the site is being built."""

import inspect
from collections.abc import Callable
from textwrap import dedent
from typing import Any

from IPython.display import HTML, Markdown, display

from helpers.widgets import live, static
from helpers.widgets.controls import Control
from helpers.widgets.scene import Scene
from helpers.widgets.stage import Drawing
from helpers.widgets.waiting import building_site


def explore(
    draw: Drawing,
    background: Drawing | None = None,
    *,
    description: str,
    panels: int = 1,
    **controls: Control,
) -> None:
    """Show a figure that follows its controls, in a notebook or on the static site.

    `draw` gets one matplotlib Axes for each panel, and each control's value by name.
    If it returns a string, that is shown under the figure. `background` gets the same
    Axes and draws what stays still: limits, labels, data. It may name controls too,
    and is then drawn once for each of their values. Artists with a `label` make a
    key. A state that does more than add artists inside fixed limits is drawn whole,
    which is slower. `description` is read to people who cannot see the figure.
    """
    scene = Scene(draw, background, panels, description, controls)
    if controls and not building_site():
        display(live.Figure(scene), HTML(live.stand_in(scene)))
    else:
        display(HTML(static.page(scene)))


def show_source(*functions: Callable[..., Any]) -> None:
    """Show the real source of functions or classes, highlighted."""
    source = "\n\n".join(dedent(inspect.getsource(one)) for one in functions)
    display(Markdown(f"````python\n{source}````"))
