"""Put blocks of checks on the lines of a file, in an order that every run can follow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pyfilecheck import Directive
from pylit_authoring.text import decode, shown_path
from pylit_authoring.update.checks import Check
from pylit_authoring.update.editing import Editor
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.sharing import Block, Prefixes
from pylit_authoring.update.style import Place


class Layout:
    def __init__(self, editor: Editor, prefixes: Prefixes, lead: str | None, end: int) -> None:
        """`lead` starts a comment in this file. Checks that have no better place go after the line `end`."""
        self._editor, self._prefixes, self._lead, self.end = editor, prefixes, lead, end
        self._reached: dict[int, int] = {}  # by run: the line of its latest check
        self._staying: set[int] = set()
        self.used_prefixes: set[str] = set()

    def add_section(
        self, blocks: Sequence[Block], old: Sequence[Directive], place: Place, apart: bool
    ) -> None:
        """Lay out one section, whose directives were `old`. With `apart`, empty comments part its blocks."""
        if apart:
            blocks = sorted(blocks, key=lambda block: next(self._old_lines(block), self.end + 1))
        neighbours = {x: self._seen_with(x, old) or old for x in {block.prefix for block in blocks}}
        leads = {x: next(filter(None, map(self._editor.lead_of, near)), "") for x, near in neighbours.items()}
        for number, block in enumerate(blocks):
            runs = self._prefixes.runs[block.prefix]
            near = neighbours[block.prefix]
            own = next(self._old_lines(block), None)
            if block.after is not None:
                line = block.after
            elif own is not None:
                line = own - 1
            elif near:
                line = near[-1].line if apart else near[0].line - 1
            else:
                line = place.line
            lead = leads[block.prefix] or place.lead or self._own_lead()
            line = max([line, *(self._reached.get(run, 0) for run in runs)])
            if apart and old and own is None and number:
                self._editor.insert(line, lead.rstrip())
            line = self._add_block(block, line, lead)
            if apart and not old:
                self._editor.insert(line, lead.rstrip())
            self._reached |= dict.fromkeys(runs, line)

    def go_to_end_if_past(self, directives: Sequence[Directive]) -> None:
        """A function that was added below the file's last checks takes them to the new end."""
        if directives and max(self._reached.values(), default=0) >= directives[0].line:
            self._reached = dict.fromkeys(self._reached, self.end)

    def _own_lead(self) -> str:
        if self._lead is None:
            raise NotUpdated(
                f"it is not clear how to start a line comment in {shown_path(self._editor.path)}"
            )
        return self._lead

    def remove_others(self, directives: Iterable[Directive]) -> None:
        for directive in directives:
            if directive.line not in self._staying:
                self._editor.delete(directive)

    def _seen_with(self, prefix: str, directives: Sequence[Directive]) -> list[Directive]:
        runs = self._prefixes.runs
        return [directive for directive in directives if runs[prefix] & runs[directive.prefix]]

    def _old_lines(self, block: Block) -> Iterator[int]:
        return (check.old.line for check in block.checks if check.old and check.old.prefix == block.prefix)

    def _add_block(self, block: Block, line: int, lead: str) -> int:
        """Each check stays on its old line if that comes after `line`. Returns the line that it ends at."""
        self.used_prefixes.add(block.prefix)
        for check in block.checks:
            old = check.old
            if old and old.prefix == block.prefix and old.line > line and old.line not in self._staying:
                line = old.line
                self._staying.add(line)
                if check != Check.of(old):
                    self._editor.replace(old, check)
            else:
                line = max(line, check.origin)
                self._editor.insert(
                    line, f"{lead}{block.prefix}{check.suffix}:{self._margin(check)}{check.pattern}"
                )
        return line

    def _margin(self, check: Check) -> str:
        if check.old is None or check.output is not None:
            return check.margin
        before = self._editor.lines[check.old.line - 1][: check.old.pattern_span.column - 1]
        return decode(before.rpartition(b":")[2])
