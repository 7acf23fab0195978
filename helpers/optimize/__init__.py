"""Gradient descent and Newton's method, with an honest account of how a run ended."""

from helpers.optimize.methods import gradient_descent, newton
from helpers.optimize.outcomes import Outcome, Run

__all__ = ["Outcome", "Run", "gradient_descent", "newton"]
