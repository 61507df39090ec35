"""95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)


def rate_interval(hits: int, tries: int) -> Interval:
    """Wilson's interval, which stays sound for rare events and short runs."""
    middle = hits + _Z**2 / 2
    reach = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4)
    low, high = ((middle + side * reach) / (tries + _Z**2) for side in (-1, 1))
    return (low if hits else 0.0), (high if hits < tries else 1.0)


def mean_interval(total: int, total_of_squares: int, count: int) -> Interval | None:
    """The normal interval for the mean of scores, which are never negative. None for one score."""
    if count < 2:
        return None
    reach = _Z * sqrt((count * total_of_squares - total**2) / (count**2 * (count - 1)))
    return max(total / count - reach, 0.0), total / count + reach
