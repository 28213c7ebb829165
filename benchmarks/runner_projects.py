"""pylit beside lit on an even sample of the tests of LLVM, clang, MLIR and lld.

Needs `pip install lit`, a checkout of llvm-project, and a folder of its tools of about the same version, such
as Debian's /usr/lib/llvm-22/bin. Nothing is written to the checkout. Tests that fail under lit with those
tools are left out. pylit gets each project's own default shell, and lit its internal one, its fastest.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from runner_timing import Command, compare, runner, seconds

SUFFIXES = {".c", ".cpp", ".ll", ".m", ".mir", ".mlir", ".s", ".test", ".txt", ".yaml"}
ASKS_FOR_BASH = {"llvm": True, "clang": True, "mlir": False, "lld": True}
# The projects' own configs need a build tree. This one makes the same calls of `lit.llvm`.
CONFIG = """\
import os, lit.formats, lit.llvm
config.name, config.suffixes = {project!r}, {suffixes!r}
config.test_source_root, config.test_exec_root = {sources!r}, os.path.dirname(__file__)
config.test_format = lit.formats.ShTest("bash" in lit_config.params, force_execute_external=True)
config.llvm_tools_dir = {tools!r}
config.host_triple = config.target_triple = "x86_64-unknown-linux-gnu"
lit.llvm.initialize(lit_config, config)
llvm = lit.llvm.llvm_config
llvm.with_environment("PATH", config.llvm_tools_dir, append_path=True)
llvm.use_default_substitutions()
if config.name == "clang":
    llvm.use_clang()
if config.name == "lld":
    llvm.use_lld()
    llvm.with_environment("LLD_IN_TEST", "1")
for target in llvm.get_process_output([config.llvm_tools_dir + "/llvm-config", "--targets-built"])[0].split():
    config.available_features |= {{target.lower(), target.lower() + "-registered-target"}}
"""


def sample(sources: Path, size: int) -> list[Path]:
    files = sorted(x for x in sources.rglob("*") if x.suffix in SUFFIXES and "Inputs" not in x.parts)
    step = max(1, len(files) / size)
    return [files[int(number * step)].relative_to(sources) for number in range(min(size, len(files)))]


def passing(folder: Path, tests: list[Path], flags: list[str]) -> set[str]:
    """The paths, in `folder`, of those that pass under lit."""
    report = folder / "report.json"
    command = runner("lit", *flags, "-o", report, *(folder / test for test in tests))
    subprocess.run(command, capture_output=True, check=False)
    results = json.loads(report.read_bytes())["tests"]
    return {str(folder / each["name"].split(" :: ")[1]) for each in results if each["code"] == "PASS"}


def ceiling(lit: Command, pylit: Command) -> float:
    """How many times as fast as lit a runner would be that cost nothing, and left no core idle."""
    command = [sys.executable, Path(__file__).with_name("runner_calls.py"), *pylit[1:]]
    log = subprocess.run(command, capture_output=True, check=True).stderr
    calls = sum(map(float, re.findall(rb"(?m)^calls: (.*)", log)))
    return seconds(lit) / (calls / len(os.sched_getaffinity(0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="it holds llvm/test, or llvm, and so on")
    parser.add_argument("tools", type=Path)
    parser.add_argument("--projects", nargs="+", choices=ASKS_FOR_BASH, default=ASKS_FOR_BASH)
    parser.add_argument("--tests", type=int, default=500, help="of each project")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--ceiling", action="store_true", help="also show what a runner of no cost would gain"
    )
    options = parser.parse_args()
    for project in options.projects:
        root = (options.checkout / project).resolve()
        sources = root / "test" if (root / "test").is_dir() else root
        with tempfile.TemporaryDirectory() as name:
            folder, tools = Path(name), str(options.tools.resolve())
            config = CONFIG.format(
                project=project, suffixes=sorted(SUFFIXES), sources=str(sources), tools=tools
            )
            (folder / "benchmark.cfg.py").write_text(config)
            flags = ["--config-prefix=benchmark"]  # so that the checkout's local configs are passed over
            shell = ["-Dbash"] if ASKS_FOR_BASH[project] else []
            tests = sample(sources, options.tests)
            paths = sorted(passing(folder, tests, flags) & passing(folder, tests, flags + shell))
            contenders = {
                "lit": runner("lit", *flags, *paths),
                "pylit": runner("pylit", *flags, *shell, *paths),
                "pylit --no-preload": runner("pylit", "--no-preload", *flags, *shell, *paths),
            }
            compare(f"{len(paths)} tests of {project}", contenders, options.rounds)
            if options.ceiling:
                ratios = [ceiling(contenders["lit"], contenders["pylit"]) for _ in range(options.rounds)]
                print(f"  {'the calls alone':42} {statistics.median(ratios):6.2f}x", flush=True)


if __name__ == "__main__":
    main()
