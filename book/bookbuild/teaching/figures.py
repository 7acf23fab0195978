"""A figure, live on a slide or still on paper. static.py packed its states."""

import base64
import gzip
import json
import re
from html import escape
from itertools import product
from typing import Any

from sphinx.errors import ExtensionError

from bookbuild.pages import plain

HEIGHT = re.compile(r'viewBox=\\?"0 0 [\d.]+ ([\d.]+)')
HANDOUT = re.compile(r"^# Handout(?::|$)(.*)", re.MULTILINE)


def live(figure: Any) -> str:
    """Tell the stylesheet how much room the panels need, in their tallest state."""
    html = str(figure)
    tallest = max(map(float, HEIGHT.findall(_states(figure) or html)))
    panels = len(figure.find(class_="panels")(True, recursive=False))
    python = figure.find_parent(attrs={"data-python": True})
    carried = f' data-python="{escape(python["data-python"])}"' if python else ""
    return (
        f'<div class="stage {"beside" if panels == 1 else "above"}" '
        f'style="--panels:{panels};--tallest:{tallest:g}"{carried}>{html}</div>'
    )


def chosen(figure: Any) -> re.Match[str] | None:
    """Find the cell's `# Handout`, or `# Handout: Rate = 0.5; Start = (1, 2)`."""
    return HANDOUT.search(plain(figure.find_parent(class_="cell").pre))


def still(figure: Any, title: str) -> str:
    """Return the state that the cell asks for, under a title that is HTML."""
    asked = comment[1] if (comment := chosen(figure)) else ""
    pairs = (one.partition("=") for one in asked.split(";"))
    wanted = {name.strip(): value.strip() for name, _, value in pairs if name.strip()}
    *layers, readout = (slot.decode_contents() for slot in figure.select("[data-slot]"))
    settings, state = [], 0
    for control in figure.select("form .control"):
        name, texts = control.find(class_="name").text, _texts(control)
        position = int((control.find(checked=True) or control.input)["value"])
        if name in wanted:
            position = _position(title, name, texts, wanted.pop(name))
        settings.append(f"{name} = {texts[position]}")
        state = state * len(texts) + position
    if wanted:
        raise ExtensionError(
            f"{title} has no control called {', '.join(wanted)} that a handout can set."
        )
    if settings:
        packed = json.loads(_states(figure))
        *layers, readout, _ = (packed["pieces"][k] for k in packed["states"][state])
        title += escape(f" ({'; '.join(settings)})")
    label = escape(figure.find(role="img")["aria-label"])
    return (
        f'<figure><div role="img" aria-label="{label}">{"".join(layers)}</div>'
        f"<figcaption><strong>{title}.</strong> {readout}"
        "</figcaption></figure>"
    )


def _texts(control: Any) -> list[str]:
    if grid := control.get("data-grid"):
        return [f"({x}, {y})" for x, y in product(*json.loads(grid))]
    return json.loads(control["data-texts"])


def _position(title: str, name: str, texts: list[str], value: str) -> int:
    def typed(text: str) -> str:
        return text.replace("−", "-").replace(" ", "")

    if typed(value) not in (choices := list(map(typed, texts))):
        raise ExtensionError(
            f"In {title}, {name} cannot be {value} on the handout. "
            f"Its values begin: {'; '.join(texts[:12])}."
        )
    return choices.index(typed(value))


def _states(figure: Any) -> str:
    packed = figure.script
    return gzip.decompress(base64.b64decode(packed.string)).decode() if packed else ""
