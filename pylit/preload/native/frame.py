"""What the kernel puts on a new program's stack: argc, argv, the environment and the auxiliary vector."""

from __future__ import annotations

import os
from array import array
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

ROOM = 48 << 10
"""What an image keeps free for a frame. A call that needs more starts normally."""

_SLACK = 2048  # for the auxiliary vector, and the further arguments with which constructors are tried


class Frame(NamedTuple):
    data: bytes
    argv: list[int]
    """The address of each argument."""
    envp: int
    variables: list[int]
    """The address of each `NAME=value`."""
    strings: tuple[int, int, int]
    """Where the arguments begin, where the variables begin, and where they end."""

    def anchors(self) -> list[int]:
        """The addresses that a constructor may keep, and that are other ones for each call."""
        return [self.envp, self.argv[0], *self.variables]


def strings_of(argv: Sequence[str], env: Mapping[str, str]) -> list[bytes] | None:
    """The arguments, then the variables. None if a frame cannot hold them."""
    text = os.fsencode("\0".join([*argv, *map("=".join, env.items())]))
    strings = text.split(b"\0")
    if len(strings) != len(argv) + len(env) or "=" in "".join(env) or not argv:
        return None
    return strings if len(text) + 8 * len(strings) + _SLACK < ROOM else None


def lay_out(base: int, argc: int, strings: Sequence[bytes], auxiliary: bytes) -> Frame:
    first = base + 8 * (len(strings) + 3) + len(auxiliary)
    *addresses, end = accumulate([len(string) + 1 for string in strings], initial=first)
    argv, variables = addresses[:argc], addresses[argc:]
    data = _pointers(argv, variables) + auxiliary + b"\0".join(strings) + b"\0"
    return Frame(
        data, argv, base + 8 * (argc + 2), variables, (first, variables[0] if variables else end, end)
    )


def pointing_elsewhere(frame: Frame, argv: list[int], variables: list[int]) -> Frame:
    pointers = _pointers(argv, variables)
    return frame._replace(data=pointers + frame.data[len(pointers) :], argv=argv, variables=variables)


def _pointers(argv: list[int], variables: list[int]) -> bytes:
    return array("Q", [len(argv), *argv, 0, *variables, 0]).tobytes()
