"""A ready-made figure for a reader's own function."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.widgets.notebook import explore
from helpers.widgets.style import GREY

NEARBY = 20  # points this many times farther out than the start are left off the map
DRAWN_STEPS = 300


def show_routes(f: Callable[[Any], Any], runs: Mapping[str, Any]) -> None:
    """Draw runs of an optimiser: their heights and, in the plane, their paths."""
    first = next(iter(runs.values())).points[0]

    def draw(heights: Axes, plane: Axes | None = None) -> None:
        for (name, run), style in zip(runs.items(), ["o-", "s--", "^:"] * len(runs)):
            look: dict[str, Any] = {"lw": 1.2, "ms": 3, "label": name}
            heights.plot(run.values[:30], style, **look)
            if plane:
                path = run.points[:DRAWN_STEPS]
                near = abs(path).max(axis=1) < NEARBY * (1 + abs(first).max())
                plane.plot(*path[near].T, style, **look)
        heights.set(xlabel="step", ylabel="f", title="The first steps")
        if plane:
            plane.margins(0.25)
            w1, w2 = (
                np.linspace(*plane.get_xlim(), 50),
                np.linspace(*plane.get_ylim(), 50),
            )
            with np.errstate(all="ignore"):  # f need not be defined all over the map
                grid = np.array([[f(np.array([a, b])) for a in w1] for b in w2], float)
            levels = np.nanquantile(grid, np.linspace(0.1, 0.95, 8) ** 2)
            plane.contour(w1, w2, grid, np.unique(levels), colors=GREY, linewidths=0.7)
            plane.set(xlabel="w₁", ylabel="w₂", title="The routes")

    explore(
        draw,
        panels=2 if np.shape(first) == (2,) else 1,
        description=f"The value of the function at each step of: {', '.join(runs)}.",
    )
