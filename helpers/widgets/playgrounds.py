"""A figure whose points the reader places. This part needs only NumPy."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import numpy as np

from helpers.widgets.controls import Control
from helpers.widgets.pen import Pen, View
from helpers.widgets.words import typeset

MOST_POINTS = 200


class Playground:
    """The definition that `playground` is given, which can answer for any points."""

    def __init__(
        self,
        draw: Callable[..., Any],
        background: Callable[..., Any],
        *,
        description: str,
        presets: Mapping[str, Any],
        classes: tuple[str, ...] = (),
        formula: str = "",
        **controls: Control,
    ) -> None:
        self.draw, self.background, self.description = draw, background, description
        self.classes, self.formula, self.controls = classes, formula, controls
        self.presets = {
            name: self._request(*self._parts(one)) for name, one in presets.items()
        }

    def answer(
        self, view: View, request: dict[str, Any], forgiven: type[Exception] = Exception
    ) -> tuple[str, str]:
        """Return the picture and the words for the reader's points and settings."""
        rows = np.reshape(request["points"], (-1, 3)).astype(float)
        given: dict[str, Any] = {"points": rows[:, :2]}
        if self.classes:
            given["labels"] = np.array(self.classes)[rows[:, 2].astype(int)]
        if self.formula:
            given["text"] = request["text"]
        for (name, control), position in zip(self.controls.items(), request["state"]):
            given[name] = control.values[position]
        pen = Pen(view)
        try:
            with np.errstate(all="ignore"):
                words = typeset(self.draw(pen, **given) or "")
        except forgiven as error:  # a reader gets a sentence, and half a picture goes
            pen, words = Pen(view), str(error)
        return pen.svg(), escape(words)

    def _parts(self, preset: Any) -> tuple[str, Any]:
        return preset if self.formula else ("", preset)

    def _request(self, text: str, points: Any) -> dict[str, Any]:
        rows = np.reshape(points, (-1, 3 if self.classes else 2)).astype(float)
        if len(rows) > MOST_POINTS:
            raise ValueError(f"A playground holds at most {MOST_POINTS} points.")
        rows = np.pad(rows, [(0, 0), (0, 3 - rows.shape[1])])
        return {"text": text, "points": rows.round(3).tolist()}
