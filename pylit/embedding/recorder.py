"""The plugin through which `pylit.run` gets a run's results."""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence

from pylit.embedding.records import result_record
from pylit.files import replace_file
from pylit.flags import FlagParser
from pylit.markers import hookimpl
from pylit.reporter import Reporter
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test


class _Recorder(Reporter):
    def __init__(self, path: str) -> None:
        self._path = path

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        records = sorted(map(result_record, selected), key=lambda record: record.name)
        replace_file(self._path, json.dumps(records).encode())


@hookimpl
def pylit_add_options(parser: FlagParser) -> None:
    parser.add_argument("--record-results", help=argparse.SUPPRESS)
    parser.not_for_reruns.add("record_results")


@hookimpl
def pylit_reporters(lit_config: LitConfig) -> list[Reporter]:
    return [_Recorder(lit_config.options.record_results)]
