"""The second half of start-up: run the constructors, stop at `main`, and prove that this holds for any call.

The proof is a twin: a second run, from the same loaded image, that differs in all that calls differ in.
It has another argc, thread id and stderr. It crashes if it reads an argument, a variable that changes from
call to call, or the clock. Its memory must then come out the same, but for plain copies of argc and of
addresses within the frame. Those are rewritten for each call. The proof then holds for every layout, in
every worker.
"""

from __future__ import annotations

import mmap
import os
import signal
import stat
import struct
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from pylit.preload.native.comparison import bytes_in, differences, explain, writable
from pylit.preload.native.errors import Doubt
from pylit.preload.native.findings import Findings
from pylit.preload.native.frame import Frame, pointing_elsewhere
from pylit.preload.native.image import CLOSE_STREAMS, Image
from pylit.preload.native.places import patches_at, places_of
from pylit.preload.native.runner import ANY, Row, row
from pylit.preload.native.system_calls import is_harmless_in_constructor
from pylit.preload.native.tracee import Fault

CHANGING_VARIABLES = ("LIT_CURRENT_TESTCASE", "PWD", "OLDPWD", "_")
"""One image serves all their values."""

_MOST_SECONDS = 20
_IMAGES_COUNT = 83  # The twin has the real argc. This one is rare, so that no other number will equal both.
_CHANGING_PREFIXES = tuple(f"{name}=".encode() for name in CHANGING_VARIABLES)
_UNUSED_ADDRESS = 1 << 36
_MAP_FIXED, _MAP_FIXED_NOREPLACE = 0x10, 1 << 20
_PAGE = mmap.PAGESIZE


class Sample(NamedTuple):
    """The call with which constructors are run."""

    argc: int
    strings: list[bytes]
    stderr: int


def stderr_kind(descriptor: int) -> tuple[int, ...] | None:
    """What constructors may ask of stderr, as LLVM's do. None if that is particular to this call."""
    status = os.fstat(descriptor)
    if stat.S_ISFIFO(status.st_mode) or (stat.S_ISCHR(status.st_mode) and not os.isatty(descriptor)):
        return status.st_mode, status.st_rdev
    if stat.S_ISREG(status.st_mode) and not status.st_size and not os.lseek(descriptor, 0, os.SEEK_CUR):
        return status.st_mode, status.st_dev
    return None


class Constructed:
    """An image at `main`, and the numbers of arguments that it is known to serve."""

    def __init__(self, loaded: Image, sample: Sample, findings: Findings, subject: Hashable) -> None:
        """`subject` stands for all that the constructors may depend on. What is found of it is shared."""
        self.image = image = loaded.traced_copy()
        self.counts: set[int] = set()
        self._loaded = loaded
        self._findings = findings
        try:
            frame = _without_arguments(image, sample, _IMAGES_COUNT)
            _begin(image, frame, sample.stderr, [])
            _run_to_main(image, frame, _find_main(image, frame))
            regions = image.tracee.regions()
            image.writable = writable(regions)
            places = findings.get(subject)
            if places is not None and (patches := patches_at(places, image, frame, regions)) is not None:
                image.patches = patches
            else:
                sample = _unlike_the_image(sample)
                self._find_patches(frame, sample)
                findings.add(subject, places := places_of(image.patches, regions))
                findings.add((subject, places, sample.argc), True)
            self._subject = subject, places
            image.runner.perform([*CLOSE_STREAMS, _alarm(0)])
            image.settle()
            image.size = bytes_in(image.writable)
        except BaseException:
            image.tracee.close()
            raise

    def check_count(self, sample: Sample) -> None:
        """argc comes in a register, so no use of it can be caught. Each value gets a twin of its own."""
        subject = *self._subject, sample.argc
        if not self._findings.get(subject):
            with _twin(self.image, self._loaded, sample) as (twin, frame):
                self.image.write_frame(frame)
                if any(differences(self.image, twin)):
                    raise Doubt("its constructors depend on the number of arguments")
            self._findings.add(subject, True)
        self.counts.add(sample.argc)

    def _find_patches(self, frame: Frame, sample: Sample) -> None:
        image = self.image
        with _twin(image, self._loaded, sample) as (twin, twins_frame):
            for address, ours, theirs in differences(image, twin):
                image.patches += explain(address, ours, theirs, frame, twins_frame, image.tracee)


@contextmanager
def _twin(image: Image, loaded: Image, sample: Sample) -> Iterator[tuple[Image, Frame]]:
    with ExitStack() as cleanup:
        twin = loaded.traced_copy()
        cleanup.callback(twin.tracee.close)
        frame = _without_arguments(twin, sample, sample.argc)
        frame = _hide_what_changes(twin, frame, sample.strings[sample.argc :])
        clock = twin.layout.clock
        flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | _MAP_FIXED
        stop_clock = [row("mmap", each.start, each.end - each.start, 0, flags, most=ANY) for each in clock]
        _begin(twin, frame, _other_stream(sample.stderr, cleanup), stop_clock)
        try:
            _run_to_main(twin, frame, image.runner.registers[image.tracee.machine.pc])
        except Fault:
            names = ", ".join(CHANGING_VARIABLES)
            raise Doubt(f"its constructors read the clock, an argument or one of {names}") from None
        yield twin, frame


def _unlike_the_image(sample: Sample) -> Sample:
    """Only with another argc does the twin's frame differ, and so show which words point into it."""
    if sample.argc != _IMAGES_COUNT:
        return sample
    return sample._replace(argc=1, strings=[sample.strings[0], *sample.strings[sample.argc :]])


def _without_arguments(image: Image, sample: Sample, argc: int) -> Frame:
    return image.frame(argc, [sample.strings[0], *[b""] * (argc - 1), *sample.strings[sample.argc :]])


def _hide_what_changes(twin: Image, frame: Frame, variables: list[bytes]) -> Frame:
    """Arguments lie where nothing is mapped. So does the value of a changing variable, but not its name."""
    addresses, page = list(frame.variables), _UNUSED_ADDRESS
    flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | _MAP_FIXED_NOREPLACE
    pages, names = [], {}
    for index, variable in enumerate(variables):
        if variable.startswith(_CHANGING_PREFIXES):
            page += 2 * _PAGE
            pages.append(row("mmap", page, _PAGE, mmap.PROT_READ, flags, most=ANY))
            name = variable[: variable.index(b"=") + 1]
            addresses[index] = page + _PAGE - len(name)
            names[addresses[index]] = name
    twin.runner.perform(pages)
    for address, name in names.items():
        twin.tracee.write(address, name)
    return pointing_elsewhere(frame, [frame.argv[0], *[_UNUSED_ADDRESS] * (len(frame.argv) - 1)], addresses)


def _other_stream(descriptor: int, cleanup: ExitStack) -> int:
    mode = os.fstat(descriptor).st_mode
    if stat.S_ISCHR(mode):
        return descriptor
    if stat.S_ISFIFO(mode):
        reading, other = os.pipe()
        cleanup.callback(os.close, reading)
        cleanup.callback(os.close, other)
    else:
        import tempfile

        other = cleanup.enter_context(tempfile.TemporaryFile()).fileno()  # noqa: SIM115
    os.fchmod(other, stat.S_IMODE(mode))
    return other


def _begin(image: Image, frame: Frame, stderr: int, first: list[Row]) -> None:
    image.write_frame(frame)
    image.runner.perform([_alarm(_MOST_SECONDS), image.take_streams([stderr] * 3), *first])
    image.tracee.set_registers(image.runner.registers)


def _find_main(image: Image, frame: Frame) -> int:
    tracee = image.tracee
    _watch(image, image.layout.entry)
    tracee.step_into_call()  # of __libc_start_main
    registers = tracee.registers()
    main, argc, argv = (registers[each] for each in tracee.machine.arguments)
    if (argc, argv) != (len(frame.argv), image.layout.frame + 8):
        raise Doubt("it has start-up code of its own")
    return main


def _run_to_main(image: Image, frame: Frame, main: int) -> None:
    _watch(image, main)
    image.runner.come_back_here()
    start = image.layout.frame
    arguments = [image.runner.registers[each] for each in image.tracee.machine.arguments]
    is_intact = image.tracee.read(start, len(frame.data)) == frame.data
    if not is_intact or arguments != [len(frame.argv), start + 8, frame.envp]:
        raise Doubt("its constructors change its arguments or environment")
    image.at_main = True


def _alarm(seconds: int) -> Row:
    return row("setitimer", signal.ITIMER_REAL, struct.pack("16xq8x", seconds))


def _watch(image: Image, until: int) -> None:
    for call in image.tracee.system_calls_until(until):
        if not is_harmless_in_constructor(call, image.tracee, image.layout.libcs_data):
            raise Doubt(f"its constructors make {call.name}")
