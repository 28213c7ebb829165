"""One call of FileCheck: its output in sections, and its old checks sorted into those sections."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pyfilecheck import Directive
from pylit_authoring.text import decode
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import NAME, Check, Group, flattened, group_shape, grouped
from pylit_authoring.update.marker import Marker
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.style import HEAD, TAIL, Line, Need, Section, Style

Key = tuple[str, int]
"""A section's name, and how many of that name come before it."""


class OldChecks(NamedTuple):
    groups: list[Group]
    opener: int | None = None
    """The index of the group that names the function."""

    @property
    def checks(self) -> list[Check]:
        return flattened(self.groups)


class Run:
    def __init__(
        self, call: Recorded, directives: Sequence[Directive], styles: Sequence[Style], marker: Marker
    ) -> None:
        self.call = call
        self.prefixes = call.options.active_prefixes
        self.directives = directives
        output = decode(call.output).replace("\r\n", "\n")
        self.lines = output.rstrip("\n").split("\n")
        self._final_newlines = len(output) - len(output.rstrip("\n"))
        # A LABEL with a SAME cannot match a whole line.
        fitting = () if call.options.match_full_lines else (s for s in styles if s.recognises(output))
        self._arrange(next(iter(fitting), Style()), marker)
        if not marker.is_generated and not self._follows_functions():
            self._arrange(Style(), marker)

    def old_at(self, key: Key) -> OldChecks:
        return self.old.get(key) or OldChecks([])

    def texts_at(self, key: Key) -> list[str]:
        return [line.text for line in self.sections[key].lines] if key in self.sections else []

    def _arrange(self, style: Style, marker: Marker) -> None:
        self.style = style
        self.bindings = Bindings(self.call.options, style)
        seen: Counter[str] = Counter()
        self.sections: dict[Key, Section] = {}
        sections = style.sections(self.lines)
        # Empty lines at the end get no new checks, but a CHECK-EMPTY that is there matches them.
        last = next(section for section in reversed(sections) if section.lines)
        last.lines.extend([Line("", "", Need.NEVER)] * self._final_newlines)
        for section in sections:
            self.sections[section.name, seen[section.name]] = marker.filtered(section)
            seen[section.name] += 1
        self.old = self._sorted_into_sections(grouped(self.directives))

    def _follows_functions(self) -> bool:
        """Whether hand-written checks go function by function. Some just list what must appear somewhere."""
        head = (HEAD, 0)
        if len(self.old) == 1 and self.directives:
            return False
        has_all_labels = all(key in self.sections for key in self.old)
        return has_all_labels and bool(self.bindings.attempt(self.old_at(head).checks, self.texts_at(head)))

    def _sorted_into_sections(self, groups: Sequence[Group]) -> dict[Key, OldChecks]:
        current = OldChecks([])
        old = {(HEAD, 0): current}
        seen: Counter[str] = Counter()
        for group in groups:
            name = self._section_opened_by(group, is_in_tail=(TAIL, 0) in old)
            if name is None:
                current.groups.append(group)
                continue
            # What stands before a LABEL is about the lines before it, but for a function's own preamble.
            last = current.groups[-1].checks if current.groups else []
            has_preamble = bool(last and self.style.before_function.search(last[0].pattern))
            preamble = [current.groups.pop()] if has_preamble and name != TAIL else []
            if group.before and not preamble:
                current.groups.append(Group(group.before, []))
                group = Group([], group.checks)
            current = old[name, seen[name]] = OldChecks([*preamble, group], len(preamble))
            seen[name] += 1
        return old

    def _section_opened_by(self, group: Group, is_in_tail: bool) -> str | None:
        if group.kind not in ("plain", "label"):
            return None
        pattern = re.sub(r"\{\{.*?\}\}", "", group.checks[0].pattern).strip()
        if group.kind == "plain" and not self.style.function.match(pattern):
            shape = group_shape(group, self.style).text.replace(f"attributes {NAME}", "attributes #")
            return TAIL if not is_in_tail and self.style.tail.match(shape) else None
        found = self.style.name_in_label.search(pattern)
        if found and (found["name"], 0) in self.sections:
            return found["name"]
        heads = [(x.name, x.lines[x.head].text) for x in self.sections.values() if x.head is not None]
        if heads and (trial := self.bindings.attempt(group.checks[:1], [text for _, text in heads])):
            return heads[min(trial.line, len(heads) - 1)][0]
        is_gone = found and not self.call.passed and not self.bindings.attempt(group.checks[:1], self.lines)
        return found["name"] if found and is_gone else None
