"""`FileCheck` in RUN lines."""

from __future__ import annotations

from typing import BinaryIO, NamedTuple, cast

from pyfilecheck.cli import main
from pylit.tools.context import STREAM_NAMES, ToolContext

INPUT_LIMIT = 8 << 20


class FailedCall(NamedTuple):
    """What the failure view needs to repeat a call. Only a test's latest call is kept."""

    argv: list[str]
    cwd: str
    env: dict[str, str]
    stdin: bytes
    """Nothing, if there were more than `INPUT_LIMIT` bytes."""
    stdin_size: int


class _Recording:
    """Keeps what is read from a stream, since a pipe cannot be read twice."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.pieces: list[bytes] = []
        self.size = 0

    def read(self, size: int = -1) -> bytes:
        piece = self._stream.read(size)
        self.size += len(piece)
        self.pieces.append(piece)
        if self.size > INPUT_LIMIT:
            self.pieces.clear()
        return piece


def filecheck(context: ToolContext) -> int:
    argv = [_naming_stdin(word) if "/fd/" in word else word for word in context.argv]
    attachments = context.attachments
    if attachments is None:
        return main(argv, context.stdin, context.stdout, context.stderr, context.cwd, context.env)
    attachments[:] = [each for each in attachments if not isinstance(each, FailedCall)]
    stdin = _Recording(context.stdin)
    status = main(argv, cast(BinaryIO, stdin), context.stdout, context.stderr, context.cwd, context.env)
    if status:
        attachments.append(
            FailedCall(argv, context.cwd, dict(context.env), b"".join(stdin.pieces), stdin.size)
        )
    return status


def _naming_stdin(argument: str) -> str:
    """FileCheck takes only `-` and `/dev/stdin` for the stream that it is given."""
    flag, equals, name = argument.rpartition("=")
    return f"{flag}{equals}/dev/stdin" if STREAM_NAMES.get(name) == 0 else argument
