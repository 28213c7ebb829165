"""Find and start programs."""

from __future__ import annotations

import os
import re
import resource
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

from pylit.system.launch import Launch, Process

PROGRAM_SUFFIX = ".exe" if sys.platform == "cygwin" else ""

# Limits cannot be set between fork and exec without running Python there, so a small program sets them.
_WITH_LIMITS = """
import errno, os, resource, signal, sys
for name, soft in (item.split("=") for item in sys.argv[1].split()):
    limit = getattr(resource, name)
    try:
        resource.setrlimit(limit, (int(soft), resource.getrlimit(limit)[1]))
    except (ValueError, OSError, OverflowError) as error:
        print(f"cannot set {name} to {soft}: {error}", file=sys.stderr, flush=True)
        os.abort()
for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(ignored, signal.SIG_DFL)
if sys.argv[2]:  # Python has changed it in the C locale, and with it how gcc quotes a name.
    os.environ["LC_CTYPE"] = sys.argv[2][1:]
else:
    os.environ.pop("LC_CTYPE", None)
try:
    os.execv(sys.argv[3], sys.argv[4:])
except OSError as error:
    print(f"{sys.argv[3]}: {error.strerror}", file=sys.stderr)
    sys.exit(127 if error.errno == errno.ENOENT else 126)
"""


def program_suffixes(env: Mapping[str, str]) -> list[str]:
    """What may follow a command's name in that of its file."""
    return []


def find_program(name: str, cwd: str, search_path: str, env: Mapping[str, str]) -> str | None:
    """A name with a slash gives that file, even if it may not be executed."""
    if "/" in name:
        path = name if name[0] == "/" else f"{cwd}/{name}"
        return path if os.path.isfile(path) else None
    for folder in search_path.split(":"):
        path = f"{folder}/{name}" if folder[:1] == "/" else os.path.join(cwd, folder, name)
        if os.access(path, os.X_OK) and os.path.isfile(path):
            return path
    return None


def program_name(path: str) -> str:
    return path.rpartition("/")[2]


def spawn(launch: Launch, keep_descriptors: bool = False) -> Process:
    executable, argv = launch.executable, launch.argv
    if launch.limits:
        limits = " ".join(f"{name}={value}" for name, value in launch.limits.items())
        locale = "=" + launch.env["LC_CTYPE"] if "LC_CTYPE" in launch.env else ""
        argv = [sys.executable, "-ISc", _WITH_LIMITS, limits, locale, executable, *argv]
        executable = sys.executable
    return subprocess.Popen(
        argv,
        executable=executable,
        stdin=launch.streams[0],
        stdout=launch.streams[1],
        stderr=launch.streams[2],
        close_fds=not keep_descriptors,
        cwd=launch.cwd,
        env=launch.env,
        umask=-1 if launch.umask is None else launch.umask,
    )


def libraries_of(program: str, env: Mapping[str, str]) -> list[str]:
    """The shared libraries that it starts with, by each of their names, where there is an `ldd` to ask."""
    try:
        listing = subprocess.run(["ldd", program], capture_output=True, env=env, check=False).stdout
    except OSError:
        return []
    paths = [os.fsdecode(path) for path in re.findall(rb"=> (/.*) \(0x", listing)]
    return [*map(os.path.normpath, paths), *map(os.path.realpath, paths)]


def is_crash(status: int, is_expected: bool = False) -> bool:
    return status < 0


@cache
def no_core_limits() -> Mapping[str, int]:
    """The limits that keep a program from dumping core. There are none where it would dump none anyway."""
    soft, hard = resource.getrlimit(resource.RLIMIT_CORE)
    nothing = 0
    with suppress(OSError), open("/proc/sys/kernel/core_pattern", "rb") as pattern:
        if hard != 0 and pattern.read(1) == b"|":  # Linux pipes a core to a handler under any limit but 1.
            nothing = 1
    return {} if soft == nothing else {"RLIMIT_CORE": nothing}


def quoted_command(words: Sequence[str]) -> str:
    """One printable line, for the user's shell."""
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    spelt = (chr(b) if 32 <= b < 127 and b not in b"'\\" else f"\\{b:03o}" for b in os.fsencode(word))
    return f"$'{''.join(spelt)}'"


def folder_of_unix_tools(tools: Sequence[str]) -> str | None:
    """They are on PATH, if anywhere."""
    return None


def sees_our_paths(bash: str) -> bool:
    return True
