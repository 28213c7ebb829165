"""pylit beside lit on suites in which a runner written in Python could lose.

python benchmarks/runner_shapes.py /usr/lib/llvm-22/bin [WORD...]
"""

import argparse
import tempfile
from pathlib import Path

from runner_timing import compare, runner, write_suite

RUN_OPT = "RUN: opt -S /dev/null | FileCheck %s\n"
OPT = RUN_OPT + "CHECK: Module\n"
QUICK, SLOW = "RUN: true\n", "RUN: sleep 1\n"
NUMBERED = "".join(f"CHECK: {number}\n" for number in range(1, 10_000))
NUMERIC = "CHECK: [[#N:]]\nCHECK-NEXT: [[#N+1]]\n"
ZEROS = "RUN: truncate -s 200M %t.a %t.b\n"

# Each has its tests, and flags.
SHAPES = {
    "a worker for each test": ([OPT] * 16, ["-j16"]),
    "two tests for each worker": ([OPT] * 32, ["-j16"]),
    "one test of four RUN lines": ([RUN_OPT * 3 + OPT], []),
    "four slow neighbours": ([QUICK] * 50 + [SLOW] * 4 + [QUICK] * 46, ["-j4"]),
    "the same checks for 30 RUN lines": (["RUN: seq 10000 | FileCheck %s\n" * 30 + NUMBERED] * 2, []),
    "10,000 numeric blocks": (["RUN: seq 10000 | FileCheck %s\n" + NUMERIC * 5000] * 4, []),
    "1,500 equal CHECK-DAGs": (["RUN: seq -f x%g 1500 | FileCheck %s\n" + "CHECK-DAG: x\n" * 1500] * 2, []),
    "170 MB into count": (["RUN: seq 20000000 | count 20000000\n"] * 2, []),
    "diff of 200 MB, under bash": ([ZEROS + "RUN: diff %t.a %t.b\n"] * 2, ["-Dbash"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", help="the folder of LLVM's programs")
    parser.add_argument("words", nargs="*", help="run only the shapes with one of these in their name")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for name, (tests, flags) in SHAPES.items():
        if options.words and not any(word in name for word in options.words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            arguments = [f"--path={options.tools}", *flags, str(write_suite(Path(folder, "suite"), tests))]
            compare(name, {each: runner(each, *arguments) for each in ("lit", "pylit")}, options.rounds)


if __name__ == "__main__":
    main()
