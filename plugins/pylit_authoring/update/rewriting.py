"""Bring the checks of one check file up to date with all the runs that read it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import pyfilecheck
from pyfilecheck import Directive
from pylit_authoring.text import counted
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import Check, line_shape
from pylit_authoring.update.editing import Editor
from pylit_authoring.update.escaping import Escaper
from pylit_authoring.update.layout import Layout
from pylit_authoring.update.marker import Marker
from pylit_authoring.update.mending import Mended, Policy, mend
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.runs import Key, Run
from pylit_authoring.update.sharing import Block, Prefixes
from pylit_authoring.update.style import HEAD, TAIL, Place, Style

_ANYTHING = "{{.*}}"


class Target(NamedTuple):
    """What FileCheck reads: a file of the user's, or one part of a test that is split."""

    editor: Editor
    checks: bytes
    """With each line at its number in the file."""
    source: Sequence[str]
    """The lines in which a function's checks may be put beside it."""
    lead: str | None
    end: int
    marker: Marker


class Setting(NamedTuple):
    styles: Sequence[Style]
    folders: Collection[str]
    """Those whose paths must not show in a check."""
    prefixes: Collection[str]
    """All that the test uses."""
    warn: Callable[[str], None]
    functions: frozenset[str]
    """Those whose checks may change. If there are none, any check may."""


class _Wish(NamedTuple):
    checks: list[Check]
    lost: list[Check]
    warnings: list[str]
    bindings: Bindings


def directives_of(call: Recorded, checks: bytes) -> list[Directive]:
    try:
        return [d for d in pyfilecheck.read_directives(checks, call.options) if d.kind != "comment"]
    except pyfilecheck.CheckSyntaxError as error:
        raise NotUpdated(f"FileCheck rejects line {error.line}: {error.message}") from None


class Rewriter:
    def __init__(self, target: Target, calls: Sequence[Recorded], setting: Setting) -> None:
        self._target, self._setting, self._marker = target, setting, target.marker
        seen = [directives_of(call, target.checks) for call in calls]
        everything = sorted({d for directives in seen for d in directives}, key=lambda d: d.line)
        if twice := [line for line, count in Counter(d.line for d in everything).items() if count > 1]:
            raise NotUpdated(f"line {twice[0]} holds the directives of two prefixes")
        uses = Counter(directive.prefix for directive in everything)
        self._placeholders = [
            d for d in everything if uses[d.prefix] == 1 and Check.of(d) == Check("", _ANYTHING)
        ]
        self._runs = [
            Run(call, [d for d in directives if d not in self._placeholders], setting.styles, self._marker)
            for call, directives in zip(calls, seen, strict=True)
        ]
        self._variables = {variable.name for directive in everything for variable in directive.defines}
        self._policies = [self._policy(run) for run in self._runs]
        self._places = [run.style.places(target.source) for run in self._runs]
        self._prefixes = Prefixes([run.prefixes for run in self._runs])
        self._layout = Layout(target.editor, self._prefixes, target.lead, target.end)
        self._outcome: list[list[Check]] = [[] for _ in calls]

    def rewrite(self) -> None:
        for key in self._keys():
            self._rewrite_section(key)
        self._layout.remove_others(directive for run in self._runs for directive in run.directives)
        for run, checks in zip(self._runs, self._outcome, strict=True):
            if not checks and not run.call.passed:
                raise NotUpdated(f"no check would be left for the prefix {run.prefixes[0]}")
            _respect_implicit_nots(run, checks)
        self._settle_unused_prefixes()

    def _policy(self, run: Run) -> Policy:
        escaper = Escaper(self._setting.prefixes, self._setting.folders, run.call.options.strict_whitespace)
        # LLVM's scripts for other text pick some lines, and put their checks beside the input's.
        is_complete = self._marker.is_ours or (self._marker.is_generated and type(run.style) is not Style)
        return Policy(escaper, is_complete, run.style.fixed_names(run.lines), self._variables)

    def _keys(self) -> list[Key]:
        """The sections of all runs, each after the one that it follows in its run."""
        keys: list[Key] = []
        for run in self._runs:
            known, position = set(keys), 0
            for key in run.sections:
                if key not in known:
                    keys.insert(position, key)
                position = position + 1 if keys[position : position + 1] == [key] else keys.index(key) + 1
        return list(dict.fromkeys([*keys, *(key for run in self._runs for key in run.old)]))

    def _rewrite_section(self, key: Key) -> None:
        old = [run.old_at(key).checks for run in self._runs]
        directives = sorted({c.old for checks in old for c in checks if c.old}, key=lambda d: d.line)
        is_interleaved = any(len({c.old.prefix for c in checks if c.old}) > 1 for checks in old)
        by_line = key[0] in (HEAD, TAIL) or is_interleaved
        for wishes in self._offers(key):
            lists = {number: wish.checks for number, wish in enumerate(wishes)}
            if by_line:
                blocks = self._prefixes.line_by_line(lists)
            else:
                blocks = self._prefixes.in_blocks(lists, {directive.prefix for directive in directives})
            if blocks is not None:
                self._layout.add_section(blocks, directives, self._place(key), apart=not by_line)
                self._accept(key, wishes)
                return
        raise NotUpdated(f"in {_title(key)}, {_DISAGREEMENT}; give each a prefix of its own as well")

    def _offers(self, key: Key) -> Iterator[list[_Wish]]:
        """The checks that each run should have, and then lesser ones. No run gets less than it had."""
        yield self._wishes(key, adds=True)
        for run in self._runs:
            if key in run.sections and not run.old_at(key).groups:
                run.sections[key] = run.style.essentials(run.sections[key])
        yield self._wishes(key, adds=True)
        if key[0] == TAIL or all(run.directives or run.call.passed for run in self._runs):
            self._setting.warn(f"{_title(key)} is left without some checks, since {_DISAGREEMENT}")
            yield self._wishes(key, adds=False)

    def _accept(self, key: Key, wishes: Sequence[_Wish]) -> None:
        for wish, policy in zip(wishes, self._policies, strict=True):
            # Checks that were picked one by one each say something that must still be said.
            if wish.lost and not policy.is_complete:
                raise NotUpdated(
                    f"nothing in the output resembles {wish.lost[0].quoted()}; only a person can mend that"
                )
        self._report_losses(key, [check for wish in wishes for check in wish.lost])
        for run, wish, outcome in zip(self._runs, wishes, self._outcome, strict=True):
            run.bindings = wish.bindings
            outcome += wish.checks
            for warning in wish.warnings:
                self._setting.warn(warning)

    def _wishes(self, key: Key, adds: bool) -> list[_Wish]:
        """The checks that each run should have for a section. With `adds`, also a run that had none there."""
        wishes = {n: wish for n in range(len(self._runs)) if (wish := self._as_it_is(n, key, adds))}
        mended: list[int] = []
        for number in sorted(range(len(self._runs)), key=wishes.__contains__):
            twins = (self._like(number, other, wishes[other], key) for other in mended)
            if twin := next(filter(None, twins), None):
                wishes[number] = twin
            elif number not in wishes:
                wishes[number] = self._mended(number, key)
                mended.append(number)
        return [wishes[number] for number in range(len(self._runs))]

    def _as_it_is(self, number: int, key: Key, adds: bool) -> _Wish | None:
        run = self._runs[number]
        checks, bindings = run.old_at(key).checks, _entering(run, key)
        if not checks:
            return None if adds and self._deserves_checks(number, key) else _Wish([], [], [], run.bindings)
        holds = bindings.passes(checks, run.texts_at(key))
        return _Wish(checks, [], [], bindings) if holds or run.call.passed else None

    def _deserves_checks(self, number: int, key: Key) -> bool:
        run, marker = self._runs[number], self._marker
        if key not in run.sections:
            return False
        if not run.directives:
            return not run.call.passed
        if key[0] in (HEAD, TAIL):
            return marker.is_ours
        is_known = key[0] in self._places[number] or marker.checks_functions_made_by_tool
        return marker.checks_new_functions and is_known

    def _like(self, number: int, other: int, wish: _Wish, key: Key) -> _Wish | None:
        """The other run's new checks, if the two had the same checks and differ at most in names."""
        run, twin = self._runs[number], self._runs[other]
        olds = [[check.old for check in each.old_at(key).checks] for each in (run, twin)]
        if olds[0] != olds[1] or _shapes(run, key) != _shapes(twin, key):
            return None
        bindings = _entering(run, key)
        return wish._replace(bindings=bindings) if bindings.passes(wish.checks, run.texts_at(key)) else None

    def _mended(self, number: int, key: Key) -> _Wish:
        run = self._runs[number]
        old, bindings = run.old_at(key), _entering(run, key)
        if key in run.sections:
            result = mend(run.sections[key], old.groups, old.opener, bindings, self._policies[number])
        else:
            result = Mended([], old.checks, [])
        return _Wish(*result, bindings)

    def _report_losses(self, key: Key, lost: Sequence[Check]) -> None:
        lost = list({check.old: check for check in lost}.values())
        if lost and any(key not in run.sections and key in run.old for run in self._runs):
            self._setting.warn(f"{_title(key)} is gone from the output, and so {_are_gone(len(lost))}")
            return
        for check in lost:
            self._setting.warn(f"{check.quoted()} is removed: nothing in the output resembles it")

    def _place(self, key: Key) -> Place:
        """Where a section's first checks go."""
        known = [places[name] for places in self._places for name in places if key[0] in (name, HEAD)]
        if key[0] != HEAD:
            return known[0] if known and not key[1] else Place(self._layout.end, "")
        first = [run.directives[0].line - 1 for run in self._runs if run.directives]
        if not known or all(len(run.sections) == 2 for run in self._runs):
            return Place(min([self._layout.end, *first]), "")
        # Above the first function, and above the comments that go with it.
        line = min([min(known).line - 1, *first])
        while (
            line > 1 and self._target.source[line - 1].strip() and "RUN:" not in self._target.source[line - 1]
        ):
            line -= 1
        return Place(line, "")

    def _settle_unused_prefixes(self) -> None:
        """FileCheck fails if a prefix has no directive, so such a prefix gets one that checks nothing."""
        used = self._layout.used_prefixes
        self._layout.remove_others(directive for directive in self._placeholders if directive.prefix in used)
        provided = used | {directive.prefix for directive in self._placeholders}
        for prefix, numbers in self._prefixes.runs.items():
            runs = [self._runs[number] for number in numbers]
            if prefix in provided or all(_allows_unused_prefixes(run) for run in runs):
                continue
            ends_in_not = any(check.is_not for n in numbers for check in self._outcome[n][-1:])
            if ends_in_not or not self._marker.is_generated:
                raise NotUpdated(f"the prefix {prefix} would have no checks; take it out of the RUN lines")
            self._layout.add_section(
                [Block(prefix, [Check("", _ANYTHING)])], [], Place(self._layout.end, ""), False
            )
            self._setting.warn(
                f"the prefix {prefix} is not needed; it got '{_ANYTHING}', as FileCheck wants a check"
            )


_DISAGREEMENT = "RUN lines that share a prefix print different things"


def _title(key: Key) -> str:
    return {HEAD: "the output", TAIL: "the end of the output"}.get(key[0], f"the function '{key[0]}'")


def _are_gone(number: int) -> str:
    return f"{'is' if number == 1 else 'are'} its {counted(number, 'check')}"


def _entering(run: Run, key: Key) -> Bindings:
    bindings = run.bindings.copy()
    if key[0] not in (HEAD, TAIL):
        bindings.enter_function()
    return bindings


def _shapes(run: Run, key: Key) -> list[str]:
    lines = run.sections[key].lines if key in run.sections else []
    return [line_shape(line.checked, run.style.values(line.checked)).text for line in lines]


def _allows_unused_prefixes(run: Run) -> bool:
    return run.call.options.allow_unused_prefixes or (run.call.passed and not run.directives)


def _respect_implicit_nots(run: Run, checks: Sequence[Check]) -> None:
    """`--implicit-check-not` passes over what a check matches, so a new check could defeat it."""
    staying = {check.old for check in checks if check.output is None}
    gone = [Check.of(directive).pattern for directive in run.directives if directive not in staying]
    written = [check.output for check in checks if check.output is not None and check.suffix != "-SAME"]
    for pattern in run.call.options.implicit_check_not:
        guard = [Check("-NOT", pattern)]
        before, after = (
            [x for x in texts if not run.bindings.attempt(guard, [x])] for texts in (gone, written)
        )
        if len(after) > len(before):
            raise NotUpdated(f"--implicit-check-not='{pattern}' forbids the line '{after[-1].strip()}'")
