"""Errors that are themselves estimated from a few values."""

from cliquenet._support.blas import load_scipy


def widened(error: float, degrees_of_freedom: float) -> float:
    """Scaled by Student's t, so that two errors still cover the truth 95% of the time."""
    load_scipy("special")
    from scipy.special import ndtr, stdtrit

    return error * float(stdtrit(degrees_of_freedom, float(ndtr(2)))) / 2
