"""Run a copy of a loaded image on, and let it make no system call that could tell one call from another."""

from __future__ import annotations

import signal
import struct

from pylit.preload.native.errors import Doubt
from pylit.preload.native.frame import Frame
from pylit.preload.native.image import Image
from pylit.preload.native.runner import Row, row
from pylit.preload.native.system_calls import is_harmless_in_constructor, locks_out_signals, signal_setting

_MOST_SECONDS = 20


def alarm(seconds: float) -> Row:
    return row("setitimer", signal.ITIMER_REAL, struct.pack("16x2q", *divmod(round(seconds * 1e6), 10**6)))


def begin(image: Image, frame: Frame, stderr: int) -> None:
    image.write_frame(frame)
    image.runner.perform([alarm(_MOST_SECONDS), image.take_streams([stderr] * 3)])
    image.tracee.set_registers(image.runner.registers)


def find_main(image: Image, frame: Frame) -> int:
    tracee = image.tracee
    _watch_constructors(image, image.layout.entry)
    tracee.step_into_call()  # of __libc_start_main
    registers = tracee.registers()
    main, argc, argv = (registers[each] for each in tracee.machine.arguments)
    if (argc, argv) != (len(frame.argv), image.layout.frame + 8):
        raise Doubt("it has start-up code of its own")
    return main


def run_to_main(image: Image, frame: Frame, main: int) -> None:
    _watch_constructors(image, main)
    image.runner.come_back_here()
    arguments = [image.runner.registers[each] for each in image.tracee.machine.arguments]
    if not _is_intact(image, frame) or arguments != [len(frame.argv), image.layout.frame + 8, frame.envp]:
        raise Doubt("its constructors change its arguments or environment")
    image.is_constructed = True


def run_past_main(image: Image, frame: Frame, stop: int) -> list[tuple[int, ...]]:
    """Gives what it has told the kernel about signals on the way."""
    tracee, machine = image.tracee, image.tracee.machine
    settings, passed_over, is_locked = [], [], False
    tracee.clear_scratch_vectors()  # libc's string functions leave there what lay beside argv[0].
    for call in tracee.system_calls_until(stop):
        if (setting := signal_setting(call, tracee)) is not None:
            settings.append(setting)
        elif (locks := locks_out_signals(call, tracee)) is not None:
            is_locked = locks
        elif not is_harmless_in_constructor(call, tracee, image.layout.libcs_data):
            raise Doubt(f"it makes {call.name}")
        elif call.name == "futex":
            # Each `call_once` wakes its waiters, and LLVM has hundreds. A lone thread has none to wake.
            place = tracee.registers()[machine.pc] - len(machine.futex_call)
            if tracee.read(place, len(machine.futex_call)) == machine.futex_call:
                tracee.write(place, machine.futex_passed_over)
                passed_over.append(place)
    for place in passed_over:
        tracee.write(place, machine.futex_call)
    if is_locked:  # The breakpoint has then unblocked SIGTRAP.
        raise Doubt("it has blocked all signals")
    if not _is_intact(image, frame):
        raise Doubt("it changes its arguments or environment")
    image.runner.come_back_here()
    return settings


def _watch_constructors(image: Image, until: int) -> None:
    for call in image.tracee.system_calls_until(until):
        if not is_harmless_in_constructor(call, image.tracee, image.layout.libcs_data):
            raise Doubt(f"its constructors make {call.name}")


def _is_intact(image: Image, frame: Frame) -> bool:
    return image.tracee.read(image.layout.frame, len(frame.data)) == frame.data
