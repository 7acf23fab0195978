from fractions import Fraction

import numpy as np
import pytest

from helpers.widgets import Check, case
from tests.project import CHAPTERS, cells


def blank(x):
    """Return x squared."""


def forgets_to_return(x):
    x *= x


def wrap(function):
    return lambda x: function(x)


def never_ends(x):
    while True:
        try:
            x += 1
        except Exception:
            continue


@pytest.mark.parametrize(
    "answer, message",
    [
        (blank, "Not attempted"),
        (wrap(blank), "Not attempted"),
        (lambda x: ..., "Not attempted"),
        (forgets_to_return, "returned None .*return missing"),
        (wrap(forgets_to_return), "returned None"),
        (lambda x: 1 / 0, r"input \(2\) .* raised ZeroDivisionError"),
        (lambda x: 4, r"input \(3\) it should return 9, but it returned 4"),
        (lambda x: [x * x], r"returned \[4\]"),
        (lambda x: str(x * x), "returned '4'"),
        (lambda x: np.nan, "returned nan"),
        (never_ends, "still running after 0.2 s"),
    ],
)
def test_a_wrong_answer_stops_the_build_but_not_the_reader(answer, message, capsys):
    check = Check(case(2, gives=4), case(3, gives=9), seconds=0.2)
    with pytest.raises(AssertionError, match=message) as error:
        check.confirm(answer)
    check.attempt(answer)
    assert capsys.readouterr().out.strip() == str(error.value)


@pytest.mark.parametrize(
    "expected, right, wrong",
    [
        ([1e7, 1], [1e7 + 1, 1], [1e7, -1]),
        ([1e15, 0], [1e15, 1e-9], [1e15, 0.1]),
        ([1, 1e-7], np.array([1, 1e-7]), [1, -1e-7]),
        ([1, 1e-17], [1, 0], [1, 1e-9]),
        (1e-20, 1e-20, 0),
        (0.5, Fraction(1, 2), 0.5 + 1j),
        (np.inf, np.inf, 3),
        (np.inf, np.inf, -np.inf),
        ([np.nan, 1], [np.nan, 1], [0, 1]),
        ("yes", "yes", "no"),
        (["a", "b"], np.array(["a", "b"]), "ab"),
        ((np.ones(2), 3.0), ([1, 1], 3), ([1, 1], 4)),
        ({"w": [1, 2]}, {"w": np.array([1.0, 2])}, {"v": [1, 2]}),
        ([], [], [0]),
        ([], np.zeros(0), None),
        (None, None, 0),
    ],
)
def test_each_part_of_a_result_is_judged_by_itself(expected, right, wrong, capsys):
    check = Check(case(0, gives=expected))
    for result in right, wrong:
        check.attempt(lambda _, result=result: result)
    first, second = capsys.readouterr().out.splitlines()
    assert first.startswith("Correct") and second.startswith("Not yet")


@pytest.fixture
def checks():
    """The checks of chapter 2, from the notebook itself."""
    names = {}
    for number, cell in enumerate(cells(CHAPTERS[1], "code")):
        if number == 0 or "= Check(" in cell.source:
            exec(cell.source, names)
    return names


def test_halving_with_no_guard_is_not_accepted(checks):
    def careful_step(w):
        step = -w * (1 + w**2)
        while abs(w + step) >= abs(w):
            step /= 2
        return w + step

    with pytest.raises(AssertionError, match=r"\(0.0\) .* still running"):
        checks["step_check"].confirm(careful_step)


@pytest.mark.parametrize("whole", [round, np.ceil])
def test_a_whole_number_of_steps_is_accepted(checks, whole):
    def steps(H, rate):
        return whole(-1 / np.log10(abs(1 - rate * np.linalg.eigvalsh(H)).max()))

    checks["pace_check"].confirm(steps)
    with pytest.raises(AssertionError):
        checks["pace_check"].confirm(lambda H, rate: steps(H, rate) + 9)
