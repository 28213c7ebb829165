"""Split a directive's pattern into text and blocks, and join those into one program."""

from __future__ import annotations

import re

from .blocks import read_block, read_hole
from .ere.program import Mark, Program, flatten
from .ere.syntax import LINE_END, LINE_START, UNBOUNDED, Backreference, Run
from .errors import PatternError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .blocks import Block, Declarations
    from .ere.program import Step
    from .numeric import Format
    from .options import Options

# A whole block, if it has no brackets nested in brackets; otherwise only its opening.
_BLOCK = re.compile(rb"\{\{(?:.*?\}\})?|\[\[(?!\[)(?:[^][\\]*(?:(?:\\.|\[[^][\\]*\])[^][\\]*)*\]\])?", re.S)
_SPACES = Run(frozenset(b" "), 0, UNBOUNDED)
_LAST_REFERABLE_GROUP = 9


class Pattern:
    """A pattern that is more than plain text. Offsets count from the start of its text."""

    __slots__ = ("captures", "frame", "is_text", "pieces", "program", "uses")

    def __init__(self) -> None:
        self.pieces: list[tuple[int, bytes | Block | Backreference]] = []
        self.frame: tuple[list[Step], list[Step]] = ([], [])
        """What `--match-full-lines` puts before and after the pieces."""
        self.uses: list[tuple[int, int, Block]] = []
        """For each value to fill in: its step, and its block's offset, and the block."""
        self.captures: list[tuple[int, int, str, Format | None]] = []
        """For each definition: its first step, the step after it, its name, and its format if numeric."""
        self.is_text = True
        """Whether it is plain text once the values are filled in."""
        self.program = Program([], False)

    def has_variables(self) -> bool:
        return bool(self.uses) or any(format is None for _, _, _, format in self.captures)


class PatternReader:
    """Reads the patterns of one run, in order, and keeps track of the variables that they name."""

    def __init__(self, options: Options, declared: Declarations) -> None:
        self.declared = declared
        self.fold_case = options.ignore_case
        margin: list[Step] = [] if options.strict_whitespace else [_SPACES]
        self.line_frame: tuple[list[Step], list[Step]] = ([LINE_START, *margin], [*margin, LINE_END])
        self.known: dict[tuple[bytes, bool], Pattern] = {}

    def read(self, text: bytes, whole_line: bool, line: int | None) -> Pattern:
        # Without numeric variables about, a pattern means the same wherever it stands.
        if not self.declared.numbers and (pattern := self.known.get((text, whole_line))):
            return pattern
        pattern = Pattern()
        if whole_line:
            pattern.frame = self.line_frame
        self._join(pattern, text, self._split(pattern, text, line))
        self.known[text, whole_line] = pattern
        return pattern

    def _split(self, pattern: Pattern, text: bytes, line: int | None) -> set[int]:
        """Fill in the pieces; return the numbers of the groups that are referred back to."""
        pieces = pattern.pieces
        group_of: dict[str, int] = {}
        referenced: set[int] = set()
        groups = position = 0
        while found := _BLOCK.search(text, position):
            start, end = found.span()
            if start > position:
                pieces.append((position, text[position:start]))
            try:
                position = end if end > start + 2 else _end_of_block(text, start)
                block = self._block(text, start, position, line)
            except PatternError as error:
                error.block_start = start
                raise
            if block.name in group_of:
                if group_of[block.name] > _LAST_REFERABLE_GROUP:
                    raise PatternError((start + 2, "Can't back-reference more than 9 variables"))
                referenced.add(group_of[block.name])
                pieces.append((start, Backreference(group_of[block.name])))
                continue
            pieces.append((start, block))
            groups += is_group(block, start, text)
            if block.defines and not block.format:
                group_of[block.defines] = groups
            if block.hole:
                groups += block.hole.regex.group_count
                referenced |= block.hole.regex.referenced_groups
        if position < len(text):
            pieces.append((position, text[position:]))
        return referenced

    def _block(self, text: bytes, start: int, end: int, line: int | None) -> Block:
        is_numeric = text.startswith(b"[[#", start)
        try:
            block = None if is_numeric else read_block(text[start:end], self.fold_case)
        except PatternError as error:
            raise error.shift(start) from None
        if block is None:
            from .numeric_syntax import parse_numeric_block

            inside = start + 2 + is_numeric
            block = parse_numeric_block(text, inside, end - 2, self.declared, line)
            if block.format and not block.expression:
                block.hole = read_hole(block.format.regex(), inside, self.fold_case)
        elif block.defines:
            if block.defines in self.declared.numbers:
                raise PatternError(
                    (start + 2, f"numeric variable with name '{block.defines}' already exists")
                )
            self.declared.strings.add(block.defines)
        return block

    def _join(self, pattern: Pattern, text: bytes, referenced: set[int]) -> None:
        steps = pattern.program.steps
        steps += pattern.frame[0]
        groups = 0
        for offset, piece in pattern.pieces:
            if isinstance(piece, bytes):
                steps.append(piece.lower() if self.fold_case else piece)
                continue
            if isinstance(piece, Backreference):
                steps.append(piece)
                continue
            first = len(steps)
            is_marked = False
            if referenced and is_group(piece, offset, text):
                groups += 1
                is_marked = groups in referenced
            slot = 2 * groups
            if is_marked:
                steps.append(Mark(slot))
            if hole := piece.hole:
                steps += flatten(hole.regex.nodes, referenced, groups) if referenced else hole.steps
                groups += hole.regex.group_count
                pattern.is_text = False
                pattern.program.has_forks |= hole.has_forks
            elif piece.use is not None:
                pattern.uses.append((len(steps), offset, piece))
                steps.append(b"")
            if is_marked:
                steps.append(Mark(slot + 1))
            if piece.defines:
                pattern.captures.append((first, len(steps), piece.defines, piece.format))
        steps += pattern.frame[1]
        if not steps:
            steps.append(b"")
        if pattern.captures or pattern.frame[0]:
            pattern.is_text = False
        pattern.program.has_backreferences = bool(referenced)


def is_group(block: Block, offset: int, text: bytes) -> bool:
    """Whether LLVM puts the block in parentheses, which gives it a number for backreferences."""
    return bool(block.defines) or (block.source.startswith(b"{{") and text.find(b"|", offset) >= 0)


def _end_of_block(text: bytes, start: int) -> int:
    if text.startswith(b"{{", start):
        raise PatternError((start, "found start of regex string with no end '}}'"))
    depth = 0
    position = start + 2
    while position < len(text):
        byte = text[position : position + 1]
        if byte == b"]" and depth == 0:
            if text.startswith(b"]]", position):
                return position + 2
            raise PatternError((position, 'missing closing "]" for regex variable'), exit_code=1)
        depth += (byte == b"[") - (byte == b"]")
        position += 2 if byte == b"\\" else 1
    raise PatternError((start, "Invalid substitution block, no ]] found"))
