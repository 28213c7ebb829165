"""Dump files with the simulated `llvm-dwarfdump` and with the real one, and compare the times and the text.

    python benchmarks/sim_dwarfdump.py [--llvm-dwarfdump PATH] [FILE ...]

With no file, rustc builds an executable of about 4.6 MB, most of it the standard library's debug info. Each
tool runs as a process, so its start is included. The figures are CPU time, the best of several runs, and
peak memory.
"""

from __future__ import annotations

import argparse
import filecmp
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from sim_ir import measure

PROGRAM = """
fn main() {
    let mut counts = std::collections::HashMap::<String, usize>::new();
    for word in std::env::args() { *counts.entry(word).or_default() += 1; }
    println!("{counts:?}");
}
"""
MODES = ("--debug-info", "--debug-line", "--all", "--verbose", "--name=main")


def rust_executable(folder: Path) -> Path:
    subprocess.run(["rustc", "-g", "-", "-o", folder / "words"], input=PROGRAM, text=True, check=True)
    return folder / "words"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument(
        "--llvm-dwarfdump", default=shutil.which("llvm-dwarfdump-22") or shutil.which("llvm-dwarfdump")
    )
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if not options.llvm_dwarfdump:
        parser.error("no llvm-dwarfdump on PATH: name one with --llvm-dwarfdump")
    tools = [str(Path(sys.executable).with_name("pylit-tool")), "llvm-dwarfdump"], [options.llvm_dwarfdump]
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("simulated", "real")]
        for path in options.files or [rust_executable(Path(folder))]:
            print(f"{path.name}, {path.stat().st_size / 1e6:.1f} MB")
            print(f"{'':14} {'simulated':>18} {'real':>18} {'ratio':>7}")
            for mode in MODES:
                ours, real = (
                    measure([*tool, mode, str(path), "-o", str(output)], options.runs)
                    for tool, output in zip(tools, outputs, strict=True)
                )
                columns = " ".join(f"{seconds:8.2f} s {size:4.0f} MB" for seconds, size in (ours, real))
                verdict = "same text" if filecmp.cmp(*outputs, shallow=False) else "THE TEXT DIFFERS"
                print(f"{mode:14} {columns} {ours[0] / real[0]:6.1f}x  {verdict}")


if __name__ == "__main__":
    main()
