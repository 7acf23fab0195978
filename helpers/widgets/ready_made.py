"""Ready-made figures for a reader's own function or data."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from helpers.widgets import plots
from helpers.widgets.notebook import explore
from helpers.widgets.style import GREY, INK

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


def show_classifiers(X: pd.DataFrame, y: pd.Series, fits: Mapping[str, Any]) -> None:
    """Draw two classes with linear classifiers: as lines if there are two features."""

    def draw(ax: Axes) -> str:
        styles = zip(fits.items(), ["-", "--", ":"] * len(fits))
        if X.shape[1] == 2:
            plots.classes(ax, X, y)
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
            ax.set(xlabel=X.columns[0], ylabel=X.columns[1])
            for (name, fit), style in styles:
                plots.boundary(ax, fit.coef, fit.intercept, ls=style, label=name)
        else:
            name, fit = next(iter(fits.items()))
            plots.classes(ax, np.column_stack([fit.scores(X), np.arange(len(X))]), y)
            ax.axvline(0, color=INK)
            ax.set(xlabel=f"score under {name}", ylabel="row")
        sampled = y.value_counts().max() > plots.MAX_POINTS
        return f"At most {plots.MAX_POINTS:,} rows of each class are drawn." * int(
            sampled
        )

    explore(draw, description=f"Your two classes, divided by: {', '.join(fits)}.")
