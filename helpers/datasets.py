"""A reader's own table, and the book's data sets, credited in `data/README.md`."""

import csv
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

FOLDER = Path(__file__).parent / "data"


def read_table(file: str | Path, **options: Any) -> pd.DataFrame:
    """Call `pandas.read_csv`, with these options, so that it drops and guesses nothing.

    Only an empty cell is missing. With `decimal=","`, the separator is a semicolon.
    """
    # Only the Python engine finds a separator, but it reads 21.000 as 21 regardless.
    sep = options.setdefault("sep", ";" if options.get("decimal") == "," else None)
    safe: dict[str, Any] = {"engine": "c" if sep else "python", "encoding": "utf-8-sig"}
    missing = ["", *np.ravel(options.pop("na_values", [])).tolist()]
    options |= {"index_col": False, "keep_default_na": False, "na_values": missing}
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            return pd.read_csv(file, **safe | options)
    except (csv.Error, pd.errors.ParserWarning, pd.errors.ParserError) as error:
        raise ValueError(
            "The first line does not fit the rows below it. If it is blank, or a title "
            "above the header, give skiprows=1. If numbers hold commas, save the file "
            f"with semicolons between the columns. (pandas says: {error})"
        ) from error


def path(name: str) -> Path:
    """Return the CSV file of a data set.

    >>> path("engel").name
    'engel.csv'
    """
    files = {file.stem: file for file in sorted(FOLDER.glob("*.csv"))}
    if name not in files:
        raise ValueError(f"There is no data set {name!r}; there are {list(files)}.")
    return files[name]


def engel() -> pd.DataFrame:
    """Yearly `income` and spending on `food` of 235 households, in francs."""
    return pd.read_csv(path("engel"))


def stack_loss() -> pd.DataFrame:
    """21 days of a plant that oxidised ammonia: three settings and `stack_loss`."""
    return pd.read_csv(path("stack_loss"))


def iris(*species: str) -> pd.DataFrame:
    """Sepal and petal sizes, in cm, of the named `species` of iris, or of all three.

    >>> iris("setosa", "versicolor").shape
    (100, 5)
    """
    return _of_species(pd.read_csv(path("iris")), species)


def penguins(*species: str) -> pd.DataFrame:
    """The measured penguins of the named `species`: Adelie, Chinstrap or Gentoo."""
    return _of_species(pd.read_csv(path("penguins")).dropna(), species)


def digits() -> tuple[np.ndarray, np.ndarray]:
    """1,797 handwritten digits: images of 8 × 8 pixels from 0 to 16, and labels."""
    table = pd.read_csv(path("digits")).to_numpy()
    return table[:, :-1].reshape(-1, 8, 8), table[:, -1]


def _of_species(table: pd.DataFrame, species: tuple[str, ...]) -> pd.DataFrame:
    known = sorted(set(table.species))
    if not set(species) <= set(known):
        raise ValueError(
            f"The species are {known}, but {list(species)} were asked for."
        )
    return table[table.species.isin(species or known)].reset_index(drop=True)
