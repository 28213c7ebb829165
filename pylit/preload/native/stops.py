"""Find a place past `main` at which an image may be able to stop.

Many tools do the same for a long while before they look at their arguments: LLVM's register their targets
and passes, and MLIR's their dialects. A scout runs on from `main` until it crashes on an argument. The calls
that it is then inside are the candidates. This is only a guess, which `constructors` must then prove.
"""

from __future__ import annotations

import ctypes
import os
from array import array
from collections.abc import Hashable
from contextlib import closing, suppress
from functools import cache
from itertools import takewhile

from pylit.preload.native import watching
from pylit.preload.native.disguise import LONE_PAGE, Sample, disguise
from pylit.preload.native.errors import Doubt
from pylit.preload.native.findings import Findings
from pylit.preload.native.frame import Frame
from pylit.preload.native.image import Image
from pylit.preload.native.places import Place, address_of, place_of
from pylit.preload.native.tracee import Fault, Region, Tracee

_LEAST_SECONDS = 0.0005
_MOST_SECONDS = 0.25  # More than this is work, and counts toward a test's timeout.
_MOST_TRIES = 3
_STACK_FOR_BACKTRACE = 64 << 10


class Stops:
    """Those of one program, the latest first."""

    def __init__(self, findings: Findings, files: Hashable, at_any_price: bool) -> None:
        self._findings = findings
        self._subject = "stops", files
        self._least_seconds = 0 if at_any_price else _LEAST_SECONDS

    def best(self, image: Image, frame: Frame, sample: Sample) -> Place | None:
        """`image` is at `main`."""
        if (places := self._findings.get(self._subject)) is None:
            places = ()
            with suppress(Doubt, OSError), closing((scout := image.traced_copy()).tracee):
                places = self._scout(scout, frame, sample)
            self._findings.add(self._subject, places)
        return places[0] if places else None

    def give_up_best(self) -> bool:
        """False if there is none left to give up."""
        if places := self._findings.get(self._subject):
            self._findings.add(self._subject, places[1:])
        return bool(places)

    def _scout(self, scout: Image, frame: Frame, sample: Sample) -> tuple[Place, ...]:
        tracee, registers = scout.tracee, scout.runner.registers[:]
        scout.write_frame(frame := disguise(scout, frame, sample))
        scout.runner.perform([watching.alarm(_MOST_SECONDS)])
        # Its argv ends after the name, so it cannot even take another argument's address.
        registers[tracee.machine.arguments[1]] = argv = LONE_PAGE.stop - 8
        tracee.write(argv, frame.argv[0].to_bytes(8, "little"))
        tracee.set_registers(registers)
        after_main, before = tracee.word(registers[tracee.machine.sp]), tracee.cpu_seconds()
        try:
            watching.run_past_main(scout, frame, after_main)
        except Fault:
            if tracee.cpu_seconds() - before >= self._least_seconds:
                regions = tracee.regions()
                calls = _calls_under_way(tracee, regions, after_main)
                return tuple(place_of(call, regions) for call in calls[:_MOST_TRIES])
        return ()


def _calls_under_way(tracee: Tracee, regions: list[Region], after_main: int) -> list[int]:
    """Those of named functions since `main`, from the inside out. Its own `backtrace` finds them."""
    machine, registers = tracee.machine, tracee.registers()
    here, size = registers[machine.pc] + 1, 256  # A return address stands for the instruction before it.
    registers[machine.sp] -= 8
    tracee.write(registers[machine.sp], here.to_bytes(8, "little"))
    found = registers[machine.sp] - _STACK_FOR_BACKTRACE - 8 * size
    registers[machine.pc] = address_of(_backtrace(), regions)
    registers[machine.arguments[0]], registers[machine.arguments[1]] = found, size
    tracee.set_registers(registers)
    for _ in tracee.system_calls_until(here, 0):
        pass
    returns = array("Q", tracee.read(found, 8 * size))[1 : tracee.registers()[machine.result] & 0xFFF]
    return [
        after_call - length
        for after_call in takewhile(after_main.__ne__, returns)
        for start, length in machine.calls.items()
        if tracee.read(after_call - length, len(start)) == start
    ]


@cache
def _backtrace() -> Place:
    """Where our own libc has it, which is almost always the program's too."""
    libc, facts = ctypes.CDLL(None), (ctypes.c_size_t * 4)()  # Dl_info
    if not hasattr(libc, "backtrace") or not libc.dladdr(libc.backtrace, facts):
        raise Doubt("its calls cannot be traced back")
    file, base, _, address = facts
    return Place(os.path.realpath(os.fsdecode(ctypes.string_at(file))), address - base)
