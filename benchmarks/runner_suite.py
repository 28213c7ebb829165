"""pylit beside lit with the native FileCheck and with PyPI's `filecheck`, on a generated suite.

Needs `pip install lit filecheck`, and LLVM's FileCheck for its row.
"""

import argparse
import random
import shutil
import tempfile
from pathlib import Path

from runner_timing import compare, seconds, write_suite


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
    parser.add_argument("--native", default=shutil.which("FileCheck-22") or shutil.which("FileCheck"))
    options = parser.parse_args()
    rng = random.Random(0)
    contenders = {"pylit": ["pylit"], "lit, PyPI's filecheck": ["lit", "-Dcheck=filecheck"]}
    if options.native:
        contenders["lit, native FileCheck"] = ["lit", f"-Dcheck={options.native}"]
    with tempfile.TemporaryDirectory() as folder:
        tests = [generated_test(rng) for _ in range(max(options.tests, 10_000))]
        suite = write_suite(Path(folder, "beside"), tests[: options.tests])
        compare(suite, contenders, options.rounds)
        if options.native:
            in_bash = {
                "pylit in bash": ["pylit", "-Dbash"],
                "lit in bash, native FileCheck": ["lit", "-Dbash", f"-Dcheck={options.native}"],
            }
            compare(suite, in_bash, options.rounds)
        for count in (1_000, 10_000):
            suite = write_suite(Path(folder, str(count)), tests[:count])
            print(f"pylit on {count} tests: {seconds(suite, 'pylit'):.2f} s")


if __name__ == "__main__":
    main()
