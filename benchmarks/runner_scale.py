"""What a very large suite costs the main process, whose work no number of cores can share. For Linux."""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from runner_timing import LIT_CONFIG, SCRIPTS

TESTS_PER_FOLDER = 40
FOLDERS_PER_LOCAL_CONFIG = 4


def write_tree(root: Path, count: int) -> list[Path]:
    """Shaped like LLVM's suite, with tests that take no time themselves."""
    (root / "lit.cfg.py").write_text(LIT_CONFIG)
    tests = []
    for number in range(count):
        group = number // TESTS_PER_FOLDER
        folder = root / f"part{group // 40}/folder{group}"
        if number % TESTS_PER_FOLDER == 0:
            folder.mkdir(parents=True)
            if group % FOLDERS_PER_LOCAL_CONFIG == 0:
                (folder / "lit.local.cfg").write_text("config.available_features.add('local')")
        tests.append(folder / f"{number}.test")
        tests[-1].write_text("RUN: :\n")
    return tests


def read_until(process: subprocess.Popen[str], start: str) -> None:
    assert process.stdout is not None
    if not any(line.startswith(start) for line in process.stdout):
        raise SystemExit(f"pylit ended before it printed {start!r}")


def time_run(root: Path, count: int, workers: int) -> None:
    start = time.perf_counter()
    with subprocess.Popen(
        [SCRIPTS / "pylit", f"-j{workers}", root], stdout=subprocess.PIPE, text=True
    ) as run:
        read_until(run, "PASS")
        first = time.perf_counter() - start
        read_until(run, "  Passed")
        cpu = sum(psutil.Process(run.pid).cpu_times()[:2])
    print(
        f"{count} tests, {workers} workers: first result after {first:.2f} s, all after "
        f"{time.perf_counter() - start:.1f} s; {1000 * cpu / count:.3f} ms of the main process's CPU for each"
    )


def time_watching(root: Path, tests: list[Path]) -> None:
    delays: dict[str, list[float]] = {"an edited test": [], "a new test": []}
    with subprocess.Popen([SCRIPTS / "pylit", "--watch", root], stdout=subprocess.PIPE, text=True) as run:
        for edited in tests[:: len(tests) // 5]:
            for kind, path in zip(delays, (edited, edited.with_name("new.test")), strict=True):
                read_until(run, "-- Watching")
                time.sleep(0.5)
                start = time.perf_counter()
                path.write_text("RUN: : again\n")
                read_until(run, "PASS")
                delays[kind].append(time.perf_counter() - start)
        run.terminate()
    for kind, seconds in delays.items():
        print(f"--watch, from saving {kind} to its result: {statistics.median(seconds):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", type=int, default=60_000)
    parser.add_argument("--workers", type=int, nargs="+", default=[2, 64])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tests = write_tree(Path(folder), options.tests)
        for workers in options.workers:
            time_run(Path(folder), options.tests, workers)
        time_watching(Path(folder), tests)


if __name__ == "__main__":
    main()
