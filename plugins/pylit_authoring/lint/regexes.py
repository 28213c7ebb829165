"""Regexes that do not mean what their author thought: Perl's escapes, and syntax outside `{{ }}`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pyfilecheck import Directive, Piece
from pylit_authoring.findings import Finding
from pylit_authoring.lint.lookalikes import BLANKS, name_of, plain
from pylit_authoring.text import decode, encode

_ESCAPE_OR_BRACKETS = re.compile(rb"\\.|\[\^?\]?(?:\[:\w+:\]|[^]])*\]")
_PERL_ESCAPE = re.compile(rb"\\([dDsSwW])")
# Only what compilers hardly ever print: `[0]`, `^bb1`, `a | b` and `i8*` are plain text.
_REGEX_SYNTAX = re.compile(
    r"""
      \{ (?P<braced> \.[*+] | \[[^]]+\][*+] ) \}       # one pair of braces where two belong
    | (?<![\\.]) \.[*+] (?![*/])
    | \[\^?[\w.]* (?:0-9|a-z|A-Z|a-f) [-\w.]*\] (?: [*+?] | \{\d+(?:,\d*)?\} )?
    | (?<![\\:]) \\[dsw] (?: [*+] | \b )
    | (?<!\\) \\ (?P<escaped> [.()[\]*+$] )
    | (?<!\w) \( [-\w.]+ (?:\|[-\w.]+)+ \)
    | ^ [-\w.]+ (?:\|[-\w.]+)+ $
    | ^\^ (?P<line> .+ ) \$$
    | ^\^ (?!bb) (?=[A-Za-z_.])
    """,
    re.VERBOSE,
)
_POSIX_SPELLINGS = {
    "d": "[0-9]",
    "D": "[^0-9]",
    "s": "[[:space:]]",
    "S": "[^[:space:]]",
    "w": "[[:alnum:]_]",
    "W": "[^[:alnum:]_]",
}


def perl_escapes(directives: Sequence[Directive]) -> Iterator[Finding]:
    for source, span in (regex for each in directives if b"\\" in each.pattern for regex in each.regexes):
        for found in _ESCAPE_OR_BRACKETS.finditer(source):
            is_in_brackets = found[0].startswith(b"[")
            if escape := _PERL_ESCAPE.search(found[0]):
                letter = escape[1].decode()
                message = f"in FileCheck's regexes '\\{letter}' is the plain letter '{letter}'"
                spelling = _POSIX_SPELLINGS[letter]
                if not is_in_brackets:
                    fix = f"write '{spelling}'"
                elif letter.islower():
                    fix = f"write '{spelling[1:-1]}'"
                else:
                    fix = f"write '{spelling}', as an alternative outside the brackets"
                yield Finding(
                    span.line, span.column + found.start() + escape.start(), "regex-escape", message, fix
                )
                break


def blind_not(directive: Directive) -> Finding | None:
    """A NOT that looks for text which no tool prints. A positive check with such a slip fails at once."""
    for _, text, span, _, _ in (piece for piece in directive.pieces if piece.kind == "text"):
        written = decode(text)
        if found := re.search(f"[{BLANKS}]", written):
            rule, fault = "hidden-character", f"it has {name_of(found[0])}"
            meant = plain(decode(directive.pattern)).strip()
        elif not directive.literal and (found := _REGEX_SYNTAX.search(written)):
            rule, fault = "regex-outside-braces", f"outside {{{{ }}}}, '{found[0]}' is plain text"
            meant = "".join(map(_braced, directive.pieces))
        else:
            continue
        column = span.column + len(encode(written[: found.start()]))
        return Finding(span.line, column, rule, f"this NOT forbids nothing: {fault}", f"write '{meant}'")
    return None


def _braced(piece: Piece) -> str:
    text = decode(piece.text)
    return _REGEX_SYNTAX.sub(_as_regex, text) if piece.kind == "text" else text


def _as_regex(found: re.Match[str]) -> str:
    if found["escaped"] and found["escaped"] != "[":
        return found["escaped"]
    if found["line"]:
        return "{{^}}" + _REGEX_SYNTAX.sub(_as_regex, found["line"]) + "{{$}}"
    regex = found["braced"] or found[0]
    regex = re.sub(r"\\([dsw])", lambda escape: _POSIX_SPELLINGS[escape[1]], regex)
    # `}}}` would end the hole one brace early.
    return f"{{{{({regex})}}}}" if regex.endswith("}") else f"{{{{{regex}}}}}"
