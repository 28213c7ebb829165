"""Give one section of one output a check for each line, keeping each old check that is still true."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pylit_authoring.text import decode
from pylit_authoring.update import escaping
from pylit_authoring.update.alignment import Alignment
from pylit_authoring.update.bindings import Bindings, Trial
from pylit_authoring.update.checks import END, NO_MORE_TEXT, Check, margin_after, no_more_text
from pylit_authoring.update.naming import Names
from pylit_authoring.update.patching import patched
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.shapes import NAME, Group, group_shape
from pylit_authoring.update.style import Need, Section, title
from pylit_authoring.update.volatile import Volatile
from pylit_authoring.update.writing import Writer


class Policy(NamedTuple):
    """What holds for all the sections of one output."""

    escaper: escaping.Escaper
    volatile: Volatile
    fixed_names: Collection[str]
    old_variables: Collection[str]
    prefixes: Collection[str]
    origins: Mapping[int, int]
    """In plain text, the line of the test that each line of the output comes from, where that is known."""
    anew: bool
    """A true check is written anew as well, unless a person has loosened it."""


class Mended(NamedTuple):
    checks: list[Check]
    lost: list[Check]
    """Old checks that are gone with nothing to take their place."""
    warnings: list[str]


def mend(
    section: Section, groups: Sequence[Group], opener: int | None, bindings: Bindings, policy: Policy
) -> Mended:
    """`opener` is the index of the group that names the function. The new captures go into `bindings`."""
    if not bindings.style.anchors_lines:
        return _Mender(Alignment(section, groups, opener, bindings), bindings, policy).run()
    # A NOT at each end forbids other lines there. They are true again once every line has its check.
    first = [check for group in groups[:1] for check in group.before if check == NO_MORE_TEXT]
    last = [check for group in groups[1:][-1:] for check in group.before if check == NO_MORE_TEXT]
    inner = [Group([x for x in before if x != NO_MORE_TEXT], checks) for before, checks in groups]
    mended = _Mender(Alignment(section, inner, opener, bindings), bindings, policy).run()
    if mended.checks and (policy.anew or not groups):
        guard = no_more_text(bindings.options)
        first, last = first or [guard], last or [guard]
    return mended._replace(checks=[*first, *mended.checks, *last])


class _Mender:
    def __init__(self, alignment: Alignment, bindings: Bindings, policy: Policy) -> None:
        self._alignment, self._lines = alignment, alignment.section.lines
        self._bindings, self._policy = bindings, policy
        self._names = Names(
            bindings, alignment.pairings(), policy.fixed_names, policy.old_variables, policy.prefixes
        )
        self._writer = Writer(alignment, bindings, self._names, policy.escaper, policy.volatile)
        self._result = Mended([], [], [])
        self._last_checked: int | None = None

    def run(self) -> Mended:
        groups = self._alignment.groups
        group = line = 0
        for next_group, next_line in self._alignment.pairs.items():
            self._fill_gap(groups[group:next_group], groups[next_group], range(line, next_line))
            self._check_line(next_line, groups[next_group])
            group, line = next_group + 1, next_line + 1
        self._fill_gap(groups[group:], None, range(line, len(self._lines)))
        return self._result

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
        are_replaced = len(self._result.checks) > count
        self._result.checks.extend(unordered)
        for group in (group for group in dropped if group.checks):
            _require_no_guards(group)
            if group.checks[0].pattern.strip() == "}" and self._is_cut_short:
                raise NotUpdated(f"the output is cut short in {title(self._alignment.section.name)}")
            if not (is_chain or are_replaced or self._is_one_of_a_run(group)):
                self._result.lost.extend(group.checks)

    @property
    def _is_cut_short(self) -> bool:
        is_function = self._alignment.section.head is not None
        return is_function and not any(line.text.strip().startswith("}") for line in self._lines)

    def _require_true(self, unordered: Sequence[Check], lines: range) -> None:
        """NOT, DAG and COUNT say what a person expects, so they are never bent to fit the output."""
        texts = [self._lines[line].text for line in lines]
        if not self._bindings.passes(unordered, texts):
            counts = range(1, len(unordered) + 1)
            false = next(unordered[n - 1] for n in counts if not self._bindings.attempt(unordered[:n], texts))
            raise NotUpdated(f"{false.quoted()} fails, and only a person can mend that")

    def _is_one_of_a_run(self, group: Group) -> bool:
        """In a run of checks only the first, and those of block labels, are no NEXT."""
        if group.follows_directly or all(line.need is Need.ALWAYS for line in self._lines if line.text):
            return True
        return group_shape(group, self._bindings.style).text == NAME + ":"

    def _is_wanted(self, line: int, is_chain: bool) -> bool:
        (text, _, need), values = self._lines[line], self._alignment.values[line]
        if not text and self._last_checked != line - 1:
            return False  # EMPTY can only follow a match.
        if need is Need.IF_CAPTURED:
            return is_chain or (bool(values) and values[0].identity in self._bindings.variable_of)
        if need is Need.AT_FIRST:
            return is_chain or self._policy.anew or not self._alignment.groups
        return need is Need.ALWAYS

    def _check_line(self, line: int, group: Group | None) -> None:
        checks = self._mended(line, group) if group else self._written(line, [])
        first = replace(checks[0], origin=self._policy.origins.get(line, 0))
        if self._last_checked != line - 1 and first.suffix.startswith(("-NEXT", "-EMPTY")):
            if first.old and self._last_checked is not None:
                fate = "becomes a plain check, as an unchecked line now comes before it"
                self._result.warnings.append(f"{first.quoted()} {fate}")
            suffix = first.suffix.replace("-NEXT", "").replace("-EMPTY", "")
            first = self._with_suffix(first, suffix, line)
        elif self._last_checked == line - 1 and not first.suffix and self._bindings.style.anchors_lines:
            first = self._with_suffix(first, "-NEXT", line)
        self._result.checks.extend([first, *checks[1:]])
        self._last_checked = line

    def _with_suffix(self, check: Check, suffix: str, line: int) -> Check:
        margin, text = margin_after(suffix, self._bindings.options), self._lines[line].text
        return replace(check, suffix=suffix, pattern=check.pattern or "{{^$}}", margin=margin, output=text)

    def _mended(self, line: int, group: Group) -> list[Check]:
        first, *others = group.checks
        is_loosened = self._is_loosened(group, line)
        if self._policy.anew and not is_loosened and all(x.suffix == "-SAME" for x in others):
            return self._written(line, group.checks)
        if not self._lines[line].text if group.kind == "empty" else self._holds(group.checks, line):
            return list(group.checks)
        _require_no_guards(group)
        if others and (trial := self._holds([first], line)):
            return [first, *self._writer.rest(line, trial.column, others)]
        if is_loosened and not others and (patch := self._patch(first, line)) and self._holds([patch], line):
            return [patch]
        return self._written(line, group.checks)

    def _is_loosened(self, group: Group, line: int) -> bool:
        """Whether a person has put a regex or a variable in the checks."""
        pieces = (piece for check in group.checks if check.old for piece in check.old.pieces)
        kinds = (
            ("regex", "number") if self._alignment.values[line] else ("regex", "number", "definition", "use")
        )
        blocks = {decode(piece.text) for piece in pieces if piece.kind in kinds}
        return bool(blocks) and not blocks <= self._writer.regexes(line)

    def _holds(self, checks: Sequence[Check], line: int) -> Trial | None:
        """If the checks are true of the line, their captures are taken in."""
        text = self._lines[line].text
        trial = self._bindings.attempt(checks, [text])
        if trial is None:
            return None
        uses = (variable.name for check in checks if check.old for variable in check.old.uses)
        # `ret i32 1` still matches `ret i32 10`, but it is no longer true.
        splits_word = 0 < trial.column < len(text) and text[trial.column - 1 : trial.column + 1].isalnum()
        if (
            splits_word
            or any(map(self._bindings.is_left_over, uses))
            or not self._names.accepts(trial.captures)
        ):
            return None
        self._names.adopt(trial.captures)
        return trial

    def _patch(self, check: Check, line: int) -> Check | None:
        """The check with only its stale words changed, since writing it anew would lose a person's work."""
        assert check.old is not None
        if check.old.literal or self._alignment.values[line]:
            return None
        text, checked, _ = self._lines[line]
        pattern = patched(check.old, checked, self._bindings.captures, self._policy.escaper.escape)
        # Words that were harmless apart may together make a directive.
        if not pattern or self._policy.escaper.has_directive(pattern):
            return None
        return replace(check, pattern=self._writer.finished(pattern, line), output=text)

    def _written(self, line: int, former: list[Check]) -> list[Check]:
        if line == self._alignment.section.head:
            return self._writer.head(line, former)
        need = self._lines[line].need
        suffix = former[0].suffix.removesuffix("{LITERAL}") if former else None
        if suffix not in ("", "-LABEL") or (need is Need.ALWAYS and suffix == ""):
            is_loose = need is Need.IF_CAPTURED and not former
            suffix = "-NEXT" if self._last_checked == line - 1 and not is_loose else ""
        check = self._writer.line(line, suffix or "", former[0] if former else None)
        # A check that went without the anchor after its number keeps that form, unless all are written anew.
        if former and not self._policy.anew and self._bindings.style.extensible.search(former[0].pattern):
            check = replace(check, pattern=check.pattern.removesuffix(END))
        return [check]


def _require_no_guards(group: Group) -> None:
    """Besides SAME, a group may hold checks that would be lost if its line were checked anew."""
    if guard := next((check for check in group.checks[1:] if not check.suffix.startswith("-SAME")), None):
        raise NotUpdated(
            f"{guard.quoted()} is about a line that has changed, and only a person can mend that"
        )
