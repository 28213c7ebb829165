"""The first word of each comment: where a directive that no parser recognises would stand."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from pylit_authoring.findings import ReportedFile
from pylit_authoring.text import BOM, encode

# A word, with any `{LITERAL}`, and the colon after it if there is one.
_WORD = rb"[ \t]*([A-Za-z][-\w]*(?:\{[A-Za-z]+\}[-\w]*)?)([ \t]*:)?"
_IN_COMMENT = re.compile(rb"[;#/@!*%](?:(?=[ \tA-Z])|(?<=;)|(?<=//))" + _WORD)
_LEADER = rb"\n[ \t]*(?:([^\s:]{1,4}?)[ \t]*)?(?<![-\w])(?:%s)"
_USUAL_SIGNS = b";#/@!*%"
_EARLIER_DIRECTIVE = re.compile(rb"\b[A-Z][-A-Z\d_]+:")
_ENGLISH = frozenset(
    """a about also an are as at be because been below but by can cannot case cases could directive
    directives do does doesn't don't for from has have here how if in is isn't it its line lines may must no
    of on only prefix prefixes same should since so than that the their then there these they this to used
    uses was we were when where whether which while will with would""".split()  # noqa: SIM905
)


class Opening(NamedTuple):
    word: str
    colon: str
    """Empty, or the colon with any blanks before it."""
    rest: str
    line: int
    column: int


def leaders_of(file: ReportedFile, prefixes: Collection[str] = ()) -> set[bytes]:
    """What stands before the file's RUN lines and checks, such as `--` or `dnl`. It is empty for a bare line.

    Directives may stand in the comments of any language, so only the file can tell how those begin.
    """
    directives = [
        rb"RUN\b",
        *(re.escape(encode(prefix)) + rb"(?:-[-A-Z\d]+)?:" for prefix in sorted(prefixes)),
    ]
    return set(re.findall(_LEADER % b"|".join(directives), _text_of(file)))


def openings(
    file: ReportedFile, is_suspect: Callable[[str, str], bool], leaders: Collection[bytes]
) -> list[Opening]:
    """The comments whose word and colon are suspect."""
    source = _text_of(file)
    signs = [leader for leader in leaders if leader and not leader.isalnum()]
    patterns = [_IN_COMMENT]
    for leader in leaders:
        if leader.isalnum():
            patterns.append(re.compile(rb"\n[ \t]*%s[ \t]" % leader + _WORD))
        elif not leader or leader.strip(_USUAL_SIGNS):
            patterns.append(re.compile((re.escape(leader) or rb"\n") + _WORD))
    found: set[Opening] = set()
    for pattern in patterns:
        # A file repeats a few words many times, and in most files none is suspect.
        distinct = set(pattern.findall(source))
        if suspects := {pair for pair in distinct if is_suspect(pair[0].decode(), pair[1].decode())}:
            found.update(_locate(source, pattern, suspects, signs))
    return sorted(found, key=lambda opening: (opening.line, opening.column))


def _text_of(file: ReportedFile) -> bytes:
    """With a newline before each line."""
    return b"\n" + file.source.removeprefix(encode(BOM))


def _locate(
    source: bytes, pattern: re.Pattern[bytes], suspects: set[object], signs: Collection[bytes]
) -> Iterator[Opening]:
    # After code only these start a comment; the other signs have other uses.
    after_code = (b";", b"//", b" #", b" /*", *(b" " + sign for sign in signs))
    line = counted = line_end = 0
    for found in pattern.finditer(source):
        start = found.start(1)
        if start < line_end or found.groups(b"") not in suspects:
            continue
        line += source.count(b"\n", counted, start)
        counted, line_start = start, source.rfind(b"\n", 0, start) + 1
        line_end = source.find(b"\n", start) % (len(source) + 1)
        before = source[line_start : found.start()].lstrip()
        lead = source[line_start:start].rstrip().replace(b"\t", b" ")
        is_comment = not before.strip(_USUAL_SIGNS) or lead.endswith(after_code)
        if is_comment and not _EARLIER_DIRECTIVE.search(before):
            rest = source[found.end() : line_end].rstrip().decode(errors="replace")
            yield Opening(found[1].decode(), (found[2] or b"").decode(), rest, line, start - line_start + 1)


def is_prose(text: str) -> bool:
    """Whether text reads as English, and not as a pattern or a command."""
    if "{{" in text or "[[" in text or text.startswith(("  ", "\t", "=")):
        return False
    words = [word.strip(".,:;()'\"`?").lower() for word in text.split()]
    plain = sum(word.replace("'", "").replace("-", "").isalpha() for word in words)
    return 2 * plain > len(words) and not _ENGLISH.isdisjoint(words)
