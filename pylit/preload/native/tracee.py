"""A child process that is stopped under ptrace: its memory, its registers, and ways to run it a little."""

from __future__ import annotations

import ctypes
import errno
import math
import os
import signal
import struct
import time
from array import array
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pylit.preload.native.errors import Doubt, Gone
from pylit.preload.native.machine import Machine

_TRACE_ME, _CONTINUE, _STEP, _TO_SYSTEM_CALL = 0, 7, 9, 24
_SET_OPTIONS, _GET_REGISTERS, _SET_REGISTERS, _GET_SYSTEM_CALL = 0x4200, 0x4204, 0x4205, 0x420E
_MARK_SYSTEM_CALLS, _DIE_WITH_TRACER = 1, 1 << 20
_GENERAL_REGISTERS, _VECTOR_REGISTERS = 1, 2
_AT_SYSTEM_CALL = signal.SIGTRAP | 0x80
_FAULTS = {signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGSYS}
_SYSTEM_CALL = struct.Struct("B23x7Q")
_ENTERING = 1
_MOST_STEPS, _LONGEST_INSTRUCTION = 32, 15

_ptrace = ctypes.CDLL(None, use_errno=True).ptrace
_ptrace.argtypes = [ctypes.c_int, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p]
_ptrace.restype = ctypes.c_long


class SystemCall(NamedTuple):
    name: str
    arguments: list[int]


class Region(NamedTuple):
    start: int
    end: int
    access: str
    offset: int
    name: str


class Fault(Doubt):
    """The process was about to crash."""


def ask_to_be_traced() -> None:
    if _ptrace(_TRACE_ME, 0, 0, 0):
        raise PermissionError


class Tracee:
    def __init__(self, pid: int, machine: Machine) -> None:
        """Takes a traced child, and waits for its first stop."""
        self.pid = pid
        self.machine = machine
        self._wait()
        self._registers = array("Q", bytes(8 * machine.register_count))
        self._vector = array("Q", [self._registers.buffer_info()[0], 8 * machine.register_count])
        try:
            self._request(_SET_OPTIONS, 0, _MARK_SYSTEM_CALLS | _DIE_WITH_TRACER)
            self._memory = self._open_memory()
        except BaseException:
            self._kill_and_collect()
            raise

    def follow_exec(self) -> None:
        """It has other memory now."""
        before, self._memory = self._memory, self._open_memory()
        os.close(before)

    def _open_memory(self) -> int:
        return os.open(f"/proc/{self.pid}/mem", os.O_RDWR)

    def close(self) -> None:
        self.kill()
        os.close(self._memory)

    def kill(self) -> None:
        """From now on every use raises `Gone`."""
        # Somebody else may have collected it, and then its id may be another's. Its memory cannot be.
        with suppress(OSError):  # It has memory, though none at that address.
            if os.pread(self._memory, 1, 0) == b"":
                with suppress(ChildProcessError):
                    os.waitpid(self.pid, os.WNOHANG)
                return
        self._kill_and_collect()

    def _kill_and_collect(self) -> None:
        with suppress(ProcessLookupError, ChildProcessError):
            os.kill(self.pid, signal.SIGKILL)
            while os.WIFSTOPPED(os.waitpid(self.pid, 0)[1]):
                pass

    def read(self, address: int, size: int) -> bytes:
        """Fewer bytes than `size` where the memory ends."""
        if not (data := os.pread(self._memory, size, address)):
            raise Gone
        return data

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 8), "little")

    def text(self, address: int) -> bytes:
        start = self.read(address, 256)
        return (start if 0 in start else self.read(address, 4096)).partition(b"\0")[0]

    def write(self, address: int, data: bytes) -> None:
        if os.pwrite(self._memory, data, address) != len(data):
            raise Gone

    def proc(self, name: str) -> bytes:
        with open(f"/proc/{self.pid}/{name}", "rb", buffering=0) as file:
            return file.read()

    def regions(self, containing: str = "") -> list[Region]:
        """Those with this text in their line of /proc/PID/maps."""
        found = []
        for line in os.fsdecode(self.proc("maps")).split("\n")[:-1]:
            if containing in line:
                span, access, offset, _, _, *name = line.split(None, 5)
                start, _, end = span.partition("-")
                found.append(Region(int(start, 16), int(end, 16), access, int(offset, 16), "".join(name)))
        return found

    def cpu_seconds(self) -> float:
        return time.clock_gettime(~self.pid << 3 | 2)  # as clock_getcpuclockid() has it

    def registers(self) -> array[int]:
        self._request(_GET_REGISTERS, _GENERAL_REGISTERS, self._vector.buffer_info()[0])
        return self._registers[:]

    def set_registers(self, registers: array[int]) -> None:
        self._registers[:] = registers
        self._request(_SET_REGISTERS, _GENERAL_REGISTERS, self._vector.buffer_info()[0])

    def vectors(self) -> bytes:
        """Its floating-point and vector registers."""
        contents = ctypes.create_string_buffer(self.machine.vector_bytes)
        span = array("Q", [ctypes.addressof(contents), len(contents)])
        self._request(_GET_REGISTERS, _VECTOR_REGISTERS, span.buffer_info()[0])
        return contents.raw

    def clear_scratch_vectors(self) -> None:
        contents, scratch = array("B", self.vectors()), self.machine.scratch_vectors
        contents[scratch] = array("B", bytes(scratch.stop - scratch.start))
        span = array("Q", contents.buffer_info())
        self._request(_SET_REGISTERS, _VECTOR_REGISTERS, span.buffer_info()[0])

    def run(self) -> None:
        """To the next breakpoint."""
        self._resume(_CONTINUE)

    def step_into_call(self) -> int:
        """Run to the first jump. The result is the address of the instruction that jumped."""
        here = self.registers()[self.machine.pc]
        for _ in range(_MOST_STEPS):
            self._resume(_STEP)
            before, here = here, self.registers()[self.machine.pc]
            if not 0 < here - before <= _LONGEST_INSTRUCTION:
                return before
        raise Doubt("it has start-up code of its own")

    def system_calls_until(self, address: int, most: float = math.inf) -> Iterator[SystemCall]:
        """Run to `address`. The first `most` system calls on the way are yielded before they are made."""
        machine = self.machine
        names = {number: name for name, number in machine.system_calls.items()}
        record = ctypes.create_string_buffer(_SYSTEM_CALL.size)
        original = self.read(address, len(machine.breakpoint))
        self.write(address, machine.breakpoint)
        while self._resume(_TO_SYSTEM_CALL if most else _CONTINUE) == _AT_SYSTEM_CALL:
            self._request(_GET_SYSTEM_CALL, _SYSTEM_CALL.size, ctypes.addressof(record))
            stage, number, *arguments = _SYSTEM_CALL.unpack(record)
            if stage == _ENTERING:
                most -= 1
                yield SystemCall(names.get(number) or f"system call {number}", arguments)
        registers = self.registers()
        if not 0 <= registers[machine.pc] - address <= len(machine.breakpoint):
            raise Doubt("it has a breakpoint of its own")
        self.write(address, original)
        registers[machine.pc] = address
        self.set_registers(registers)

    def finish_system_call(self) -> None:
        self._resume(_TO_SYSTEM_CALL)

    def _resume(self, how: int) -> int:
        while True:
            self._request(how, 0, 0)
            stop = self._wait()
            if stop in (signal.SIGTRAP, _AT_SYSTEM_CALL):
                return stop
            if stop in _FAULTS:
                raise Fault(f"it gets {signal.Signals(stop).name}")
            if stop == signal.SIGALRM:
                raise Doubt("its start-up takes too long")
            # Any other signal was sent to the whole process group, as by the terminal, and is dropped.

    def _wait(self) -> int:
        try:
            status = os.waitpid(self.pid, 0)[1]
        except ChildProcessError:
            raise Gone from None
        if not os.WIFSTOPPED(status):
            raise Gone
        return os.WSTOPSIG(status)

    def _request(self, request: int, address: int, data: int) -> None:
        if _ptrace(request, self.pid, address, data) < 0:
            if (code := ctypes.get_errno()) == errno.ESRCH:
                raise Gone
            raise Doubt(f"ptrace fails: {os.strerror(code)}")
