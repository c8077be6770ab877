#!/usr/bin/env python3
"""Measures the check of a whole build.

Needs CMake, and CUDA with nvcc and cuBLAS where CMake finds them. Prints a Markdown table, and exits with 1 if a figure
misses its target.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import medians, peak_megabytes, seconds

TARGETS = 20
FUNCTIONS = ["cublasSgemm", "cublasDgemm", "cublasSaxpy", "cudaMemcpy", "cudaFree", "cudaStreamCreate"]


def configure_programs(directory: Path, count: int) -> Path:
    """Programs of one kernel file and one C++ file, each with a definition and an include directory of its own."""
    lines = ["cmake_minimum_required(VERSION 3.18)", "project(many CXX CUDA)", "find_package(CUDAToolkit REQUIRED)"]
    for number in range(count):
        name = f"program{number}"
        (directory / name).mkdir(parents=True)
        function = FUNCTIONS[number % len(FUNCTIONS)]
        (directory / name / "main.cc").write_text(
            f"#include <cublas_v2.h>\nvoid* kept = (void*)&{function};\nint main() {{ return NUMBER; }}\n"
        )
        (directory / name / "step.cu").write_text("__global__ void step() {}\nint go() { return cudaGetLastError(); }\n")
        lines += [
            f"add_executable({name} {name}/main.cc {name}/step.cu)",
            f"target_compile_definitions({name} PRIVATE NUMBER={number})",
            f"target_include_directories({name} PRIVATE {name})",
            f"target_link_libraries({name} CUDA::cudart CUDA::cublas)",
        ]
    (directory / "CMakeLists.txt").write_text("\n".join(lines))
    build = directory / "build"
    command: list[str | Path] = ["cmake", "-S", directory, "-B", build, "-DCMAKE_CUDA_ARCHITECTURES=80"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return build


def timed_check(engine: Path, build: Path, cache: Path | None) -> float:
    """Without a cache directory, it starts from an empty one."""
    with tempfile.TemporaryDirectory() as empty:
        os.environ["XDG_CACHE_HOME"] = str(cache or empty)
        return seconds(engine, "check", "--build-dir", build)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where `cmake --install` put CudaStackCheck")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    engine = args.prefix.resolve() / "bin/cuda-stack-check"

    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        few = configure_programs(directory / "few", TARGETS)
        many = configure_programs(directory / "many", TARGETS * 10)
        cache = directory / "cache"
        times = medians(
            args.rounds,
            {
                "few": partial(timed_check, engine, few, None),
                "many": partial(timed_check, engine, many, None),
                "repeat": partial(timed_check, engine, many, cache),
            },
        )
        # A repeat starts no compiler, so all of its memory is ours.
        megabytes = peak_megabytes(engine, "check", "--build-dir", many)

    rows = [
        (f"{TARGETS * 10} programs, against their limit", times["many"], 60.0, 1.0),
        (f"{TARGETS * 10} programs, against {TARGETS}", times["many"], times["few"], 3.0),
        ("an unchanged repeat, against the first run", times["repeat"], times["many"], 0.2),
    ]
    print("| what | ours | baseline | ratio | target |\n|---|---|---|---|---|")
    for title, ours, baseline, target in rows:
        print(f"| {title} | {ours:.2f} s | {baseline:.2f} s | {ours / baseline:.2f} | {target:g} |")
    print(f"| our memory | {megabytes:.0f} MB | | | 200 MB |")
    return 0 if megabytes < 200 and all(ours <= target * baseline for _, ours, baseline, target in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
