"""Keep a substituted path as text: one word, whatever characters it holds and wherever it stands.

While substitution goes on, a path's characters are moved to a private Unicode plane, where no pattern
matches them. At the end they come back, quoted for the place in which the shell's lexer finds them.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from contextlib import suppress

from pylit.shell.lexer import Dialect, Lexer, ShellSyntaxError, Stretch

_BASE = 0x10FF00
_WIDE_BLANKS = (0x85, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)
_HIDE = {code: _BASE + place for place, code in enumerate((*range(128), *_WIDE_BLANKS))}
_REVEAL = {hidden: code for code, hidden in _HIDE.items()}
_SPECIAL = re.compile(r"[\s\x00- !-*;<>?\[\]^`{|}]")
_HIDDEN_PATH = r"[\U0010ff00-\U0010ffef]+"

PERCENT = "\U0010fff0"
"""Stands for `%%` until the end."""


def protect(path: str, dialect: Dialect) -> str:
    # In double quotes, the two backslashes that start the name of a server would become one.
    has_escape = "\\" in path if dialect.backslash_escapes else path.startswith("\\\\")
    is_special = has_escape or _SPECIAL.search(path)
    return path.translate(_HIDE) if is_special else path


def restore(command: str, dialect: Dialect) -> str:
    if command.isascii():
        return command
    command = command.replace(PERCENT, "%")
    lexer = Lexer(command, dialect)
    with suppress(ShellSyntaxError):  # Such a line is shown, and never run.
        lexer.tokens()
    starts = [stretch.start for stretch in lexer.stretches]
    pieces, done = [], 0
    for path in re.finditer(_HIDDEN_PATH, command):
        before = bisect_right(starts, path.start())
        around = lexer.stretches[before - 1] if before else None
        if around is None or around.end <= path.start():
            around = Stretch(path.start(), path.end(), "", False)
        text, lead = path[0].translate(_REVEAL), command[done : path.start()]
        if around.quote == "\\":  # It would escape our quote, and has nothing else to do.
            lead = lead[:-1]
        elif around.quote == '"' and around.start == path.start() and _ends_in_lone_backslash(lead):
            lead, text = lead[:-1], "\\" + text
        pieces += [lead, _quoted(text, around, dialect)]
        done = path.end()
    return "".join(pieces) + command[done:]


def _ends_in_lone_backslash(text: str) -> bool:
    return (len(text) - len(text.rstrip("\\"))) % 2 == 1


def _quoted(text: str, around: Stretch, dialect: Dialect) -> str:
    text = text.replace("'", "'\"'\"'")
    if around.is_in_backticks and dialect.is_bash:  # bash looks for their end before it looks at quotes.
        text = re.sub(r"[\\`]", r"\\\g<0>", text)
    # Only single quotes mean the same to the internal shell and to bash, so step out of double ones.
    return {"'": text, '"': f"\"'{text}'\""}.get(around.quote, f"'{text}'")
