"""The checks of update_llc_test_checks.py: assembly."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pylit_authoring.update.checks import Check
from pylit_authoring.update.compiler_styles import Assembly
from pylit_authoring.update.scripts.script import Body, Known, Script, Separator

_FIRST_BLOCK = re.compile(r".*%bb\.0:")
_X86 = re.compile(r"%[er][abcds][xpi]\b|%[xyz]mm\d|^\tret[lq]\b")
_SHUFFLE = re.compile(r"^(\s*\w+) [^#]+#+ ((?:[xyz]mm\d+|mem)(?: \{%k\d+\}(?: \{z\})?)? = .*)")
_SPILL = re.compile(r"-?\d+\(%([er])[sb]p\)(?=.*(?:Spill|Reload)$)")
_STACK_OFFSET = re.compile(r"\d+(?=\(%[er]sp\))")
_RIP_SYMBOL = re.compile(r"[.\w]+(?=\(%rip\))")
_CONSTANT_POOL = re.compile(r"\.?LCPI\d+_\d+")
_RETURN = re.compile(r"\bret[lq]\b")


class Llc(Script):
    style = Assembly()
    separator = Separator.BETWEEN
    name_in_label = style.name_in_label
    own_regexes = re.compile(r"\.\*#\+|\[-?0-9\]\+|\[sb\]|\[l\|q\]|\\\.\?LCPI.*")

    def bodies(self, lines: Sequence[str]) -> Iterator[Body]:
        is_x86 = any(map(_X86.search, lines))
        for name, _, head, end, _ in self.style.functions(lines):
            first = next((n for n in range(head, end) if _FIRST_BLOCK.match(lines[n])), head + 1)
            patterns = [self._scrubbed(line, is_x86) for line in lines[first:end]]
            symbol, _, comment = lines[head].partition(":")
            # The label has the function's own name, without the `_` that some targets put before it.
            label = self.escaped(f"{symbol[1:] if comment.endswith('@' + symbol[1:]) else symbol}:")
            yield Body(name, lines[head:end], [label], self.filtered(patterns))

    def _scrubbed(self, line: str, is_x86: bool) -> str:
        pattern = re.sub(r"^\s+", "  ", self.escaped(line))
        if not is_x86:
            return pattern
        if (shuffle := _SHUFFLE.match(pattern)) and (
            self.settings.x86_scrub_mem_shuffle or "mem" not in shuffle[2]
        ):
            pattern = f"{shuffle[1]} {{{{.*#+}}}} {shuffle[2]}"
        pattern = _SPILL.sub(r"{{[-0-9]+}}(%\1{{[sb]}}p)", pattern)
        if self.settings.x86_scrub_sp:
            pattern = _STACK_OFFSET.sub("{{[0-9]+}}", pattern)
        if self.settings.x86_scrub_rip:
            pattern = _RIP_SYMBOL.sub("{{.*}}", pattern)
        return _CONSTANT_POOL.sub(r"{{\\.?LCPI[0-9]+_[0-9]+}}", pattern)

    def agreed(self, bodies: Sequence[Body]) -> Body | None:
        """The 32-bit and the 64-bit x86 may differ in how they return."""
        if body := super().agreed(bodies):
            return body
        alike = [[_RETURN.sub("ret{{[l|q]}}", pattern) for pattern in body.patterns] for body in bodies]
        return super().agreed([body._replace(patterns=x) for body, x in zip(bodies, alike, strict=True)])

    def checks(self, body: Body, known: Known) -> list[Check]:
        return [Check("-LABEL", body.head[0]), *self.consecutive(body.patterns, starts_loose=True)]
