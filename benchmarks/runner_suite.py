"""pylit beside lit with the native FileCheck and with PyPI's `filecheck`, on a generated suite.

Needs `pip install lit filecheck`, and LLVM's FileCheck.
"""

import argparse
import random
import tempfile
from pathlib import Path

from runner_timing import compare, runner, write_suite


def generated_test(rng: random.Random) -> str:
    """A few functions of IR with their checks, which read the file itself without its comments."""
    lines = ["; RUN: grep -v '^;' %s | %check %s"]
    for function in range(rng.randint(1, 6)):
        lines += [
            f"; CHECK-LABEL: @f{function}(",
            "; CHECK-SAME: i32 [[V0:%.*]])",
            f"define i32 @f{function}(i32 %v0) {{",
        ]
        count = rng.randint(2, 12)
        for value in range(1, count + 1):
            operation, used, constant = (
                rng.choice(["add", "mul", "xor"]),
                rng.randrange(value),
                rng.randrange(99),
            )
            lines.append(f"; CHECK-NEXT: [[V{value}:%.*]] = {operation} i32 [[V{used}]], {constant}")
            lines.append(f"  %v{value} = {operation} i32 %v{used}, {constant}")
        lines += [f"; CHECK-NEXT: ret i32 [[V{count}]]", f"  ret i32 %v{count}", "}"]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--native", default="/usr/lib/llvm-22/bin/FileCheck")
    options = parser.parse_args()
    rng, native = random.Random(0), f"-Dcheck={options.native}"
    with tempfile.TemporaryDirectory() as folder:
        suite = write_suite(Path(folder, "suite"), [generated_test(rng) for _ in range(options.tests)])
        contenders = {
            "lit, native FileCheck": runner("lit", native, suite),
            "lit, native FileCheck, in bash": runner("lit", native, "-Dbash", suite),
            "lit, PyPI's filecheck": runner("lit", "-Dcheck=filecheck", suite),
            "pylit": runner("pylit", native, suite),
            "pylit, asked for bash": runner("pylit", native, "-Dbash", suite),
        }
        compare(f"{options.tests} tests", contenders, options.rounds)


if __name__ == "__main__":
    main()
