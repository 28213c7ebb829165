"""Which statement of an assembly test each line of the output comes from."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from pylit_authoring.update.pairing import pair
from pylit_authoring.update.shapes import Shape

DIAGNOSTIC = re.compile(r":(?P<line>\d+)(?P<rest>:\d+: (?P<severity>error|warning|note): .*)")

_COMMENT = re.compile(r"\s*(?:[#;@!*]|//|/\*|$)")
_TRAILING_COMMENT = re.compile(r"\s(?:[#;@!]+|//)\s.*")
_DIRECTIVE = re.compile(r"\s*(?:\.|[\w.$]+:\s*$)")
_BYTES = re.compile(r"\s*\[?0x")


def statements(source: Sequence[str]) -> dict[int, str]:
    """By line number."""
    return {number: line for number, line in enumerate(source, 1) if not _COMMENT.match(line)}


def are_bytes(source: Sequence[str]) -> bool:
    """Whether the test is input for a disassembler."""
    code = statements(source).values()
    return bool(code) and all(map(_BYTES.match, code))


def is_instruction(line: str) -> bool:
    return not _COMMENT.match(line) and not _DIRECTIVE.match(line)


def diagnostics(output: Sequence[str]) -> dict[int, re.Match[str] | None]:
    """By index, the lines that tell of a statement, and as None those that quote it and point at it."""
    found: dict[int, re.Match[str] | None] = {}
    for index, line in enumerate(output):
        if diagnostic := DIAGNOSTIC.search(line):
            found[index] = diagnostic
            if "^" in "".join(output[index + 2 : index + 3]):
                found[index + 1] = found[index + 2] = None
    return found


def origins_with_diagnostics(source: Sequence[str], output: Sequence[str]) -> dict[int, int]:
    code, told = statements(source), diagnostics(output)
    found = origins(code, ["" if index in told else line for index, line in enumerate(output)])
    return found | {index: int(x["line"]) for index, x in told.items() if x and int(x["line"]) in code}


def origins(code: Mapping[int, str], output: Sequence[str]) -> dict[int, int]:
    """For the output's lines, by index, the numbers of their statements. These never fall."""
    numbers = list(code)
    is_encoded = any(map(_BYTES.match, code.values()))
    shapes = [_shape(line, is_encoded) for line in output]
    pairs = pair([_shape(text, is_encoded) for text in code.values()], shapes)
    found: dict[int, int] = {}
    if not pairs and not is_encoded:  # The output is about something else, such as symbols.
        return found
    first = start = 0
    for last, end in [*sorted(pairs.items()), (len(numbers), len(output))]:
        # What is printed unlike its source goes by its turn, and what a macro adds stays with the macro.
        spare = [number for number in numbers[first:last] if is_instruction(code[number])]
        lines = [index for index in range(start, end) if is_instruction(output[index])]
        spare = spare or numbers[max(first - 1, 0) : first]
        if spare:
            found |= {index: spare[min(turn, len(spare) - 1)] for turn, index in enumerate(lines)}
        if last < len(numbers):
            found[end] = numbers[last]
        first, start = last + 1, end + 1
    return found


def _shape(line: str, is_encoded: bool) -> Shape:
    """The input of a disassembler shows only in the encodings that it prints."""
    if is_encoded and (found := re.search(r"(?:^\s*\[?|encoding: \[)(0x[^]#;/]*)", line)):
        return Shape(" ".join(f"{int(x, 16):02x}" for x in re.findall(r"0x([0-9a-fA-F]+)", found[1])))
    return Shape(" ".join(_TRAILING_COMMENT.sub("", line).lower().split()))
