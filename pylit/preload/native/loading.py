"""The first half of start-up: run the dynamic loader, and stop before any constructor."""

from __future__ import annotations

import os
import re
import stat
import struct
from array import array
from collections.abc import Mapping
from contextlib import ExitStack, suppress

from pylit.preload.native import binding, runner
from pylit.preload.native.channel import Channel
from pylit.preload.native.errors import Doubt, Gone
from pylit.preload.native.frame import ROOM
from pylit.preload.native.image import CLOSE_STREAMS, LEAVE_FOLDER, Image, Layout
from pylit.preload.native.inputs import Inputs
from pylit.preload.native.machine import this_machine
from pylit.preload.native.runner import Runner, row
from pylit.preload.native.system_calls import is_harmless_in_loader
from pylit.preload.native.tracee import Tracee

LOADERS_VARIABLES = ("LD_", "MALLOC_", "GLIBC_")
"""How their names begin."""

_UNDERSTOOD_VARIABLES = {"LD_LIBRARY_PATH", "LD_PRELOAD", "LD_BIND_NOW"}
_AT_BASE, _AT_ENTRY, _AT_SECURE, _AT_RANDOM = 7, 9, 23, 25
_PR_GET_TID_ADDRESS = 40


class Loader:
    """Makes images of one program. It watches the first, and the others go the same way."""

    def __init__(self, executable: str, env: Mapping[str, str], settled: float) -> None:
        """A program with a file that changed after the time `settled` is still being built."""
        self._executable = executable
        self._env = env
        self._machine = this_machine()
        self.inputs = Inputs(settled)
        self.is_watched = False
        self._binds_now = False
        self._thread: dict[str, tuple[int, int]] = {}  # what libc registers: offset from its thread id, size
        self.cpu_seconds = 0.0

    def load(self, cwd: str) -> Image:
        if not self.is_watched:
            self._check_file()
            if binding.VARIABLE not in self._env:
                self._binds_now = True
                with suppress(Doubt, Gone):
                    return self._load(cwd)
                self._binds_now = False
        return self._load(cwd)

    def _load(self, cwd: str) -> Image:
        env = {**self._env, binding.VARIABLE: "1"} if self._binds_now else self._env
        with ExitStack() as on_failure:
            on_failure.callback((channel := Channel()).close)
            tracee = Tracee.start(self._executable, cwd, env, channel.their_end, self._machine)
            on_failure.callback(tracee.close)
            image = self._image_of(tracee, cwd, channel)
            on_failure.pop_all()
        return image

    def changing_bytes(self, layout: Layout) -> list[tuple[int, int]]:
        """Where the kernel keeps libc told of its thread's id and processor."""
        offset, size = self._thread.get("rseq", (0, 0))
        return [(layout.thread_id, 4), (layout.thread_id + offset, size)]

    def _check_file(self) -> None:
        for name in self._env:
            if name.startswith("LD_") and name not in _UNDERSTOOD_VARIABLES:
                raise Doubt(f"{name} is set")
        self.inputs.add(os.fsencode(self._executable), "/")
        with open(self._executable, "rb", buffering=0) as file:
            header, mode = file.read(20), os.fstat(file.fileno()).st_mode
        if header[:5] != b"\x7fELF\2" or int.from_bytes(header[18:], "little") != self._machine.elf_machine:
            raise Doubt("it is not a native program")
        if mode & (stat.S_ISUID | stat.S_ISGID) or _has_capabilities(self._executable):
            raise Doubt("it gains privileges")

    def _image_of(self, tracee: Tracee, cwd: str, channel: Channel) -> Image:
        auxiliary = tracee.proc("auxv")
        facts = dict(struct.iter_unpack("2Q", auxiliary))
        if facts[_AT_SECURE]:
            raise Doubt("it gains privileges")
        loader = next((each.name for each in tracee.regions() if each.start == facts[_AT_BASE]), "")
        if not os.path.basename(loader).startswith(("ld-linux", "ld-2.")):
            raise Doubt("it is not linked dynamically with glibc")
        self.inputs.add(os.fsencode(loader), cwd)
        frame = _make_room(tracee)
        registered = self._run_loader(tracee, cwd, loader)
        if tracee.registers()[self._machine.sp] != frame or len(os.listdir(f"/proc/{tracee.pid}/fd")) != 4:
            raise Doubt("its loader works in a way that is not known")
        tracee.write(frame, bytes(ROOM))

        calls = Runner(tracee, code := runner.install(tracee))
        calls.perform([*CLOSE_STREAMS, LEAVE_FOLDER, row("prctl", _PR_GET_TID_ADDRESS, calls.spare)])
        thread_id = tracee.word(calls.spare)
        tracee.set_registers(calls.registers)
        self._thread |= {name: (each[0] - thread_id, each[1]) for name, each in registered.items()}
        if "set_robust_list" not in self._thread:
            raise Doubt("its loader works in a way that is not known")
        offset, size = self._thread["set_robust_list"]
        layout = Layout(
            frame=frame,
            auxiliary=auxiliary,
            entry=facts[_AT_ENTRY],
            random_bytes=facts[_AT_RANDOM],
            runner=code,
            thread_id=thread_id,
            robust_list=(thread_id + offset, size),
            channel=channel,
        )
        image = Image(tracee, layout, 0)
        image.settle()
        image.runner.perform([row("set_robust_list", *layout.robust_list)])  # In a copy it must not fail.
        image.size = sum(map(int, re.findall(rb"(?:RssAnon|VmPTE):\s*(\d+)", tracee.proc("status")))) << 10
        self.is_watched = True
        return image

    def _run_loader(self, tracee: Tracee, cwd: str, loader: str) -> dict[str, list[int]]:
        """The result is what libc registers with the kernel for its thread, if the run is watched."""
        ones, before = binding.ones(tracee, loader), tracee.cpu_seconds()
        loaded = tracee.step_into_call() + self._machine.call_size
        registered = {}
        for call in tracee.system_calls_until(loaded, watched=not self.is_watched):
            if call.name in ("set_robust_list", "rseq"):
                registered[call.name] = call.arguments
            elif not is_harmless_in_loader(call, tracee, lambda path: self.inputs.add(path, cwd)):
                raise Doubt(f"it makes {call.name} while it is loaded")
        self.cpu_seconds = tracee.cpu_seconds() - before
        if self._binds_now:
            binding.be_lazy_again(tracee, ones)
            if not self.is_watched and not binding.is_invisible(tracee):
                raise Doubt("it needs lazy binding")
        return registered


def _make_room(tracee: Tracee) -> int:
    """Give the program thousands of arguments, so that the frame of any call fits in their place.

    The loader keeps the addresses of argv and of the auxiliary vector. This way both stay right.
    """
    registers = tracee.registers()
    name = tracee.word(registers[tracee.machine.sp] + 8)
    registers[tracee.machine.sp] = frame = registers[tracee.machine.sp] - ROOM
    tracee.write(frame, array("Q", [ROOM // 8 + 1, *[name] * (ROOM // 8)]).tobytes())
    tracee.set_registers(registers)
    return frame


def _has_capabilities(path: str) -> bool:
    try:
        return bool(os.getxattr(path, "security.capability"))
    except OSError:
        return False
