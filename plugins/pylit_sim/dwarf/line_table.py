"""A unit's files and its line program."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from pylit_sim.dwarf.assembly import ADDRESS_SIZE, Assembly, Section, Symbol, quote, sleb, uleb
from pylit_sim.dwarf.constants import FORMS
from pylit_sim.dwarf.facts import Row
from pylit_sim.dwarf.pools import StringPool
from pylit_sim.ir.dwarf_names import CHECKSUM_KINDS
from pylit_sim.ir.metadata import MDNode

_COPY, _ADVANCE_PC, _ADVANCE_LINE, _SET_FILE, _SET_COLUMN, _NEGATE_STATEMENT = range(1, 7)
_SET_PROLOGUE_END, _SET_EPILOGUE_BEGIN = 10, 11
_END_SEQUENCE, _SET_ADDRESS, _SET_DISCRIMINATOR = 1, 2, 4
_OPERAND_COUNTS = bytes((0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1))
_LINE_BASE, _LINE_RANGE, _OPCODE_BASE = -5, 14, len(_OPERAND_COUNTS) + 1
_PATH, _DIRECTORY_INDEX, _MD5, _SOURCE = 1, 2, 5, 0x2001


class _File(NamedTuple):
    directory: str
    name: str
    md5: str = ""
    source: str | None = None

    @classmethod
    def of(cls, node: MDNode | None) -> _File:
        if node is None or node.kind != "DIFile":
            return cls("", "<stdin>")
        fields = node.fields
        md5 = fields["checksum"] if fields["checksumkind"] == CHECKSUM_KINDS["CSK_MD5"] else ""
        return cls(fields["directory"], fields["filename"] or "<stdin>", md5, fields["source"])


class LineTable:
    def __init__(self, assembly: Assembly, version: int, root: MDNode | None) -> None:
        self.start = assembly.label("line_table_start")
        self._assembly = assembly
        self._version = version
        self._root = _File.of(root)
        self._files: list[_File] = []
        self._numbers_by_path: dict[tuple[str, str], int] = {}
        self._numbers: dict[MDNode | None, int] = {}
        self._sequences: dict[Section | None, list[tuple[list[Row], Symbol]]] = {}
        if version >= 5:
            self._announce(0, self._root)

    def file_number(self, node: MDNode | None) -> int:
        if node not in self._numbers:
            self._numbers[node] = self._add_file(_File.of(node))
        return self._numbers[node]

    def _add_file(self, file: _File) -> int:
        root = self._root
        in_root_directory = file.directory in ("", root.directory)
        if self._version >= 5 and in_root_directory and (file.name, file.md5) == (root.name, root.md5):
            return 0
        path = ("" if in_root_directory else file.directory, file.name)
        if path not in self._numbers_by_path:
            self._files.append(file)
            self._numbers_by_path[path] = len(self._files)
            self._announce(len(self._files), file)
        return self._numbers_by_path[path]

    def _announce(self, number: int, file: _File) -> None:
        words = [str(number), *map(quote, filter(None, file[:2]))]
        if self._version >= 5:
            words += [f"md5 0x{file.md5}"] if file.md5 else []
            words += [] if file.source is None else [f"source {quote(file.source)}"]
        self._assembly.say("\t.file\t" + " ".join(words))

    def add_function(self, end: Symbol, rows: Sequence[Row], continues: bool) -> None:
        """Unless the function `continues` the last of its section, it starts a sequence."""
        for row in rows:
            self.file_number(row.file)
        sequences = self._sequences.setdefault(end.section, [])
        sequence = sequences.pop()[0] if continues else []
        sequence += rows
        sequences.append((sequence, end))

    def write(self, strings: StringPool) -> None:
        section = self._assembly.section(".debug_line")
        section.place(self.start)
        if section.listed:
            return  # An assembler builds the table from the .file and .loc directives.
        with section.measured("debug_line"):
            section.integer(2, self._version)
            if self._version >= 5:
                section.raw(bytes((ADDRESS_SIZE, 0)))
            with section.measured("prologue", is_inner=True):
                self._write_prologue(section, strings)
            for rows, end in chain.from_iterable(self._sequences.values()):
                if rows:
                    self._write_sequence(section, rows, end)

    def _write_prologue(self, section: Section, strings: StringPool) -> None:
        instruction_length, operations_per_instruction, default_is_statement = 1, 1, 1
        section.integer(1, instruction_length)
        if self._version >= 4:
            section.integer(1, operations_per_instruction)
        section.raw(bytes((default_is_statement, _LINE_BASE & 0xFF, _LINE_RANGE, _OPCODE_BASE)))
        section.raw(_OPERAND_COUNTS)
        files = [self._split(file) for file in self._files]
        directories = {"": 0}  # The first is the compilation directory.
        for file in files:
            directories.setdefault(file.directory, len(directories))
        if self._version >= 5:
            _write_described_files(section, strings, directories, self._root, files)
            return
        for directory in [*directories][1:]:
            section.string(directory)
        section.integer(1, 0)
        for file in files:
            section.string(file.name)
            section.raw(uleb(directories[file.directory]) + bytes(2))  # The time and the size are unknown.
        section.integer(1, 0)

    def _split(self, file: _File) -> _File:
        """A file of the compilation directory is listed under the folder that its name begins with."""
        if file.directory not in ("", self._root.directory):
            return file
        directory, name = posixpath.split(file.name)
        return file._replace(directory=directory, name=name or file.name)

    def _write_sequence(self, section: Section, rows: Sequence[Row], end: Symbol) -> None:
        program = section.data
        program += bytes((0, ADDRESS_SIZE + 1, _SET_ADDRESS))
        section.address(Symbol("", end.section, rows[0].offset))
        file, previous = 1, Row(rows[0].offset, None, line=1, is_statement=True)
        for row in rows:
            if self._numbers[row.file] != file:
                file = self._numbers[row.file]
                program += bytes((_SET_FILE,)) + uleb(file)
            program += _state_changes(previous, row)
            program += _advance(row.line - previous.line, row.offset - previous.offset)
            previous = row
        if end.offset > previous.offset:
            program += bytes((_ADVANCE_PC,)) + uleb(end.offset - previous.offset)
        program += bytes((0, 1, _END_SEQUENCE))


def _state_changes(previous: Row, row: Row) -> bytearray:
    program = bytearray()
    if row.column != previous.column:
        program += bytes((_SET_COLUMN,)) + uleb(row.column)
    if row.discriminator:
        operand = uleb(row.discriminator)
        program += bytes((0, len(operand) + 1, _SET_DISCRIMINATOR)) + operand
    if row.is_statement != previous.is_statement:
        program.append(_NEGATE_STATEMENT)
    if row.prologue_end:
        program.append(_SET_PROLOGUE_END)
    if row.epilogue_begin:
        program.append(_SET_EPILOGUE_BEGIN)
    return program


def _advance(lines: int, distance: int) -> bytes:
    """Move on and add a row, with one special opcode for as much as it can hold."""
    program = b""
    if not _LINE_BASE <= lines < _LINE_BASE + _LINE_RANGE:
        program, lines = bytes((_ADVANCE_LINE,)) + sleb(lines), 0
    if not lines and not distance:
        return program + bytes((_COPY,))
    special = _OPCODE_BASE + lines - _LINE_BASE
    if special + distance * _LINE_RANGE > 0xFF:
        return program + bytes((_ADVANCE_PC,)) + uleb(distance) + bytes((special,))
    return program + bytes((special + distance * _LINE_RANGE,))


def _write_described_files(
    section: Section, strings: StringPool, directories: dict[str, int], root: _File, files: list[_File]
) -> None:
    """DWARF 5 says which columns its tables have. All files have a checksum, or none has."""
    section.raw(bytes((1, _PATH, FORMS["line_strp"])) + uleb(len(directories)))
    for directory in directories:
        section.offset(strings.label(directory or root.directory))
    files = [root._replace(directory=""), *files]
    columns = {_PATH: "line_strp", _DIRECTORY_INDEX: "udata"}
    if all(file.md5 for file in files):
        columns[_MD5] = "data16"
    if any(file.source is not None for file in files):
        columns[_SOURCE] = "line_strp"
    section.integer(1, len(columns))
    for content, form in columns.items():
        section.raw(uleb(content) + uleb(FORMS[form]))
    section.uleb(len(files))
    for file in files:
        section.offset(strings.label(file.name))
        section.uleb(directories[file.directory])
        if _MD5 in columns:
            section.raw(bytes.fromhex(file.md5))
        if _SOURCE in columns:
            section.offset(strings.label(file.source or ""))
