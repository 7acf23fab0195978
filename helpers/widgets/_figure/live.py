"""A figure with a kernel behind it: each state is drawn when the reader reaches it."""

import traceback
from collections.abc import Callable
from html import escape
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython

from helpers.widgets._figure import assets
from helpers.widgets._figure.titles import TITLE, slug

RUN_ALL = "To get this figure's controls, choose Run → Run All Cells."
# A widget dies with its kernel. JupyterLab then shows the stand-in, not an error.
DEAD = ".jp-OutputArea-child:not(:has(.explorable))"
STAND_IN = f"""<style>
.stand-in {{ display: none }}
{DEAD}:has(+ * .stand-in) {{ display: none }}
{DEAD} + * .stand-in {{ display: block }}
</style>"""
# JupyterLab strips an untrusted notebook of its drawings, and of these rules too.
TRUSTED = """<style>
.if-trusted { display: block !important } .if-not-trusted { display: none }
</style>"""


def named(html: str, description: str) -> str:
    """Give a saved SVG its name, from the running cell's `# Figure:` if it has one."""
    shell = get_ipython()
    found = TITLE.search(shell.history_manager.input_hist_raw[-1] if shell else "")
    name = "-".join(slug(found[1] if found else description).split("-")[:12])
    return f'<div data-figure="figure-{name}">{html}</div>'


def saved(html: str, description: str) -> str:
    """Return a picture as it is saved with the notebook, with words to fall back on."""
    return (
        f'{TRUSTED}<div class="if-trusted" style="display:none">{html}</div>'
        f'<p class="if-not-trusted tex2jax_ignore">{escape(description)}</p>'
    )


def stand_in(picture: str, name: str, description: str) -> str:
    """Return a live figure's opening picture, under new ids."""
    still = f"<p><em>{RUN_ALL}</em></p>{picture.replace(name, f'{name}s')}"
    return (
        f'{STAND_IN}<div class="stand-in tex2jax_ignore" style="max-width:700px">'
        f"{saved(still, description)}</div>"
    )


class Figure(anywidget.AnyWidget):
    """The page asks for one state at a time, and only when it has had the last."""

    _esm = "".join(
        (assets.FOLDER / name).read_text("utf-8")
        for name in (*assets.SCRIPTS, "lab.js")
    )
    _css = (assets.FOLDER / assets.STYLESHEET).read_text("utf-8")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, html: str, parts_of: Callable[[Any], dict[str, str]]) -> None:
        super().__init__(html=html)
        self._parts_of = parts_of
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        return RUN_ALL

    def _answer(self, _widget: Any, request: dict[str, Any], _buffers: Any) -> None:
        try:
            parts = self._parts_of(request["state"])
        except Exception:  # ipywidgets would hide it in the log
            words = f'<pre role="alert">{escape(traceback.format_exc())}</pre>'
            parts = {"moving": "", "readout": words}
        marks = {field: str(hash(html)) for field, html in parts.items()}
        # The background seldom changes, so send only what the page does not have.
        news = {
            mark: parts[field]
            for field, mark in marks.items()
            if mark not in request["has"]
        }
        self.send({"view": request["view"], "marks": marks, "news": news})
