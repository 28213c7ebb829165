"""Which files are tests, in a suite that names no suffixes. What is taken for one gets executed."""

import os
import re
from typing import Literal

_PROSE = "adoc asciidoc htm html ipynb markdown md mdx org rst rtf tex texi wiki"
_COPIES = "backup bak bk disabled in new old orig rej save swp temp tmp"
_OUTPUTS = "diff expected golden json log patch script stderr stdout"
_BINARIES = "a bc db dll dylib exe gz lib o obj pch pcm pdf pyc so sqlite tar xz zip zst"
_NEVER_TESTS = frozenset(f"{_PROSE} {_COPIES} {_OUTPUTS} {_BINARIES}".split())
_OTHER_NAMES = re.compile(
    r"\.|lit\..*cfg|(?:pylit\.yaml|cmakelists\.txt|makefile)$"
    r"|(?:readme|changelog|changes|contributing|hacking|howto|install|licen[cs]e|news|notes|todo)(?:\.txt)?$"
)
# In these `RUN:` alone is a key, a label or a line of a string, and only a comment holds a directive.
_HAVE_KEYS = frozenset(
    {"cfg", "conf", "env", "go", "ini", "js", "mk", "py", "rb", "sh", "toml", "ts", "yaml", "yml"}
)
_MAY_BE_PROSE = frozenset({"", "txt", "text"})

_COMMENT_SIGN = rb"(?:[#;!%@|]|//|/\*|\(\*|\{-|--|<!--|::|\bREM|\bdnl)[-#;!%@/*<>|:]{0,9}"
# What stands before `RUN:`: a comment sign, perhaps after code, or one that counts only at a line's start.
_COMMENT = re.compile(rb"(?:[^\"'`]*\s)??" + _COMMENT_SIGN + rb"\s*|['\"Cc]\s+")
_USUAL_DIRECTIVE = re.compile(rb"(?:(?!.*RUN:).*\n){0,9}(?:;|//|#) RUN: (?!at line )")
_SENTENCE = re.compile(rb"\s*[A-Z][a-z ]")
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xfe\xff"
_PROGRAMS = (b"\x7fELF", b"\xcf\xfa\xed\xfe")
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_LONGEST_LEAD = 200
_USUALLY_ENOUGH = 1 << 12
_MOST_READ = 1 << 26


Kind = Literal["test", "doubtful", "other"]


def kind_of(name: str, path: str, is_named: bool = False) -> Kind:
    """A file that cannot be read is a test, so that it is reported and not lost.

    So is one with no `RUN:` at all, if the user has named it.
    """
    name = name.lower()
    ending = name.rpartition(".")[2] if "." in name else ""
    if ending in _NEVER_TESTS or name.endswith(("~", "#")) or _OTHER_NAMES.match(name):
        return "other"
    try:
        text = _read(path, _USUALLY_ENOUGH)
        if text.startswith(_PROGRAMS):
            return "other"
        if ending not in _MAY_BE_PROSE and _USUAL_DIRECTIVE.match(text):
            return "test"
        if len(text) == _USUALLY_ENOUGH:
            text = _read(path, _MOST_READ)
    except OSError:
        return "test"
    text = text.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS)  # That makes UTF-16 legible.
    if b"RUN:" not in text:
        return "test" if is_named else "other"
    return _judge(text, ending)


def _read(path: str, size: int) -> bytes:
    descriptor = os.open(path, _READ_BYTES)  # With `open`, finding the tests takes a third longer.
    try:
        return os.read(descriptor, size)
    finally:
        os.close(descriptor)


def _judge(text: bytes, ending: str) -> Kind:
    follows_text = follows_sentence = False
    for line in text.splitlines():
        lead, keyword, command = line.partition(b"RUN:")
        if keyword and command.startswith(b" at line "):
            return "other"  # a saved transcript
        is_bare = command.strip() and ending not in _HAVE_KEYS and lead.strip() in (b"", b"*")
        if keyword and (is_bare or _COMMENT.fullmatch(lead[-_LONGEST_LEAD:])):
            if not (follows_text and lead[:1].isspace()):  # That is how an example is set off.
                return "doubtful" if follows_sentence else "test"
        elif ending in _MAY_BE_PROSE:
            follows_text = follows_text or bool(line.strip())
            follows_sentence = follows_sentence or bool(_SENTENCE.match(line))
    return "other"
