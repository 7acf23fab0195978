"""A figure as HTML that needs no kernel: every state is drawn now and packed inside.

The site's `explorable.js` unpacks the states and swaps them as the controls move.
"""

import base64
import gzip
import itertools
import json
import math

from helpers.widgets import markup
from helpers.widgets.scene import Scene

MAX_STATES = 2000  # about twenty seconds of drawing, if the axes stay fixed


def page(scene: Scene) -> str:
    """Return the figure with its controls and all of its states."""
    if not scene.controls:
        picture = markup.picture(scene, scene.frame(()))
        return f'<div class="{markup.CLASSES}">{picture}{markup.SAVE}</div>'
    states = f'<script type="application/gzip">{_packed_states(scene)}</script>'
    return markup.form(scene, scene.frame(scene.opening), states)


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
        states.append([pieces.setdefault(slot, len(pieces)) for slot in frame])
    text = json.dumps({"pieces": list(pieces), "states": states, "sizes": sizes})
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
