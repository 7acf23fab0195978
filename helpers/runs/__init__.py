"""Run slow experiments on every core, and keep the finished ones on disk."""

from helpers.runs.pool import in_parallel, report

__all__ = ["in_parallel", "report"]
