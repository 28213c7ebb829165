"""Find one directive's pattern in the input, and bind the variables that it defines."""

from __future__ import annotations

from .directives import EMPTY, END
from .ere.program import Program
from .ere.search import search
from .errors import OVER_LIMIT, LimitExceeded, PatternError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .directives import Check
    from .ere.program import Step
    from .pattern import Pattern
    from .variables import Variables


class Finder:
    def __init__(self, text: bytes, variables: Variables, fold_case: bool) -> None:
        self.exact = text
        self.text = text.lower() if fold_case else text
        self.fold_case = fold_case
        self.variables = variables
        self.trail: list[int] = []
        """The position at each step of the latest pattern that defined a variable."""

    def find(self, check: Check, start: int, stop: int) -> tuple[int, int] | None:
        """The first match between `start` and `stop`. Raises PatternError if a value is missing."""
        pattern = check.pattern
        if pattern is not None:
            try:
                return self._find_pattern(pattern, check.line, start, stop)
            except LimitExceeded as error:
                check.refuse(f"limit exceeded: {error}", cause=OVER_LIMIT)
        if check.kind is EMPTY:
            return self._find_empty_line(start, stop)
        if check.kind is END:
            return stop, stop
        found = self.text.find(check.text.lower() if self.fold_case else check.text, start, stop)
        return None if found < 0 else (found, found + len(check.text))

    def _find_empty_line(self, start: int, stop: int) -> tuple[int, int] | None:
        found = self.text.find(b"\n\n", start, stop) + 1
        if found:
            return found, found
        return (stop, stop) if self.text.endswith(b"\n", start, stop) else None

    def _find_pattern(
        self, pattern: Pattern, line: int | None, start: int, stop: int
    ) -> tuple[int, int] | None:
        program = pattern.program
        if pattern.uses:
            if line is not None:
                self.variables.numbers["@LINE"] = line
            steps = self._filled_in(pattern)
            if pattern.is_text:
                needle = b"".join(steps)  # type: ignore[arg-type]
                found = self.text.find(needle, start, stop)
                # A pattern that comes to nothing matches nothing.
                return None if found < 0 or not needle else (found, found + len(needle))
            program = Program(steps, program.has_forks, program.has_backreferences)
        trail = search(program, self.text, self.exact, start, stop, bool(pattern.captures))
        if trail is None:
            return None
        self.trail = trail
        for first, after, name, format in pattern.captures:
            value = self.exact[trail[first] : trail[after]]
            if format is None:
                self.variables.strings[name] = value
            else:
                self.variables.numbers[name] = format.read(value)
        return trail[0], trail[-1]

    def _filled_in(self, pattern: Pattern) -> list[Step]:
        steps = pattern.program.steps.copy()
        faults: list[tuple[int, str]] = []
        strings = self.variables.strings
        for index, offset, block in pattern.uses:
            try:
                value = strings.get(block.name) or self.variables.text_of(block, offset)
            except PatternError as error:
                faults += error.faults
            else:
                steps[index] = value.lower() if self.fold_case else value
        if faults:
            raise PatternError(*faults)
        return steps

    def values(self, pattern: Pattern) -> dict[int, bytes]:
        """What the pattern's blocks stand for now, by offset; those with no value are left out."""
        values = {}
        for _, offset, block in pattern.uses:
            try:
                values[offset] = self.variables.text_of(block, offset)
            except (PatternError, LimitExceeded):
                continue
        return values

    def undefined(self, pattern: Pattern) -> set[str]:
        """The variables that the pattern uses and that have no value now."""
        used = {name for _, _, block in pattern.uses for name in block.used_names()}
        return {
            name for name in used if name not in self.variables.strings and name not in self.variables.numbers
        }

    def captures(self, pattern: Pattern) -> dict[str, tuple[int, int]]:
        """Where the pattern, which has just matched, bound each variable."""
        return {name: (self.trail[first], self.trail[after]) for first, after, name, _ in pattern.captures}
