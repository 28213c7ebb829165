"""Turn the mended steps of all the calls that read a file into edits of that file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from pyfilecheck import Directive
from pylit_authoring.text import decode
from pylit_authoring.update.checks import Check
from pylit_authoring.update.editing import Editor, comment_lead
from pylit_authoring.update.handwritten.steps import Step, Unmendable
from pylit_authoring.update.handwritten.tokens import WORD
from pylit_authoring.update.sharing import Prefixes

_DISAGREEMENT = "is shared by RUN lines that now print different things; give each its own prefix as well"

_Wishes = dict[int, list[Step]]
"""By the number of the call."""


class Placer:
    def __init__(self, editor: Editor, prefixes: Prefixes, lead: str | None) -> None:
        self._editor, self._prefixes, self._lead = editor, prefixes, lead
        self.used_prefixes: set[str] = set()

    def place(
        self, directives: Mapping[int, Sequence[Directive]], steps: Mapping[int, Sequence[Step]]
    ) -> None:
        """Both go by the number of the call. Raises Unmendable."""
        fates: dict[Directive, _Wishes] = defaultdict(dict)
        additions: dict[Directive, _Wishes] = defaultdict(lambda: defaultdict(list))
        followers: dict[Directive, Directive] = {}
        for call, old in directives.items():
            for directive in old:
                fates[directive][call] = []
            anchor: Directive | None = None
            for step in steps[call]:
                if step.old is not None and not step.is_moved:
                    if anchor is not None:
                        followers.setdefault(anchor, step.old)
                    fates[step.old][call].append(step)
                    anchor = step.old
                elif anchor is None:
                    fates[old[0]][call].append(step)
                else:
                    additions[anchor][call].append(step)
        for directive in sorted(fates, key=lambda directive: directive.line):
            self._settle(directive, fates[directive])
            if directive in additions:
                self._add(directive, followers.get(directive), additions[directive])

    def _settle(self, directive: Directive, wishes: _Wishes) -> None:
        """Where calls that shared a directive now differ, each gets its own under a narrower prefix."""
        own = None
        for prefix, steps in self._shared(directive, wishes):
            for step in steps:
                if step.old == directive and prefix == directive.prefix and not step.is_moved:
                    own = step
                else:
                    is_above = own is None and step.old != directive
                    self._editor.insert(directive.line - is_above, self._line(prefix, step, directive))
        if own is None:
            self._editor.delete(directive)
        elif not own.is_as_written:
            self._editor.replace(directive, _check(own))

    def _add(self, anchor: Directive, follower: Directive | None, wishes: _Wishes) -> None:
        for prefix, steps in self._shared(anchor, wishes):
            line, indent = anchor.line, 0
            for step in steps:
                line = max(line, self._beside_instruction(step, anchor, follower))
                indent += step.indent
                model = follower if follower and anchor.kind not in ("plain", "next", "dag") else anchor
                self._editor.insert(line, self._line(prefix, step, model, indent if model is anchor else 0))

    def _shared(self, directive: Directive, wishes: _Wishes) -> list[tuple[str, list[Step]]]:
        checks = {call: [_check(step) for step in steps] for call, steps in wishes.items()}
        blocks = self._prefixes.in_blocks(defaultdict(list, checks), [directive.prefix])
        if blocks is None:
            raise Unmendable(
                directive,
                _DISAGREEMENT,
            )
        self.used_prefixes.update(block.prefix for block in blocks)
        return [(block.prefix, wishes[min(self._prefixes.runs[block.prefix])]) for block in blocks]

    def _beside_instruction(self, step: Step, anchor: Directive, follower: Directive | None) -> int:
        """The line after which a new check goes, in a test that has each check at the line that it checks."""
        lines = self._editor.lines
        between = range(anchor.line + 1, follower.line if follower else anchor.line)
        code = [n for n in between if _is_code(lines[n - 1])]
        own = max(code, key=lambda n: _overlap(step.output, lines[n - 1]), default=None)
        if own is None or follower is None or _overlap(step.output, lines[own - 1]) < 0.6:
            return anchor.line
        # The follower shows whether checks stand above their lines or below.
        below = next((line for line in lines[follower.line :] if _is_code(line)), b"")
        stands_above = _overlap(follower.pattern, below) > _overlap(follower.pattern, lines[code[-1] - 1])
        return own - 1 if stands_above else own

    def _line(self, prefix: str, step: Step, model: Directive, indent: int = 0) -> str:
        """A line for the step that looks like the directive's own, or else like its neighbour's."""
        model = step.old or model
        lead = self._editor.lead_of(model)
        if lead is None:
            lead = self._lead
        if lead is None:
            raise Unmendable(model, "needs a new line beside it, and it is not clear how to start a comment")
        name = f"{prefix}{step.suffix}:"
        written = decode(self._editor.lines[model.line - 1][model.column - 1 : model.pattern_span.column - 1])
        old_name, _, margin = written.partition(":")
        if len(margin) > 1 and "\t" not in margin:
            margin = " " * max(len(written) - len(name) + (0 if step.old else indent), 1)
        elif lead.endswith("  "):  # The colons line up.
            lead = lead.rstrip().ljust(len(lead) + len(old_name) + 1 - len(name) - 1) + " "
        elif model.kind == "empty":
            margin = " "
        return f"{lead}{name}{margin}{decode(step.pattern)}" if step.pattern else lead + name


def _check(step: Step) -> Check:
    return Check(step.suffix, decode(step.pattern))


def _is_code(line: bytes) -> bool:
    word = WORD.search(line)
    lead = decode(line[: word.start()]) if word else ""
    return word is not None and (lead.strip() in ("", ".", "%") or comment_lead(lead) is None)


def _overlap(output: bytes, source: bytes) -> float:
    """The share of the source's words that the output has too."""
    words = set(WORD.findall(source.lower()))
    return len(words.intersection(WORD.findall(output.lower()))) / len(words) if words else 0
