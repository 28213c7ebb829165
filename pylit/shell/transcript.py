"""The log of a test's commands, in the form that lit prints."""

from __future__ import annotations

import os
import re
import shlex

from pylit.shell.stage import Stage
from pylit.shell.streams import Capture

_RULE_WIDTH = 26
_COLOUR = r"\x1b\[[0-9;]*m"
_RESETS = ("\x1b[0m", "\x1b[m")


def describe(stage: Stage, has_timeout: bool) -> str:
    words = (word if word == "!" else shlex.quote(word) for word in stage.shown_argv)
    text = f"# executed command: {' '.join(words)}\n{stage.redirected_output}"
    output = _captured("command stdout", stage.stdout) + _captured("command stderr", stage.stderr)
    if not output and (stage.status or has_timeout):
        output = "# note: command had no output on stdout or stderr\n"
    text += output
    if stage.status:
        text += f"# error: command failed with exit status: {stage.status}\n"
    if stage.timed_out:
        text += "# error: command reached timeout: True\n"
    return text


def note_redirected_output(stage: Stage) -> None:
    """Keep what a failed command wrote to files, before a later command overwrites them."""
    stage.redirected_output = "".join(_redirected(path, stage.stdout.limit) for path in stage.written_files)


def _captured(title: str, capture: Capture) -> str:
    if not capture.size:
        return ""
    tail = capture.tail
    return _box(title, capture.head, capture.size) + _box(f"end of {title}", tail, len(tail))


def _redirected(path: str, limit: int) -> str:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return ""
    with open(path, "rb") as file:
        return _box(f"redirected output from '{path}'", file.read(limit), os.path.getsize(path))


def _box(title: str, data: bytes, full_size: int) -> str:
    if not data.strip() and len(data) >= full_size:
        return ""
    text, footer = data.decode("utf-8", "replace"), "-" * _RULE_WIDTH
    if len(data) < full_size:
        text += "\n...\n"
        footer = f"data was truncated ({len(data)}/{full_size}) (change limit with -D output_limit=N)"
    lines, colour = [f"# .---{title.ljust(_RULE_WIDTH, '-')}\n"], ""
    for line in text.splitlines():
        # The margin stays plain when a colour runs over the end of a line.
        lines.append(f"{_RESETS[0]}# | {colour}{line}\n" if colour else f"# | {line}\n")
        if "\x1b" in line and (codes := re.findall(_COLOUR, line)):
            colour = "" if codes[-1] in _RESETS else codes[-1]
    return "".join(lines) + f"{_RESETS[0] if colour else ''}# `---{footer}\n"
