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

_END = (1 << 64) - 1
_RED_ZONE, _SPARE_SIZE = 128, 64
_ROW_SIZE, _END_SIZE = 8 * 8, 7 * 8


class Branch(NamedTuple):
    """Who gets through `rows` returns to the program, with these `arguments`. Any other does `otherwise`."""

    rows: Sequence[Row]
    arguments: tuple[int, int, int]
    otherwise: Sequence[Row]


def row(name: str, *arguments: int | bytes, most: int = 0) -> Row:
    """A system call. Bytes are passed by address. A result above `most` ends the table."""
    return name, arguments + (0,) * (5 - len(arguments)), most


def install(tracee: Tracee, regions: list[Region]) -> int:
    """Put the runner's code into the padding at the end of the vDSO, so that no mapping is added."""
    code = tracee.machine.runner + tracee.machine.breakpoint
    for region in regions:
        address = region.end - len(code)
        if region.name == "[vdso]" and not any(tracee.read(address - len(code), 2 * len(code))):
            tracee.write(address, code)
            return address
    raise Doubt("the kernel's vDSO has no room to spare")


class Runner:
    def __init__(self, tracee: Tracee, address: int) -> None:
        self._tracee = tracee
        self._address = address
        self.registers = tracee.registers()
        """Those of the program, which goes on from here."""

    def come_back_here(self) -> None:
        self.registers = self._tracee.registers()

    @property
    def spare(self) -> int:
        """The address of a few bytes that a system call may fill. They start each table as zeros."""
        return (self.registers[self._tracee.machine.sp] - _RED_ZONE - _SPARE_SIZE) & ~15

    def perform(self, rows: Sequence[Row], branch: Branch | None = None) -> None:
        """After an error the channel must be cleared: streams may be left in it."""
        table, registers = self._run(rows, branch)
        machine = self._tracee.machine
        if stopped_at := registers[machine.sp]:
            place = (stopped_at - table) // _ROW_SIZE - 1
            name = rows[place][0] if place < len(rows) else "a system call"
            raise OSError(f"{name} fails with {errno.errorcode.get(-_signed(registers[machine.result]))}")

    def ask(self, question: Row) -> int:
        """Its result, which must be above its `most`. A negative one is an error."""
        return _signed(self._run([question], None)[1][self._tracee.machine.result])

    def _run(self, rows: Sequence[Row], branch: Branch | None) -> tuple[int, array[int]]:
        """Gives the table's address, and the registers at the stop. At the table's end `sp` is 0."""
        machine, registers = self._tracee.machine, self.registers[:]
        words: list[int] = []
        data, spare = [bytes(_SPARE_SIZE)], self.spare
        lowest = spare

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
            program = registers[machine.pc], registers[machine.sp]
            words += (_END, registers[machine.result], *branch.arguments, *program)
            for each in branch.otherwise:
                add(each, 0)
        words += (_END, 0, 0, 0, 0, self._address + len(machine.runner), 0)
        registers[machine.pc], registers[machine.sp] = self._address, lowest - 8 * len(words)
        self._tracee.write(registers[machine.sp], b"".join([array("Q", words), *data]))
        self._tracee.set_registers(registers)
        self._tracee.run()
        return registers[machine.sp], self._tracee.registers()


def _signed(word: int) -> int:
    return word - (1 << 64) if word > ANY else word
