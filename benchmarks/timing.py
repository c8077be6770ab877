"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def medians(rounds: int, measurements: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Takes the measurements in turn, so that a slow minute hits them all; the first round only warms up."""
    samples = [{name: measure() for name, measure in measurements.items()} for _ in range(rounds + 1)][1:]
    return {name: statistics.median(sample[name] for sample in samples) for name in measurements}


def seconds(*command: str | Path, status: int = 0) -> float:
    start = time.perf_counter()
    finished = subprocess.run(command, check=False, stdout=subprocess.DEVNULL)
    elapsed = time.perf_counter() - start
    if finished.returncode != status:
        sys.exit(f"{command[0]} exited with {finished.returncode}")
    return elapsed


def peak_megabytes(*command: str | Path) -> float:
    """By GNU time, as a child of this interpreter would count the interpreter's memory too."""
    finished = subprocess.run(["/usr/bin/time", "-f", "%M", *command], check=False, capture_output=True, text=True)
    return int(finished.stderr.split()[-1]) / 1024
