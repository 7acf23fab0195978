"""Machinery that no chapter shows: it keeps the solvers quick and their digits."""
