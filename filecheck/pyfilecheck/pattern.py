"""Split a directive's pattern into text and blocks, and join those into one program."""

from __future__ import annotations

import re
from functools import lru_cache

from .blocks import Declarations, read_block, read_hole
from .ere.program import Mark, Program, flatten
from .ere.syntax import LINE_END, LINE_START, UNBOUNDED, Backreference, Run
from .errors import PatternError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .blocks import Block
    from .ere.program import Step
    from .numeric import Format
    from .options import Options

    # What `--match-full-lines` puts before and after a pattern.
    Frame = tuple[tuple[Step, ...], tuple[Step, ...]]

# A whole block, if it has no brackets nested in brackets; otherwise only its opening.
_BLOCK = re.compile(rb"\{\{(?:.*?\}\})?|\[\[(?!\[)(?:[^][\\]*(?:(?:\\.|\[[^][\\]*\])[^][\\]*)*\]\])?", re.S)
_SPACES = Run(frozenset(b" "), 0, UNBOUNDED)
_NO_BYTE = Run(frozenset())
_NO_FRAME: Frame = ((), ())
_LINE: Frame = ((LINE_START, _SPACES), (_SPACES, LINE_END))
_STRICT_LINE: Frame = ((LINE_START,), (LINE_END,))
_NUMERIC_VARIABLE = re.compile(rb"\[\[#(?!@LINE[-+\d]*\]\])")
_LAST_REFERABLE_GROUP = 9


class Pattern:
    """A pattern that is more than plain text. Offsets count from the start of its text.

    Raises PatternError. The variables that it defines are added to `declared`.
    """

    __slots__ = ("captures", "frame", "is_text", "pieces", "program", "uses")

    def __init__(
        self, text: bytes, frame: Frame, fold_case: bool, declared: Declarations, line: int | None
    ) -> None:
        self.pieces: list[tuple[int, bytes | Block | Backreference]] = []
        self.frame = frame
        self.uses: list[tuple[int, int, Block]] = []
        """For each value to fill in: its step, and its block's offset, and the block."""
        self.captures: list[tuple[int, int, str, Format | None]] = []
        """For each definition: its first step, the step after it, its name, and its format if numeric."""
        self.is_text = not frame[0]
        """Whether it is plain text once the values are filled in."""
        referenced = self._split(text, fold_case, declared, line)
        self.program = self._join(text, fold_case, referenced)

    def has_variables(self) -> bool:
        return bool(self.uses) or any(format is None for _, _, _, format in self.captures)

    def _split(self, text: bytes, fold_case: bool, declared: Declarations, line: int | None) -> set[int]:
        """Fill in the pieces; return the numbers of the groups that are referred back to."""
        pieces = self.pieces
        group_of: dict[str, int] = {}
        referenced: set[int] = set()
        groups = position = 0
        while found := _BLOCK.search(text, position):
            start, end = found.span()
            if start > position:
                pieces.append((position, text[position:start]))
            try:
                position = end if end > start + 2 else start + _size_of_block(text[start:])
                source = text[start:position]
                block = read_block(source, fold_case) or _read_numeric(source, fold_case, declared, line)
                if block.defines and not block.format:
                    declared.add_string(block.defines)
            except PatternError as error:
                error.block_start = start
                raise error.shift(start) from None
            if block.name in group_of:
                if group_of[block.name] > _LAST_REFERABLE_GROUP:
                    raise PatternError((start + 2, "Can't back-reference more than 9 variables"))
                referenced.add(group_of[block.name])
                pieces.append((start, Backreference(group_of[block.name])))
                continue
            pieces.append((start, block))
            if block.name:
                continue
            if is_group(block, start, text):
                groups += 1
                if block.defines and not block.format:
                    group_of[block.defines] = groups
            if block.hole and block.hole.regex.group_count:
                groups += block.hole.regex.group_count
                referenced |= block.hole.regex.referenced_groups
        if position < len(text):
            pieces.append((position, text[position:]))
        return referenced

    def _join(self, text: bytes, fold_case: bool, referenced: set[int]) -> Program:
        steps = [*self.frame[0]]
        has_forks = False
        groups = 0
        for offset, piece in self.pieces:
            if isinstance(piece, bytes):
                steps.append(piece.lower() if fold_case else piece)
                continue
            if isinstance(piece, Backreference):
                steps.append(piece)
                continue
            first = len(steps)
            slot = 0
            if referenced and is_group(piece, offset, text):
                groups += 1
                if groups in referenced:
                    slot = 2 * groups
                    steps.append(Mark(slot))
            if hole := piece.hole:
                steps += flatten(hole.regex.nodes, referenced, groups) if referenced else hole.steps
                groups += hole.regex.group_count
                has_forks |= hole.has_forks
                self.is_text = False
            elif piece.use is not None:
                self.uses.append((len(steps), offset, piece))
                steps.append(b"")
            if slot:
                steps.append(Mark(slot + 1))
            if piece.defines:
                self.captures.append((first, len(steps), piece.defines, piece.format))
                self.is_text = False
        steps += self.frame[1]
        if referenced and _refers_to_open_group(steps):
            steps.append(_NO_BYTE)  # LLVM cannot compile the joined regex, and takes that for no match.
        return Program(steps or [b""], has_forks, bool(referenced))


class PatternReader:
    """Reads the patterns of one run, in order, and keeps track of the variables that they name."""

    def __init__(self, options: Options, declared: Declarations) -> None:
        self.declared = declared
        self.fold_case = options.ignore_case
        self.line_frame = _STRICT_LINE if options.strict_whitespace else _LINE

    def read(self, text: bytes, whole_line: bool, line: int | None) -> Pattern:
        frame = self.line_frame if whole_line else _NO_FRAME
        pattern = _without_numbers(text, frame, self.fold_case)
        if pattern is None or (self.declared.numbers and self._redefines_a_number(pattern)):
            return Pattern(text, frame, self.fold_case, self.declared, line)
        for _, _, name, _ in pattern.captures:
            self.declared.strings.add(name)
        return pattern

    def _redefines_a_number(self, pattern: Pattern) -> bool:
        return any(name in self.declared.numbers for _, _, name, _ in pattern.captures)


@lru_cache(maxsize=4096)
def _without_numbers(text: bytes, frame: Frame, fold_case: bool) -> Pattern | None:
    """A sound pattern with no numeric variable means the same wherever it stands, in any file."""
    try:
        return (
            None if _NUMERIC_VARIABLE.search(text) else Pattern(text, frame, fold_case, Declarations(), None)
        )
    except PatternError:
        return None  # Which fault comes first depends on the file's variables.


def _read_numeric(source: bytes, fold_case: bool, declared: Declarations, line: int | None) -> Block:
    known = declared.numeric_blocks.get(source)
    # A use on the line of its definition is a fault, which the parser words.
    if known and not any(declared.is_first_defined_on(name, line) for name in known.used_names()):
        return known
    from .numeric_syntax import parse_numeric_block

    block = parse_numeric_block(source, declared, line)
    if block.format and not block.expression:
        block.hole = read_hole(block.format.regex(), len(b"[[#"), fold_case)
    declared.numeric_blocks[source] = block
    return block


def is_group(block: Block, offset: int, text: bytes) -> bool:
    """Whether LLVM puts the block in parentheses, which gives it a number for backreferences."""
    return bool(block.defines) or (block.source.startswith(b"{{") and text.find(b"|", offset) >= 0)


def _refers_to_open_group(steps: list[Step]) -> bool:
    """As in `[[X:(a)\\1]]`: groups are numbered across the pattern, so group 1 is X itself."""
    open_groups: set[int] = set()
    for step in steps:
        if isinstance(step, Mark):
            open_groups ^= {step.slot // 2}
        elif isinstance(step, Backreference) and step.number in open_groups:
            return True
    return False


def _size_of_block(text: bytes) -> int:
    """That of the block with which `text` begins."""
    if text.startswith(b"{{"):
        raise PatternError((0, "found start of regex string with no end '}}'"))
    depth = 0
    position = 2
    while position < len(text):
        byte = text[position : position + 1]
        if byte == b"[":
            depth += 1
        elif byte == b"]" and depth:
            depth -= 1
        elif text.startswith(b"]]", position):
            return position + 2
        elif byte == b"]":
            raise PatternError((position, 'missing closing "]" for regex variable'), exit_code=1)
        position += 2 if byte == b"\\" else 1
    raise PatternError((0, "Invalid substitution block, no ]] found"))
