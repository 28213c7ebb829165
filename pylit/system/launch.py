"""What it takes to start a program, and what comes of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol


class Launch(NamedTuple):
    executable: str
    argv: Sequence[str]
    streams: tuple[int, int, int]
    """The descriptors that become its stdin, stdout and stderr."""
    cwd: str
    env: Mapping[str, str]
    umask: int | None
    """None is the runner's own."""
    limits: Mapping[str, int]
    """Soft limits, by the name of the `resource` constant."""


class Process(Protocol):
    """A negative status is death by that signal."""

    def poll(self) -> int | None: ...

    def wait(self) -> int: ...


class Starter(Protocol):
    """A faster way to start some programs."""

    def start(self, launch: Launch) -> Process | None:
        """None leaves the program to the next starter, and in the end to the system."""

    def close(self) -> None: ...
