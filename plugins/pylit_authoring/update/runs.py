"""One call of FileCheck: its output in sections, and its old checks sorted into those sections."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from pyfilecheck import Directive
from pylit_authoring.text import decode
from pylit_authoring.update import instructions
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import NO_MORE_TEXT, START, Check
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.shapes import NAME, Group, flattened, group_shape, grouped
from pylit_authoring.update.style import (
    HEAD,
    TAIL,
    Line,
    Need,
    PlainText,
    Section,
    Style,
    numbered,
    numbered_as_placed,
)
from pylit_authoring.update.target import Setting, Target
from pylit_authoring.update.volatile import without_hashes

_ASSEMBLY = (".s", ".S", ".asm")


class OldChecks(NamedTuple):
    groups: list[Group]
    opener: int | None = None
    """The index of the group that names the function."""

    @property
    def checks(self) -> list[Check]:
        return flattened(self.groups)


class Run:
    def __init__(
        self, call: Recorded, directives: Sequence[Directive], target: Target, setting: Setting
    ) -> None:
        self.call, self.directives = call, directives
        self.prefixes = call.options.active_prefixes
        output = decode(call.output).replace("\r\n", "\n")
        self.lines = output.rstrip("\n").split("\n")
        self.origins: dict[int, int] = {}
        if target.editor.path.endswith(_ASSEMBLY) or instructions.are_bytes(target.source):
            self.origins = instructions.origins_with_diagnostics(target.source, self.lines)
        # Checks that have no anchors get none, unless all are written anew.
        is_anchored = any(x == NO_MORE_TEXT or x.pattern.startswith(START) for x in map(Check.of, directives))
        plain = PlainText() if is_anchored or setting.anew or not directives else Style()
        self.style = plain if self.origins else self._style(setting.styles, output) or plain
        self.bindings = Bindings(call.options, self.style)
        sections = self.style.sections(self.lines)
        # Empty lines at the end get no new checks, but a CHECK-EMPTY that is there matches them.
        last = next(section for section in reversed(sections) if section.lines)
        last.lines.extend([Line("", "", Need.NEVER)] * (len(output) - len(output.rstrip("\n"))))
        names = numbered(without_hashes(section.name) for section in sections)
        self.sections: dict[str, Section] = dict(zip(names, sections, strict=True))
        self.places = self.style.places_of(list(self.sections), target.source)
        before_heads = (line for section in sections for line in section.lines[: section.head or 0])
        self._has_preambles = any(line.need is Need.ALWAYS for line in before_heads)
        self.old = self._sorted_into_sections(grouped(directives))

    def old_at(self, name: str) -> OldChecks:
        return self.old.get(name) or OldChecks([])

    def texts_at(self, name: str) -> list[str]:
        return [line.text for line in self.sections[name].lines] if name in self.sections else []

    def _style(self, styles: Sequence[Style], output: str) -> Style | None:
        style = next((style for style in styles if style.recognises(output)), None)
        if style is None or self.call.options.match_full_lines:  # A LABEL with a SAME matches no whole line.
            return None
        was_plain = self.directives and not any(d.kind == "label" or d.defines for d in self.directives)
        if any(style.functions(self.lines)):
            return None if was_plain else style
        lines = (line for section in style.sections(self.lines) for line in section.lines)
        return style if any(line.need is Need.ALWAYS for line in lines) else None

    def _sorted_into_sections(self, groups: Sequence[Group]) -> dict[str, OldChecks]:
        labels, sections = [(HEAD, 0)], [OldChecks([])]
        for group in groups:
            current = sections[-1].groups
            name = self._section_opened_by(group, is_in_tail=labels[-1][0] == TAIL)
            if name is None:
                current.append(group)
                continue
            # What stands before a LABEL is about the lines before it, but for a function's own preamble.
            preamble: list[Group] = []
            while name != TAIL and current and self._leads_into(current[-1], (preamble or [group])[0]):
                preamble.insert(0, current.pop())
            if group.before and not preamble:
                current.append(Group(group.before, []))
                group = Group([], group.checks)
            labels.append((name, group.checks[0].old.line if group.checks[0].old else 0))
            sections.append(OldChecks([*preamble, group], len(preamble)))
        return dict(zip(numbered_as_placed(labels, self.places), sections, strict=True))

    def _leads_into(self, group: Group, following: Group) -> bool:
        last, first = group.checks[-1].old, following.checks[0].old
        assert last is not None and first is not None
        if self.style.before_function.search(group.checks[0].pattern):
            return True
        # An empty comment ends each function's checks, so those that adjoin a LABEL go with it.
        return self._has_preambles and group.kind != "label" and last.line + 1 == first.line

    def _section_opened_by(self, group: Group, is_in_tail: bool) -> str | None:
        if group.kind not in ("plain", "label"):
            return None
        pattern = without_hashes(re.sub(r"\{\{.*?\}\}", "", group.checks[0].pattern).strip())
        if group.kind == "plain" and not self.style.function.match(pattern):
            shape = group_shape(group, self.style).text.replace(f"attributes {NAME}", "attributes #")
            return TAIL if not is_in_tail and self.style.tail.match(shape) else None
        found = self.style.name_in_label.search(pattern)
        if found and found["name"] in self.sections:
            return found["name"]
        heads = [(name, x.lines[x.head].text) for name, x in self.sections.items() if x.head is not None]
        if heads and (trial := self.bindings.attempt(group.checks[:1], [text for _, text in heads])):
            return heads[min(trial.line, len(heads) - 1)][0]
        is_gone = found and not self.call.passed and not self.bindings.attempt(group.checks[:1], self.lines)
        return found["name"] if found and is_gone else None
