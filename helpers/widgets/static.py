"""A figure as HTML that needs no kernel: every state is drawn now and packed inside.

The site's `explorable.js` unpacks the states and swaps them as the controls move.
"""

import base64
import gzip
import itertools
import json
import math
from html import escape

from helpers.widgets.controls import PLAY_INTERVAL, Choice, Control, Steps
from helpers.widgets.scene import Frame, Scene

MAX_STATES = 2000  # about ten seconds of drawing and half a megabyte of page

# The classes keep MathJax away from a reader's dollar signs.
CLASSES = "explorable tex2jax_ignore mathjax_ignore"
LAYER = "grid-area:1/1;min-width:0"
READOUT = "text-align:center;line-height:1.5;margin:0.4em 0 0"


def page(scene: Scene) -> str:
    """Return the figure with its controls and all of its states."""
    if not scene.controls:
        return f'<div class="{CLASSES}">{picture(scene, scene.frame(()))}</div>'
    states = _packed_states(scene)
    controls = "".join(_control(*item) for item in scene.controls.items())
    return (
        f'<form class="{CLASSES}" autocomplete="off">'
        f'<fieldset class="controls" disabled>{controls}</fieldset>'
        f"{picture(scene, scene.frame(scene.opening))}"
        f'<script type="application/gzip">{states}</script></form>'
    )


def picture(scene: Scene, frame: Frame) -> str:
    return (
        f'<div role="img" aria-label="{escape(scene.description)}" '
        f'style="display:grid"><div data-slot style="{LAYER}">{frame.fixed}</div>'
        f'<div data-slot class="moving" style="{LAYER}">{frame.moving}</div></div>'
        f'<p data-slot class="readout" aria-live="polite" style="{READOUT}">'
        f"{frame.readout}</p>"
    )


def _packed_states(scene: Scene) -> str:
    sizes = [len(control.values) for control in scene.controls.values()]
    if math.prod(sizes) > MAX_STATES:
        counts = " × ".join(f"{n} of {name}" for n, name in zip(sizes, scene.controls))
        largest = list(scene.controls)[sizes.index(max(sizes))]
        raise ValueError(
            f"This figure has {math.prod(sizes):,} states ({counts}), and a page holds "
            f"at most {MAX_STATES:,}. Reduce the number of values of {largest}, "
            "or remove a control."
        )
    pieces: dict[str, int] = {}  # each distinct layer is stored once
    states = []
    for state in itertools.product(*map(range, sizes)):
        frame = scene.frame(state)
        slots = frame.fixed, frame.moving, frame.readout
        states.append([pieces.setdefault(slot, len(pieces)) for slot in slots])
    text = json.dumps({"pieces": list(pieces), "states": states})
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _control(name: str, control: Control) -> str:
    label = escape(control.label)
    if isinstance(control, Choice):
        kind = f'role="radiogroup" aria-label="{label}"'
        inputs = "".join(
            f'<label><input type="radio" name="{name}" value="{position}"'
            f"{' checked' * (position == control.start)}>{escape(text)}</label>"
            for position, text in enumerate(control.texts)
        )
        inputs = f'<div class="options">{inputs}</div>'
    else:
        kind, text = "", escape(control.texts[control.start])
        inputs = (
            f'<input type="range" name="{name}" aria-label="{label}" min="0" '
            f'max="{len(control.values) - 1}" value="{control.start}" '
            f'aria-valuetext="{text}"><span class="value">{text}</span>'
        )
    if isinstance(control, Steps):
        inputs += f'<button type="button" data-interval="{PLAY_INTERVAL}">Play</button>'
    return (
        f'<div class="control" {kind} data-texts="{escape(json.dumps(control.texts))}">'
        f'<span class="name">{label}</span>{inputs}</div>'
    )
