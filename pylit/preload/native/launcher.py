"""Start a program under ptrace, stopped before its first instruction."""

from __future__ import annotations

import os
import signal
import subprocess
from collections.abc import Callable, Mapping
from contextlib import suppress

from pylit.preload.native.channel import Channel
from pylit.preload.native.errors import Doubt, Gone
from pylit.preload.native.frame import strings_of
from pylit.preload.native.image import Image
from pylit.preload.native.machine import Machine
from pylit.preload.native.runner import row
from pylit.preload.native.tracee import Tracee, ask_to_be_traced

_LONGEST_PATH = 4095


class Launcher:
    def __init__(self, images: Callable[[], list[Image]]) -> None:
        self.channel = Channel()
        self._images = images

    def start(self, file: str, cwd: str, env: Mapping[str, str], machine: Machine) -> Tracee:
        """It has the channel, which is also its stderr. The other streams are the null device."""
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [])
        if signal.getsignal(signal.SIGTRAP) == signal.SIG_IGN or blocked & {signal.SIGTRAP, signal.SIGALRM}:
            raise Doubt("SIGTRAP is ignored or blocked, or SIGALRM is blocked")
        # The kernel puts this path on the stack. There it makes room for that of any link to the program.
        path = os.fsencode(file).rjust(_LONGEST_PATH, b"/")
        # One that has run the program's own code may ignore signals, and would pass that on.
        images = [image for image in self._images() if not image.is_constructed]
        if images and (strings := strings_of([file], env)):
            with suppress(Gone, OSError):
                return _from_image(images[-1], path, strings, cwd)
            self.channel.clear()
        return self._from_worker(path, file, cwd, env, machine)

    def _from_worker(
        self, path: bytes, file: str, cwd: str, env: Mapping[str, str], machine: Machine
    ) -> Tracee:
        try:
            child = subprocess.Popen(
                [file],
                executable=path,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self.channel.their_end,
                cwd=cwd,
                env=env,
                pass_fds=[self.channel.their_end],
                preexec_fn=ask_to_be_traced,
            )
        except subprocess.SubprocessError:
            raise Doubt("ptrace is denied") from None
        child.returncode = 0  # Popen must never wait for it, and take a stop that is meant for us.
        try:
            return Tracee(child.pid, machine)
        except Gone:  # as under a seccomp filter that kills
            raise Doubt("ptrace is denied") from None


def _from_image(image: Image, path: bytes, strings: list[bytes], cwd: str) -> Tracee:
    """An image of any program will do. To fork the worker costs far more, most of it in later page faults."""
    copy = image.traced_copy()
    try:
        copy.write_frame(frame := copy.frame(1, strings))
        with open(os.devnull, "r+b", buffering=0) as nothing:
            streams = copy.take_streams([nothing.fileno(), nothing.fileno(), copy.layout.channel.their_end])
        copy.runner.perform([streams, row("chdir", os.fsencode(cwd) + b"\0")])
        if copy.runner.ask(row("execve", path + b"\0", copy.layout.frame + 8, frame.envp)):
            raise Gone
        copy.tracee.follow_exec()
    except BaseException:
        copy.tracee.close()
        raise
    return copy.tracee
