"""RUN-line tests as pytest's collectors and items."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pytest

import pylit
from pytest_pylit import NEXT_ITEM

_SKIPPED = ("UNSUPPORTED", "EXCLUDED", "SKIPPED")


class Found(NamedTuple):
    root: Path  # the path from which it was found
    test: pylit.FoundTest


def _sendable(text: str) -> str:
    """A byte that is not UTF-8 would make an xdist worker lose the report, and with it the failure."""
    return text.encode("utf-8", "backslashreplace").decode()


def node_id(path: Path, config: pytest.Config) -> str:
    """Outside the rootdir pytest's own ids are not unique, so xdist and --lf would lose tests by them."""
    inside = path.relative_to(config.rootpath) if path.is_relative_to(config.rootpath) else path
    return _sendable(inside.as_posix())


class BrokenSuite(pytest.Collector):
    """It is no `File`, because --lf passes over each file that did not fail last time."""

    def __init__(self, *, message: str, path: Path, parent: pytest.Collector) -> None:
        super().__init__(_sendable(path.name), parent, path=path, nodeid=node_id(path, parent.config))
        self._message = _sendable(message)

    def collect(self) -> Iterator[pytest.Item]:
        raise self.CollectError(self._message)


class LitFile(pytest.File):
    def __init__(self, *, runner: pylit.Runner, tests: Mapping[str, Found], **arguments: Any) -> None:
        path, config = arguments["path"], arguments["parent"].config
        arguments |= {"name": _sendable(path.name), "nodeid": node_id(path, config)}
        super().__init__(**arguments)
        self._runner = runner
        self._tests = tests

    def collect(self) -> Iterator[pytest.Item]:
        for name, (root, test) in self._tests.items():
            # Spelled out, an id with brackets is split as --lf will split it. Otherwise the two are unequal.
            nodeid = _sendable(f"{self.nodeid}::{name}")
            yield LitItem.from_parent(
                self, name=_sendable(name), nodeid=nodeid, runner=self._runner, root=root, test=test
            )


class LitItem(pytest.Item):
    def __init__(self, *, runner: pylit.Runner, root: Path, test: pylit.FoundTest, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._runner = runner
        self._root = root
        self._test = test
        self.identity = test.identity
        if test.toolchain:
            self.user_properties.append(("pylit_toolchain", test.toolchain))

    def runtest(self) -> None:
        # A test in Python may build the tools anew.
        more_follow = isinstance(self.config.stash.get(NEXT_ITEM, None), LitItem)
        try:
            result = self._runner.run(self._root, self._test, more_follow)
        except pylit.RunError as error:
            raise pytest.fail.Exception(_sendable(str(error)), pytrace=False) from None
        if result.updates:
            self.user_properties.append(("pylit_update", _sendable(f"{result.name}: {result.updates}")))
        if result.status in _SKIPPED and not result.is_failure:
            raise pytest.skip.Exception(
                _sendable(result.output.strip() or result.status), _use_item_location=True
            )
        if result.status == "XFAIL" and not result.is_failure:
            pytest.xfail("marked XFAIL")  # It returns under --runxfail.
        if result.is_failure or result.status == "XFAIL":
            status = "[XPASS(strict)] marked XFAIL, but passed" if result.status == "XPASS" else result.status
            text = f"{status}: {result.name}\n{result.output}\n{result.explanation}"
            pytest.fail(_sendable(text.rstrip()), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return Path(_sendable(str(self.path))), 0, _sendable(self._test.name)
