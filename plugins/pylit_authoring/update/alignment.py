"""The lines of one section, each with the old checks that are about it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.naming import Pairing
from pylit_authoring.update.pairing import Pairs, pair
from pylit_authoring.update.shapes import HOLE, Group, Shape, group_shape, line_shape
from pylit_authoring.update.style import Need, Section


class Alignment:
    def __init__(
        self, section: Section, groups: Sequence[Group], opener: int | None, bindings: Bindings
    ) -> None:
        """`opener` is the index of the group that names the function."""
        self.section, self.groups, style = section, groups, bindings.style
        self.values = [style.values(line.checked) for line in section.lines]
        self._lines = [line_shape(x.checked, v) for x, v in zip(section.lines, self.values, strict=True)]
        for line in self._uncaptured(set(bindings.variable_of)):
            self._lines[line] = Shape(HOLE)  # They look too much like the others to be paired.
        self._checks = [group_shape(group, style) for group in groups if group.checks]
        head = section.head
        if opener is None or head is None:
            pairs = self._pair(slice(0, None), slice(0, None))
        else:
            pairs = self._pair(slice(0, opener), slice(0, head)) | {opener: head}
            pairs |= self._pair(slice(opener + 1, None), slice(head + 1, None))
        self.pairs = dict(sorted(pairs.items()))

    def pairings(self) -> list[Pairing]:
        return [Pairing(self._checks[g], self._lines[n].text, self.values[n]) for g, n in self.pairs.items()]

    def _uncaptured(self, captured: set[str]) -> Iterator[int]:
        """The lines that define a value which no check before them can lead to."""
        for index, (line, values) in enumerate(zip(self.section.lines, self.values, strict=True)):
            if line.need is Need.IF_CAPTURED and values and values[0].identity not in captured:
                yield index
            else:
                captured.update(value.identity for value in values)

    def _pair(self, groups: slice, lines: slice) -> Pairs:
        pairs = pair(self._checks[groups], self._lines[lines])
        return {groups.start + group: lines.start + line for group, line in pairs.items()}
