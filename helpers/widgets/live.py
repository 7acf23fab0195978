"""A figure as ipywidgets: each state is drawn when the reader reaches it."""

import traceback
from functools import lru_cache
from html import escape
from typing import Any

import ipywidgets as widgets

from helpers.widgets.controls import PLAY_INTERVAL, Choice, Control, Steps
from helpers.widgets.scene import Scene
from helpers.widgets.static import CLASSES, READOUT, picture

REMEMBERED_STATES = 256
SLIDER = {"width": "40em", "max_width": "calc(100% - 4px)", "min_width": "0"}
STACK = {"grid_template_columns": "100%", "margin": "8px 0 0"}
LAYER = {"grid_area": "1 / 1", "min_width": "0", "margin": "0"}

# A widget dies with its kernel. JupyterLab then shows this in place of its error.
DEAD = ".jp-OutputArea-child:not(:has(.explorable))"
STAND_IN = f"""<style>
{DEAD}:has(+ * .stand-in) {{ display: none }}
{DEAD} + * .stand-in {{ display: block !important }}
</style><div class="stand-in tex2jax_ignore" style="display:none;max-width:920px">
<p><em>To get this figure's controls, choose Run → Run All Cells.</em></p>"""


def stand_in(scene: Scene) -> str:
    """Return the opening picture, to be saved with the notebook."""
    return f"{STAND_IN}{picture(scene, scene.frame(scene.opening))}</div>"


def widget(scene: Scene) -> widgets.VBox:
    """Return the controls, wired to the figure beneath them."""
    frame_at = lru_cache(REMEMBERED_STATES)(scene.frame)
    frame_at(scene.opening)  # an error here belongs to the cell, so let it rise
    selectors = [selector(control) for control in scene.controls.values()]
    # The layers lie on top of each other, so that a move sends only the moving one.
    fixed, moving = widgets.HTML(layout=LAYER), widgets.HTML(layout=LAYER)

    def redraw(_change: Any = None) -> None:
        try:
            frame = frame_at(tuple(one.index for one in selectors))
        except Exception:  # ipywidgets would hide it in the log
            fixed.value = ""
            moving.value = (
                '<pre role="alert" style="line-height:1.4;white-space:pre-wrap">'
                f"{escape(traceback.format_exc())}</pre>"
            )
        else:
            fixed.value = f'<div aria-hidden="true">{frame.fixed}</div>'
            moving.value = (
                f'<div role="img" aria-label="{escape(scene.description)}">'
                f'{frame.moving}</div><p style="{READOUT}">{frame.readout}</p>'
            )

    redraw()
    for one in selectors:
        one.observe(redraw, "index")
    rows = map(_row, scene.controls.values(), selectors)
    layers = widgets.GridBox([fixed, moving], layout=STACK)
    box = widgets.VBox([*rows, layers], layout={"max_width": "920px"})
    moving.add_class("moving")
    for name in CLASSES.split():
        box.add_class(name)
    return box


def selector(control: Control) -> widgets.ValueWidget:
    """Return the widget for a control. Its value is the position chosen."""
    shared = {
        "options": [(text, position) for position, text in enumerate(control.texts)],
        "value": control.start,
        "description": control.label,
    }
    style = {"description_width": "13em"}
    if isinstance(control, Choice):
        style["button_width"] = "auto"
        return widgets.ToggleButtons(**shared, style=style, layout={"display": "flex"})
    return widgets.SelectionSlider(**shared, style=style, layout=SLIDER)


def _row(control: Control, slider: widgets.ValueWidget) -> widgets.Widget:
    if not isinstance(control, Steps):
        return slider
    play = widgets.Play(
        value=control.start,
        max=len(control.values) - 1,
        interval=PLAY_INTERVAL,
        show_repeat=False,
    )
    widgets.jslink((play, "value"), (slider, "index"))
    return widgets.HBox([slider, play])
