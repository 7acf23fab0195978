"""Convolution, batch normalisation and ReLU, as operations of `helpers.autodiff`.

Activations are arrays of (channel, height, width, image). With the images last, a
shifted copy of a channel is a few long runs of memory, which is what makes this fast.
"""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from helpers.autodiff.tape import binary, plain, unary
from helpers.autodiff.traced import Traced
from helpers.inputs import Array

VARIANCE_FLOOR = 1e-5  # added to a variance, so that a dead channel divides safely
IMAGES_AT_ONCE = 128  # so that the patches of small images stay in the cache
KEPT_BYTES = 3 * 2**20  # a larger workspace fits in no cache, so it is not kept


@unary
def relu(x: Any) -> Any:
    gate = plain(x) > 0
    return x * gate, lambda g: g * gate


@binary
def convolve(x: Array, kernel: Array) -> Any:
    """Apply 3 × 3 filters with zero padding. The kernel is flat: (out, in, 3, 3)."""
    _first_order_only(x, kernel)
    filters = kernel.reshape(-1, len(x), 9)
    result = _filtered(x, filters.reshape(len(filters), -1))
    patches_of = _shared(_patches)

    def to_x(g: Array) -> Array:
        mirrored = filters[:, :, ::-1].transpose(1, 0, 2).reshape(len(x), -1)
        return (mirrored @ patches_of(g)).reshape(x.shape)

    def to_kernel(g: Array) -> Array:
        products = patches_of(g) @ x.reshape(len(x), -1).T
        return products.reshape(len(g), 9, -1)[:, ::-1].transpose(0, 2, 1).ravel()

    return result, to_x, to_kernel


@binary
def batch_normalise(x: Array, scale_and_shift: Array) -> Any:
    """Standardise each channel, then give it its learned scale and shift."""
    _first_order_only(x, scale_and_shift)
    scale, shift = scale_and_shift.reshape(2, -1, 1)
    centred, _, variance = moments(x)
    shares = _shares(centred.shape[1], x.dtype)
    inverse = (variance + VARIANCE_FLOOR) ** -0.5
    factor = scale * inverse
    result = centred * factor
    result += shift

    @_shared
    def sums(g: Array) -> tuple[Array, Array, Array]:
        rows = g.reshape(centred.shape)
        return rows, np.vecdot(rows, centred)[:, None] * inverse, rows.dot(shares)

    def to_x(g: Array) -> Array:
        # Remove the parts of g that would only change the deviation or the mean.
        rows, along, mean = sums(g)
        slope = centred * (along * inverse * -shares[0])
        slope += rows
        slope -= mean
        slope *= factor
        return slope.reshape(x.shape)

    def to_learned(g: Array) -> Array:
        _, along, mean = sums(g)
        return np.concatenate([along, mean * len(shares)], axis=None)

    return result.reshape(x.shape), to_x, to_learned


def fixed_normalise(x: Any, scale_and_shift: Any, mean: Array, variance: Array) -> Any:
    """Do the same with stored statistics, so that no image affects another."""
    scale, shift = scale_and_shift.reshape(2, -1, 1, 1, 1)
    factor = scale / np.sqrt(variance + VARIANCE_FLOOR).reshape(-1, 1, 1, 1)
    return x * factor + (shift - factor * mean.reshape(-1, 1, 1, 1))


def moments(x: Array) -> tuple[Array, Array, Array]:
    """Return each channel as a row less its mean; then the means and variances."""
    rows = x.reshape(len(x), -1)
    mean = rows.dot(_shares(rows.shape[1], x.dtype))
    centred = rows - mean
    return centred, mean, np.vecdot(centred, centred)[:, None] / rows.shape[1]


@lru_cache(maxsize=3)  # one for each stage
def _shares(size: int, dtype: np.dtype) -> Array:
    return np.full((size, 1), 1 / size, dtype)  # a product with these is a quick mean


def _filtered(x: Array, rows: Array) -> Array:
    if x.shape[3] <= IMAGES_AT_ONCE:
        return (rows @ _patches(x)).reshape(-1, *x.shape[1:])
    parts = np.split(x, range(IMAGES_AT_ONCE, x.shape[3], IMAGES_AT_ONCE), axis=3)
    return np.concatenate([_filtered(part, rows) for part in parts], axis=3)


def _patches(x: Array) -> Array:
    """Return nine shifted copies of each channel as rows, valid until the next call."""
    space = _workspace if 9 * x.nbytes <= KEPT_BYTES else _workspace.__wrapped__
    inside, shifted, copies, matrix = space(x.shape, x.dtype, threading.get_ident())
    inside[...] = x
    copies[...] = shifted
    return matrix


@lru_cache(maxsize=12)
def _workspace(shape: tuple[int, ...], dtype: Any, _thread: int) -> tuple[Array, ...]:
    """Memory that every layer of one shape reuses, so that it stays in the cache."""
    channels, height, width, images = shape
    padded = np.zeros((channels, height + 2, width + 2, images), dtype)
    windows = sliding_window_view(padded, (height, width), axis=(1, 2))
    shifted = np.moveaxis(windows, 3, -1)
    copies = np.empty(shifted.shape, dtype)
    return padded[:, 1:-1, 1:-1], shifted, copies, copies.reshape(9 * channels, -1)


def _shared(work: Callable[[Array], Any]) -> Callable[[Array], Any]:
    """Do work that both pullbacks need once, and let the result go after the second."""
    kept: list[Any] = []

    def once(g: Array) -> Any:
        if kept and kept.pop() is g:
            return kept.pop()
        _first_order_only(g)
        kept[:] = work(g), g
        return kept[0]

    return once


def _first_order_only(*values: Any) -> None:
    if Traced in map(type, values):
        raise TypeError(
            "Convolution and batch normalisation have first derivatives only. For a "
            "network's curvature, use resnet.measure.top_curvature."
        )
