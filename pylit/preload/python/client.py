"""--preload, from the runner's side: start a server for each command, and have it fork for each RUN line.

    runner --starts--> server (imports the command) --forks--> keeper (one for each worker) --forks--> call

When a worker is killed, its keeper sees the connection close and kills all that the worker's calls started.
"""

from __future__ import annotations

import marshal
import math
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress

from pylit import system
from pylit.preload.python.watch import PER_CALL_VARIABLES, Listing, Stamp, listing, stamp
from pylit.suite.config import TestingConfig
from pylit.suite.lit_config import LitConfig
from pylit.system import Launch
from pylit.tools.context import Refusal

_SERVER = os.path.join(os.path.dirname(__file__), "server.py")

_Key = tuple[str, frozenset[tuple[str, str]]]  # the command's file, and its environment


class _Starter:
    def __init__(self, servers: dict[_Key, _Server], scratch_folder: str) -> None:
        self._servers = servers
        self._scratch_folder = scratch_folder

    def start(self, launch: Launch) -> system.Process | None:
        key = (os.path.realpath(launch.executable), _as_configured(launch.env, self._scratch_folder))
        server = self._servers.get(key)
        if server is None or launch.limits or not server.holds_for(launch.executable):
            return None
        # A fork that cannot enter its folder would exit with 1, which `not` takes for an answer.
        return server.call(launch) if os.access(os.path.join(launch.cwd, "."), os.X_OK) else None

    def close(self) -> None:
        for server in self._servers.values():
            server.stop()


@contextmanager
def preloaded(
    configs: Sequence[TestingConfig], lit_config: LitConfig, scratch_folder: str
) -> Iterator[system.Starter | None]:
    """Gives a starter that forks the commands which could be preloaded. The others are reported."""
    servers: dict[_Key, _Server] = {}
    with closing(_Starter(servers, scratch_folder)) as starter:
        for (script, environment), modules in _wanted(configs, lit_config).items():
            key = script, _as_configured(dict(environment), scratch_folder)
            servers[key] = _Server(script, modules, dict(environment))
        # An import that takes longer than a test may is left to the tests, which will then time out.
        longest = max(lit_config.timeout_for(config) or math.inf for config in configs)
        deadline = time.monotonic() + min(longest, lit_config.options.max_time or math.inf)
        for key, server in list(servers.items()):  # They import at the same time.
            if not server.await_ready(lit_config, deadline):
                servers.pop(key).stop()
        yield starter if servers else None


def _wanted(configs: Sequence[TestingConfig], lit_config: LitConfig) -> dict[_Key, list[str]]:
    wanted: dict[_Key, list[str]] = {}
    problems: dict[str, str] = {}
    for config in configs:
        imports_from = config.environment.get("PYTHONPATH")
        for request in (*lit_config.options.preload, *config.pylit_preload):
            name, _, modules = request.partition("=")
            script = shutil.which(name, path=config.environment.get("PATH"))
            if config.pylit_no_preload or (script is not None and _is_native(script)):
                continue
            if not system.can_fork():
                problems[name] = "this system cannot fork"
            elif script is None:
                problems[name] = "it is not on the suite's PATH"
            elif not _is_of_this_python(script):
                problems[name] = f"{script} was not installed for {sys.executable}"
            elif _passes_flags(script):
                problems[name] = "its #! line gives Python a flag"
            elif not all(map(os.path.isabs, imports_from.split(os.pathsep) if imports_from else ())):
                problems[name] = "PYTHONPATH has a relative folder, so each test may import other modules"
            else:
                known = wanted.setdefault(
                    (os.path.realpath(script), frozenset(config.environment.items())), []
                )
                known += [module for module in modules.split(",") if module and module not in known]
    for name, problem in problems.items():
        lit_config.report("warning", f"cannot preload {name!r}: {problem}")
    return wanted


def _is_native(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        return file.read(4) == b"\x7fELF"
    return False


def _passes_flags(script: str) -> bool:
    with suppress(OSError), open(script, "rb") as file:
        return any(word.startswith(b"-") for word in file.readline().split())
    return False


def _is_of_this_python(script: str) -> bool:
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    # A virtual environment shares the user's folder with other Pythons, and does not import from there.
    folders = [sysconfig.get_path("scripts", s) for s in schemes[: 1 + (sys.prefix == sys.base_prefix)]]
    return os.path.dirname(os.path.realpath(script)) in map(os.path.realpath, folders)


def _as_configured(environment: Mapping[str, str], scratch_folder: str) -> frozenset[tuple[str, str]]:
    """Without what the runner adds for each test."""
    folders = environment.get("PATH", "").split(os.pathsep)
    path = os.pathsep.join(folder for folder in folders if not folder.startswith(scratch_folder))
    return frozenset(
        item for item in {**environment, "PATH": path}.items() if item[0] not in PER_CALL_VARIABLES
    )


class _Server:
    def __init__(self, script: str, modules: Sequence[str], environment: Mapping[str, str]) -> None:
        self._script = script
        self._name = os.path.basename(script)
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, _SERVER, str(theirs.fileno()), script, *modules],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
            )
        self._keeper: socket.socket | None = None  # Each worker gets its own, after it was forked.
        self._stamps: dict[str, Stamp] = {}  # of the files that its import read
        self._listings: dict[str, Listing] = {}  # of the folders where it looks for modules
        self._reads_its_name = False
        self._lock = threading.Lock()  # Two stages of a pipeline may start at once.

    def await_ready(self, lit_config: LitConfig, deadline: float) -> bool:
        self._socket.settimeout(None if deadline == math.inf else max(0.001, deadline - time.monotonic()))
        try:
            with self._socket.makefile("rb") as stream:
                problems, seen = marshal.load(stream)
        except EOFError:
            problems, seen = ["the interpreter ended while it imported"], None
        except TimeoutError:
            problems, seen = ["its import ran out of time"], None
        self._socket.settimeout(None)
        if seen is not None:
            self._stamps, self._listings, self._reads_its_name = seen
        for problem in problems:
            outcome = "cannot preload" if seen is None else "preloading"
            lit_config.report("warning", f"{outcome} {self._name!r}: {problem}")
        return seen is not None

    def holds_for(self, executable: str) -> bool:
        """Whether an import for this call would come out as the server's did."""
        return (
            (executable == self._script or not self._reads_its_name)
            and all(stamp(path) == known for path, known in self._stamps.items())
            and all(listing(folder) == known for folder, known in self._listings.items())
        )

    def call(self, launch: Launch) -> _Call:
        ours, theirs = socket.socketpair()
        try:
            with self._lock, theirs:
                if self._keeper is None:
                    self._keeper, keepers_end = socket.socketpair()
                    with keepers_end:
                        socket.send_fds(self._socket, [b"k"], [keepers_end.fileno()])
                socket.send_fds(self._keeper, [b"c"], [theirs.fileno(), *launch.streams])
            env = {str(name): str(value) for name, value in launch.env.items()}
            ours.sendall(
                marshal.dumps(([launch.executable, *launch.argv[1:]], launch.cwd, env, launch.umask))
            )
        except ConnectionError:
            self._keeper = None  # The call reports it; the next one starts a new keeper.
        return _Call(ours, self._name)

    def stop(self) -> None:
        system.kill_trees(self._process.pid)
        self._process.wait()
        self._socket.close()


class _Call:
    """Stands in for the process, which is the keeper's child and not ours."""

    def __init__(self, connection: socket.socket, name: str) -> None:
        self._connection = connection
        self._name = name
        self._status: int | None = None

    def poll(self) -> int | None:
        try:
            return self._receive(socket.MSG_DONTWAIT)
        except BlockingIOError:
            return None

    def wait(self) -> int:
        return self._receive(0)

    def _receive(self, flags: int) -> int:
        if self._status is None:
            answer = self._connection.recv(16, flags)
            self._connection.close()
            if not answer:
                raise Refusal(f"the process that forks {self._name!r} is gone, and the call's status with it")
            self._status = int(answer)
        return self._status
