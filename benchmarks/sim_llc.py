"""Compile generated modules to object files with the simulated `llc`, beside the real one if there is one.

    python benchmarks/sim_llc.py [--llc PATH] [--functions 1000 3000 10000] [-O 0]

Time grows linearly if the time for each function stays level. Each tool runs as a process, so its start
and its parser are included. The figures are CPU time, the best of several runs, and peak memory.
"""

from __future__ import annotations

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from sim_ir import FUNCTION, HEADER, NODES, measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--llc", default=shutil.which("llc-22") or shutil.which("llc"))
    parser.add_argument("--functions", type=int, nargs="+", default=[1_000, 3_000, 10_000])
    parser.add_argument("-O", dest="level", choices="0123", default="0")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    simulated = [str(Path(sys.executable).with_name("pylit-tool")), "llc"]
    print(f"{'functions':>9} {'simulated':>18} {'each':>10} {'real':>18}")
    with tempfile.TemporaryDirectory() as folder:
        for count in options.functions:
            path, numbers = Path(folder, "module.ll"), range(1, count + 1)
            path.write_text(
                HEADER + "".join(part.substitute(n=n) for part in (FUNCTION, NODES) for n in numbers)
            )
            arguments = [f"-O{options.level}", "-filetype=obj", "-o", os.devnull, str(path)]
            seconds, size = measure([*simulated, *arguments], options.runs)
            row = f"{count:9} {seconds:8.2f} s {size:4.0f} MB {1000 * seconds / count:7.2f} ms"
            if options.llc:
                row += " {:8.2f} s {:4.0f} MB".format(*measure([options.llc, *arguments], options.runs))
            print(row)


if __name__ == "__main__":
    main()
