"""NOTs that guard one stream of a tool, while it writes what they forbid to the other."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pyfilecheck import Directive
from pylit import Call
from pylit_authoring.audit.checking import Checking, brief, longest_text
from pylit_authoring.findings import Finding

_LINE_NUMBER = re.compile(rb"^ *\d+ \|")
_DIAGNOSTIC = re.compile(rb"(?i)\b(?:warning|error|remark)\b")


def deaf_nots(checking: Checking, writers: Sequence[Call]) -> Iterator[Finding]:
    """`writers` are the commands through which the input came."""
    explanation = checking.explanation
    for writer in writers:
        # A test that says where both streams go, even to /dev/null, has thought about it.
        if writer.stderr_joins_stdout or (writer.stdout_file and writer.stderr_file):
            return
        if explanation.input and not (writer.stderr.size or writer.stdout.size):
            continue
        for result in explanation.results + explanation.implicit:
            # `{{.}}` asks for an empty stream, whatever the other has.
            directive = result.directive
            if (
                directive.kind == "not"
                and longest_text(directive)
                and (fault := _fault(checking, directive, writer))
            ):
                message = f"'{directive.name}' guards the wrong stream: {fault}"
                fix = f"give FileCheck both streams of {writer.name}, with '2>&1'"
                yield checking.finding(directive, "wrong-stream", message, fix)


def _fault(checking: Checking, directive: Directive, writer: Call) -> str | None:
    stream, unread = "standard error", writer.stderr.head
    if writer.stdout.size:
        stream, unread = "standard output", writer.stdout.head
    lines = unread.split(b"\n")
    for line in (lines[index] for index in checking.lines_with(directive, unread)):
        # A diagnostic quotes the source, and that may well have what must not reach the output.
        if _LINE_NUMBER.sub(b"", line).strip() not in checking.explanation.checks or _DIAGNOSTIC.search(line):
            return f"{writer.name} wrote '{brief(line)}' to its {stream}"
    if checking.input or writer.stderr_file:
        return None
    if unread:
        return f"its input is empty, and {writer.name} wrote to its {stream}"
    if writer.executable and _DIAGNOSTIC.search(directive.pattern):
        return f"its input is empty, and {writer.name} would report that on its {stream}"
    return None
