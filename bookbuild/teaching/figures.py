"""A figure, live on a slide or still on paper."""

import json
import re
from html import escape

from bookbuild.pages import with_own_ids
from bookbuild.parts import Figure, Settings
from helpers.widgets._figure.frames import Setting, State

HEIGHT = re.compile(r'viewBox="0 0 [\d.]+ ([\d.]+)')
PRESET = "Start from"  # the label of a playground's menu


def on_a_slide(figure: Figure) -> str:
    """Return the live figure, and for paper its last answer, which is drawn already."""
    # The stylesheet needs to know how much room the panels take, at their tallest.
    backgrounds = {frame.fixed for frame in figure.drawn.frames.values()}
    tallest = max(map(float, HEIGHT.findall("".join(backgrounds))))
    panels, printed, classes = figure.drawn.panels, "", "stage"
    if figure.drawn.settings:
        classes += " with-still"
        printed = with_own_ids(still(figure, figure.outcome), "printed-")
    return (
        f'<div class="{classes}" '
        f'style="--panels:{panels};--tallest:{tallest:g}">{figure.node}{printed}</div>'
    )


def answer_states(figure: Figure) -> list[str]:
    """Tell `slides.js` how each answer sets the controls, or a playground's menu."""
    presets = [option.text for option in figure.node.select(".preset option")]
    states = []
    for settings in figure.answers:
        if presets and settings.get(PRESET) not in presets:
            raise figure.cell.mistake(
                f"A playground's answer is “{PRESET} = ” one of: {'; '.join(presets)}."
            )
        if presets:
            states.append(json.dumps({"preset": settings[PRESET]}))
        else:
            states.append(json.dumps({"positions": _state(figure, settings)}))
    return states


def still(figure: Figure, settings: Settings, title: str = "") -> str:
    """Return one state, with its controls' values, under a title that is HTML."""
    state = _state(figure, settings)
    frame, controls = figure.drawn.frames[state], zip(figure.drawn.settings, state)
    values = "; ".join(f"{one.label} = {one.texts[k]}" for one, k in controls)
    words = (
        f"<strong>{title}.</strong> {escape(figure.drawn.description)} "
        if title
        else ""
    )
    if values:
        words += f'<span class="values">Shown with {escape(values)}.</span> '
    return (
        f'<figure class="still"><div class="picture" role="img" '
        f'aria-label="{escape(figure.drawn.description)}">{frame.fixed}{frame.moving}'
        f"</div><figcaption>{words}{frame.readout}</figcaption></figure>"
    )


def _state(figure: Figure, settings: Settings) -> State:
    if unknown := set(settings) - {one.label for one in figure.drawn.settings}:
        raise figure.cell.mistake(f"It has no control called {', '.join(unknown)}.")
    return tuple(
        _position(figure, one, settings.get(one.label)) for one in figure.drawn.settings
    )


def _position(figure: Figure, setting: Setting, value: str | None) -> int:
    def typed(text: str) -> str:
        return text.replace("−", "-").replace(" ", "")

    if value is None:
        return setting.start
    if typed(value) not in (choices := list(map(typed, setting.texts))):
        raise figure.cell.mistake(
            f"{setting.label} cannot be {value}. "
            f"Its values begin: {'; '.join(setting.texts[:12])}."
        )
    return choices.index(typed(value))
