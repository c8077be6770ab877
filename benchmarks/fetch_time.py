#!/usr/bin/env python3
"""Measures what fetching @local_config_cuda takes beyond the check itself, by Bazel's own profile.

Needs a CUDA toolkit and a Bazel 7. Prints a Markdown table, and exits with 1 if the figure misses its target.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
TARGET_SECONDS = 2

WORKSPACE = f"""
local_repository(name = "cuda_stack_check", path = {json.dumps(str(CHECKOUT))})
load("@cuda_stack_check//bazel:defs.bzl", "cuda_configure")
cuda_configure(name = "local_config_cuda", require = ["cuda", "cublas", "cudnn"])
"""

# Notes how long the check takes, which is the last call with this option; those before it only locate.
TIMED_ENGINE = """#!/bin/bash
[[ $* == *--bazel-output* ]] || exec "$REAL_ENGINE" "$@"
TIMEFORMAT=%R
{ time "$REAL_ENGINE" "$@"; } 2>"$CHECK_TIME"
"""


def fetch(bazel: Path, engine: Path, directory: Path, number: int) -> tuple[float, float]:
    """The seconds of one whole fetch, and of the check in it."""
    profile, check_time = directory / "profile.json", directory / "check-time"
    env = os.environ | {
        "CUDA_STACK_CHECK": str(directory / "engine"),
        "REAL_ENGINE": str(engine),
        "CHECK_TIME": str(check_time),
        "TF_NEED_CUDA": str(number + 1),  # any new value causes a new fetch
    }
    command: list[str | Path] = [
        bazel,
        "query",
        "--noenable_bzlmod",
        f"--profile={profile}",
        "@local_config_cuda//cuda",
    ]
    subprocess.run(command, cwd=directory, env=env, check=True, capture_output=True)
    events = json.loads(profile.read_text())["traceEvents"]
    microseconds = sum(event["dur"] for event in events if event.get("name") == "_cuda_configure_impl")
    return microseconds / 1e6, float(check_time.read_text().split()[-1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where `cmake --install` put CudaStackCheck")
    parser.add_argument("--bazel", type=Path, default=Path("bazel"))
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        (directory / "WORKSPACE").write_text(WORKSPACE)
        (directory / "engine").write_text(TIMED_ENGINE)
        (directory / "engine").chmod(0o755)
        engine = args.prefix.resolve() / "bin/cuda-stack-check"
        rounds = [fetch(args.bazel, engine, directory, number) for number in range(args.rounds)]

    whole, check = (statistics.median(times) for times in zip(*rounds, strict=True))
    more = statistics.median(one - its_check for one, its_check in rounds)
    print("| Bazel | fetch | the check in it | more | target |\n|---|---|---|---|---|")
    title = "`cuda_configure` with CUDA and its libraries"
    print(f"| {title} | {whole:.2f} s | {check:.2f} s | {more:.2f} s | {TARGET_SECONDS} s |")
    return 0 if 0 < more <= TARGET_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
