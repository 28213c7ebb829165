"""Time test runners on one suite, in turn, for the benchmarks of the runner."""

import json
import os
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

SCRIPTS = Path(sysconfig.get_path("scripts"))
LIT_CONFIG = """\
import os, lit.formats
config.name = "benchmark"
config.suffixes = [".test"]
config.test_format = lit.formats.ShTest("bash" in lit_config.params, force_execute_external=True)
config.substitutions.append(("%check", lit_config.params.get("check", "FileCheck")))
"""


def write_suite(root: Path, tests: list[str]) -> Path:
    root.mkdir()
    (root / "lit.cfg.py").write_text(LIT_CONFIG)
    for number, text in enumerate(tests):
        (root / f"{number}.test").write_text(text)
    return root


def seconds(suite: Path, runner: str, *flags: str) -> float:
    """The wall time of a run, which counts only if every test passes."""
    report = suite / "report.json"
    command = [SCRIPTS / runner, "-q", "--order=lexical", f"--path={SCRIPTS}", "-o", report, *flags, suite]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    elapsed = time.perf_counter() - start
    if done.returncode or {test["code"] for test in json.loads(report.read_text())["tests"]} != {"PASS"}:
        sys.exit(f"{runner} did not pass every test:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return elapsed


def compare(suite: Path, contenders: dict[str, list[str]], rounds: int) -> None:
    """Print each contender's median time, and its ratio to the first's."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, command in contenders.items():
            times[name].append(seconds(suite, *command))
    medians = {name: statistics.median(values) for name, values in times.items()}
    print(f"{len(list(suite.glob('*.test')))} tests, {os.cpu_count()} CPUs, median of {rounds}")
    for name, median in medians.items():
        print(f"  {name:32} {median:7.2f} s {median / next(iter(medians.values())):6.1f}x")
