"""The text of an assembly listing: its lines, their comments, and how names and strings are quoted."""

from __future__ import annotations

import re

from pylit_sim.dwarf.platform import Header, Platform

_COMMENT_COLUMN = 40
_ESCAPES = {code: f"\\{code:03o}" for code in range(256) if not 32 <= code < 127}
_ESCAPES |= {ord(plain): "\\" + letter for plain, letter in zip('"\\\b\f\n\t\r', '"\\bfntr', strict=True)}
_is_plain_symbol = re.compile(r"[A-Za-z_.$][\w.$]*", re.ASCII).fullmatch
_is_plain_section = re.compile(r"[\w.]+", re.ASCII).fullmatch


def quote(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def symbol_text(name: str) -> str:
    return name if _is_plain_symbol(name) else quote(name)


def with_offset(text: str, offset: int) -> str:
    return f"{text}{offset:+}" if offset else text


def bytes_directive(data: bytes) -> str:
    if len(data) == 1:
        return f"\t.byte\t{data[0]}"
    directive = ".asciz" if data.endswith(b"\0") else ".ascii"
    return f"\t{directive}\t" + quote(data.removesuffix(b"\0").decode("latin-1"))


def section_directive(header: Header, platform: Platform) -> str:
    name, flags, kind, entry_size, group, unique = header
    if platform.is_macho:
        words = [name, kind or "regular", flags] if flags else [name, kind]
        return "\t.section\t" + ",".join(filter(None, words))
    if name in (".text", ".data", ".bss") and not (group or unique):
        return "\t" + name
    words = [
        name if _is_plain_section(name) else quote(name),
        quote(flags + "G" if group else flags),
        platform.syntax.type_mark + (kind or "progbits"),
    ]
    if entry_size:
        words.append(str(entry_size))
    if group:
        words += [group if _is_plain_section(group) else quote(group), "comdat"]
    if unique:
        words += ["unique", str(unique)]
    return "\t.section\t" + ",".join(words)


class Listing:
    def __init__(self, comment_mark: str, verbose: bool) -> None:
        self.verbose = verbose
        self._comment_mark = comment_mark
        self._lines: list[str] = []
        self._comments: list[str] = []

    def comment(self, text: str) -> None:
        """Comment on the next line. Each comment after the first gets a line of its own."""
        if text and self.verbose:
            self._comments += text.split("\n")

    def add(self, text: str, comment: str = "") -> None:
        self.comment(comment)
        if not self._comments:
            self._lines.append(text)
        for each in self._comments:
            padding = " " * max(_COMMENT_COLUMN - len(text.expandtabs()), 1)
            self._lines.append(f"{text}{padding}{self._comment_mark} {each}")
            text = ""
        self._comments.clear()

    def add_bare(self, text: str) -> None:
        """A line that leaves the comments to the next."""
        self._lines.append(text)

    def __bytes__(self) -> bytes:
        return "".join(line + "\n" for line in self._lines).encode("latin-1")
