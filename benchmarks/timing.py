"""What the benchmarks share."""

import statistics
from collections.abc import Callable


def medians(rounds: int, measurements: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Takes the measurements in turn, so that a slow minute hits them all; the first round only warms up."""
    samples = [{name: measure() for name, measure in measurements.items()} for _ in range(rounds + 1)][1:]
    return {name: statistics.median(sample[name] for sample in samples) for name in measurements}
