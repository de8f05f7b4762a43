"""Timing that a busy machine disturbs as little as possible."""

from timeit import timeit


def best_times(*calls, rounds=5):
    """The least time that each call takes, when they take turns."""
    times = [[timeit(call, number=1) for call in calls] for _ in range(rounds)]
    return [min(of_one_call) for of_one_call in zip(*times, strict=True)]
