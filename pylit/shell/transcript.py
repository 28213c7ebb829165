"""The log of a test's commands, in the form that lit prints."""

from __future__ import annotations

import re
import shlex

from pylit.calls import Call, Capture, Trace

_RULE_WIDTH = 26
_COLOUR = r"\x1b\[[0-9;]*m"
_RESETS = ("\x1b[0m", "\x1b[m")


def render(trace: Trace, has_timeout: bool) -> tuple[str, str]:
    """What lit shows as the script's stdout and stderr."""
    if trace.unparsed:
        return f"# shell parser error on {trace.unparsed.label}: {trace.unparsed.text}\n", trace.problem
    pieces = []
    if trace.real_bash is not None:
        for (label, text, _), (call,) in trace.lines:
            pieces.append(f"{text} # {label}\n" if text else f"{label} has no command after substitutions\n")
            pieces.append(call.stderr.text())
        return "".join(call.stdout.text() for call in trace.last_pipeline), "".join(pieces) + trace.problem
    for (label, text, _), calls in trace.lines:
        pieces.append(f"# {label}\n{text}\n" if text else f"# {label} has no command after substitutions\n")
        pieces += [_describe(call, has_timeout) for call in calls]
    return "".join(pieces), trace.problem


def _describe(call: Call, has_timeout: bool) -> str:
    words = (word if word == "!" else shlex.quote(word) for word in call.words)
    text = f"# executed command: {' '.join(words)}\n"
    for path, data, size in call.written:
        text += _box(f"redirected output from '{path}'", data, size)
    output = _captured("command stdout", call.stdout) + _captured("command stderr", call.stderr)
    if not output and (call.status or has_timeout):
        output = "# note: command had no output on stdout or stderr\n"
    text += output
    if call.status:
        text += f"# error: command failed with exit status: {call.status}\n"
    if call.timed_out:
        text += "# error: command reached timeout: True\n"
    return text


def _captured(title: str, capture: Capture) -> str:
    if not capture.size:
        return ""
    tail = capture.tail
    return _box(title, capture.head, capture.size) + _box(f"end of {title}", tail, len(tail))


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
