"""The checks of update_mc_test_checks.py: below each instruction, what each RUN line makes of it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pyfilecheck import Directive
from pylit_authoring.text import decode
from pylit_authoring.update import instructions
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import Check
from pylit_authoring.update.escaping import Escaper, finish
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.sharing import DISAGREEMENT, Prefixes
from pylit_authoring.update.style import Style
from pylit_authoring.update.target import Setting, Target, directives_of

_LINE = re.compile(r"^:\[\[@LINE-\d+\]\]")
_HERE = ":[[@LINE]]"  # until the check has its line


def rewrite_instructions(
    target: Target, calls: Sequence[Recorded], setting: Setting, escaper: Escaper
) -> None:
    code = instructions.statements(target.source)
    numbers = list(code)
    former: dict[int, set[Directive]] = defaultdict(set)
    wishes: dict[int, dict[int, list[Check]]] = defaultdict(dict)
    beyond_script: set[int] = set()
    for run, call in enumerate(calls):
        own: dict[int, list[Directive]] = defaultdict(list)
        for directive in directives_of(call, target.checks):
            if earlier := bisect_right(numbers, directive.line):
                own[numbers[earlier - 1]].append(directive)
                former[numbers[earlier - 1]].add(directive)
        for number, patterns in _printed(call, code, own, escaper).items():
            wishes[number][run] = [Check("", pattern) for pattern in patterns]
        beyond_script.update(_checking_more(call, own))
    prefixes = Prefixes([call.options.active_prefixes for call in calls])
    guards = [Bindings(call.options, Style()) for call in calls]
    for number in numbers:
        old = sorted(former[number], key=lambda directive: directive.line)
        if number in beyond_script or not (wishes[number] or instructions.is_instruction(code[number])):
            continue
        if all(_is_the_scripts(directive, number) for directive in old):
            # An instruction that was right and is now an error is a regression, unless all is written anew.
            for run, checks in wishes[number].items() if old and not setting.anew else ():
                had = [decode(d.pattern) for d in old if d.prefix in calls[run].options.active_prefixes]
                guards[run].respect_implicit_nots(had, [check.pattern for check in checks])
            _rewrite(number, old, wishes[number], prefixes, target, setting)


def _printed(
    call: Recorded, code: dict[int, str], former: dict[int, list[Directive]], escaper: Escaper
) -> dict[int, list[str]]:
    """The patterns for each statement: its first diagnostic, or else its instructions."""
    found: dict[int, list[str]] = {}
    lines = decode(call.output).splitlines()
    told = instructions.diagnostics(lines)
    for diagnostic in told.values():
        if diagnostic and diagnostic["severity"] != "note":
            found.setdefault(int(diagnostic["line"]), [_HERE + finish(escaper.escape(diagnostic["rest"]))])
    output = [
        x.strip() for index, x in enumerate(lines) if index not in told and instructions.is_instruction(x)
    ]
    # A former check tells best what a statement comes out as.
    expected = {
        number: decode(former[number][0].pattern) if number in former else text
        for number, text in code.items()
        if number not in found and instructions.is_instruction(text)
    }
    for index, number in sorted(instructions.origins(expected, output).items()):
        found.setdefault(number, []).append(finish(escaper.escape(output[index])))
    return found


def _checking_more(call: Recorded, former: dict[int, list[Directive]]) -> Iterator[int]:
    """The statements with a check of something that `_printed` passes over: a fixup, a label, a note."""
    lines = decode(call.output).splitlines()
    told = instructions.diagnostics(lines)
    covered: list[str] = []
    others: list[str] = []
    for index, line in enumerate(lines):
        if diagnostic := told.get(index):
            is_covered = diagnostic["severity"] != "note"
        else:
            is_covered = index not in told and instructions.is_instruction(line)
        (covered if is_covered else others).append(" ".join(line.split()))
    in_covered, in_others = "\n".join(covered), "\n".join(others)
    for number, directives in former.items():
        patterns = (" ".join(_LINE.sub("", decode(x.pattern)).split()) for x in directives)
        if any(pattern in in_others and pattern not in in_covered for pattern in patterns):
            yield number


def _is_the_scripts(directive: Directive, number: int) -> bool:
    is_literal = all(piece.kind == "text" or b"@LINE" in piece.text for piece in directive.pieces)
    return directive.kind == "plain" and is_literal and directive.line > number


def _rewrite(
    number: int,
    old: Sequence[Directive],
    wishes: dict[int, list[Check]],
    prefixes: Prefixes,
    target: Target,
    setting: Setting,
) -> None:
    blocks = prefixes.in_blocks(wishes, {directive.prefix for directive in old})
    if blocks is None:
        raise NotUpdated(f"at line {number}, {DISAGREEMENT}; give each a prefix of its own as well")
    new = [(block.prefix, check.pattern) for block in blocks for check in block.checks]
    new.sort(key=lambda each: each[1].startswith(_HERE))
    had = [(d.prefix, _LINE.sub(_HERE, " ".join(decode(d.pattern).split()))) for d in old]
    if sorted(had) == sorted(new):
        return
    if old and not new:
        setting.warn(f"nothing is printed for line {number} any more, and its checks are removed")
    for directive in old:
        target.editor.delete(directive)
    for distance, (prefix, pattern) in enumerate(new, 1):
        pattern = pattern.replace(_HERE, f":[[@LINE-{distance}]]", 1)
        target.editor.insert(number, f"{target.lead or ''}{prefix}: {pattern}")
