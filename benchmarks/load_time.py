#!/usr/bin/env python3
"""Measures `cuda-stack-check load` beside `ldd -r`, and on directories of two sizes.

Needs a C compiler, and cuBLAS and cuDNN in a directory. Prints a Markdown table, and exits with 1 if a figure misses
its target.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import medians, peak_megabytes, seconds

FILES = 100


def link(output: Path, code: str, libraries: Path, *flags: str | Path) -> None:
    command: list[str | Path] = [
        "cc",
        "-w",
        "-xc",
        "-",
        "-xnone",
        "-o",
        output,
        f"-Wl,--no-as-needed,-rpath,{libraries}",
        *flags,
    ]
    subprocess.run(command, input=code, text=True, check=True)


def newest(directory: Path, name: str) -> Path:
    found = sorted(directory.glob(f"lib{name}.so*"))
    return found[-1] if found else sys.exit(f"there is no lib{name}.so in {directory}")


def fill(directory: Path, plugin: Path, count: int) -> Path:
    """Copies, since links to one file would be judged once; fifty a directory, each beside a file that is not ELF."""
    for number in range(count):
        part = directory / f"part{number // 50}"
        part.mkdir(parents=True, exist_ok=True)
        shutil.copy(plugin, part / f"plugin{number}.so")
        (part / f"plugin{number}.py").write_text("pass\n")
    return directory


def gigabytes_loaded(engine: Path, program: Path) -> float:
    report = json.loads(subprocess.check_output([engine, "load", program, "--format", "json"]))
    return sum(Path(library["path"]).stat().st_size for library in report["libraries"] if library["path"]) / 1e9


def measure_environment(engine: Path, python: Path, rounds: int) -> bool:
    """Prints its rows, and returns whether they meet their targets."""
    elapsed = medians(rounds, {"ours": partial(seconds, engine, "load", "--python", python)})["ours"]
    size = peak_megabytes(engine, "load", "--python", python)
    print(f"| an environment with torch and vllm | {elapsed:.2f} s | | | 2 s |")
    print(f"| memory for that | {size:.0f} MB | | | 100 MB |")
    return elapsed < 2 and size < 100


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where `cmake --install` put CudaStackCheck")
    parser.add_argument("--libraries", type=Path, default=Path("/usr/local/cuda/lib64"))
    parser.add_argument("--python", type=Path, help="an environment after `pip install vllm`, to measure that too")
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    engine = args.prefix.resolve() / "bin/cuda-stack-check"
    libraries = args.libraries.resolve()

    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        program, sound, broken, gone = (directory / file for file in ("program", "sound.so", "broken.so", "libgone.so"))
        cublas = newest(libraries, "cublas")
        calls = "int cublasCreate_v2(), cudnnConvolutionForward();\n"
        calls += "int main() { return cublasCreate_v2() + cudnnConvolutionForward(); }"
        link(program, calls, libraries, cublas, newest(libraries, "cudnn"))
        link(gone, "", libraries, "-shared", "-Wl,-soname,libgone.so")
        link(sound, "", libraries, "-shared", cublas)
        link(broken, "", libraries, "-shared", cublas, gone)
        gone.unlink()

        single = medians(
            args.rounds * 15,
            {"ours": lambda: seconds(engine, "load", program), "ldd": lambda: seconds("ldd", "-r", program)},
        )
        title = f"a program with cuBLAS and cuDNN, {gigabytes_loaded(engine, program):.1f} GB of libraries"
        rows = [(title, single["ours"], single["ldd"], 1)]
        megabytes = {"the program": peak_megabytes(engine, "load", program)}
        for kind, plugin, status in (("sound", sound, 0), ("broken", broken, 1)):
            few, many = (
                fill(directory / f"few {kind}", plugin, FILES),
                fill(directory / f"many {kind}", plugin, FILES * 10),
            )
            both = medians(
                args.rounds,
                {
                    "few": partial(seconds, engine, "load", few, status=status),
                    "many": partial(seconds, engine, "load", many, status=status),
                },
            )
            rows.append((f"a directory of {FILES * 10} {kind} plugins, against {FILES}", both["many"], both["few"], 10))
            megabytes[f"the {kind} directory"] = peak_megabytes(engine, "load", many)

    print("| load | ours | baseline | ratio | target |\n|---|---|---|---|---|")
    for title, ours, baseline, target in rows:
        print(f"| {title} | {ours:.4f} s | {baseline:.4f} s | {ours / baseline:.2f} | {target} |")
    for title, size in megabytes.items():
        print(f"| memory for {title} | {size:.0f} MB | | | 50 MB |")
    met = max(megabytes.values()) < 50 and all(ours <= target * baseline for _, ours, baseline, target in rows)
    if args.python:
        met = measure_environment(engine, args.python, args.rounds) and met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
