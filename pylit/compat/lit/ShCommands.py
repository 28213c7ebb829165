"""A parsed command line, for formats that inspect one."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Command:
    args: list[str]
    redirects: list[tuple[tuple[str] | tuple[str, int], str]]
    """Such as `((">",), "out")` and `((">&", 2), "1")`."""


@dataclass
class Pipeline:
    commands: list[Command]
    negate: bool = False
    pipe_err: bool = False


@dataclass
class Seq:
    lhs: Seq | Pipeline
    op: str
    rhs: Pipeline
