#!/usr/bin/env python3
"""Measures `cuda-stack-check load --gpu` beside `cuobjdump -lelf -lptx`, on cuBLASLt.

Prints a Markdown table, and exits with 1 if a figure misses its target.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from timing import medians, peak_megabytes, seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where `cmake --install` put CudaStackCheck")
    parser.add_argument("--library", type=Path, default=Path("/usr/local/cuda/lib64/libcublasLt.so"))
    parser.add_argument("--cuobjdump", default="cuobjdump")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    ours = (args.prefix.resolve() / "bin/cuda-stack-check", "load", args.library, "--gpu", "8.6")
    theirs = (args.cuobjdump, "-lelf", "-lptx", args.library)

    times = medians(args.rounds, {"ours": partial(seconds, *ours), "theirs": partial(seconds, *theirs)})
    ratio = times["ours"] / times["theirs"]
    megabytes = peak_megabytes(*ours)
    print("| what | ours | baseline | ratio | target |\n|---|---|---|---|---|")
    print(f"| the GPU code of cuBLASLt | {times['ours']:.3f} s | {times['theirs']:.2f} s | {ratio:.3f} | 0.05 |")
    print(f"| memory for that | {megabytes:.0f} MB | | | 50 MB |")
    return 0 if ratio <= 0.05 and megabytes < 50 else 1


if __name__ == "__main__":
    sys.exit(main())
