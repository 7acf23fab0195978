import numpy as np
import pytest
from hypothesis import given, settings

from helpers import datasets
from helpers.separation import is_separable
from tests.oracles import generators, separable, two_clouds


@settings(max_examples=300)
@given(generators)
def test_it_agrees_with_a_linear_programme_whatever_the_units(rng):
    columns = rng.choice([1, 2, 5, 30])
    X, signs = two_clouds(rng, rng.integers(3, 60), columns, rng.choice([0, 0.3, 3]))
    if rng.random() < 0.5:  # on a grid, classes often touch and points coincide
        X = X.round()
    offsets = rng.choice([0, 1e3, 1e8], columns)
    disguised = (X + offsets) * 10.0 ** rng.integers(-30, 30, columns)
    assert is_separable(disguised, signs) == separable(X, signs)


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9, 1e-12, 0, -1e-12, -1e-6])
def test_a_point_beside_a_segment(gap):
    X = [[0, 0], [2, 2], [0, -3], [0.5, 0.5 + gap], [0, 3]]
    assert is_separable(X, [0, 0, 0, 1, 1]) == (gap > 0)


@pytest.mark.parametrize("far", [1e3, 1e9, 1e15, 1e40])
def test_one_distant_point_does_not_hide_the_gap(far):
    assert is_separable([0, 1, 2, 3, far], [0, 0, 1, 1, 1])
    assert not is_separable([0, 2, 1, 3, far], [0, 0, 1, 1, 1])


def test_one_point_with_both_labels_spoils_even_wide_data():
    X = np.random.default_rng(0).normal(size=(6, 500))
    assert is_separable(X, [0, 1, 0, 1, 0, 1])
    X[1] = X[0]
    assert not is_separable(X, [0, 1, 0, 1, 0, 1])


@pytest.mark.parametrize("noise", [0, 0.001, 1])
def test_tall_data_agree_with_the_linear_programme(noise):
    X, signs = two_clouds(np.random.default_rng(0), 6000, 2, noise)
    assert is_separable(X, signs) == separable(X, signs)


def test_one_odd_row_among_thousands_is_noticed():
    x = np.arange(6000.0)
    assert is_separable(x, x == 5999) and not is_separable(x, x == 5998)


def test_the_books_data():
    for species, expected in ("setosa", True), ("virginica", False):
        X = datasets.iris(species, "versicolor")
        y = X.pop("species")
        assert is_separable(X, y) == expected
