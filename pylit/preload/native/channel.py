"""The socket that brings an image the streams of a call, and brings back the id of the copy."""

from __future__ import annotations

from _socket import AF_UNIX, MSG_DONTWAIT, MSG_PEEK, SCM_RIGHTS, SOCK_SEQPACKET, SOL_SOCKET, socketpair
from array import array
from collections.abc import Sequence

PID_SIZE = 4


class Channel:
    def __init__(self) -> None:
        self._ours, self._theirs = socketpair(AF_UNIX, SOCK_SEQPACKET)
        self.their_end = self._theirs.fileno()

    def send(self, streams: Sequence[int]) -> None:
        self._ours.sendmsg([], [(SOL_SOCKET, SCM_RIGHTS, array("i", streams))])

    def is_unread(self) -> bool:
        try:
            self._theirs.recv(1, MSG_DONTWAIT | MSG_PEEK)
        except BlockingIOError:
            return False
        return True

    def answer(self) -> int | None:
        try:
            return int.from_bytes(self._ours.recv(PID_SIZE, MSG_DONTWAIT), "little")
        except BlockingIOError:
            return None

    def close(self) -> None:
        self._ours.close()
        self._theirs.close()
