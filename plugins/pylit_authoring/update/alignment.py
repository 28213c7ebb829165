"""The lines of one section, each with the old checks that are about it."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import Group, flattened, group_shape, line_shape
from pylit_authoring.update.naming import Pairing
from pylit_authoring.update.pairing import Pairs, fit_together, pair
from pylit_authoring.update.style import Section


class Alignment:
    def __init__(
        self,
        section: Section,
        groups: Sequence[Group],
        opener: int | None,
        bindings: Bindings,
        is_complete: bool,
    ) -> None:
        """`opener` is the index of the group that names the function."""
        self.section, self.groups = section, list(groups)
        self._opener, self._style, self._is_complete = opener, bindings.style, is_complete
        self.values = [bindings.style.values(line.checked) for line in section.lines]
        self.line_shapes = [line_shape(x.checked, v) for x, v in zip(section.lines, self.values, strict=True)]
        self.pairs = self._pair_all()
        self.guesses: set[int] = set()
        """The groups that are paired with a line that does not resemble them."""
        if not is_complete:
            while self._join_groups_of_one_line():
                self.pairs = self._pair_all()
            self._follow_filecheck(bindings.copy())
            self._pair_followers()
        self.pairs = dict(sorted(self.pairs.items()))

    def pairings(self) -> list[Pairing]:
        pairs = self.pairs.items()
        return [Pairing(self.shapes[g], self.line_shapes[n].text, self.values[n]) for g, n in pairs]

    def _pair_all(self) -> Pairs:
        self.shapes = [group_shape(group, self._style) for group in self.groups if group.checks]
        opener, head = self._opener, self.section.head
        if opener is None or head is None:
            return self._pair(slice(0, None), slice(0, None))
        return self._pair(slice(0, opener), slice(0, head)) | self._pair_from(opener, head)

    def _pair_from(self, group: int, line: int) -> Pairs:
        return {group: line} | self._pair(slice(group + 1, None), slice(line + 1, None))

    def _pair(self, groups: slice, lines: slice) -> Pairs:
        pairs = pair(self.shapes[groups], self.line_shapes[lines], self._is_complete)
        return {groups.start + group: lines.start + line for group, line in pairs.items()}

    def _fits(self, groups: range, line: int | None) -> bool:
        return line is not None and fit_together([self.shapes[g] for g in groups], self.line_shapes[line])

    def _count_fits(self, pairs: Pairs, after: int) -> int:
        return sum(self._fits(range(g, g + 1), line) for g, line in pairs.items() if g > after)

    def _join_groups_of_one_line(self) -> bool:
        """A plain CHECK may match in the same line as the check before it. Says whether any did."""
        count = len(self.groups)
        for second in range(len(self.shapes) - 1, self._opener or 0, -1):
            both = range(second - 1, second + 1)
            fit_apart = all(self._fits(range(g, g + 1), self.pairs.get(g)) for g in both)
            fit_as_one = any(self._fits(both, self.pairs.get(g)) for g in both)
            if self.groups[second].kind == "plain" and fit_as_one and not fit_apart:
                before, checks = self.groups[second - 1]
                self.groups[second - 1] = Group(before, checks + flattened([self.groups.pop(second)]))
        return len(self.groups) < count

    def _follow_filecheck(self, bindings: Bindings) -> None:
        """Shapes know no regex and no variable's value. Move a check to where it is true."""
        texts, start = [line.text for line in self.section.lines], 0
        for index, group in enumerate(self.groups[: len(self.shapes)]):
            line = self.pairs.get(index)
            holds = group.kind == "empty" or (
                line is not None and bindings.passes(group.checks, [texts[line]])
            )
            if not holds and (trial := bindings.attempt(group.checks, texts[start:])):
                is_in_reach = not group.follows_directly or trial.line == 0
                if is_in_reach and self._move(index, start + trial.line):
                    bindings.passes(group.checks, [texts[self.pairs[index]]])
            start = self.pairs.get(index, start - 1) + 1

    def _move(self, group: int, line: int) -> bool:
        """Pair the group with the line, unless fewer of the later checks would then fit theirs."""
        if all(line < other for later, other in self.pairs.items() if later > group):
            self.pairs[group] = line
            return True
        rest = self._pair_from(group, line)
        if self._count_fits(rest, group) < self._count_fits(self.pairs, group):
            return False
        self.pairs = {earlier: other for earlier, other in self.pairs.items() if earlier < group} | rest
        return True

    def _pair_followers(self) -> None:
        """A NEXT is about the next line, however little is left of the likeness."""
        used = set(self.pairs.values())
        for group in range(1, len(self.shapes)):
            if group not in self.pairs and group - 1 in self.pairs and self.groups[group].kind == "next":
                line = self.pairs[group - 1] + 1
                if line not in used and any(shape.text for shape in self.line_shapes[line : line + 1]):
                    self.pairs[group] = line
                    self.guesses.add(group)
