"""An image is a process, stopped during its start-up, that makes copies of itself on request."""

from __future__ import annotations

import os
import signal
import struct
from collections.abc import Sequence
from typing import NamedTuple

from pylit.preload.native.channel import PID_SIZE, Channel
from pylit.preload.native.errors import Gone
from pylit.preload.native.frame import Frame, lay_out
from pylit.preload.native.patches import Patch
from pylit.preload.native.runner import ANY, Branch, Row, Runner, Table, row
from pylit.preload.native.tracee import Region, Tracee

_CLONE_PTRACE, _CLONE_PARENT = 0x2000, 0x8000
_CLONE_PARENT_SETTID, _CLONE_CHILD_SETTID = 1 << 20, 1 << 24
_PR_SET_NAME, _PR_SET_MM, _PR_SET_MM_MAP = 15, 35, 14
_CONTROL_SIZE = 32  # of a message with three descriptors
_MSG_DONTWAIT = 0x40
_BOUNDS = struct.Struct("11Q12xi")  # for PR_SET_MM_MAP
_STATUS_FIELDS = {"code": (26, 27), "data": (45, 46), "heap": (47,), "stack": (28,)}  # as in proc(5)

CLOSE_STREAMS = [row("close", descriptor) for descriptor in range(3)]
LEAVE_FOLDER = row("chdir", b"/\0")


class Layout(NamedTuple):
    """What all images that stem from one exec have in common."""

    frame: int
    auxiliary: bytes
    entry: int
    random_bytes: int
    path: int
    """Where the kernel has put the path by which the program was started."""
    runner: int
    thread_id: int
    """Where libc keeps it."""
    cleared_at_exit: int
    """The word by which the kernel tells other threads that the first has ended."""
    robust_list: tuple[int, int]
    kernels_bytes: list[tuple[int, int]]
    """The addresses and sizes at which the kernel keeps libc told of its thread's id and processor."""
    libcs_data: range
    clock: list[Region]
    channel: Channel


class Image:
    def __init__(self, tracee: Tracee, layout: Layout, frame_size: int) -> None:
        self.tracee = tracee
        self.layout = layout
        self.is_constructed = False
        self.size = 0
        """The bytes of memory that it adds to those of the image from which it was copied."""
        self.patches: list[Patch] = []
        self.writable: list[Region] = []
        self.preparations: list[Row] = []
        """What each copy does first, only to run faster."""
        self._frame_size = frame_size
        self.runner = Runner(tracee, layout.runner)
        self._bounds: list[int] = []
        self._path = ""
        self._tables: dict[int | None, Table] = {}

    def settle(self) -> None:
        """Note where its memory lies. Setting the command line means telling the kernel all of that."""
        fields = [b"", b"", b"", *self.tracee.proc("stat").rpartition(b")")[2].split()]
        code, data, heap, stack = ([int(fields[n]) for n in each] for each in _STATUS_FIELDS.values())
        self._bounds = [*code, *data, *heap, self.runner.ask(row("brk", 0)), *stack]

    def take_path(self, path: str) -> None:
        """Become what exec makes of this link to the program."""
        if path != self._path:
            text = os.fsencode(path) + b"\0"
            self.tracee.write(self.layout.path, text)
            self.runner.perform([row("prctl", _PR_SET_NAME, text.rpartition(b"/")[2])])
            self._path = path

    def frame(self, argc: int, strings: Sequence[bytes]) -> Frame:
        return lay_out(self.layout.frame, argc, strings, self.layout.auxiliary)

    def write_frame(self, frame: Frame) -> None:
        write, argc, anchors = self.tracee.write, len(frame.argv), frame.anchors()
        write(self.layout.frame, frame.data.ljust(self._frame_size, b"\0"))
        self._frame_size = len(frame.data)
        write(self.layout.random_bytes, os.urandom(16))
        for patch in self.patches:
            write(patch.address, patch.value(argc, anchors))

    def take_streams(self, streams: Sequence[int]) -> Row:
        """It has none of its own, so they become 0, 1 and 2."""
        self.layout.channel.send(streams)
        return self._receive_streams()

    def _receive_streams(self) -> Row:
        message = struct.pack("32xQQ8x", self.runner.spare, _CONTROL_SIZE)
        return row("recvmsg", self.layout.channel.their_end, message, _MSG_DONTWAIT)

    def traced_copy(self) -> Image:
        pid = self.runner.ask(self._clone(_CLONE_PTRACE))
        if pid < 0:
            raise Gone
        tracee = Tracee(pid, self.tracee.machine)
        try:
            tracee.set_registers(self.runner.registers)
            return Image(tracee, self.layout, self._frame_size)
        except BaseException:
            tracee.close()
            raise

    def start_copy(self, frame: Frame, streams: Sequence[int], cwd: str, umask: int | None) -> int | None:
        """The id of a copy that runs free, as a child of this process. None if the system refuses one.

        The image takes on all that is particular to the call, and the copy inherits it. So whatever can
        fail does so before there is a copy, and the copy is never traced.
        """
        channel = self.layout.channel
        if umask not in self._tables:
            self._tables[umask] = self._copying_table(umask)
        self.write_frame(frame)
        # With these bounds /proc/self/cmdline and /proc/self/environ come out right.
        first_argument, first_variable, end = frame.strings
        bounds = _BOUNDS.pack(*self._bounds, first_argument, first_variable, first_variable, end, -1)
        channel.send(streams)
        try:
            self.runner.perform_table(self._tables[umask], bounds + os.fsencode(cwd) + b"\0")
        except Exception:
            # The call must not run twice, so it starts normally only if there is surely no copy.
            if not (pid := channel.answer()):
                if pid == 0 or channel.is_unread():
                    raise
                raise ChildProcessError("its preloaded image was killed") from None
            self.tracee.kill()  # It may still hold the streams. The next call will find it gone.
            return pid
        return channel.answer() or None

    def _copying_table(self, umask: int | None) -> Table:
        """Its extra bytes are the bounds of memory, and then the working directory."""
        layout, runner = self.layout, self.runner
        pid_at = runner.spare + _CONTROL_SIZE
        rows = [
            row("chdir", runner.extra + _BOUNDS.size),
            self._clone(_CLONE_PARENT_SETTID, pid_at),  # Its result is 0 only in the copy.
            row("set_tid_address", layout.cleared_at_exit, most=ANY),
            row("set_robust_list", *layout.robust_list),
            row("close", layout.channel.their_end),
            *self.preparations,
        ]
        if umask is not None:
            rows.append(row("umask", umask, most=ANY))
        answer = row("write", layout.channel.their_end, pid_at, PID_SIZE, most=ANY)
        set_bounds = row("prctl", _PR_SET_MM, _PR_SET_MM_MAP, runner.extra, _BOUNDS.size)
        branch = Branch(rows, [answer, *CLOSE_STREAMS, LEAVE_FOLDER])
        return runner.table([set_bounds, self._receive_streams()], branch)

    def _clone(self, flags: int, pid_at: int = 0) -> Row:
        flags |= _CLONE_PARENT | _CLONE_CHILD_SETTID | signal.SIGCHLD
        # Architectures differ on whether the thread id's address is the fourth argument or the fifth.
        return row("clone", flags, 0, pid_at, self.layout.thread_id, self.layout.thread_id)
