"""Skip, at the speed of `bytes.find`, the places where a match cannot begin."""

from __future__ import annotations

from .syntax import LINE_START, NEWLINE, Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .program import Program, Step

# Compiling a regex costs about as much as this many failed attempts.
_FALSE_STARTS_WORTH_A_REGEX = 64


class Starts:
    """Candidates for the start of a match, from left to right."""

    __slots__ = ("checked_to", "in_one_line", "literals", "program", "start", "stop", "text")

    def __init__(self, program: Program, text: bytes, start: int, stop: int) -> None:
        self.program = program
        self.text = text
        self.start = start
        self.stop = stop
        self.checked_to = -1
        steps = program.steps
        outermost = [steps[first] for first, _ in program.parts()] if program.has_forks else steps
        self.literals = [step for step in outermost if isinstance(step, bytes)]
        self.in_one_line = not _takes_newline(steps)

    def first_from(self, position: int) -> int:
        """The first candidate at or after `position`, or -1."""
        while 0 <= position <= self.stop:
            if position > self.checked_to:
                position = self._with_every_literal(position)
                if position < 0:
                    break
            position = self._with_first_step(position)
            if position <= self.checked_to:
                return position
        return -1

    def _with_every_literal(self, position: int) -> int:
        """Move on to the first line that has all the text which the pattern spells out."""
        text, stop = self.text, self.stop
        while True:
            line_end = text.find(b"\n", position, stop) if self.in_one_line and self.literals else -1
            self.checked_to = stop if line_end < 0 else line_end
            for literal in self.literals:
                found = text.find(literal, position, stop)
                if found < 0:
                    return -1
                if found > self.checked_to:
                    position = text.rfind(b"\n", position, found) + 1
                    break
            else:
                return position

    def _with_first_step(self, position: int) -> int:
        program, text = self.program, self.text
        if position > self.start and program.false_starts >= _FALSE_STARTS_WORTH_A_REGEX:
            if program.sieve is None:
                from .sieve import sieve

                program.sieve = sieve(program.steps)
            found = program.sieve.search(text, position, self.stop)
            return found.start() if found else -1
        first = program.steps[0]
        if isinstance(first, bytes):
            return text.find(first, position, self.stop)
        if first is LINE_START and position > self.start:
            return text.find(b"\n", position - 1, self.stop) + 1 or -1
        return position


def _takes_newline(steps: list[Step]) -> bool:
    for step in steps:
        if isinstance(step, bytes):
            if NEWLINE in step:
                return True
        elif isinstance(step, Run) and NEWLINE in step.members:
            return True
    return False
