"""`cat`, `mkdir` and `rm`, with the flags and messages of lit's."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Callable
from functools import cache
from getopt import GetoptError, gnu_getopt
from typing import BinaryIO

from pylit import system
from pylit.tools.context import ToolContext, UsageError

CHUNK_SIZE = 1 << 16


def cat(context: ToolContext) -> int:
    try:
        flags, names = gnu_getopt(context.argv[1:], "v", ["show-nonprinting"])
    except GetoptError as error:
        return context.fail_for_flag(f"Unsupported: 'cat':  {error}")
    for name in names or ["-"]:
        try:
            source = context.open(name)
        except OSError as error:
            return context.fail(str(OSError(error.errno, error.strerror, name)))
        with source as file:
            if _is_same_file(file, context.stdout):  # It would grow as fast as it is read, and fill the disk.
                file = io.BytesIO(file.read())
            # `read1` hands over what a pipe holds now, so that the next stage need not wait for a full chunk.
            read = getattr(file, "read1", file.read)
            while chunk := read(CHUNK_SIZE):
                context.stdout.write(b"".join(map(_printable, chunk)) if flags else chunk)
                context.stdout.flush()
    return 0


def _is_same_file(source: BinaryIO, sink: BinaryIO) -> bool:
    try:
        return source.seekable() and os.path.sameopenfile(source.fileno(), sink.fileno())
    except io.UnsupportedOperation:  # One is in memory.
        return False


@cache
def _printable(byte: int) -> bytes:
    """A byte in the ^ and M- notation."""
    if byte in b"\t\n":
        return bytes([byte])
    meta, low = (b"M-" if byte >= 0x80 else b""), byte & 0x7F
    return meta + (b"^" + bytes([low ^ 0x40]) if low < 0x20 or low == 0x7F else bytes([low]))


def mkdir(context: ToolContext) -> int:
    flags, names = _parse(context, "mkdir", "p")

    def make(path: str) -> None:
        if "-p" in flags:
            make_folders(path, context.state.umask)
        elif not os.path.isdir(path):  # As in lit, a folder that exists is no error, even without -p.
            _make_folder(path, context.state.umask)

    return _for_each(context, "mkdir", names, make)


def make_folders(path: str, umask: int | None, mode: int = 0o777) -> None:
    """Make a folder and its missing parents, under a test's umask."""
    missing, path = [], path and system.long_path(path)
    while not os.path.isdir(path) and path != os.path.dirname(path):
        missing.append(path)
        path = os.path.dirname(path)
    for folder in reversed(missing):
        try:
            _make_folder(folder, umask, mode)
        except FileExistsError:
            if not os.path.isdir(folder):  # Another test may have made it meanwhile.
                raise


def _make_folder(path: str, umask: int | None, mode: int = 0o777) -> None:
    os.mkdir(path, mode)
    if umask is not None:
        os.chmod(path, mode & ~umask)


def rm(context: ToolContext) -> int:
    flags, names = _parse(context, "rm", "frR")
    force, recursive = "-f" in flags, "-r" in flags or "-R" in flags

    def remove(path: str) -> None:
        if force and not os.path.lexists(path):
            return
        if system.is_link(path.rstrip("/" + os.sep)) or not os.path.isdir(path):
            system.remove(path, os.unlink)
        elif os.path.basename(path.rstrip("/" + os.sep)) in ("", os.curdir, os.pardir):
            raise _Declined(f"Error: refusing to remove {path}")
        elif recursive:
            remove_tree(path)
        else:
            raise _Declined(f"Error: {path} is a directory")

    return _for_each(context, "rm", names, remove)


def remove_tree(root: str) -> None:
    if os.pardir in root:  # The way to it may lead through a folder inside it.
        root = os.path.realpath(root)
    try:
        _remove_by_paths(root)
    except OSError as error:
        if error.errno != errno.ENAMETOOLONG:
            raise
        import shutil

        shutil.rmtree(root)


def _remove_by_paths(root: str) -> None:
    """Unlike `shutil.rmtree`, this has no limit of depth, and costs no import."""
    folders = [system.long_path(root)]
    for folder in folders:
        with os.scandir(folder) as scan:
            entries = list(scan)
        for entry in entries:
            if entry.is_dir(follow_symlinks=False) and not system.is_link(entry.path):
                folders.append(entry.path)
            else:
                system.remove(entry.path, os.unlink)
    for folder in reversed(folders):
        system.remove(folder, os.rmdir)


class _Declined(Exception):
    """An operand is left alone, for the reason given."""


def _parse(context: ToolContext, tool: str, letters: str) -> tuple[set[str], list[str]]:
    try:
        flags, names = gnu_getopt(context.argv[1:], letters)
    except GetoptError as error:
        raise UsageError(f"Unsupported: '{tool}':  {error}") from None
    if not names:
        raise UsageError(f"Error: '{tool}' is missing an operand")
    return {flag for flag, _ in flags}, names


def _for_each(context: ToolContext, tool: str, names: list[str], act: Callable[[str], None]) -> int:
    code = 0
    for name in names:
        try:
            # An empty name stays empty: joined to the working directory, `rm -rf ""` would delete that.
            act(name and context.path(name))
        except _Declined as reason:
            code = context.fail(str(reason))
        except OSError as error:
            code = context.fail(f"Error: '{tool}' command failed, {error}")
    return code
