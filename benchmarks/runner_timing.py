"""Time test runners on one suite, in turn, for the benchmarks of the runner."""

import os
import statistics
import subprocess
import sys
import sysconfig
import time
from collections.abc import Sequence
from pathlib import Path

SCRIPTS = Path(sysconfig.get_path("scripts"))
LIT_CONFIG = """\
import os, lit.formats
config.name = "benchmark"
config.suffixes = [".test"]
config.test_format = lit.formats.ShTest("bash" in lit_config.params, force_execute_external=True)
config.substitutions.append(("%check", lit_config.params.get("check", "FileCheck")))
"""

Command = Sequence[str | Path]


def write_suite(root: Path, tests: list[str]) -> Path:
    root.mkdir()
    (root / "lit.cfg.py").write_text(LIT_CONFIG)
    for number, text in enumerate(tests):
        (root / f"{number}.test").write_text(text)
    return root


def runner(name: str, *arguments: str | Path) -> Command:
    """The command for `pylit` or `lit`, as this Python has it installed."""
    return [SCRIPTS / name, "-q", "--order=lexical", *arguments, f"--path={SCRIPTS}"]


def seconds(command: Command) -> float:
    """The wall time of a run, which counts only if it has tests and none fails."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    elapsed = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"{command[0]} did not pass every test:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return elapsed


def compare(title: str, contenders: dict[str, Command], rounds: int) -> None:
    """Print each contender's median time, and how many times as fast as the first it is."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, command in contenders.items():
            times[name].append(seconds(command))
    medians = {name: statistics.median(values) for name, values in times.items()}
    print(f"{title}, {os.cpu_count()} CPUs, median of {rounds}")
    for name, median in medians.items():
        print(f"  {name:32} {median:7.2f} s {next(iter(medians.values())) / median:6.2f}x", flush=True)
