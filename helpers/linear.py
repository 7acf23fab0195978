"""The fitted linear model that every fit returns."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from helpers import inputs
from helpers.inputs import Array, Data


@dataclass(frozen=True, eq=False)
class LinearFit:
    """The function x ↦ coef · x + intercept.

    A fit made from a data frame finds its columns by name in later data frames.
    """

    coef: Array
    intercept: float
    columns: tuple[Hashable, ...] | None = field(repr=False)

    def scores(self, X: Data) -> Array:
        """Return coef · x + intercept for each row x of X."""
        given = inputs.column_names(X)
        if self.columns and given and given != self.columns:
            if not set(self.columns) <= set(given):
                raise ValueError(
                    f"The fit needs the columns {list(self.columns)}, "
                    f"but X has {list(given)}."
                )
            X = X[list(self.columns)]  # type: ignore[index, call-overload]
        rows = inputs.features(X)
        if rows.shape[1] != len(self.coef):
            raise ValueError(
                f"The fit has {len(self.coef)} features but X has {rows.shape[1]}. "
                "Write a single example as one row: [[a, b, ...]]."
            )
        return rows @ self.coef + self.intercept

    def predict(self, X: Data) -> Array:
        """Return the fitted value for each row of X."""
        return self.scores(X)


@dataclass(frozen=True, eq=False)
class LinearClassifier(LinearFit):
    """Answers `classes[1]` where the score is positive, and `classes[0]` elsewhere."""

    classes: Array

    def predict(self, X: Data) -> Array:
        """Return a label, as the training data wrote it, for each row of X."""
        return self.classes[(self.scores(X) > 0).astype(int)]
