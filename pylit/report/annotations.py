"""`--annotations=github`: a workflow command for each failure, which GitHub shows at the file's line."""

from __future__ import annotations

import os
import re

from pylit.execution.attempt import temp_paths
from pylit.report import console
from pylit.report.failure.view import diagnosis_of, plain_lines
from pylit.reporter import Reporter
from pylit.suite.test import Test

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
# GitHub obeys the first form at the start of a line, and the older one anywhere.
_COMMAND = re.compile(r"(?:^|[\r\n])[^\S\r\n]*::|##\[")


def annotation(level: str, path: str, line: int, title: str, message: str, column: int = 0) -> str:
    """One line, whatever the texts hold. `level` is "error" or "warning", and line 0 is the whole file."""
    root = os.path.join(os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or os.curdir), "")
    file = os.path.abspath(path).removeprefix(root).replace(os.sep, "/")
    known = {"file": file, "line": line, "col": column, "title": title}
    properties = (f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in known.items() if value)
    return f"::{level} {','.join(properties)}::{message.translate(_IN_MESSAGE)}"


def disarmed(lines: str) -> str:
    """A test's output must neither forge an annotation nor switch off the real ones."""
    if not _COMMAND.search(lines):
        return lines
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{lines}::{token}::\n"


class Annotations(Reporter):
    wants_inputs = True

    def __init__(self) -> None:
        self._lines: list[str] = []

    def test_finished(self, test: Test) -> None:
        if test.result is None or not test.isFailure():
            return
        title = f"{test.result.code.name}: {test.getFullName()}"
        diagnosis = diagnosis_of(test.result)
        for finding in diagnosis.findings:
            # A file that the test made is not in the repository.
            is_source = finding.place.path and not finding.place.path.startswith(temp_paths(test)[0] + os.sep)
            _, path, line = finding.place if is_source else diagnosis.run_line
            path = path or test.getFilePath()
            self._lines.append(annotation("error", path, line, title, "\n".join(plain_lines(finding))))

    def finish(self, *_: object) -> None:
        """Not before, since a progress row may have left its line unfinished."""
        console.write("".join(f"{line}\n" for line in self._lines))
