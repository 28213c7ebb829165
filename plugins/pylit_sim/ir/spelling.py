"""How names and strings are quoted in IR text."""

from __future__ import annotations

import re

_ESCAPES = {code: f"\\{code:02X}" for code in range(256) if not 32 <= code < 127 or code == ord('"')}
_ESCAPES[ord("\\")] = "\\\\"
_is_plain = re.compile(r"[-a-zA-Z._][-a-zA-Z._0-9]*").fullmatch
_ESCAPE = re.compile(r"\\(\\|[0-9a-fA-F]{2})")
_UNFIT_FOR_METADATA_NAME = re.compile(r"^[0-9]|[^-a-zA-Z$._0-9]")


def quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def identifier(name: str | int) -> str:
    """A name or a number as it follows `%`, `@` or `$`."""
    if isinstance(name, int):
        return str(name)
    return name if _is_plain(name) else quoted(name)


def metadata_identifier(name: str) -> str:
    """A name as it follows `!`."""
    return _UNFIT_FOR_METADATA_NAME.sub(lambda found: f"\\{ord(found[0]):02X}", name)


def unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda found: "\\" if found[1] == "\\" else chr(int(found[1], 16)), text)


def numbered_names(prefix: str, entries: str) -> dict[str, int]:
    """A table from name to code. An entry with no `=code` follows the one before it."""
    table, code = {}, -1
    for entry in entries.split():
        name, _, given = entry.partition("=")
        table[prefix + name] = code = int(given, 0) if given else code + 1
    return table
