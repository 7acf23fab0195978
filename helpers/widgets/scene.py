"""Draw a figure in two layers: the fixed one once, the moving one for each state."""

import hashlib
import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import LogFormatter, NullFormatter

from helpers.widgets import svg
from helpers.widgets.controls import Control
from helpers.widgets.style import HEIGHT, KEY_ROW, WIDTH, book_style, log_tick

State = tuple[int, ...]  # the position of each control
Drawing = Callable[..., Any]

ROW = "display:flex;flex-wrap:wrap;justify-content:center;gap:8px 12px"
PANEL = f"flex:1 1 {WIDTH + 4}px;min-width:0;max-width:450px"
SHORT_LABEL = 17  # characters: two labels this long fit side by side in a key


@dataclass(frozen=True)
class Frame:
    """One state of a figure: two layers of HTML, and the words under them."""

    fixed: str
    moving: str
    readout: str


class Scene:
    """The definition of a figure, which can draw any of its states."""

    def __init__(
        self,
        draw: Drawing,
        background: Drawing | None,
        panels: int,
        description: str,
        controls: dict[str, Control],
    ) -> None:
        if not description.strip():
            raise ValueError(
                "A figure needs a description for those who cannot see it."
            )
        for name, control in controls.items():
            if not isinstance(control, Control):
                raise TypeError(
                    f"{name} must be a Slider, a Choice or Steps, not {control!r}."
                )
        self.draw, self.background, self.panels = draw, background, panels
        self.description, self.controls = description, controls
        self.opening: State = tuple(control.start for control in controls.values())
        self.name = "f" + hashlib.sha256(description.encode()).hexdigest()[:5]
        wanted = inspect.signature(background).parameters if background else {}
        self.fixed_by = [name for name in controls if name in wanted]
        self._stages: dict[State, tuple[list[Axes], str]] = {}

    def frame(self, state: State) -> Frame:
        """Draw the figure with its controls at these positions."""
        at = dict(zip(self.controls, state))
        key = tuple(at[name] for name in self.fixed_by)
        with book_style():
            # A stage is kept only if the drawing leaves it as it found it.
            stage = self._stages.pop(key, None)
            axes, fixed = stage or self._stage(at)
            before = list(map(_frame_of, axes))
            with self._drawn(axes, self.values(at)) as (artists, readout):
                moving = self._layer(axes, artists, "m")
            if list(map(_frame_of, axes)) != before:
                raise ValueError(
                    "The drawing function changed the limits, scale, title or labels "
                    "of its axes. Set those in the background function, which may "
                    "take controls by name; return words that change as a string."
                )
            self._stages[key] = axes, fixed
        return Frame(fixed, moving, escape(readout) if isinstance(readout, str) else "")

    def values(self, at: dict[str, int]) -> dict[str, Any]:
        """Turn the positions of controls into their values."""
        return {name: self.controls[name].values[at[name]] for name in at}

    def _stage(self, at: dict[str, int]) -> tuple[list[Axes], str]:
        """Draw the background. The opening state settles the limits and the key."""
        size = (WIDTH / 72, HEIGHT / 72)
        axes = [Figure(size, dpi=72).add_subplot() for _ in range(self.panels)]
        own = self.values({name: at[name] for name in self.fixed_by})
        if self.background:
            self.background(*axes, **own)
        opening = self.values(dict(zip(self.controls, self.opening)))
        with self._drawn(axes, opening | own):
            for ax in axes:
                _settle(ax)
        return axes, self._layer(axes, [[ax.figure] for ax in axes], "f")

    @contextmanager
    def _drawn(
        self, axes: list[Axes], values: dict[str, Any]
    ) -> Iterator[tuple[list[list[Artist]], Any]]:
        """Call the drawing function; give what it added; then take that away again."""
        old = {artist for ax in axes for artist in ax.get_children()}
        containers = [list(ax.containers) for ax in axes]
        for ax in axes:
            ax.set_prop_cycle(None)
        readout = self.draw(*axes, **values)
        added = [[a for a in ax.get_children() if a not in old] for ax in axes]
        yield [sorted(artists, key=Artist.get_zorder) for artists in added], readout
        for ax, artists, kept in zip(axes, added, containers):
            ax.containers[:] = kept
            for artist in artists:
                artist.remove()

    def _layer(self, axes: list[Axes], artists: list[list[Any]], layer: str) -> str:
        pictures = [
            svg.render(drawn, *ax.figure.bbox.size, f"{self.name}{number}{layer}")
            for number, (ax, drawn) in enumerate(zip(axes, artists))
        ]
        panels = "".join(f'<div style="{PANEL}">{one}</div>' for one in pictures)
        return f'<div style="{ROW}">{panels}</div>'


def _frame_of(ax: Axes) -> tuple[Any, ...]:
    words = ax.get_title("left"), ax.get_title(), ax.get_xlabel(), ax.get_ylabel()
    return ax.viewLim.bounds, ax.get_xscale(), ax.get_yscale(), words


def _settle(ax: Axes) -> None:
    """Freeze a panel's limits and layout, with a key to its labelled artists below."""
    figure = ax.figure
    assert isinstance(figure, Figure)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() == "log":
            axis.set_minor_formatter(NullFormatter())
            axis.set_tick_params(which="minor", length=0)
            if isinstance(axis.get_major_formatter(), LogFormatter):
                axis.set_major_formatter(log_tick)
    handles, labels = ax.get_legend_handles_labels()
    key = {} if ax.get_legend() else dict(zip(labels, handles))
    columns = 2 if all(len(label) <= SHORT_LABEL for label in key) else 1
    extra = KEY_ROW * math.ceil(len(key) / columns)
    figure.set_size_inches(WIDTH / 72, (HEIGHT + extra) / 72)
    share = extra / (HEIGHT + extra)
    # Lay out the full box first. Equal scales can then only shrink it.
    aspect = ax.get_aspect()
    ax.set_aspect("auto")
    ConstrainedLayoutEngine(rect=(0, share, 1, 1 - share)).execute(figure)
    ax.set_aspect(aspect)
    ax.apply_aspect()
    if key:
        spacing = {"labelspacing": 0.3, "borderpad": 0, "borderaxespad": 0.2}
        figure.legend(key.values(), key, loc="lower center", ncols=columns, **spacing)
