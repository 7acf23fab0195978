import copy
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.signal import correlate2d
from scipy.sparse.linalg import LinearOperator, eigsh
from scipy.special import logsumexp

from helpers import datasets, resnet
from helpers.autodiff import grad, hessian
from helpers.resnet import Network, layers, measure

IMAGES, LABELS = datasets.digits()


def small_problem(shortcuts, shape=(5, 4)):
    """A tiny network in float64, with no weight at a special value, and a batch."""
    rng = np.random.default_rng(0)
    net = Network(8, shortcuts, widths=(2, 2, 3))
    net.weights = net.weights + rng.normal(0, 0.2, net.weights.size)
    return net, rng.normal(size=(6, *shape)), rng.integers(10, size=6)


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "residual"])
def trained(request):
    net = Network(14, request.param)
    resnet.train(net, IMAGES[:400], LABELS[:400], epochs=4)
    return net


@pytest.mark.parametrize("depth, count", [(20, 269_722), (56, 853_018)])
def test_the_paper_has_this_many_weights(depth, count):
    assert Network(depth, widths=(16, 32, 64), channels=3).weights.size == count


def test_convolution_is_scipys():
    rng = np.random.default_rng(0)
    x, kernel = rng.normal(size=(2, 5, 7, 1)), rng.normal(size=(3, 2, 3, 3))
    expected = [
        sum(correlate2d(a[..., 0], k, "same") for a, k in zip(x, one)) for one in kernel
    ]
    assert_allclose(layers.convolve(x, kernel.ravel())[..., 0], expected, atol=1e-12)


@pytest.mark.parametrize("shortcuts", [False, True])
def test_every_weights_gradient_agrees_with_finite_differences(shortcuts):
    net, images, labels = small_problem(shortcuts)
    x, w = net.prepare(images), net.weights

    def loss(w):
        return net.loss(w, x, labels)

    differences = [(loss(w + e) - loss(w - e)) / 2e-6 for e in 1e-6 * np.eye(len(w))]
    assert_allclose(grad(loss)(w), differences, rtol=1e-5, atol=1e-8)


@pytest.mark.parametrize(
    "layer, size", [(layers.convolve, 9), (layers.batch_normalise, 2)]
)
def test_a_second_derivative_of_a_layer_is_refused(layer, size):
    x = np.arange(8.0).reshape(1, 2, 2, 2)
    with pytest.raises(TypeError, match="first derivatives only"):
        hessian(lambda w: np.sum(layer(x, w) ** 3))(np.ones(size))
    with pytest.raises(TypeError, match="first derivatives only"):
        grad(lambda c: grad(lambda w: c * layer(x, w).sum())(np.ones(size))[0])(2.0)


def test_top_curvature_is_the_largest_eigenvalue_by_nested_derivatives(monkeypatch):
    net, images, labels = small_problem(True)
    estimate = measure.top_curvature(net, images, labels)

    # The same layers in general operations, which are slow but nest.
    def convolve(x, kernel):
        filters, (height, width) = kernel.reshape(-1, len(x), 3, 3), x.shape[1:3]
        total = 0
        for i, j in np.ndindex(3, 3):
            across = (np.eye(width, k=j - 1) @ x).reshape(len(x), height, -1)
            moved = (np.eye(height, k=i - 1) @ across).reshape(len(x), -1)
            total = total + filters[:, :, i, j] @ moved
        return total.reshape(-1, *x.shape[1:])

    def normalise(x, settings):
        scale, shift = settings.reshape(2, -1, 1, 1, 1)
        x = x - x.mean((1, 2, 3), keepdims=True)
        return (
            scale * x / np.sqrt((x * x).mean((1, 2, 3), keepdims=True) + 1e-5) + shift
        )

    monkeypatch.setattr(layers, "convolve", convolve)
    monkeypatch.setattr(layers, "batch_normalise", normalise)
    gradient, w = grad(lambda w: net.loss(w, net.prepare(images), labels)), net.weights
    product = LinearOperator(
        (len(w),) * 2, lambda v: grad(lambda w: gradient(w) @ v)(w), dtype=float
    )
    exact = eigsh(product, 1, which="LA", v0=np.ones(len(w)), tol=1e-6)[0][0]
    assert estimate == pytest.approx(exact, rel=1e-3)


def test_slopes_add_up_to_the_change_in_score():
    net, images = Network(8), IMAGES[:50] / 8
    slopes = measure.slopes_between(net, images, points=4000)
    net.calibrate(net.prepare(images))
    scores = net.scores(images)[:, 0]
    change = scores[1] - scores[0]
    assert slopes.mean() == pytest.approx(change, abs=1e-3 * float(np.ptp(slopes)))
    assert abs(change) > 1e-2 * np.ptp(slopes)


def test_gradient_sizes_are_those_of_finite_differences():
    net, images, labels = small_problem(False)
    x, w = net.prepare(images), net.weights
    for on, normalise in (True, None), (False, lambda x, *_: x):
        rises = [
            net.loss(w + e, x, labels, normalise)
            - net.loss(w - e, x, labels, normalise)
            for e in 1e-6 * np.eye(len(w))
        ]
        expected = [np.linalg.norm(rises[one.kernel]) / 2e-6 for one in net.layers]
        sizes = measure.gradient_sizes(net, images, labels, normalise=on)
        assert_allclose(sizes, expected, rtol=1e-5)


def test_a_slice_moves_each_filter_by_its_own_length(monkeypatch):
    net, images, labels = small_problem(True)
    scores = net.calibrate(net.prepare(images))
    here = np.mean(logsumexp(scores, axis=0) - scores[labels, range(6)])
    assert measure.loss_slice(net, images, labels, [0]) == pytest.approx([here])
    monkeypatch.setattr(net, "loss", lambda weights, *_: weights - net.weights)
    half, back = measure.loss_slice(net, images, labels, [0.5, -1])
    assert_allclose(back, -2 * half, atol=1e-14)
    for layer in net.layers:
        moves, filters = (
            np.linalg.norm(one[layer.kernel].reshape(layer.outputs, -1), axis=1)
            for one in (back, net.weights)
        )
        assert_allclose(moves, filters)
        assert not back[layer.settings].any()


def test_one_image_is_not_taken_for_a_batch(trained):
    with pytest.raises(ValueError, match=r"8 of size \(8, 1\).*\[image\]"):
        trained.predict(IMAGES[0, :, :, None])
    assert trained.predict([IMAGES[0, :, :, None]]) == trained.predict(IMAGES[:1])


def test_memory_comes_back_after_training_on_large_images():
    images = np.random.default_rng(0).normal(size=(16, 128, 128))
    tracemalloc.start()
    resnet.train(Network(8), images, [0, 1] * 8, epochs=1)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 10e6


def test_a_deeper_network_computes_the_same_function(trained):
    deep = resnet.deepen(resnet.deepen(trained, 20), 44)
    assert len(deep.layers) == 43
    assert_allclose(deep.scores(IMAGES), trained.scores(IMAGES), atol=1e-4)
    with pytest.raises(ValueError, match="cannot be deepened"):
        resnet.deepen(trained, 8)


def test_a_prediction_ignores_the_rest_of_the_batch(trained):
    company = np.concatenate([IMAGES[:1], 100 * IMAGES[1:300]])
    assert_allclose(
        trained.scores(company)[0], trained.scores(IMAGES[:1])[0], atol=1e-4
    )


def test_with_no_normalisation_a_batch_is_its_images_one_by_one():
    net = Network(8, normalise=False)
    history = resnet.train(net, IMAGES[:600], LABELS[:600], epochs=15, rate=0.03)
    x, labels = net.prepare(IMAGES[:4]), LABELS[:4]
    alone = [net.loss(net.weights, x[..., [k]], labels[[k]]) for k in range(4)]
    assert net.loss(net.weights, x, labels) == pytest.approx(np.mean(alone), rel=1e-4)
    assert history.train_error[-1] < 0.5
    assert_allclose(
        resnet.deepen(net, 14).scores(IMAGES), net.scores(IMAGES), atol=1e-4
    )


def test_a_seed_repeats_a_run():
    def weights(start, order):
        net = Network(8, seed=start)
        resnet.train(net, IMAGES[:200], LABELS[:200], epochs=2, seed=order)
        return net.weights.tolist()

    assert weights(1, 1) == weights(1, 1)
    assert weights(1, 2) != weights(1, 1) != weights(2, 1)


@pytest.mark.parametrize("shape, channels", [((1, 9), 1), ((13, 6), 1), ((4, 4, 3), 3)])
def test_other_images_and_classes_are_learned(shape, channels):
    rng = np.random.default_rng(0)
    kinds = rng.integers(12, size=500)
    images = (
        1000 + rng.normal(size=(12, *shape))[kinds] + rng.normal(0, 0.1, (500, *shape))
    )
    names = np.array(list("abcdefghijkl"))[kinds]
    net = Network(8, channels=channels)
    resnet.train(net, images[:400], names[:400], epochs=15)
    assert np.mean(net.predict(images[400:]) == names[400:]) > 0.9


def test_a_diverging_run_says_so_and_leaves_the_network_alone(trained):
    net = copy.deepcopy(trained)
    with pytest.raises(ValueError, match=r"diverged.*lower"):
        resnet.train(net, IMAGES[:400], LABELS[:400], epochs=3, rate=1e6)
    assert (net.scores(IMAGES[:9]) == trained.scores(IMAGES[:9])).all()


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Network(8).predict(IMAGES[:3]), "train first"),
        (lambda: Network(21), r"6n \+ 2"),
        (lambda: Network(2), r"6n \+ 2"),
        (lambda: Network(20.0), "whole number"),
        (lambda: Network(8).predict(IMAGES[0]), r"\(n, height, width\)"),
        (lambda: Network(8).predict(IMAGES * np.nan), "row 0 is missing"),
        (lambda: resnet.train(Network(8), IMAGES, LABELS[:5]), "lengths differ"),
        (lambda: resnet.train(Network(8), IMAGES, 0 * LABELS), "only one class"),
        (
            lambda: resnet.train(Network(8), IMAGES, LABELS, test=(IMAGES, LABELS + 1)),
            "none for",
        ),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.slow
def test_depth_degrades_a_plain_network_but_not_a_residual_one():
    seed = 101

    def error(depth, shortcuts):
        net = Network(depth, shortcuts, seed)
        return resnet.train(net, IMAGES[:1280], LABELS[:1280], seed=seed).train_error[
            -1
        ]

    assert max(error(20, False), error(56, True)) < 0.03
    assert error(56, False) > 0.08
