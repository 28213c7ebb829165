"""Write new text for a pattern, with the test's variables in place of the names that they hold."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count

from pylit_authoring.text import decode, encode
from pylit_authoring.update import escaping
from pylit_authoring.update.handwritten.output import Output, Range, Scope
from pylit_authoring.update.style import Value

_LOCAL_SIGILS = (b"%", b"^")
_SIGILS = (*_LOCAL_SIGILS, b"#", b"!", b"@", b"$")
_NAME_GOES_ON = re.compile(rb"\.?[\w$]")
_UNLIKELY_BY_CHANCE = re.compile(rb"0x\w{4,}")


class Speller:
    def __init__(self, output: Output, escaper: escaping.Escaper, variables: Collection[str]) -> None:
        """`variables` are all that the file defines. If it has none, new checks define none either."""
        self._output, self._escaper, self._variables = output, escaper, variables

    def variables_in(self, line: Range, scope: Scope, preferred: Collection[str]) -> dict[Range, str]:
        """The places where the value of a variable stands whole, each with the variable to use for it."""
        text, function = self._output.text, self._output.function_at(line.start)
        places = {}
        # Of those that hold the same, the last one wins.
        for name in sorted(scope, key=lambda name: (name in preferred, scope[name].start)):
            value, origin = scope[name]
            spelled = b"%d" % value if isinstance(value, int) else value
            sigil = self._sigil_before(origin)
            is_local = (sigil + spelled).startswith(_LOCAL_SIGILS)
            is_left_over = origin < 0 or (is_local and function is not None and origin < function[1])
            if not spelled.strip() or (is_left_over and name not in preferred):
                continue
            for place in _occurrences(text, spelled, line):
                if origin < 0 or self._sigil_before(place.start) == sigil:
                    places[place] = name
        return places

    def text(self, part: Range, scope: Scope) -> bytes:
        """A pattern for a part of a line."""
        return self._pattern(part, self._numbered(part) | self._uses(part, scope))

    def line(self, line: Range, scope: Scope) -> bytes:
        """A pattern for a line that had no check."""
        if not self._output.keeps_margins:
            text = self._output.text[line.start : line.end]
            line = Range(line.end - len(text.lstrip(b" \t")), line.start + len(text.rstrip(b" \t")))
        if line.start >= line.end:
            return b"{{^[[:blank:]]+$}}"
        blocks = self._numbered(line) | self._uses(line, scope) | self._definitions(line, scope)
        return self.finished(self._pattern(line, blocks))

    def defining_lines(self, line: Range, others: Iterable[Range]) -> Iterator[Range]:
        """Those of the other lines whose results this line uses."""
        operands = {value.identity for _, value, is_result in self._values(line) if not is_result}
        for other in others if operands else ():
            if any(is_result and value.identity in operands for _, value, is_result in self._values(other)):
                yield other

    def finished(self, pattern: bytes) -> bytes:
        return encode(escaping.finish(decode(pattern)))

    def is_safe(self, pattern: bytes) -> bool:
        """Words that were harmless apart may together make a directive."""
        return not self._escaper.has_directive(decode(pattern))

    def _sigil_before(self, offset: int) -> bytes:
        before = self._output.text[offset - 1 : offset] if offset > 0 else b""
        return before if before in _SIGILS else b""

    def _uses(self, part: Range, scope: Scope) -> dict[Range, bytes]:
        """Only names count. That a constant equals the value of a variable is mere chance."""
        text = self._output.text
        return {
            place: use_of(name, scope)
            for place, name in self.variables_in(part, scope, ()).items()
            if self._sigil_before(place.start)
            or text.startswith(_SIGILS, place.start)
            or _UNLIKELY_BY_CHANCE.fullmatch(text, *place)
        }

    def _values(self, line: Range) -> Iterator[tuple[Range, Value, bool]]:
        """The names in a line that a test with variables does not write out, and whether each is a result."""
        whole = self._output.line_at(line.start)
        text = decode(self._output.text[whole.start : whole.end])
        for value in self._output.style.values(text) if self._variables else ():
            columns = value.end - len(value.name), value.end
            name = Range(*(whole.start + len(encode(text[:column])) for column in columns))
            if line.start <= name.start and name.end <= line.end:
                yield name, value, value.end <= text.find(" = ")

    def _numbered(self, part: Range) -> dict[Range, bytes]:
        """A number such as that of `%12` changes with any instruction before it."""
        return {name: b"{{[0-9]+}}" for name, value, _ in self._values(part) if value.name.isdigit()}

    def _definitions(self, line: Range, scope: Scope) -> dict[Range, bytes]:
        """Captures for the results of an instruction, so that the checks after it can speak of them."""
        blocks = {}
        taken = {*self._variables, *scope}
        for name, value, is_result in self._values(line):
            if is_result:
                spellings = chain([value.variable], (f"{value.variable}_{number}" for number in count(1)))
                variable = next(spelling for spelling in spellings if spelling not in taken)
                taken.add(variable)
                sigil = value.sigil if value.captures_sigil and self._captures_sigils(scope) else ""
                block = f"[[{variable}:{re.escape(sigil)}{value.regex}]]"
                blocks[Range(name.start - len(sigil), name.end)] = encode(block)
        return blocks

    def _captures_sigils(self, scope: Scope) -> bool:
        """Whether the author writes `[[X:%.*]]` rather than `%[[X:.*]]`."""
        return not any(self._sigil_before(binding.start) == b"%" for binding in scope.values())

    def _pattern(self, part: Range, blocks: dict[Range, bytes]) -> bytes:
        pattern, position = b"", part.start
        for place in sorted(blocks, key=lambda place: (place.start, -place.end)):
            if place.start >= position:
                pattern += self._escaped(position, place.start) + blocks[place]
                position = place.end
        return pattern + self._escaped(position, part.end)

    def _escaped(self, start: int, end: int) -> bytes:
        return encode(self._escaper.escape(decode(self._output.text[start:end])))


def use_of(name: str, scope: Scope) -> bytes:
    return encode(f"[[#{name}]]" if isinstance(scope[name].value, int) else f"[[{name}]]")


def _occurrences(text: bytes, name: bytes, within: Range) -> Iterator[Range]:
    start = text.find(name, *within)
    while start >= 0:
        end = start + len(name)
        is_inside_word = re.fullmatch(rb"\w\w", text[max(start - 1, 0) : start + 1])
        if not is_inside_word and not (name[-1:].isalnum() and _NAME_GOES_ON.match(text, end)):
            yield Range(start, end)
        start = text.find(name, start + 1, within.end)
