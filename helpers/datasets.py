"""The book's small real data sets. Their credits are in `data/README.md`."""

from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).parent / "data"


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
    """Yearly `income` and spending on `food` of 235 Belgian households, in francs."""
    return pd.read_csv(path("engel"))


def stack_loss() -> pd.DataFrame:
    """21 days of a plant that oxidised ammonia: three settings and `stack_loss`."""
    return pd.read_csv(path("stack_loss"))
