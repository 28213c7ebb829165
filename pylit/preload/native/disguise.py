"""Take from a process all that calls differ in, so that it crashes, or comes out otherwise, if it looks."""

from __future__ import annotations

import mmap
import os
import stat
from contextlib import ExitStack
from typing import NamedTuple

from pylit.preload.native.frame import Frame, pointing_elsewhere
from pylit.preload.native.image import Image
from pylit.preload.native.runner import ANY, row

CHANGING_VARIABLES = ("LIT_CURRENT_TESTCASE", "PWD", "OLDPWD", "_")
"""One image serves all their values."""

_CHANGING_PREFIXES = tuple(f"{name}=".encode() for name in CHANGING_VARIABLES)
_UNUSED_ADDRESS = 1 << 36
_PRIVATE = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
_MAP_FIXED, _MAP_FIXED_NOREPLACE = 0x10, 1 << 20
_PAGE = mmap.PAGESIZE

LONE_PAGE = range(_UNUSED_ADDRESS - _PAGE, _UNUSED_ADDRESS)
"""A disguised process has this page, and nothing behind it."""


class Sample(NamedTuple):
    """The call with which start-up is run."""

    argc: int
    strings: list[bytes]
    stderr: int


def without_arguments(image: Image, sample: Sample, argc: int) -> Frame:
    return image.frame(argc, [sample.strings[0], *[b""] * (argc - 1), *sample.strings[sample.argc :]])


def disguise(twin: Image, frame: Frame, sample: Sample) -> Frame:
    """The clock is unmapped. In the frame that this gives, arguments lie where nothing is mapped.

    So does the value of a changing variable, but not its name.
    """
    addresses, pages, names = list(frame.variables), [LONE_PAGE.start], {}
    for index, variable in enumerate(sample.strings[sample.argc :]):
        if variable.startswith(_CHANGING_PREFIXES):
            pages.append(pages[-1] + 2 * _PAGE)
            name = variable[: variable.index(b"=") + 1]
            addresses[index] = pages[-1] + _PAGE - len(name)
            names[addresses[index]] = name
    rows = [
        row("mmap", page, _PAGE, mmap.PROT_READ, _PRIVATE | _MAP_FIXED_NOREPLACE, most=ANY) for page in pages
    ]
    for each in twin.layout.clock:
        rows.append(row("mmap", each.start, each.end - each.start, 0, _PRIVATE | _MAP_FIXED, most=ANY))
    twin.runner.perform(rows)
    for address, name in names.items():
        twin.tracee.write(address, name)
    return pointing_elsewhere(frame, [frame.argv[0], *[_UNUSED_ADDRESS] * (len(frame.argv) - 1)], addresses)


def stderr_kind(descriptor: int) -> tuple[int, ...] | None:
    """What constructors may ask of stderr, as LLVM's do. None if that is particular to this call."""
    status = os.fstat(descriptor)
    if stat.S_ISFIFO(status.st_mode) or (stat.S_ISCHR(status.st_mode) and not os.isatty(descriptor)):
        return status.st_mode, status.st_rdev
    if stat.S_ISREG(status.st_mode) and not status.st_size and not os.lseek(descriptor, 0, os.SEEK_CUR):
        return status.st_mode, status.st_dev
    return None


def other_stream(descriptor: int, cleanup: ExitStack) -> int:
    """Of the same kind."""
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
