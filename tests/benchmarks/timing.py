"""Timing that a busy machine disturbs as little as possible."""

from timeit import timeit

ROUNDS = 5


def best_times(*calls):
    """The least time that each call takes, when they take turns."""
    rounds = [[timeit(call, number=1) for call in calls] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]
