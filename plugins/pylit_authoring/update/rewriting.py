"""Bring the checks that pylit wrote in one check file up to date with all the runs that read it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pylit_authoring.text import counted
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import ANYTHING, NO_MORE_TEXT, Check, no_more_text
from pylit_authoring.update.escaping import Escaper
from pylit_authoring.update.layout import Layout
from pylit_authoring.update.mending import Mended, Policy, mend
from pylit_authoring.update.placement import Placement
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.runs import Run
from pylit_authoring.update.shapes import line_shape
from pylit_authoring.update.sharing import DISAGREEMENT, Block, Prefixes, merged
from pylit_authoring.update.sources import is_from_library
from pylit_authoring.update.style import HEAD, TAIL, Place, title
from pylit_authoring.update.target import Setting, Target, directives_of
from pylit_authoring.update.volatile import Volatile


class _Wish(NamedTuple):
    checks: list[Check]
    lost: list[Check]
    warnings: list[str]
    bindings: Bindings


class Rewriter:
    def __init__(self, target: Target, calls: Sequence[Recorded], setting: Setting) -> None:
        self._setting = setting
        if any(_is_binary(call.output) for call in calls if not call.passed):
            raise NotUpdated("the output is not text; does a command lack -S or the like?")
        seen = [directives_of(call, target.checks) for call in calls]
        everything = sorted({d for directives in seen for d in directives}, key=lambda d: d.line)
        if twice := [line for line, count in Counter(d.line for d in everything).items() if count > 1]:
            raise NotUpdated(f"line {twice[0]} holds the directives of two prefixes")
        uses = Counter(directive.prefix for directive in everything)
        self._placeholders = [d for d in everything if uses[d.prefix] == 1 and Check.of(d) == ANYTHING]
        self._runs = [
            Run(call, [d for d in directives if d not in self._placeholders], target, setting)
            for call, directives in zip(calls, seen, strict=True)
        ]
        self._variables = {variable.name for directive in everything for variable in directive.defines}
        self._policies = [self._policy(run) for run in self._runs]
        self._placement = Placement(target, self._runs, setting)
        self._prefixes = Prefixes([run.prefixes for run in self._runs])
        self._layout = Layout(target.editor, self._prefixes, target.lead, target.end)
        self._outcome: list[list[Check]] = [[] for _ in calls]

    def rewrite(self) -> None:
        names = merged(run.sections for run in self._runs)
        for name in dict.fromkeys([*names, *(name for run in self._runs for name in run.old)]):
            self._rewrite_section(name)
        self._layout.remove_others(directive for run in self._runs for directive in run.directives)
        for run, checks in zip(self._runs, self._outcome, strict=True):
            if not checks and not run.call.passed:
                raise NotUpdated(f"no check would be left for the prefix {run.prefixes[0]}")
            had_labels = any(directive.kind == "label" for directive in run.directives)
            if had_labels and not any(check.suffix.startswith("-LABEL") for check in checks):
                raise NotUpdated(f"the output has no function left for the prefix {run.prefixes[0]} to check")
            _respect_implicit_nots(run, checks)
        self._settle_unused_prefixes()

    def _policy(self, run: Run) -> Policy:
        # Tables and trees are easier to read with their blanks.
        keeps_blanks = run.call.options.strict_whitespace or (run.style.anchors_lines and not run.origins)
        escaper = Escaper(self._setting.prefixes, self._setting.folders, keeps_blanks)
        volatile = Volatile(run.lines, self._setting.folders, lines_move=bool(run.origins))
        fixed = run.style.fixed_names(run.lines)
        prefixes, anew = self._setting.prefixes, self._setting.anew
        return Policy(escaper, volatile, fixed, self._variables, prefixes, run.origins, anew)

    def _rewrite_section(self, name: str) -> None:
        old = [run.old_at(name).checks for run in self._runs]
        directives = sorted({c.old for checks in old for c in checks if c.old}, key=lambda d: d.line)
        is_interleaved = any(len({c.old.prefix for c in checks if c.old}) > 1 for checks in old)
        by_line = name in (HEAD, TAIL) or is_interleaved
        if name == TAIL:
            self._layout.go_to_end_if_past(directives)
        for wishes in self._offers(name):
            lists = {number: wish.checks for number, wish in enumerate(wishes)}
            if by_line:
                blocks = self._prefixes.line_by_line(lists)
            else:
                blocks = self._prefixes.in_blocks(lists, {directive.prefix for directive in directives})
            if blocks is not None:
                self._layout.add_section(blocks, directives, self._placement.of(name), apart=not by_line)
                self._accept(name, wishes)
                return
        raise NotUpdated(f"in {title(name)}, {DISAGREEMENT}; give each a prefix of its own as well")

    def _offers(self, name: str) -> Iterator[list[_Wish]]:
        """The checks that each run should have, and then lesser ones. No run gets less than it had."""
        yield self._wishes(name, adds=True)
        for run in self._runs:
            if name in run.sections and not run.old_at(name).groups:
                run.sections[name] = run.style.essentials(run.sections[name])
        yield self._wishes(name, adds=True)
        if name == TAIL or all(run.directives or run.call.passed for run in self._runs):
            self._setting.warn(f"{title(name)} is left without some checks, since {DISAGREEMENT}")
            yield self._wishes(name, adds=False)

    def _accept(self, name: str, wishes: Sequence[_Wish]) -> None:
        self._report_losses(name, [check for wish in wishes for check in wish.lost])
        for run, wish, outcome in zip(self._runs, wishes, self._outcome, strict=True):
            run.bindings = wish.bindings
            outcome += wish.checks
            for warning in wish.warnings:
                self._setting.warn(warning)

    def _wishes(self, name: str, adds: bool) -> list[_Wish]:
        """The checks that each run should have for a section. With `adds`, also a run that had none there."""
        wishes = {n: wish for n in range(len(self._runs)) if (wish := self._as_it_is(n, name, adds))}
        mended: list[int] = []
        for number in sorted(range(len(self._runs)), key=wishes.__contains__):
            twins = (self._like(number, other, wishes[other], name) for other in mended)
            if twin := next(filter(None, twins), None):
                wishes[number] = twin
            elif number not in wishes:
                wishes[number] = self._mended(number, name)
                mended.append(number)
        return [wishes[number] for number in range(len(self._runs))]

    def _as_it_is(self, number: int, name: str, adds: bool) -> _Wish | None:
        run, setting = self._runs[number], self._setting
        checks, bindings = run.old_at(name).checks, _entering(run, name)
        is_left = not setting.selects(name)
        if not checks:
            deserves = adds and not is_left and self._deserves_checks(run, name)
            return None if deserves else _Wish([], [], [], run.bindings)
        holds = bindings.passes(checks, run.texts_at(name))
        if is_left and name in (HEAD, TAIL) and len(run.sections) > 2:
            stays = holds  # The globals serve all functions, so they may change with any.
        else:
            stays = is_left or (not setting.anew and (holds or run.call.passed))
        return _Wish(checks, [], [], bindings) if stays else None

    def _deserves_checks(self, run: Run, name: str) -> bool:
        if name not in run.sections or is_from_library(name):
            return False
        last = self._outcome[self._runs.index(run)][-1:]
        if last and last[0].is_not:  # New checks would cut its reach short.
            if name != TAIL:
                self._setting.warn(f"{title(name)} gets no checks, since {last[0].quoted()} guards it")
            return False
        return bool(run.directives) or not run.call.passed

    def _like(self, number: int, other: int, wish: _Wish, name: str) -> _Wish | None:
        """The other run's new checks, if the two had the same checks and differ at most in names."""
        run, twin = self._runs[number], self._runs[other]
        olds = [[check.old for check in each.old_at(name).checks] for each in (run, twin)]
        if olds[0] != olds[1] or _shapes(run, name) != _shapes(twin, name):
            return None
        bindings = _entering(run, name)
        return wish._replace(bindings=bindings) if bindings.passes(wish.checks, run.texts_at(name)) else None

    def _mended(self, number: int, name: str) -> _Wish:
        run = self._runs[number]
        old, bindings = run.old_at(name), _entering(run, name)
        if name in run.sections:
            result = mend(run.sections[name], old.groups, old.opener, bindings, self._policies[number])
        else:
            result = Mended([], old.checks, [])
        return _Wish(*result, bindings)

    def _report_losses(self, name: str, lost: Sequence[Check]) -> None:
        lost = list({check.old: check for check in lost}.values())
        if lost and any(name not in run.sections and name in run.old for run in self._runs):
            self._setting.warn(f"{title(name)} is gone from the output, and so {_are_gone(len(lost))}")
            return
        for check in lost:
            self._setting.warn(f"{check.quoted()} is removed: nothing in the output resembles it")

    def _settle_unused_prefixes(self) -> None:
        """FileCheck fails if a prefix has no directive, so such a prefix gets one that checks nothing."""
        used = self._layout.used_prefixes
        self._layout.remove_others(directive for directive in self._placeholders if directive.prefix in used)
        provided = used | {directive.prefix for directive in self._placeholders}
        for prefix, numbers in self._prefixes.runs.items():
            runs = [self._runs[number] for number in numbers]
            if prefix in provided or all(_allows_unused_prefixes(run) for run in runs):
                continue
            lasts = {self._outcome[number][-1] for number in numbers if self._outcome[number]}
            filler = no_more_text(runs[0].call.options) if lasts == {NO_MORE_TEXT} else ANYTHING
            if filler is ANYTHING and any(check.is_not for check in lasts):
                raise NotUpdated(f"the prefix {prefix} would have no checks; take it out of the RUN lines")
            self._layout.add_section([Block(prefix, [filler])], [], Place(self._layout.end, ""), False)
            self._setting.warn(f"the prefix {prefix} is not needed, but FileCheck wants it to have a check")


def _is_binary(output: bytes) -> bool:
    """As an object file or bitcode is. Text may have a stray NUL."""
    return output.count(0) > max(len(output) // 20, 8)


def _are_gone(number: int) -> str:
    return f"{'is' if number == 1 else 'are'} its {counted(number, 'check')}"


def _entering(run: Run, name: str) -> Bindings:
    bindings = run.bindings.copy()
    if name not in (HEAD, TAIL):
        bindings.enter_function()
    if section := run.sections.get(name):
        for line in section.lines[: section.head or 0]:  # Each part of a split output has its own aliases.
            for value in run.style.values(line.checked)[:1]:
                bindings.forget(value)
    return bindings


def _shapes(run: Run, name: str) -> list[str]:
    lines = run.sections[name].lines if name in run.sections else []
    return [line_shape(line.checked, run.style.values(line.checked)).text for line in lines]


def _allows_unused_prefixes(run: Run) -> bool:
    return run.call.options.allow_unused_prefixes or (run.call.passed and not run.directives)


def _respect_implicit_nots(run: Run, checks: Sequence[Check]) -> None:
    staying = {check.old for check in checks if check.output is None}
    gone = [Check.of(directive).pattern for directive in run.directives if directive not in staying]
    written = [check.output for check in checks if check.output is not None and check.suffix != "-SAME"]
    run.bindings.respect_implicit_nots(gone, written)
