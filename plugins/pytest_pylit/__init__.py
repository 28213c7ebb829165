"""The pytest plugin. Every pytest run imports this module, so the rest is imported only when it has work."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from pytest_pylit.roots import Roots

if TYPE_CHECKING:
    from pytest_pylit.fixture import FileCheck
    from pytest_pylit.suites import Suites

_ROOTS = pytest.StashKey[Roots]()
SUITES: pytest.StashKey[Suites] = pytest.StashKey()
NEXT_ITEM = pytest.StashKey[pytest.Item | None]()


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
    root = _roots(parent).holding(file_path)
    if root is None:
        return others
    from pytest_pylit.suites import suites_of

    return suites_of(parent.config, _roots(parent)).for_file(file_path, root, parent, others)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """Add the tests for which pytest meets no file, such as those of a folder in a build tree."""
    report = yield
    if isinstance(collector, pytest.Directory) and report.passed:
        roots = _roots(collector)
        unreached = roots.out_of_reach(collector.path, report.result)
        if unreached or roots.is_root(collector.path):
            from pytest_pylit.suites import suites_of

            suites = suites_of(collector.config, roots)
            if unreached:
                report.result += suites.for_paths(unreached, collector)
            else:
                report.result += suites.for_root(collector, report.result)
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if suites := config.stash.get(SUITES, None):
        suites.report_empty_suites()
        suites.deselect(items)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    item.config.stash[NEXT_ITEM] = nextitem


def _roots(node: pytest.Collector) -> Roots:
    stash = node.config.stash
    roots = stash[_ROOTS] = stash.get(_ROOTS, None) or Roots(node.session)
    return roots


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    # From the reports, because under xdist this process collects nothing.
    reports = (report for group in terminalreporter.stats.values() for report in group)
    properties = {(name, str(x)) for report in reports for name, x in getattr(report, "user_properties", ())}
    for name, value in sorted(properties):
        if name == "pylit_toolchain":
            terminalreporter.write_line(f"pylit: toolchain {value} stood in for the tools on PATH")
        elif name == "pylit_update":
            terminalreporter.write_line(f"pylit: {value}")


@pytest.fixture
def filecheck(request: pytest.FixtureRequest) -> FileCheck:
    """`filecheck(output, checks)`; with no `checks`, the test function's own `# CHECK:` comments."""
    from pytest_pylit.fixture import FileCheck

    return FileCheck(request.function)
