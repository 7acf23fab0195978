"""A training step beside the same network, with the same weights, in eager PyTorch."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch.nn import functional

from benchmarks.timing import best_times, header, row
from helpers.inputs import Array
from helpers.resnet import Network, training
from helpers.resnet.network import Layer


def training_step(
    net: Network, x: Array, targets: Array, rate: float
) -> Callable[[], float]:
    """Return a function that makes one update on this batch, and gives the loss."""
    torch.set_num_threads(1)

    def leaf(values: Array) -> torch.Tensor:
        return torch.tensor(values, requires_grad=True)

    own = net.weights
    kernels = [leaf(own[k.kernel].reshape(k.outputs, -1, 3, 3)) for k in net.layers]
    scales = [leaf(own[k.settings][: k.outputs]) for k in net.layers]
    shifts = [leaf(own[k.settings][k.outputs :]) for k in net.layers]
    head = own[net.head].reshape(len(net.classes), -1)
    last = [leaf(head[:, :-1]), leaf(head[:, -1])]
    optimiser = torch.optim.SGD(
        [*kernels, *scales, *shifts, *last],
        lr=rate,
        momentum=training.MOMENTUM,
        weight_decay=training.WEIGHT_DECAY,
    )
    images, wanted = (
        torch.tensor(x).permute(3, 0, 1, 2).contiguous(),
        torch.tensor(targets),
    )

    def apply(layer: Layer, h: torch.Tensor) -> torch.Tensor:
        k = layer.index
        h = functional.conv2d(h, kernels[k], stride=layer.stride, padding=1)
        return functional.batch_norm(h, None, None, scales[k], shifts[k], training=True)

    def step() -> float:
        h = apply(net.layers[0], images).relu()
        for first, second in net.blocks:
            change = apply(second, apply(first, h).relu())
            if first.stride == 2:
                extra = first.outputs - first.inputs
                h = functional.pad(h[:, :, ::2, ::2], (0, 0, 0, 0, 0, extra))
            h = (change + h if net.shortcuts else change).relu()
        loss = functional.cross_entropy(
            functional.linear(h.mean((2, 3)), *last), wanted
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        return loss.item()

    return step


def run(rng: np.random.Generator) -> None:
    header("Training step, 64 images", "Ours, ms", "Ratio", "Rival")
    for depth, shortcuts, side in (
        (56, True, 8),
        (56, False, 8),
        (20, True, 8),
        (56, True, 16),
    ):
        net = Network(depth, shortcuts, int(rng.integers(1000)))
        x, targets = (
            net.prepare(rng.normal(size=(64, side, side))),
            rng.integers(10, size=64),
        )
        theirs = training_step(net, x, targets, 1e-3)
        ours = partial(training.step, net, np.zeros_like(net.weights), x, targets, 1e-3)
        for _ in range(2):  # the second loss depends on the first gradient
            np.testing.assert_allclose(ours(), theirs(), rtol=5e-3)
        own, other = best_times(ours, theirs)
        name = f"{'residual' if shortcuts else 'plain'}-{depth}, {side} × {side} pixels"
        row(name, 1000 * own, other / own, "PyTorch")
