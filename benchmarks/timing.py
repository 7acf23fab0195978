"""Time calls, and print Markdown tables."""

import time
from collections.abc import Callable
from typing import Any

BUDGET = 0.5  # seconds of repeats for each call
MAX_REPEATS = 30


def best_times(*calls: Callable[[], Any]) -> list[float]:
    """Return each call's least time. They take turns, so a busy moment hits all."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(MAX_REPEATS):
        for call, own in zip(calls, times):
            if sum(own) < BUDGET:
                began = time.perf_counter()
                call()
                own.append(time.perf_counter() - began)
    return [min(own) for own in times]


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: Any) -> None:
    texts = (
        f"{float(f'{c:.3g}'):,g}" if isinstance(c, float) else str(c) for c in cells
    )
    print("|", " | ".join(texts), "|", flush=True)
