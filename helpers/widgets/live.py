"""A figure with a kernel behind it: each state is drawn when the reader reaches it."""

import traceback
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from helpers.widgets import markup
from helpers.widgets.scene import Scene

ASSETS = Path(__file__).with_name("assets")
REMEMBERED_STATES = 256

# A widget dies with its kernel. JupyterLab then shows this in place of its error.
DEAD = ".jp-OutputArea-child:not(:has(.explorable))"
STAND_IN = f"""<style>
{DEAD}:has(+ * .stand-in) {{ display: none }}
{DEAD} + * .stand-in {{ display: block !important }}
</style><div class="stand-in tex2jax_ignore" style="display:none;max-width:920px">
<p><em>To get this figure's controls, choose Run → Run All Cells.</em></p>"""


def stand_in(scene: Scene) -> str:
    """Return the opening picture, to be saved with the notebook."""
    picture = markup.picture(scene, scene.frame(scene.opening))
    return f"{STAND_IN}{picture.replace(scene.name, f'{scene.name}s')}</div>"


class Figure(anywidget.AnyWidget):
    """The page asks for one state at a time, and only when it has had the last."""

    _esm = "".join(
        (ASSETS / name).read_text("utf-8") for name in ("figure.js", "lab.js")
    )
    _css = (ASSETS / "figure.css").read_text("utf-8")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, scene: Scene) -> None:
        self._frame = lru_cache(REMEMBERED_STATES)(scene.frame)
        # An error in the opening state belongs to the cell, so let it rise.
        super().__init__(html=markup.form(scene, self._frame(scene.opening)))
        self.on_msg(self._answer)

    def _answer(self, _widget: Any, request: dict[str, Any], _buffers: Any) -> None:
        try:
            slots = list(self._frame(tuple(request["state"])))
        except Exception:  # ipywidgets would hide it in the log
            slots = [
                "",
                "",
                f'<pre role="alert">{escape(traceback.format_exc())}</pre>',
                "",
            ]
        marks = [str(hash(slot)) for slot in slots]
        # The background seldom changes, so send only what the page does not have.
        news = {
            mark: slot for mark, slot in zip(marks, slots) if mark not in request["has"]
        }
        self.send({"view": request["view"], "marks": marks, "news": news})
