"""The socket that brings an image the streams of a call, and brings back the id of the copy."""

from __future__ import annotations

from _socket import (
    AF_UNIX,
    MSG_DONTWAIT,
    MSG_PEEK,
    SCM_RIGHTS,
    SOCK_SEQPACKET,
    SOL_SOCKET,
    socket,
    socketpair,
)
from array import array
from collections.abc import Sequence
from contextlib import suppress

PID_SIZE = 4


class Channel:
    """All images of a worker share one, since only one of them runs at a time."""

    def __init__(self) -> None:
        self._ends: tuple[socket, ...] = ()

    @property
    def their_end(self) -> int:
        self._ends = self._ends or socketpair(AF_UNIX, SOCK_SEQPACKET)
        return self._ends[1].fileno()

    def send(self, streams: Sequence[int]) -> None:
        self._ends[0].sendmsg([], [(SOL_SOCKET, SCM_RIGHTS, array("i", streams))])

    def is_unread(self) -> bool:
        try:
            self._ends[1].recv(1, MSG_DONTWAIT | MSG_PEEK)
        except BlockingIOError:
            return False
        return True

    def answer(self) -> int | None:
        try:
            return int.from_bytes(self._ends[0].recv(PID_SIZE, MSG_DONTWAIT), "little")
        except BlockingIOError:
            return None

    def clear(self) -> None:
        """After an error. What was meant for one call must not reach another, nor keep its pipes open."""
        for end in self._ends:
            with suppress(BlockingIOError):
                while True:
                    end.recv(PID_SIZE, MSG_DONTWAIT)

    def close(self) -> None:
        """Once there is no image. It opens again for the next."""
        ends, self._ends = self._ends, ()
        for end in ends:
            end.close()
