"""Another route to each practice question's answer, from the numbers in its words."""

import itertools
import math

import numpy as np
from scipy import optimize, signal, stats
from sklearn import linear_model, metrics
from sklearn.svm import SVC

from helpers import perceptron, regression, svm
from helpers.autodiff import grad, hessian
from helpers.optimize import adam, gradient_descent, newton


def gradient_of_a_form(a, b, c, d, x, y):
    return grad(lambda w: w @ np.array([[a, b], [c, d]]) @ w)([x, y])[0]


def largest_stable_rate(a, b, c):
    H = hessian(lambda w: c * (a * w[0] ** 2 + b * w[1] ** 2))([1.0, 1.0])
    growth = lambda rate: np.linalg.norm(np.eye(2) - rate * H, 2) - 1  # noqa: E731
    return optimize.brentq(growth, 1e-6, 100, xtol=1e-14)


def ridge_weight(x1, y1, x2, y2, penalty):
    model = linear_model.Ridge(alpha=penalty, fit_intercept=False)
    return model.fit([[x1], [x2]], [y1, y2], sample_weight=[0.5, 0.5]).coef_[0]


def lasso_weight(c, penalty):
    return min(np.arange(-40, 41) / 4, key=lambda w: (w - c) ** 2 + penalty * abs(w))


def weighted_constant(*numbers):
    targets, weights = numbers[:3], numbers[3:]
    fit = regression.least_squares([1] * 3, targets, weights=weights, intercept=False)
    return fit.coef[0]


def least_absolute_error(*y):
    fit = regression.least_absolute([1] * 5, y, intercept=False)
    return abs(fit.coef[0] - np.array(y)).sum()


def height_of_a_chord(k, p, q):
    loss, middle = np.poly1d([1, 0, -k, 0, 0]), (p + q) / 2
    return np.interp(middle, [p, q], loss([p, q])) - loss(middle)


def best_factor(*curvatures):
    def factor(rate):
        return max(abs(1 - rate * np.array(curvatures)))

    return optimize.minimize_scalar(factor, (0, 1e-4), method="golden", tol=1e-12).fun


def two_steps_with_momentum(start, rate, beta):
    run = gradient_descent(lambda w: w**2 / 2, start, rate, momentum=beta, steps=2)
    return run.points[2]


def adams_first_step(start, slope, rate):
    return adam(lambda w: slope * w, start, rate, steps=1).points[1]


def one_newton_step(b, c, start):
    run = newton(lambda w: w**4 + b * w**2 - c * w, start, damped=False, steps=1)
    return run.points[-1]


def newton_in_two_variables(*numbers):
    H, g = np.reshape(numbers[:4], (2, 2)), np.array(numbers[4:])
    return newton(lambda w: g @ w + w @ H @ w / 2, [0, 0], damped=False).points[1, 0]


def slope_on_the_tape(a, k, at):
    return grad(lambda w: (a * w) * (a * w) - k * (a * w))(at)


def noise_floor(sigma, rate):
    """The error is a sum of independent draws, each shrunk by all the later steps."""
    return sum((rate * sigma * (1 - rate) ** age) ** 2 for age in range(200))


def next_correction(w1, w2, b, rate, threshold, x1, x2, y):
    w, z = np.array([w1, w2, b]), y * np.array([x1, x2, 1])
    _, after = next(perceptron.learn(z[None], w, threshold, rate), (0, w))
    return after @ z


def margin_of_a_separator(*numbers):
    *examples, v = np.reshape(numbers, (4, 2))
    angles = [math.atan2(*z) - math.atan2(*v) for z in examples]
    margin = min(np.hypot(*np.transpose(examples)) * np.cos(angles))
    assert margin > 0
    return margin


def _bound(radius, margin, threshold, rate):
    z = np.array([[margin, math.sqrt(radius**2 - margin**2)]])
    return perceptron.bound(z, np.array([1.0, 0]), np.zeros(2), threshold, rate)


def most_corrections(_count, a, b, one, margin):
    return _bound(math.hypot(a, b, one), margin, 0, 1)


bound_with_a_threshold = _bound


def share_of_the_margin(radius, rate, threshold):
    """With margin 1, the bound is the ball's diameter in steps of the rate."""
    return threshold / (rate * _bound(radius, 1, threshold, rate))


def bound_with_no_separator(radius, gamma, *scores):
    assert max(map(abs, scores)) <= radius
    D = math.hypot(*(gamma - score for score in scores if score < gamma))
    return optimize.brentq(lambda n: n * gamma - (D + radius) * n**0.5, 0.1, 1e4)


def sum_of_hinges(*numbers):
    return 3 * metrics.hinge_loss(numbers[:3], np.array(numbers[3:]))


def cost_from_penalty(m, penalty):
    """At ±a, with every hinge active, their weight is a/λ. Ours grows with C."""
    a = penalty / 100
    labels = np.resize([-1, 1], 2 * int(m))  # each twice, for an odd m
    unit = svm.fit(a * labels, labels, C=1).coef[0] / 2
    return (a / penalty) / unit


def distance_from_the_boundary(w1, w2, b, *x):
    w = np.array([w1, w2])
    to_boundary = np.linalg.lstsq(w[None], [-(w @ x + b)])[0]
    return np.linalg.norm(to_boundary) * -np.sign(to_boundary @ w)


def weights_for_two_points(*numbers):
    model = SVC(kernel="linear", C=1e6).fit(np.reshape(numbers, (2, 2)), [-1, 1])
    return np.linalg.norm(model.coef_)


def gap_for_two_points(C, negative, positive, w, b, alpha):
    """This is the sum of terms in the proof of Theorem 4.3."""
    x, y = np.array([negative, positive]), np.array([-1, 1])
    r, v = 1 - y * (w * x + b), alpha * y @ x
    assert alpha <= C
    return (w - v) ** 2 / 2 + np.sum(C * np.maximum(0, r) - alpha * r)


def score_from_a_kernel(p1, p2, n1, n2, alpha, b, x1, x2):
    model = SVC(kernel="poly", degree=2, gamma=1, C=1e6)
    model.fit([[p1, p2], [n1, n2]], [1, -1])
    assert np.allclose(
        [model.dual_coef_.max(), *model.intercept_], [alpha, b], atol=1e-6
    )
    return model.decision_function([[x1, x2]])[0]


def one_new_pixel(*numbers):
    patch, row = np.reshape(numbers[:9], (3, 3)), numbers[9:]
    return signal.correlate2d(patch, [row] * 3, "valid").item()


def normalise_a_channel(*numbers):
    *values, scale, shift = numbers
    return scale * stats.zscore(values)[0] + shift


def through_a_block(first, second, x):
    return np.clip(x + second * np.clip(first * x, 0, None), 0, None)


def through_linear_blocks(k, weight, x):
    """Add up the paths: each takes or skips each block."""
    return x * sum(map(math.prod, itertools.product([1, weight], repeat=int(k))))


def _gain(inputs, variance):
    """Integrate the square of a ReLU of the sum, for normal weights."""
    return stats.norm(0, math.sqrt(inputs * variance)).expect(np.square, lb=0)


def size_of_the_signal(inputs, variance, square, layers):
    return square * _gain(inputs, variance) ** layers


def variance_for_a_filter(height, width, before, _after):
    return 1 / _gain(height * width * before, 1)


# The exercises' own boxes, whose numbers are in the exercise and not in the question.
AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
IRISES = svm.fit([[1.9, 0.4], [3.0, 1.1]], [-1, 1], C=math.inf)
FIXED = {
    "rate_for_the_sum": 0.1 * np.mean([1] * 1000) / np.sum([1] * 1000),
    "largest_coupling": optimize.brentq(
        lambda a: np.array([2, -1]) @ [[1, a], [a, 4]] @ [2, -1], -9, 9
    ),
    "loss_between_minimisers": np.poly1d([1, -2, 1])(0),
    "cycle_factor": grad(lambda w: 2 * w**3 / (3 * w**2 - 1))(5**-0.5),
    "and_corrections": perceptron.train(*AND).corrections,
    "and_bound": perceptron.mistake_bound(*AND),
    "lemma_start": next(n for n in range(10, 99) if (n - 10) ** 2 >= n**2 / 4),
    "iris_multiplier": IRISES.multipliers[0],
    "iris_intercept": IRISES.intercept,
    "translated_cost": cost_from_penalty(200, 2 * 0.01),
    "paths_through_two": math.comb(27, 2),
    "growth_of_28_blocks": math.prod([1 + 1**2] * 28),
}
