"""A playground's HTML, for the site and JupyterLab alike."""

import json
from html import escape
from typing import Any

from helpers.widgets import markup
from helpers.widgets.playgrounds import MOST_POINTS, Playground
from helpers.widgets.scene import PANEL, ROW, Frame, Scene, row


def build(playground: Playground) -> tuple[str, str, Scene]:
    """Return the opening state with its controls and without, and its axes' scene."""
    scene = Scene(lambda ax: None, playground.background, 1, playground.description, {})
    fixed, view = scene.frame(()).fixed, scene.view()
    opening = next(iter(playground.presets.values()))
    state = [control.start for control in playground.controls.values()]
    moving, words = playground.answer(view, opening | {"state": state})
    data: dict[str, Any] = {"view": view, "presets": list(playground.presets.values())}
    data |= {
        "classes": playground.classes,
        "most": 1 if playground.formula else MOST_POINTS,
    }
    dots = "".join(
        '<div class="dot kind-{:.0f}" style="left:{:.2%};top:{:.2%}"></div>'.format(
            kind, *(view.place(x, y)[0] / view.size)
        )
        for x, y, kind in opening["points"]
    )
    board = (
        f'<div class="panels handles" style="{ROW};{markup.LAYER}">'
        f'<div class="panel board" '
        f'style="{PANEL};aspect-ratio:{view.size[0]}/{view.size[1]}">{dots}</div></div>'
    )
    frame = Frame(fixed, row([moving]), words, "")
    picture = markup.picture(scene, frame, board)
    controls = _controls(playground, scene.name, opening["text"])
    html = (
        f'<div class="{markup.CLASSES} playground" '
        f'data-playground="{escape(json.dumps(data))}">'
        f'<fieldset class="controls" disabled>{controls}</fieldset>{picture}</div>'
    )
    return html, markup.picture(scene, frame), scene


def _controls(playground: Playground, name: str, text: str) -> str:
    def menu(kind: str, label: str, choices: list[str]) -> str:
        options = "".join(f"<option>{escape(choice)}</option>" for choice in choices)
        select = f'<select class="{kind}" autocomplete="off">{options}</select>'
        return f"<label>{label} {select}</label>"

    tools = menu("preset", "Start from", list(playground.presets))
    if playground.formula:
        tools += (
            f'<label class="typed">{escape(playground.formula)} <input type="text" '
            f'value="{escape(text)}" spellcheck="false" '
            'autocapitalize="off" autocomplete="off"></label>'
        )
    else:
        if playground.classes:
            tools += menu("kind", "New points", list(playground.classes))
        tools += "".join(
            f'<button type="button" data-tool="{tool.lower()}">{tool}</button>'
            for tool in ("Add", "Next", "Delete", "Clear")
        )
    own = (markup.control(name + key, one) for key, one in playground.controls.items())
    return f'<div class="tools">{tools}</div>{"".join(own)}'
