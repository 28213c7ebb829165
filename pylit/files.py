"""The one way in which pylit writes a user's file."""

import errno
import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

# These may lead to a log file, whose earlier lines must stay.
OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")
_ANY_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def replace_file(path: str, data: bytes | Iterable[bytes]) -> None:
    """Give a file new content, and change nothing else: not its mode, its owner or its links.

    If that fails, the old content stays. A read-only file raises `PermissionError`, also for root.
    A reader never sees a part of the content, unless the file has other names or another owner.
    """
    pieces = [data] if isinstance(data, bytes | bytearray) else data
    old = os.stat(path) if os.path.exists(path) else None
    if path.startswith(OPEN_STREAMS) or (old and not stat.S_ISREG(old.st_mode)):
        with open(path, "ab") as stream:
            stream.writelines(pieces)
        return
    if old:
        require_writable(path)
    target = os.path.realpath(path)
    if old and (old.st_nlink > 1 or not os.access(os.path.dirname(target), os.W_OK)):
        _overwrite(target, b"".join(pieces))
        return
    partial = os.path.join(os.path.dirname(target), f".pylit-{os.urandom(8).hex()}.partial")
    try:
        _swap(target, partial, old, pieces)
    except OSError as error:
        if error.filename == partial:  # That name would mean nothing to the user.
            raise OSError(error.errno, error.strerror, path) from None
        raise
    finally:
        with suppress(OSError):
            os.remove(partial)


def require_writable(path: str) -> None:
    if not (os.stat(path).st_mode & _ANY_MAY_WRITE and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", path)


def _swap(target: str, partial: str, old: os.stat_result | None, pieces: Iterable[bytes]) -> None:
    """Write `partial`, and rename it to `target` if it can stand for that file."""
    with open(partial, "xb") as file:
        new = os.fstat(file.fileno())
        if old and (new.st_uid, new.st_gid, new.st_dev) != (old.st_uid, old.st_gid, old.st_dev):
            _overwrite(target, b"".join(pieces))
            return
        if old:
            shutil.copystat(target, partial)  # First, so that private content is never open to others.
        file.writelines(pieces)
    os.utime(partial)
    os.replace(partial, target)


def _overwrite(path: str, data: bytes) -> None:
    with open(path, "r+b", buffering=0) as file:
        before = file.read()
        try:
            _fill(file, data)
        except BaseException:
            _fill(file, before)
            raise


def _fill(file: BinaryIO, data: bytes) -> None:
    """The file is cut only afterwards, so that a full disk still has room for what was in it."""
    file.seek(0)
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]
    file.truncate()
