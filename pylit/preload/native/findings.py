"""What the workers of a run have seen of a start-up, so that only one of them need watch it."""

from __future__ import annotations

import pickle
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from pylit.files import replace_file


class Findings:
    """Each is a file in `folder`. One that cannot be written or read is simply made again."""

    def __init__(self, folder: str | None) -> None:
        self._folder = folder
        self._known: dict[Hashable, Any] = {}

    def get(self, subject: Hashable) -> Any:
        if subject not in self._known and self._folder:
            with suppress(OSError), open(self._path(subject), "rb") as file:
                self._known |= pickle.load(file)
        return self._known.get(subject)

    def add(self, subject: Hashable, finding: object) -> None:
        self._known[subject] = finding
        if self._folder:
            with suppress(OSError):
                replace_file(self._path(subject), pickle.dumps({subject: finding}))

    def _path(self, subject: Hashable) -> str:
        return f"{self._folder}/finding-{hash(subject):x}"  # Workers are forks, so their hashes agree.
