"""`FileCheck` in RUN lines."""

from __future__ import annotations

from typing import BinaryIO, NamedTuple, cast

from pyfilecheck.cli import Outcome, run
from pyfilecheck.errors import OVER_LIMIT, UNKNOWN_FLAG
from pylit.tools.context import Refusal, ShellState, ToolContext

INPUT_LIMIT = 8 << 20


class Checked(NamedTuple):
    """What FileCheck attaches to its call."""

    outcome: Outcome
    stdin: bytes = b""
    """Kept for a failure that a reporter will explain, unless there were more than `INPUT_LIMIT` bytes."""
    stdin_size: int = 0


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
    argv = [context.argv[0], *(_naming_stdin(word, context.state) for word in context.argv[1:])]
    call = context.call
    recording = _Recording(context.stdin) if context.records_inputs and not call.is_negated else None
    stdin = cast(BinaryIO, recording or context.stdin)
    keep = context.stands_in or context.keeps_matches
    try:
        outcome = run(argv, stdin, context.stdout, context.stderr, context.cwd, context.env, keep=keep)
    except IsADirectoryError as error:  # bash opens a folder for `<`.
        return context.fail(f"Could not open input file '<stdin>': {error.strerror}", 2)
    if recording and outcome.exit_code:
        call.attachments.append(Checked(outcome, b"".join(recording.pieces), recording.size))
    else:
        call.attachments.append(Checked(outcome))
    if outcome.cause is OVER_LIMIT:  # LLVM's might succeed, so this must not count as a failure.
        said = "" if call.stderr.size else outcome.messages.decode(errors="replace")
        raise Refusal(
            f"this is past a limit of pylit's FileCheck; try --no-builtin FileCheck\n{said}".rstrip()
        )
    if outcome.cause is UNKNOWN_FLAG:
        context.forbid_recovery(outcome.messages.decode(errors="replace"))
    return outcome.exit_code


def _naming_stdin(argument: str, state: ShellState) -> str:
    """FileCheck takes only `-` and `/dev/stdin` for the stream that it is given."""
    flag, equals, name = argument.partition("=") if argument.startswith("-") else ("", "", argument)
    is_file = flag in ("", "-input-file", "--input-file")
    return f"{flag}{equals}/dev/stdin" if is_file and state.stream_named(name) == 0 else argument
