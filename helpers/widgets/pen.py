"""A very small stand-in for matplotlib's Axes, for a Python that has no matplotlib."""

from html import escape
from typing import Any, NamedTuple

import numpy as np

DASHES = {"--": "6.5 3", ":": "1.8 3", "-": "none"}
FAR = 1e4  # points from the picture, past which a browser draws lines badly


class View(NamedTuple):
    """Where a panel's axes lie in its picture, in points from the top left."""

    xlim: tuple[float, float]
    ylim: tuple[float, float]
    across: tuple[float, float]
    up: tuple[float, float]
    size: tuple[float, float]

    def place(self, xs: Any, ys: Any) -> np.ndarray:
        """Turn data into rows of places in the picture."""
        pairs = zip((xs, ys), (self.xlim, self.ylim), (self.across, self.up))
        return np.column_stack(
            [p + (np.ravel(v) - a) * (q - p) / (b - a) for v, (a, b), (p, q) in pairs]
        )


class Pen:
    """Draws lines and round markers, as SVG, on axes that matplotlib drew earlier."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._paths: list[str] = []

    def plot(
        self,
        xs: Any,
        ys: Any,
        style: str = "-",
        *,
        color: str,
        lw: float = 1.8,
        ms: float = 5,
        mfc: str | None = None,
    ) -> None:
        """Draw as `Axes.plot` does, in a style made of "o" and "-", "--" or ":"."""
        line, colour = (
            style.replace("o", ""),
            escape(color).replace("black", "currentColor"),
        )
        places = self.view.place(xs, ys)
        if line:
            look = f'fill="none" stroke-width="{lw}" stroke-dasharray="{DASHES[line]}"'
            self._paths.append(f'<path d="{_route(places)}" stroke="{colour}" {look}/>')
        if "o" in style:
            look = f'r="{ms / 2}" stroke="{colour}" fill="{escape(mfc or colour)}"'
            near = places[(abs(places) < FAR).all(axis=1)].tolist()
            self._paths += [
                f'<circle cx="{x:.1f}" cy="{y:.1f}" {look}/>' for x, y in near
            ]

    def line(self, w: Any, b: float, style: str = "-", **look: Any) -> None:
        """Draw the line w·x + b = 0 across the panel, if there is one."""
        if (length := np.hypot(*w)) > 0:
            limits, out = (
                np.array([self.view.xlim, self.view.ylim]),
                np.divide(w, length),
            )
            middle, reach = limits.mean(axis=1), np.hypot(*np.ptp(limits, axis=1))
            foot = middle - out * (middle @ out + b / length)
            xs, ys = (foot + np.outer([-reach, reach], [-out[1], out[0]])).T
            self.plot(xs, ys, style, **look)

    def svg(self) -> str:
        """Return all that was drawn. The inner <svg> cuts it off at the axes."""
        (left, right), (bottom, top) = self.view.across, self.view.up
        box = left, top, right - left, bottom - top
        inner = 'x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}"'
        return (
            '<svg viewBox="0 0 {} {}" '.format(*self.view.size)
            + 'style="display:block;width:100%;height:auto" stroke-linejoin="round">'
            + f'<svg {inner.format(*box)} style="overflow:hidden">'
            + f"{''.join(self._paths)}</svg></svg>"
        )


def _route(places: np.ndarray) -> str:
    """Join neighbours. A NaN lifts the pen, and a distant end is drawn nearer."""
    with np.errstate(all="ignore"):
        ends = places / np.maximum(1, abs(places).max(axis=1, keepdims=True) / FAR)
    sound = np.isfinite(ends).all(axis=1)
    joined = np.append(False, sound)[:-1][sound]
    moves = "".join(np.where(joined, "L%.1f %.1f", "M%.1f %.1f").tolist())
    return moves % tuple(ends[sound].ravel().tolist())
