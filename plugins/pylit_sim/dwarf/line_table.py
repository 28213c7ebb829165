"""A unit's files and its line program."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from pylit_sim.dwarf.assembly import Assembly, Section, Symbol, sleb, uleb
from pylit_sim.dwarf.constants import FORMS
from pylit_sim.dwarf.facts import Row
from pylit_sim.dwarf.listing import quote
from pylit_sim.dwarf.pools import StringPool
from pylit_sim.dwarf.settings import Settings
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
    """With a `suffix`, it is that of a .dwo file, which lists files and has no program."""

    def __init__(self, assembly: Assembly, settings: Settings, root: MDNode | None, suffix: str = "") -> None:
        is_labelled = not (suffix or settings.sections_as_references)
        name = "debug_line" + suffix
        self.start = assembly.label("line_table_start", name) if is_labelled else assembly.debug_start(name)
        self._assembly = assembly
        self._suffix = suffix
        self._version = settings.version
        self._root = _File.of(root)
        self._files: list[_File] = []
        self._numbers_by_path: dict[tuple[str, str], int] = {}
        self._numbers: dict[MDNode | None, int] = {}
        self._sequences: dict[Section | None, list[tuple[list[Row], Symbol]]] = {}
        self._has_file_zero = settings.version >= 5 and root is not None
        if self._has_file_zero:
            self._announce(0, self._root)

    def file_number(self, node: MDNode | None) -> int:
        if node not in self._numbers:
            self._numbers[node] = self._add_file(_File.of(node))
        return self._numbers[node]

    def _add_file(self, file: _File) -> int:
        root = self._root
        in_root_directory = file.directory in ("", root.directory)
        if self._has_file_zero and in_root_directory and (file.name, file.md5) == (root.name, root.md5):
            return 0
        path = ("" if in_root_directory else file.directory, file.name)
        if path not in self._numbers_by_path:
            self._files.append(file)
            self._numbers_by_path[path] = len(self._files)
            is_split = self._has_file_zero or not file.directory
            self._announce(len(self._files), self._split(file) if is_split else file)
        return self._numbers_by_path[path]

    def _announce(self, number: int, file: _File) -> None:
        if self._suffix:
            return
        words = [str(number), *map(quote, filter(None, file[:2]))]
        if self._version >= 5:
            if file.md5:
                words.append(f"md5 0x{file.md5.lower()}")
            if file.source is not None:
                words.append(f"source {quote(file.source)}")
        self._assembly.say("\t.file\t" + " ".join(words))

    def add_code(self, end: Symbol, rows: Sequence[Row], continues: bool) -> None:
        """Unless the code `continues` the last of its section, it starts a sequence."""
        for row in rows:
            self.file_number(row.file)
        sequences = self._sequences.setdefault(end.section, [])
        sequence = sequences.pop()[0] if continues else []
        sequence += rows
        sequences.append((sequence, end))

    def write(self, strings: StringPool) -> None:
        section = self._assembly.debug_section("debug_line")
        if self.start is not section.start:
            section.place(self.start)
        if section.listed:
            return  # An assembler builds the table from the .file and .loc directives.
        with section.measured("debug_line"):
            self._write_header(section, strings, _OPERAND_COUNTS)
            for rows, end in chain.from_iterable(self._sequences.values()):
                if rows:
                    self._write_sequence(section, rows, end)

    def write_files(self) -> None:
        """The table of a .dwo file, if any file was asked for."""
        if self._numbers:
            section = self._assembly.debug_section("debug_line" + self._suffix)
            with section.measured("debug_line", "unit length"):
                self._write_header(section, None, b"")

    def _write_header(self, section: Section, strings: StringPool | None, operand_counts: bytes) -> None:
        section.integer(2, self._version)
        if self._version >= 5:
            section.integer(1, section.platform.address_size)
            section.integer(1, 0)
        with section.measured("prologue", is_inner=True):
            operations_per_instruction, default_is_statement = 1, 1
            section.integer(1, section.platform.instruction_unit)
            if self._version >= 4:
                section.integer(1, operations_per_instruction)
            for value in (default_is_statement, _LINE_BASE, _LINE_RANGE, len(operand_counts) + 1):
                section.integer(1, value)
            section.raw(operand_counts)
            self._write_file_tables(section, strings)

    def _write_file_tables(self, section: Section, strings: StringPool | None) -> None:
        files = [self._split(file) for file in self._files]
        directories = {"": 0}  # The first is the compilation directory.
        for file in files:
            directories.setdefault(file.directory, len(directories))
        if self._version >= 5:
            _write_described_files(section, strings, directories, self._root, files)
            return
        for directory in [*directories][1:]:
            section.inline_string(directory)
        section.integer(1, 0)
        for file in files:
            section.inline_string(file.name)
            for number in (directories[file.directory], 0, 0):  # The time and the size are unknown.
                section.uleb(number)
        section.integer(1, 0)

    def _split(self, file: _File) -> _File:
        """A file of the compilation directory is listed under the folder that its name begins with."""
        if file.directory not in ("", self._root.directory):
            return file
        directory, name = posixpath.split(file.name)
        return file._replace(directory=directory, name=name or file.name)

    def _write_sequence(self, section: Section, rows: Sequence[Row], end: Symbol) -> None:
        program, unit = section.data, section.platform.instruction_unit
        program += bytes((0, section.platform.address_size + 1, _SET_ADDRESS))
        section.address(Symbol("", end.section, rows[0].offset))
        file, previous = 1, Row(rows[0].offset, None, line=1, is_statement=True)
        for row in rows:
            if self._numbers[row.file] != file:
                file = self._numbers[row.file]
                program += bytes((_SET_FILE,)) + uleb(file)
            program += _state_changes(previous, row)
            program += _advance(row.line - previous.line, (row.offset - previous.offset) // unit)
            previous = row
        if end.offset > previous.offset:
            program += bytes((_ADVANCE_PC,)) + uleb((end.offset - previous.offset) // unit)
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
    section: Section, strings: StringPool | None, directories: dict[str, int], root: _File, files: list[_File]
) -> None:
    """DWARF 5 says which columns its tables have. All files have a checksum, or none has."""
    path_form = "line_strp" if strings else "string"

    def write_text(text: str) -> None:
        if strings:
            section.known_offset(strings.label(text))
        else:
            section.inline_string(text)

    for number in (1, _PATH, FORMS[path_form], len(directories)):
        section.uleb(number)
    for directory in directories:
        write_text(directory or root.directory)
    files = [root._replace(directory=""), *files]
    columns = {_PATH: path_form, _DIRECTORY_INDEX: "udata"}
    if all(file.md5 for file in files):
        columns[_MD5] = "data16"
    if any(file.source is not None for file in files):
        columns[_SOURCE] = path_form
    section.integer(1, len(columns))
    for content, form in columns.items():
        section.uleb(content)
        section.uleb(FORMS[form])
    section.uleb(len(files))
    for file in files:
        write_text(file.name)
        section.uleb(directories[file.directory])
        if _MD5 in columns:
            section.raw(bytes.fromhex(file.md5))
        if _SOURCE in columns:
            write_text(file.source or "")
