"""The first half of start-up: run the dynamic loader, and stop before any constructor."""

from __future__ import annotations

import math
import os
import re
import stat
import struct
from array import array
from collections.abc import Hashable, Mapping
from contextlib import suppress

from pylit.preload.native import binding, elf, runner
from pylit.preload.native.errors import Doubt, Gone
from pylit.preload.native.findings import Findings
from pylit.preload.native.frame import ROOM
from pylit.preload.native.image import CLOSE_STREAMS, LEAVE_FOLDER, Image, Layout
from pylit.preload.native.inputs import Identity, Inputs, identity_of
from pylit.preload.native.launcher import Launcher
from pylit.preload.native.machine import this_machine
from pylit.preload.native.page_cache import align_code
from pylit.preload.native.runner import Runner, row
from pylit.preload.native.system_calls import is_harmless_in_loader, libcs_data
from pylit.preload.native.tracee import Region, Tracee

LOADERS_VARIABLES = ("LD_", "MALLOC_", "GLIBC_")
"""How their names begin."""

_UNDERSTOOD_VARIABLES = {"LD_LIBRARY_PATH", "LD_PRELOAD", "LD_BIND_NOW"}
_AT_BASE, _AT_ENTRY, _AT_SECURE, _AT_RANDOM, _AT_EXECFN = 7, 9, 23, 25, 31
_PR_GET_TID_ADDRESS = 40
_THREAD_RECORD_SIZE = 2304


class Course:
    """The way that the loader goes, as one run under watch has shown it."""

    def __init__(self, settled: float, binds_now: bool) -> None:
        self.inputs = Inputs(settled)
        self.binds_now = binds_now
        self.calls_to_steer = 0  # system calls, up to the last that maps a library which needs aligning
        self.cpu_seconds = 0.0
        self.libraries: set[str] = set()
        self.thread: dict[str, tuple[int, int]] = {}  # what libc registers: offset from its thread id, size


class Loader:
    """Makes images of one program. It watches the first, and the others go the same way.

    Watching costs as much as loading. So it is done once for all *kin*: the programs in one folder that ask
    the same of the loader, and have no code of their own for it to run.
    """

    def __init__(
        self,
        launcher: Launcher,
        findings: Findings,
        file: str,
        env: Mapping[str, str],
        settled: float,
    ) -> None:
        """A program with a file that changed after the time `settled` is still being built."""
        self.file = file
        self.course: Course | None = None
        self.cpu_seconds = 0.0
        self._folder = os.path.dirname(file)
        self._folders_status = os.stat(self._folder)
        self._launcher = launcher
        self._findings = findings
        self._env = env
        self._settled = settled
        self._machine = this_machine()
        self._identity = self._check_file()
        self._kin = None if elf.has_relocation(file, self._machine.indirect_relocation) else kin_of(file, env)

    @property
    def files(self) -> Hashable:
        """Tells these very versions of the program and its libraries from any others."""
        assert self.course
        return self._identity, self.course.inputs.files()

    def is_current(self, link: str) -> bool:
        """Whether the link still leads to the program, and nothing that the loader reads has changed."""
        try:
            is_same_file = self._is_reached_by(link)
        except OSError:
            return False
        return is_same_file and (self.course is None or self.course.inputs.are_unchanged())

    def load(self, cwd: str) -> Image:
        if self.course:
            return self._load(cwd, self.course, watched=False)
        course = self._findings.get(self._kin)
        if course and course.inputs.are_unchanged() and course.inputs.hold_in(cwd):
            with suppress(Doubt, Gone):
                return self._load(cwd, course, watched=False)
        if binding.VARIABLE not in self._env:
            with suppress(Doubt, Gone):
                image = self._load(cwd, course := Course(self._settled, binds_now=True), watched=True)
                if self._kin:  # Only now is it known that no library picks code by what the program is.
                    self._findings.add(self._kin, course)
                return image
        return self._load(cwd, Course(self._settled, binds_now=False), watched=True)

    def _is_reached_by(self, link: str) -> bool:
        """The file must still be at its place, too: `$ORIGIN` stands for that folder."""
        status = os.stat(link)
        if identity_of(status) != self._identity:
            return False
        if status.st_nlink > 1 and link == self.file:  # The usual call, for which `realpath` is too slow.
            return os.path.samestat(os.stat(self._folder), self._folders_status)
        if status.st_nlink > 1:
            return os.path.realpath(link) == self.file
        return link.rpartition("/")[0] == self._folder or os.path.samestat(status, os.stat(self.file))

    def _check_file(self) -> Identity:
        for name in self._env:
            if name.startswith("LD_") and name not in _UNDERSTOOD_VARIABLES:
                raise Doubt(f"{name} is set")
        with open(self.file, "rb", buffering=0) as file:
            header, status = file.read(20), os.fstat(file.fileno())
        if status.st_ctime > self._settled:
            raise Gone
        if header[:5] != elf.MAGIC or int.from_bytes(header[18:], "little") != self._machine.elf_machine:
            raise Doubt("it is not a native program")
        if status.st_mode & (stat.S_ISUID | stat.S_ISGID) or _has_capabilities(self.file):
            raise Doubt("it gains privileges")
        return identity_of(status)

    def _load(self, cwd: str, course: Course, watched: bool) -> Image:
        env = {**self._env, binding.VARIABLE: "1"} if course.binds_now else self._env
        tracee = self._launcher.start(self.file, cwd, env, self._machine)
        try:
            image = self._image_of(tracee, cwd, course, watched)
        except BaseException:
            tracee.close()
            self._launcher.channel.clear()
            raise
        self.course = course
        return image

    def _image_of(self, tracee: Tracee, cwd: str, course: Course, watched: bool) -> Image:
        auxiliary = tracee.proc("auxv")
        facts = dict(struct.iter_unpack("2Q", auxiliary))
        if facts[_AT_SECURE]:
            raise Doubt("it gains privileges")
        regions = tracee.regions()
        loader = next((each.name for each in regions if each.start == facts[_AT_BASE]), "")
        if not os.path.basename(loader).startswith("ld-linux"):  # An older one has its version in its name.
            raise Doubt("it is not linked dynamically with glibc 2.34 or newer")
        ones = binding.ones(tracee, [each for each in regions if each.name == loader])
        frame = _make_room(tracee)
        if watched:
            course.inputs.add(os.fsencode(loader), cwd)
        registered = self._run_loader(tracee, cwd, course, watched)
        if tracee.registers()[self._machine.sp] != frame or len(os.listdir(f"/proc/{tracee.pid}/fd")) != 4:
            raise Doubt("its loader works in a way that is not known")
        tracee.write(frame, bytes(ROOM))
        regions = tracee.regions()
        if course.binds_now:
            binding.be_lazy_again(tracee, ones, regions)
        if self.course is None:
            self._check_libraries(tracee, regions, course, watched)

        calls = Runner(tracee, code := runner.install(tracee, regions))
        calls.perform([*CLOSE_STREAMS, LEAVE_FOLDER, row("prctl", _PR_GET_TID_ADDRESS, calls.spare)])
        cleared_at_exit = tracee.word(calls.spare)
        thread_id = _place_of_thread_id(tracee, regions, cleared_at_exit)
        tracee.set_registers(calls.registers)
        course.thread |= {name: (each[0] - thread_id, each[1]) for name, each in registered.items()}
        if "set_robust_list" not in course.thread:
            raise Doubt("its loader works in a way that is not known")
        spans = {name: (thread_id + offset, size) for name, (offset, size) in course.thread.items()}
        layout = Layout(
            frame=frame,
            auxiliary=auxiliary,
            entry=facts[_AT_ENTRY],
            random_bytes=facts[_AT_RANDOM],
            path=facts[_AT_EXECFN],
            runner=code,
            thread_id=thread_id,
            cleared_at_exit=cleared_at_exit,
            robust_list=spans["set_robust_list"],
            kernels_bytes=[(thread_id, 4), spans.get("rseq", (0, 0))],
            libcs_data=libcs_data(regions),
            clock=[each for each in regions if each.name.startswith("[vvar")],
            channel=self._launcher.channel,
        )
        image = Image(tracee, layout, 0)
        image.runner.come_back_here()
        image.settle()
        image.runner.perform([row("set_robust_list", *layout.robust_list)])  # In a copy it must not fail.
        image.size = sum(map(int, re.findall(rb"(?:RssAnon|VmPTE):\s*(\d+)", tracee.proc("status")))) << 10
        return image

    def _run_loader(self, tracee: Tracee, cwd: str, course: Course, watched: bool) -> dict[str, list[int]]:
        """The result is what libc registers with the kernel for its thread, if the run is watched."""
        before = tracee.cpu_seconds()
        loaded = tracee.step_into_call() + self._machine.call_size
        registered = {}
        calls = tracee.system_calls_until(loaded, math.inf if watched else course.calls_to_steer)
        for count, call in enumerate(calls, 1):
            if align_code(call, tracee):
                course.calls_to_steer = count
            if not watched:
                continue
            if call.name in ("set_robust_list", "rseq"):
                registered[call.name] = call.arguments
            elif not is_harmless_in_loader(call, tracee, lambda path: course.inputs.add(path, cwd)):
                raise Doubt(f"it makes {call.name} while it is loaded")
        if self._launcher.channel.answer() is not None:
            raise Doubt("its loader prints a warning")
        self.cpu_seconds = tracee.cpu_seconds() - before
        course.cpu_seconds = course.cpu_seconds or self.cpu_seconds
        return registered

    def _check_libraries(self, tracee: Tracee, regions: list[Region], course: Course, watched: bool) -> None:
        files = {each.name: each for each in reversed(regions) if each.name[:1] == "/" and not each.offset}
        if watched:
            course.libraries = files.keys() - {self.file}
        elif files.keys() != course.libraries | {self.file}:
            raise Doubt("it has other libraries than its kin")
        if course.binds_now and not all(binding.is_invisible(tracee, each) for each in files.values()):
            raise Doubt("it needs lazy binding")


def kin_of(file: str, env: Mapping[str, str]) -> Hashable | None:
    facts = elf.read(file)
    if facts is None or not facts.needs:
        return None
    return os.path.dirname(file), facts.needs, facts.thread_locals, *env.items()


def _make_room(tracee: Tracee) -> int:
    """Give the program thousands of arguments, so that the frame of any call fits in their place.

    The loader keeps the addresses of argv and of the auxiliary vector. This way both stay right.
    """
    registers = tracee.registers()
    name = tracee.word(registers[tracee.machine.sp] + 8)
    registers[tracee.machine.sp] = frame = registers[tracee.machine.sp] - ROOM
    tracee.write(frame, (array("Q", [ROOM // 8 + 1]) + array("Q", [name]) * (ROOM // 8)).tobytes())
    tracee.set_registers(registers)
    return frame


def _place_of_thread_id(tracee: Tracee, regions: list[Region], cleared_at_exit: int) -> int:
    """Up to glibc 2.42 that is the very word. Since then it is another in libc's record of the thread."""
    if tracee.read(cleared_at_exit, 4) == tracee.pid.to_bytes(4, "little"):
        return cleared_at_exit
    region = next(each for each in regions if each.start <= cleared_at_exit < each.end)
    start = max(region.start, cleared_at_exit - _THREAD_RECORD_SIZE)
    numbers = array("I", tracee.read(start, min(region.end, cleared_at_exit + _THREAD_RECORD_SIZE) - start))
    if numbers.count(tracee.pid) != 1:
        raise Doubt("its loader works in a way that is not known")
    return start + 4 * numbers.index(tracee.pid)


def _has_capabilities(path: str) -> bool:
    try:
        return bool(os.getxattr(path, "security.capability"))
    except OSError:
        return False
