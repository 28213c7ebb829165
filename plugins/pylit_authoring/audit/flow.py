"""Which call's output reaches which FileCheck, through pipes and files."""

from __future__ import annotations

from collections.abc import Sequence

from pyfilecheck import Outcome
from pylit import Call, Checked


def outcome_of(call: Call) -> Outcome | None:
    """None unless it was a call of our FileCheck."""
    return next((each.outcome for each in call.attachments if isinstance(each, Checked)), None)


class Flow:
    def __init__(self, calls: Sequence[Call]) -> None:
        self.calls = calls
        self._source: dict[Call, Call] = {}
        """The call whose output each call read."""
        self._readers: dict[Call, list[Call]] = {}
        last_writer: dict[str, Call] = {}
        for call in calls:
            file = _input_file(call)
            if source := last_writer.get(file) if file else call.piped_from:
                self._source[call] = source
                self._readers.setdefault(source, []).append(call)
            last_writer.update(dict.fromkeys(call.written_files, call))

    def writers_for(self, call: Call) -> list[Call]:
        """The call whose output it read, and those before that in its pipeline."""
        writers, writer = [], self._source.get(call)
        while writer:
            writers.append(writer)
            writer = writer.piped_from
        return writers

    def readers_of(self, call: Call) -> list[Call]:
        return self._readers.get(call, [])


def _input_file(call: Call) -> str | None:
    outcome = outcome_of(call)
    if outcome and outcome.options and outcome.options.input_file not in ("-", "/dev/stdin"):
        return call.path(outcome.options.input_file)
    return call.stdin_file
