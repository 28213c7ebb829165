"""Have a stopped process make system calls for us, a table at a time."""

from __future__ import annotations

import errno
from array import array
from collections.abc import Sequence

from pylit.preload.native.errors import Doubt
from pylit.preload.native.tracee import Tracee

Row = tuple[str, tuple[int | bytes, ...], int]

ANY = (1 << 63) - 1
"""As a row's `most`: any result but an error."""

_END = (1 << 64) - 1
_RED_ZONE, _SPARE_SIZE = 128, 64
_ROW_SIZE = 7 * 8


def row(name: str, *arguments: int | bytes, most: int = 0) -> Row:
    """A system call. Bytes are passed by address. A result above `most` ends the table."""
    return name, arguments + (0,) * (5 - len(arguments)), most


def install(tracee: Tracee) -> int:
    """Put the runner's code into the padding at the end of the vDSO, so that no mapping is added."""
    code = tracee.machine.runner + tracee.machine.breakpoint
    for region in tracee.regions(" [vdso]"):
        address = region.end - len(code)
        if not any(tracee.read(address - len(code), 2 * len(code))):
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
        """The address of a few bytes that a system call may fill."""
        return (self.registers[self._tracee.machine.sp] - _RED_ZONE - _SPARE_SIZE) & ~15

    def perform(self, rows: Sequence[Row]) -> None:
        """After an error no image of this layout may be used: streams may be left in their channel."""
        self.load(rows)
        self._tracee.run()
        machine, registers = self._tracee.machine, self._tracee.registers()
        if stopped_at := registers[machine.sp]:
            name = rows[(stopped_at - self._table) // _ROW_SIZE - 1][0]
            raise OSError(f"{name} fails with {errno.errorcode.get(-_signed(registers[machine.result]))}")

    def ask(self, rows: Sequence[Row]) -> int:
        """The first result that is above its row's `most`. A negative one is an error."""
        self.load(rows)
        return self.result()

    def result(self) -> int:
        """Run the table that is loaded."""
        self._tracee.run()
        return _signed(self._tracee.registers()[self._tracee.machine.result])

    def load(self, rows: Sequence[Row], go_on_with: Sequence[int] | None = None) -> None:
        """Who gets to the end stops, or returns to the program with the three arguments `go_on_with`."""
        machine, registers = self._tracee.machine, self.registers[:]
        words, data, address = [], b"", self.spare
        for name, arguments, most in rows:
            words.append(machine.system_calls[name])
            for argument in arguments:
                if isinstance(argument, bytes):
                    data = argument + bytes(-len(argument) % 8) + data
                    argument = address - len(data)
                words.append(argument)
            words.append(most)
        if go_on_with is None:
            words += (_END, 0, 0, 0, 0, self._address + len(machine.runner), 0)
        else:
            words += (
                _END,
                registers[machine.result],
                *go_on_with,
                registers[machine.pc],
                registers[machine.sp],
            )
        table = array("Q", words).tobytes() + data
        self._table = registers[machine.sp] = address - len(table)
        registers[machine.pc] = self._address
        self._tracee.write(self._table, table)
        self._tracee.set_registers(registers)


def _signed(word: int) -> int:
    return word - (1 << 64) if word > ANY else word
