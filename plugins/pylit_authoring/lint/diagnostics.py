"""Comments such as `// expected-error {{...}}` that no compiler is asked to verify, or would recognise."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from pylit import TestScript
from pylit_authoring.diagnostics import Dialect, Expectation, dialect_for
from pylit_authoring.diagnostics.compilers import Clang, Mlir
from pylit_authoring.findings import Finding, ReportedFile
from pylit_authoring.lint.spelling import is_turned_off, nearest
from pylit_authoring.neighbours import is_named_beside
from pylit_authoring.text import counted

_SEVERITIES = ("error", "warning", "remark", "note")
_ENDINGS = tuple(f"-{word}".encode() for word in (*_SEVERITIES, "no-diagnostics"))
_VERIFY_FLAG = re.compile(r"-verify(?:-diagnostics\S*|=(\S+))?(?![-\w])")
_ATTEMPT = re.compile(
    r"(?<![-\w])(?P<name>(\w[-\w]*?)[-_ ]([A-Za-z]+))(?:-re)?:?\s*(?:@\s*[^\s{]+\s*)?\d*\+?\s*\{"
)
_OTHER_DIRECTIVE = re.compile(r"\b[A-Z][-A-Z\d_]+:")


def unverified_diagnostics(script: TestScript, file: ReportedFile) -> Iterator[Finding]:
    """Raises `ScriptError`."""
    dialect: Dialect = Mlir() if file.path.endswith(".mlir") else Clang()
    verified: set[str] = set()
    for call in script.plan().calls:
        if verifier := dialect_for(call.argv, script):
            dialect = verifier
            verified.update(verifier.prefixes(call.argv))
    if not (verified or any(ending in file.source for ending in _ENDINGS)):
        return
    text = "\n".join(file.lines)
    expectations = dialect.read(text)
    known = verified | _perhaps_verified(script)
    read = [each for each in expectations if each.prefix in known]
    slips = list(_slips(text, dialect, read, verified))
    yield from slips
    explained = {(slip.line, slip.column) for slip in slips}
    idle: dict[str, list[Expectation]] = defaultdict(list)
    for each in expectations:
        is_prose = _OTHER_DIRECTIVE.search(text, each.comment[0], each.found.start())
        if not (
            each.prefix in known or (each.line, each.column) in explained or is_prose or _is_off(each.prefix)
        ):
            idle[each.prefix].append(each)
    if idle and not is_named_beside(script, b"-verify"):
        flag = "-verify-diagnostics" if isinstance(dialect, Mlir) else "-verify"
        yield from (_unverified(comments, verified, flag) for comments in idle.values())


def _perhaps_verified(script: TestScript) -> set[str]:
    """By a compiler that no dialect knows, in the other branch of an `%if`, or within `sh -c`."""
    texts = [*(text for _, _, text in script.directives), *(command.text for command in script.commands)]
    lists = (found[1] or "expected" for text in texts for found in _VERIFY_FLAG.finditer(text))
    return {prefix for each in lists for prefix in re.findall(r"[-\w]+", each)}


def _is_off(prefix: str) -> bool:
    return prefix == "xpected" or prefix.endswith("-no") or is_turned_off(prefix)


def _slips(
    text: str, dialect: Dialect, read: list[Expectation], verified: Collection[str]
) -> Iterator[Finding]:
    spans_in: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for each in read:
        spans_in[each.comment[0]].append(each.found.span())
    line, counted_to = 1, 0
    for comment in dialect.comments(text) if verified else ():
        for found in _ATTEMPT.finditer(text, *comment.span()):
            if any(start < found.end() <= end for start, end in spans_in[comment.start()]):
                continue
            meant = _meant(found[2], found[3], verified)
            if meant is None or _OTHER_DIRECTIVE.search(text, comment.start(), found.start()):
                continue
            if meant == found["name"]:
                fault, fix = "malformed", f"write '{meant} {{{{...}}}}', with nothing after it"
            else:
                fault, fix = "misspelled", f"write '{meant}'"
            line, counted_to = line + text.count("\n", counted_to, found.start()), found.start()
            column = found.start() - text.rfind("\n", 0, found.start())
            message = f"'{found['name']}' is {fault}, so nothing verifies it"
            yield Finding(line, column, "unverified-diagnostic", message, fix)


def _meant(prefix: str, severity: str, verified: Collection[str]) -> str | None:
    """What is but one slip away in its prefix or its severity."""
    if _is_off(prefix):
        return None
    severity = severity.lower()
    shortened = (each for each in _SEVERITIES if len(severity) > 2 and each.startswith(severity))
    meant_severity = next(shortened, None) or nearest(severity, _SEVERITIES)
    meant_prefix = next((each for each in verified if each.lower() == prefix.lower()), None)
    # A suite's own prefixes are often one letter apart, as `cxx11` and `cxx14` are.
    if (
        meant_prefix is None
        and "expected" in verified
        and (prefix == "expect" or nearest(prefix, ["expected"]))
    ):
        meant_prefix = "expected"
    return f"{meant_prefix}-{meant_severity}" if meant_prefix and meant_severity else None


def _unverified(comments: list[Expectation], verified: Collection[str], flag: str) -> Finding:
    first = comments[0]
    cost = f"{counted(len(comments), 'comment')} {'checks' if len(comments) == 1 else 'check'} nothing"
    if verified:
        message = f"no RUN line verifies the prefix '{first.prefix}', so {cost}"
        fix = f"add {first.prefix} to -verify=, or write {' or '.join(sorted(verified)[:3])}"
    else:
        message = f"no RUN line verifies diagnostics, so {cost}"
        flag = flag if first.prefix == "expected" else f"{flag}={first.prefix}"
        fix = f"add '{flag}' to the compiler's command"
    return Finding(first.line, first.column, "unverified-diagnostic", message, fix)
