"""--preload beside lit, on `xdsl-opt %s | filecheck %s` tests. The time of preloading is included.

Needs `pip install lit filecheck xdsl`.
"""

import argparse
import tempfile
from pathlib import Path

from runner_timing import compare, runner, write_suite

TEST = """\
// RUN: xdsl-opt -p {passes} < %s | filecheck %s
func.func @f(%x: i32) -> i32 {{
  %a = arith.constant {number} : i32
  %unused = arith.muli %x, %x : i32
  %sum = arith.addi %x, %a : i32
  func.return %sum : i32
}}
// CHECK: arith.constant {number} : i32
// CHECK-NOT: arith.muli
// CHECK: arith.addi
"""
PRELOAD = ["--preload=xdsl-opt=xdsl.dialects.*,xdsl.transforms.*", "--preload=filecheck"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", type=int, default=125)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    pipelines = ["dce", "canonicalize", "cse"]
    tests = [TEST.format(passes=pipelines[n % 3], number=n + 1) for n in range(options.tests)]
    with tempfile.TemporaryDirectory() as folder:
        suite = write_suite(Path(folder, "suite"), tests)
        contenders = {"lit": runner("lit", suite), "pylit --preload": runner("pylit", *PRELOAD, suite)}
        compare(f"{options.tests} tests", contenders, options.rounds)


if __name__ == "__main__":
    main()
