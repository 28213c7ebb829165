"""Give one section of one output its checks, keeping each old check that is still true."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from pylit_authoring.update import escaping
from pylit_authoring.update.alignment import Alignment
from pylit_authoring.update.bindings import Bindings, Trial
from pylit_authoring.update.checks import NAME, Check, Group, group_shape, pieces_of
from pylit_authoring.update.naming import Names
from pylit_authoring.update.patching import patched
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.style import Need, Section
from pylit_authoring.update.writing import Writer


class Policy(NamedTuple):
    """What holds for all the sections of one output."""

    escaper: escaping.Escaper
    is_complete: bool
    """Every line is meant to have a check. Otherwise just those that had one or are in a run of NEXT."""
    fixed_names: Collection[str]
    old_variables: Collection[str]


class Mended(NamedTuple):
    checks: list[Check]
    lost: list[Check]
    """Old checks that are gone with nothing to take their place."""
    warnings: list[str]


def mend(
    section: Section, groups: Sequence[Group], opener: int | None, bindings: Bindings, policy: Policy
) -> Mended:
    """`opener` is the index of the group that names the function. The new captures go into `bindings`."""
    policy = policy._replace(is_complete=policy.is_complete or not groups)
    return _Mender(Alignment(section, groups, opener, bindings, policy.is_complete), bindings, policy).run()


class _Mender:
    def __init__(self, alignment: Alignment, bindings: Bindings, policy: Policy) -> None:
        self._alignment, self._lines = alignment, alignment.section.lines
        self._bindings, self._escaper, self._is_complete = bindings, policy.escaper, policy.is_complete
        self._names = Names(
            bindings, alignment.pairings(), policy.fixed_names, policy.old_variables, policy.is_complete
        )
        self._writer = Writer(alignment, bindings, self._names, policy.escaper)
        self._result = Mended([], [], [])
        self._last_checked: int | None = None

    def run(self) -> Mended:
        groups = self._alignment.groups
        group = line = 0
        for next_group, next_line in self._alignment.pairs.items():
            self._fill_gap(groups[group:next_group], groups[next_group], range(line, next_line))
            self._check_line(next_line, groups[next_group])
            if next_group in self._alignment.guesses and self._result.checks[-1].output is not None:
                self._warn(groups[next_group].checks[0], "is replaced by the check of a quite different line")
            group, line = next_group + 1, next_line + 1
        self._fill_gap(groups[group:], None, range(line, len(self._lines)))
        return self._result

    def _warn(self, check: Check, fate: str) -> None:
        self._result.warnings.append(f"{check.quoted()} {fate}")

    def _fill_gap(self, dropped: Sequence[Group], following: Group | None, lines: range) -> None:
        """Deal with the old checks and the lines between two that are paired."""
        spanning = [*dropped, following] if following else dropped
        is_chain = following is not None and all(group.follows_directly for group in spanning)
        unordered = [check for group in spanning for check in group.before]
        self._require_true(unordered, lines)
        count = len(self._result.checks)
        if all(check.is_not for check in unordered):
            for line in lines:
                if self._is_wanted(line, is_chain):
                    self._check_line(line, None)
        else:
            self._last_checked = lines.stop - 1  # A NEXT after DAG or COUNT stays one.
        are_replaced = self._is_complete and len(self._result.checks) > count
        self._result.checks.extend(unordered)
        for group in (group for group in dropped if group.checks):
            _require_no_guards(group)
            if not (is_chain or are_replaced or self._is_one_of_a_complete_run(group)):
                self._result.lost.extend(group.checks)
            elif not self._is_complete:
                self._warn(group.checks[0], "is removed, as its line is gone")

    def _require_true(self, unordered: Sequence[Check], lines: range) -> None:
        """NOT, DAG and COUNT say what a person expects, so they are never bent to fit the output."""
        texts = [self._lines[line].text for line in lines]
        if not self._bindings.passes(unordered, texts):
            counts = range(1, len(unordered) + 1)
            false = next(unordered[n - 1] for n in counts if not self._bindings.attempt(unordered[:n], texts))
            raise NotUpdated(f"{false.quoted()} fails, and only a person can mend that")

    def _is_one_of_a_complete_run(self, group: Group) -> bool:
        """In such a run only the first check and those of block labels are no NEXT."""
        if not self._is_complete:
            return False
        if group.follows_directly or all(line.need is Need.ALWAYS for line in self._lines if line.text):
            return True
        return group_shape(group, self._bindings.style).text == NAME + ":"

    def _is_wanted(self, line: int, is_chain: bool) -> bool:
        (text, _, need), values = self._lines[line], self._alignment.values[line]
        if not text and self._last_checked != line - 1:
            return False  # EMPTY can only follow a match.
        if need is Need.ALWAYS:
            return self._is_complete or is_chain
        if need is Need.IF_CAPTURED and self._is_complete:
            return is_chain or (bool(values) and values[0].identity in self._bindings.variable_of)
        return need is not Need.NEVER and (is_chain or not self._alignment.groups)

    def _check_line(self, line: int, group: Group | None) -> None:
        checks = self._mended(line, group) if group else self._written(line, [])
        if self._last_checked != line - 1 and checks[0].suffix.startswith(("-NEXT", "-EMPTY")):
            if checks[0].old:
                self._warn(checks[0], "becomes a plain check, as an unchecked line now comes before it")
            suffix = checks[0].suffix.replace("-NEXT", "").replace("-EMPTY", "")
            pattern = checks[0].pattern or "{{^$}}"
            checks[0] = replace(checks[0], suffix=suffix, pattern=pattern, output=self._lines[line].text)
        self._result.checks.extend(checks)
        self._last_checked = line

    def _mended(self, line: int, group: Group) -> list[Check]:
        first, *others = group.checks
        if not self._lines[line].text if group.kind == "empty" else self._holds(group.checks, line):
            return list(group.checks)
        _require_no_guards(group)
        if others and (trial := self._holds([first], line)):
            return [first, *self._writer.rest(line, trial.column, others)]
        if not others and (patch := self._patch(first, line)) and self._holds([patch], line):
            checks = [patch]
        else:
            checks = self._written(line, group.checks)
        if not self._is_complete:
            self._warn_of_lost_variables(group.checks, checks)
        return checks

    def _holds(self, checks: Sequence[Check], line: int) -> Trial | None:
        """If the checks are true of the line, their captures are taken in."""
        text = self._lines[line].text
        trial = self._bindings.attempt(checks, [text])
        if trial is None:
            return None
        if self._is_complete:
            uses = (variable.name for check in checks if check.old for variable in check.old.uses)
            # `ret i32 1` still matches `ret i32 10`, but it is no longer true.
            splits_word = 0 < trial.column < len(text) and text[trial.column - 1 : trial.column + 1].isalnum()
            if splits_word or any(map(self._bindings.is_left_over, uses)):
                return None
            if not self._names.accepts(trial.captures):
                return None
        self._names.adopt(trial.captures)
        return trial

    def _patch(self, check: Check, line: int) -> Check | None:
        """The check with only its stale words changed, where writing it anew would lose a person's work."""
        assert check.old is not None
        has_blocks = any(piece.is_block for piece in pieces_of(check.old))
        if check.old.literal or (self._is_complete and (self._alignment.values[line] or not has_blocks)):
            return None
        text, checked, _ = self._lines[line]
        pattern = patched(
            check.old, checked, self._bindings.captures, self._escaper.escape, self._is_complete
        )
        # Words that were harmless apart may together make a directive.
        is_safe = pattern and not self._escaper.has_directive(pattern)
        return replace(check, pattern=escaping.finish(pattern), output=text) if is_safe else None

    def _written(self, line: int, former: list[Check]) -> list[Check]:
        if line == self._alignment.section.head:
            return self._writer.head(line, former)
        need = self._lines[line].need
        suffix = former[0].suffix.removesuffix("{LITERAL}") if former else None
        if suffix not in ("", "-LABEL") or (self._is_complete and need is Need.ALWAYS and suffix == ""):
            is_loose = need is Need.IF_CAPTURED and not former
            suffix = "-NEXT" if self._last_checked == line - 1 and not is_loose else ""
        return [self._writer.line(line, suffix or "", former[0] if former else None)]

    def _warn_of_lost_variables(self, former: Sequence[Check], checks: Sequence[Check]) -> None:
        patterns = " ".join(check.pattern for check in checks)
        for check in former:
            pieces = pieces_of(check.old) if check.old else []
            if lost := [piece.text for piece in pieces if piece.variable and piece.text not in patterns]:
                self._warn(check, f"is rewritten without {lost[0]}")


def _require_no_guards(group: Group) -> None:
    """Besides SAME, a group may hold checks that would be lost if its line were checked anew."""
    if guard := next((check for check in group.checks[1:] if not check.suffix.startswith("-SAME")), None):
        raise NotUpdated(
            f"{guard.quoted()} is about a line that has changed, and only a person can mend that"
        )
