"""The command, pytest, the API and a vendored copy beside lit, on `opt %s | FileCheck %s` tests.

Needs `pip install lit pytest-xdist`, and LLVM's tools.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from runner_native import generated_tests
from runner_timing import SCRIPTS, compare, runner, write_suite

THROUGH_THE_API = "import sys, pylit; sys.exit(not pylit.run(sys.argv[2], args=sys.argv[1:2]))"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tools", default="/usr/lib/llvm-22/bin")
    parser.add_argument("--tests", type=int, nargs="+", default=[1, 1000])
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    path = f"--path={options.tools}"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([SCRIPTS / "pylit", "--vendor", f"{folder}/copy"], check=True, capture_output=True)
        for count in options.tests:
            suite = write_suite(Path(folder, str(count)), generated_tests(count))
            workers = [f"-n{os.cpu_count()}"] if count > 1 else []
            contenders = {
                "lit": runner("lit", path, suite),
                "pylit": runner("pylit", path, suite),
                "a vendored copy": [sys.executable, f"{folder}/copy/run-pylit.py", "-q", path, suite],
                "pylit.run": [sys.executable, "-c", THROUGH_THE_API, path, suite],
                "pytest": [SCRIPTS / "pytest", "-q", *workers, f"--pylit-arg={path}", suite],
            }
            compare(f"{count} tests", contenders, options.rounds)


if __name__ == "__main__":
    main()
