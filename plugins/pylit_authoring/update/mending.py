"""Write the checks for one section of one output, keeping each old check that is still true."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from pylit_authoring.text import decode, encode
from pylit_authoring.update import escaping
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import NAME, Check, Group, group_shape, line_shape
from pylit_authoring.update.naming import Names, Pairing
from pylit_authoring.update.pairing import Pairs, pair
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.style import Need, Section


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


def mend(
    section: Section, groups: Sequence[Group], opener: int | None, bindings: Bindings, policy: Policy
) -> Mended:
    """`opener` is the index of the group that names the function. The new captures go into `bindings`."""
    return _Mender(section, groups, opener, bindings, policy).run()


class _Mender:
    def __init__(
        self,
        section: Section,
        groups: Sequence[Group],
        opener: int | None,
        bindings: Bindings,
        policy: Policy,
    ) -> None:
        self._section, self._lines, self._groups = section, section.lines, groups
        self._bindings, self._escaper = bindings, policy.escaper
        self._is_complete = policy.is_complete or not groups
        self._values = [bindings.style.values(line.checked) for line in section.lines]
        self._line_shapes = [line_shape(x.checked, v) for x, v in zip(self._lines, self._values, strict=True)]
        self._shapes = [group_shape(group, bindings.style) for group in groups if group.checks]
        self._pairs = self._pair(opener)
        pairings = (
            Pairing(self._shapes[g], self._line_shapes[n], self._values[n]) for g, n in self._pairs.items()
        )
        self._names = Names(bindings, pairings, policy.fixed_names, policy.old_variables, self._is_complete)
        self._result = Mended([], [])
        self._last_checked: int | None = None

    def run(self) -> Mended:
        group = line = 0
        for next_group, next_line in self._pairs.items():
            self._fill_gap(self._groups[group:next_group], self._groups[next_group], range(line, next_line))
            self._check_line(next_line, self._groups[next_group])
            group, line = next_group + 1, next_line + 1
        self._fill_gap(self._groups[group:], None, range(line, len(self._lines)))
        return self._result

    def _pair(self, opener: int | None) -> Pairs:
        groups, lines, head = len(self._shapes), len(self._lines), self._section.head
        if opener is None or head is None:
            pairs = self._pair_within(range(groups), range(lines))
        else:
            pairs = self._pair_within(range(opener), range(head)) | {opener: head}
            pairs |= self._pair_within(range(opener + 1, groups), range(head + 1, lines))
        if not self._is_complete:
            self._pair_followers(pairs)
        return dict(sorted(pairs.items()))

    def _pair_within(self, groups: range, lines: range) -> Pairs:
        shapes = [self._shapes[group].text for group in groups]
        follows = [self._groups[group].follows_directly for group in groups]
        pairs = pair(shapes, follows, self._line_shapes[lines.start : lines.stop], self._is_complete)
        return {groups[group]: lines[line] for group, line in pairs.items()}

    def _pair_followers(self, pairs: Pairs) -> None:
        """A NEXT is about the next line, however little is left of the likeness."""
        used = set(pairs.values())
        for group in range(1, len(self._shapes)):
            if group not in pairs and group - 1 in pairs and self._groups[group].follows_directly:
                line = pairs[group - 1] + 1
                if line not in used and line < len(self._lines):
                    pairs[group] = line

    def _fill_gap(self, dropped: Sequence[Group], following: Group | None, lines: range) -> None:
        """Deal with the old checks and the lines between two that are paired."""
        spanning = [*dropped, following] if following else dropped
        is_chain = following is not None and all(group.follows_directly for group in spanning)
        unordered = [check for group in spanning for check in group.before]
        if unordered and not self._bindings.passes(unordered, [self._lines[line].text for line in lines]):
            raise NotUpdated(f"{self._first_false(unordered, lines).quoted()} fails, and that needs a person")
        if all(check.suffix.startswith("-NOT") for check in unordered):
            for line in lines:
                if self._is_wanted(line, is_chain):
                    self._check_line(line, None)
        else:
            self._last_checked = lines.stop - 1  # A NEXT after DAG or COUNT stays one.
        self._result.checks.extend(unordered)
        for group in dropped:
            if not (is_chain or (self._is_complete and self._is_part_of_body(group))):
                self._result.lost.extend(group.checks)
            elif guard := next((check for check in group.checks if check.suffix.startswith("-NOT")), None):
                self._result.lost.append(guard)

    def _first_false(self, checks: Sequence[Check], lines: range) -> Check:
        texts = [self._lines[line].text for line in lines]
        return next(c for n, c in enumerate(checks, 1) if not self._bindings.attempt(checks[:n], texts))

    def _is_part_of_body(self, group: Group) -> bool:
        """Whether it is one of a complete run of checks. In plain text, the first of those is no NEXT."""
        if not group.checks or group.follows_directly or all(x.need is Need.ALWAYS for x in self._lines):
            return True
        return group_shape(group, self._bindings.style).text == NAME + ":"

    def _is_wanted(self, line: int, is_chain: bool) -> bool:
        need, values = self._lines[line].need, self._values[line]
        if not self._lines[line].text and self._last_checked != line - 1:
            return False  # EMPTY can only follow a match.
        if need is Need.ALWAYS:
            return self._is_complete or is_chain
        if need is Need.IF_CAPTURED and self._is_complete:
            return is_chain or (bool(values) and values[0].identity in self._bindings.variable_of)
        return need is not Need.NEVER and (is_chain or not self._groups)

    def _check_line(self, line: int, group: Group | None) -> None:
        is_adjacent = self._last_checked == line - 1
        kept, end = self._still_true(line, group) if group else ([], 0)
        if group and len(kept) < len(group.checks):
            if kept:
                checks = [*kept, *self._rest_of(line, end, group.checks[1])]
            else:
                checks = self._written(line, group, is_adjacent)
            if guard := next((check for check in group.checks[1:] if "-SAME" not in check.suffix), None):
                raise NotUpdated(
                    f"{guard.quoted()} is about a line that has changed, and that needs a person"
                )
        else:
            checks = kept or self._written(line, None, is_adjacent)
        if checks and not is_adjacent and checks[0].suffix.startswith(("-NEXT", "-EMPTY")):
            suffix, pattern = checks[0].suffix.replace("-NEXT", "").replace("-EMPTY", ""), checks[0].pattern
            checks[0] = replace(
                checks[0], suffix=suffix, pattern=pattern or "{{^$}}", output=self._lines[line].text
            )
        self._result.checks.extend(checks)
        self._last_checked = line

    def _still_true(self, line: int, group: Group) -> tuple[list[Check], int]:
        """The group's checks, or just its first, or none; and the column where they end."""
        text = self._lines[line].text
        if group.kind == "empty":
            return [] if text else list(group.checks), 0
        for checks in (group.checks, group.checks[:1]):
            trial = self._bindings.attempt(checks, [text])
            if trial is None:
                continue
            end = len(decode(encode(text)[: trial.end]))
            if self._is_complete:
                uses = (variable.name for check in checks if check.old for variable in check.old.uses)
                # `ret i32 1` still matches `ret i32 10`, but it is no longer true.
                splits_word = 0 < end < len(text) and text[end - 1 : end + 1].isalnum()
                if splits_word or any(map(self._bindings.is_left_over, uses)):
                    continue
                if not self._names.accepts(trial.captures):
                    continue
            self._names.adopt(trial.captures)
            return list(checks), end
        return [], 0

    def _written(self, line: int, group: Group | None, is_adjacent: bool) -> list[Check]:
        text, checked, need = self._lines[line]
        old = group.checks[0].old if group else None
        if line == self._section.head:
            return self._label(line, group)
        if not text:
            return [Check("-EMPTY", "", old, text, "")]
        if group and group.kind in ("plain", "label") and not (self._is_complete and need is Need.ALWAYS):
            suffix = "-LABEL" if group.kind == "label" else ""
        else:
            is_loose = need is Need.IF_CAPTURED and group is None
            suffix = "-NEXT" if is_adjacent and not is_loose else ""
        options = self._bindings.options
        if options.strict_whitespace and options.match_full_lines:
            return [Check(suffix, self._pattern(line, 0, len(checked), suffix), old, text, "")]
        start, end = len(checked) - len(checked.lstrip(" \t")), len(checked.rstrip(" \t"))
        pattern = self._pattern(line, start, end, suffix) or "{{^[[:blank:]]+$}}"
        # Patterns line up, and keep their indentation.
        in_function = self._section.head is not None
        margin = " " * (len("-NEXT") - len(suffix) + in_function) + " " + checked[:start].expandtabs(2)
        return [Check(suffix, pattern, old, text, margin)]

    def _label(self, line: int, group: Group | None) -> list[Check]:
        start, end = self._section.label
        text, checked, _ = self._lines[line]
        old = [*(group.checks if group else ()), None, None]
        has_signature = self._bindings.style.checks_signature
        if has_signature and not any(value.start >= end for value in self._values[line]):
            end = len(checked.rstrip())
        label = Check("-LABEL", self._pattern(line, start, end, "-LABEL"), old[0] and old[0].old, text)
        return [label, *self._rest_of(line, end, old[1])] if has_signature else [label]

    def _rest_of(self, line: int, start: int, former: Check | None) -> list[Check]:
        text, checked, _ = self._lines[line]
        pattern = self._pattern(line, start, len(checked.rstrip()), "-SAME").lstrip()
        return [Check("-SAME", pattern, former and former.old, text)] if pattern else []

    def _pattern(self, line: int, start: int, end: int, suffix: str) -> str:
        text, pattern = self._lines[line].checked, ""
        defined: list[str] = []
        for value in self._values[line] if suffix != "-LABEL" else ():  # A LABEL can have no variables.
            if start <= value.start and (block := self._names.pattern_for(value, defined)):
                pattern += self._escaper.escape(text[start : value.start]) + block
                start = value.end
        return escaping.finish(pattern + self._escaper.escape(text[start:end]))
