"""Have a stopped process make system calls for us, a table at a time."""

from __future__ import annotations

import errno
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from pylit.preload.native.errors import Doubt
from pylit.preload.native.tracee import Region, Tracee

Row = tuple[str, tuple[int | bytes, ...], int]

ANY = (1 << 63) - 1
"""As a row's `most`: any result but an error."""
EVEN_AN_ERROR = (1 << 64) - 1

_HOSTS = ("[vdso]", "/ld-linux")  # How much padding each has depends on its build.
_END = (1 << 64) - 1
_SPARE_SIZE, _MOST_EXTRA = 64, 4352
_ROW_SIZE, _END_SIZE = 8 * 8, 3 * 8


class Branch(NamedTuple):
    """Who gets through `rows` returns to the program. Any other does `otherwise`."""

    rows: Sequence[Row]
    otherwise: Sequence[Row]


class Table(NamedTuple):
    """Rows in the form that the runner's code reads. It can be performed many times."""

    names: list[str]
    data: bytes
    registers: array[int]


def row(name: str, *arguments: int | bytes, most: int = 0) -> Row:
    """A system call. Bytes are passed by address. A result above `most` ends the table."""
    return name, arguments + (0,) * (5 - len(arguments)), most


def install(tracee: Tracee, regions: list[Region]) -> int:
    """Put the runner's code into the padding behind other code, so that no mapping is added."""
    code = tracee.machine.runner
    for region in (each for host in _HOSTS for each in regions if host in each.name and "x" in each.access):
        address = region.end - len(code)
        if not any(tracee.read(address - len(code), 2 * len(code))):
            tracee.write(address, code)
            return address
    raise Doubt("neither the kernel's vDSO nor the loader has room to spare")


class Runner:
    def __init__(self, tracee: Tracee, address: int) -> None:
        self._tracee = tracee
        self._address = address
        self.registers = tracee.registers()
        """Those of the program, which goes on from here."""

    def come_back_here(self) -> None:
        """It is at a call or a return, so nothing lives below its stack. Its registers are kept there.

        That way they can be compared and patched, as all other memory is.
        """
        self.registers = self._tracee.registers()
        general = self.registers[: self._tracee.machine.saved_count].tobytes()
        self._tracee.write(
            self.saved, self._tracee.vectors().ljust(self.place_of(0) - self.saved, b"\0") + general
        )

    def place_of(self, register: int) -> int:
        machine = self._tracee.machine
        return self.registers[machine.sp] - 8 * (machine.saved_count - register)

    @property
    def saved(self) -> int:
        """The lowest address at which registers are kept."""
        return (self.place_of(0) - self._tracee.machine.vector_bytes) & ~15

    @property
    def spare(self) -> int:
        """The address of a few bytes that a system call may fill. They start each table as zeros."""
        return self.saved - _MOST_EXTRA - _SPARE_SIZE

    @property
    def extra(self) -> int:
        """Where `perform_table` puts the bytes that differ from one time to the next."""
        return self.spare + _SPARE_SIZE

    def perform(self, rows: Sequence[Row]) -> None:
        self.perform_table(self.table(rows))

    def perform_table(self, table: Table, extra: bytes = b"") -> None:
        """After an error the channel must be cleared: streams may be left in it."""
        machine, registers = self._tracee.machine, self._run(table, extra)
        if stopped_at := registers[machine.sp]:  # At the table's end it is 0.
            place = (stopped_at - table.registers[machine.sp]) // _ROW_SIZE - 1
            name = table.names[place] if place < len(table.names) else "a system call"
            raise OSError(f"{name} fails with {errno.errorcode.get(-_signed(registers[machine.result]))}")

    def ask(self, question: Row) -> int:
        """Its result, which must be above its `most`. A negative one is an error."""
        return _signed(self._run(self.table([question]), b"")[self._tracee.machine.result])

    def table(self, rows: Sequence[Row], branch: Branch | None = None) -> Table:
        machine, registers = self._tracee.machine, self.registers[:]
        words: list[int] = []
        data, lowest = [bytes(_SPARE_SIZE)], self.spare

        def add(row: Row, skip: int) -> None:
            nonlocal lowest
            words.append(machine.system_calls[row[0]])
            for argument in row[1]:
                if isinstance(argument, bytes):
                    data.insert(0, argument + bytes(-len(argument) % 8))
                    argument = lowest = lowest - len(data[0])
                words.append(argument)
            words.extend((row[2], skip))

        for each in rows:
            add(each, 0)
        if branch is not None:
            for place, each in enumerate(branch.rows, 1):
                add(each, (len(branch.rows) - place) * _ROW_SIZE + _END_SIZE)
            words += (_END, self.saved, self.place_of(0))
            for each in branch.otherwise:
                add(each, 0)
        words += (_END, 0)
        registers[machine.pc], registers[machine.sp] = self._address, lowest - 8 * len(words)
        return Table([each[0] for each in rows], b"".join([array("Q", words), *data]), registers)

    def _run(self, table: Table, extra: bytes) -> array[int]:
        """Gives the registers at the stop."""
        if len(extra) > _MOST_EXTRA:
            raise OSError("a path is too long")
        self._tracee.write(table.registers[self._tracee.machine.sp], table.data + extra)
        self._tracee.set_registers(table.registers)
        self._tracee.run()
        return self._tracee.registers()


def _signed(word: int) -> int:
    return word - (1 << 64) if word > ANY else word
