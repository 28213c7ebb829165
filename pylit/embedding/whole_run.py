"""The interpreter behind `pylit.run`: the `pylit` command, which also writes its results to a file."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence

from pylit import cli, system
from pylit.embedding.finished import finished_test
from pylit.files import replace_file
from pylit.interruption import Interruption
from pylit.reporter import Reporter
from pylit.suite.test import Test


class _Recorder(Reporter):
    def __init__(self, path: str) -> None:
        self._path = path

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        records = sorted(map(finished_test, selected), key=lambda record: record.name)
        replace_file(self._path, json.dumps(records).encode())


def main() -> int:
    recorder = _Recorder(sys.argv.pop(1))
    return cli.run_command(Interruption(system.watch_parent()), reporters=[recorder])
