"""Hand jobs to other processes, and watch them."""

import logging
import signal
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, wait
from pathlib import Path
from typing import Any

import joblib
from joblib.externals import loky

from helpers.runs.fingerprint import fingerprint
from helpers.widgets.waiting import bar

FOLDER, MOST_KEPT = ".runs", "500M"
MOST_WORKERS = 8  # each needs about 150 MB
# One thread each, so that a result does not depend on the number of cores.
ENVIRONMENT = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")}

_messages: Any = None  # in a worker, its line to the notebook
_job = 0  # and the number of the job that it is doing


def in_parallel(
    function: Callable[..., Any], plans: Iterable[tuple[Any, ...]], label: str
) -> dict[Any, Any]:
    """Return a dictionary from each plan to `function(*plan)`, and show the progress.

    Each result is kept in the folder `.runs`, until its plan, the function, or any data
    or code that the function uses changes. An interrupt loses only unfinished calls.
    The calls are made in fresh processes, which import modules from their files, so
    the function must return all that it does. Put the slowest plans first.
    """
    if not (plans := list(dict.fromkeys(plans))):
        return {}
    memory = joblib.Memory(Path(FOLDER).absolute(), compress=True, verbose=0)
    kept, code = memory.cache(_call, ignore=["function"]), fingerprint(function)
    kept.check_call_in_cache(
        function, (), code
    )  # make the folder before the workers do
    messages = loky.backend.get_context().SimpleQueue()
    workers = min(len(plans), joblib.cpu_count(), MOST_WORKERS)
    pool = loky.ProcessPoolExecutor(
        workers, initializer=_start, initargs=(messages,), env=ENVIRONMENT
    )
    try:
        jobs = [
            pool.submit(_work, number, kept, function, plan, code)
            for number, plan in enumerate(plans)
        ]
        _watch(jobs, messages, label)
        return {plan: job.result() for plan, job in zip(plans, jobs)}
    finally:
        pool.shutdown(kill_workers=True)
        memory.reduce_size(MOST_KEPT)


def report(share: float) -> None:
    """Tell the progress bar what share of this call is done."""
    if _messages:
        _messages.put((_job, share))


def _watch(jobs: list[Any], messages: Any, label: str) -> None:
    """Move the bar until every job is done, or raise the error of one that fails."""
    shares, waiting = [0.0] * len(jobs), set(jobs)
    with bar(label, total=len(jobs)) as shown:
        while waiting:
            done, waiting = wait(waiting, 0.5, FIRST_EXCEPTION)
            while not messages.empty():
                number, share = messages.get()
                shares[number] = share
            for job in done:
                job.result()
            shown.n = sum(max(share, job.done()) for share, job in zip(shares, jobs))
            shown.refresh()


def _start(messages: Any) -> None:
    global _messages
    _messages = messages
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the notebook will end this process
    logging.disable(logging.WARNING)  # joblib computes a damaged run again, noisily


def _work(number: int, kept: Callable[..., Any], *arguments: Any) -> Any:
    global _job
    _job = number
    return kept(*arguments)


def _call(function: Callable[..., Any], plan: tuple[Any, ...], _code: str) -> Any:
    return function(*plan)
