"""The pytest plugin. Every pytest run imports this module, so the rest is imported only when it has work."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from pytest_pylit.roots import Roots

if TYPE_CHECKING:
    from pytest_pylit.fixture import FileCheck

_ROOTS = pytest.StashKey[Roots]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("pylit", "tests with RUN lines").addoption
    add("--pylit-param", action="append", default=[], metavar="NAME=VAL", help="a parameter for lit configs")
    add("--pylit-toolchain", metavar="NAME", help="'sim' runs opt, llc and the like in the simulator")
    add("--pylit-timeout", type=int, metavar="SECONDS", help="the most that one RUN-line test may take")
    add("--pylit-arg", action="append", default=[], metavar="FLAG", help="another flag of the pylit command")
    parser.addini("pylit_paths", "more folders of RUN-line tests, which need no config", type="paths")
    parser.addini("pylit_args", "flags of the pylit command", type="args")


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, Sequence[pytest.Collector], Sequence[pytest.Collector]]:
    others = yield
    stash = parent.config.stash
    roots = stash[_ROOTS] = stash.get(_ROOTS, None) or Roots(parent.session)
    root = roots.holding(file_path)
    if root is None:
        return others
    from pytest_pylit.items import collectors

    return collectors(file_path, root, parent, others)


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    # From the reports, because under xdist this process collects nothing.
    reports = (report for group in terminalreporter.stats.values() for report in group)
    properties = (item for report in reports for item in getattr(report, "user_properties", ()))
    for toolchain in sorted({str(value) for name, value in properties if name == "pylit_toolchain"}):
        terminalreporter.write_line(f"pylit: toolchain {toolchain} stood in for the tools on PATH")


@pytest.fixture
def filecheck(request: pytest.FixtureRequest) -> FileCheck:
    """`filecheck(output, checks)`; with no `checks`, the test function's own `# CHECK:` comments."""
    from pytest_pylit.fixture import FileCheck

    return FileCheck(request.function)
