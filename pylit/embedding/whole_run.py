"""The interpreter behind `pylit.run`: the `pylit` command, which also writes its results to a file."""

from __future__ import annotations

import json
import os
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
    """A success always leaves a record, which tells it from a config's `os._exit(0)`."""
    record = sys.argv.pop(1)
    try:
        exit_code = cli.run_command(Interruption(system.watch_parent()), reporters=[_Recorder(record)])
    except SystemExit as request:  # as after --version
        if request.code:
            raise
        exit_code = 0
    if exit_code == 0 and not os.path.exists(record):
        replace_file(record, b"[]")
    return exit_code
