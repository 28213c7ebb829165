"""--preload, from the runner's side: start a server for each command, and have it fork for each RUN line.

    runner --starts--> server (imports the command) --forks--> keeper (one for each worker) --forks--> call

When a worker is killed, its keeper sees the connection close and kills all that the worker's calls started.
"""

from __future__ import annotations

import marshal
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from pylit.shell import process
from pylit.tools.context import Refusal, ShellState
from pylit.workers import processes

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

_SERVER = os.path.join(os.path.dirname(__file__), "preload_server.py")

_Key = tuple[str, frozenset[tuple[str, str]]]  # the command's file, and its environment


@contextmanager
def preloaded(tests: Sequence[Test], lit_config: LitConfig) -> Iterator[None]:
    """Within this, `lit_config.spawn` forks the commands that could be preloaded. The others are reported."""
    servers: dict[_Key, _Server] = {}
    with ExitStack() as cleanup:
        for (script, environment), modules in _wanted(tests, lit_config).items():
            servers[script, environment] = server = _Server(script, modules, dict(environment))
            cleanup.callback(server.stop)
        for key, server in list(servers.items()):  # They import at the same time.
            if not server.await_ready(lit_config):
                del servers[key]

        def spawn(
            executable: str, argv: Sequence[str], streams: tuple[int, int, int], state: ShellState
        ) -> process.Process:
            key = (os.path.realpath(executable), _as_configured(state.env, lit_config.scratch_folder or ""))
            # A fork that cannot enter its folder would exit with 1, which `not` takes for an answer.
            if key in servers and not state.limits and os.access(state.path(os.curdir), os.X_OK):
                return servers[key].call(executable, argv, streams, state)
            return process.spawn(executable, argv, streams, state)

        lit_config.spawn = spawn
        yield


def _wanted(tests: Sequence[Test], lit_config: LitConfig) -> dict[_Key, list[str]]:
    wanted: dict[_Key, list[str]] = {}
    problems: dict[str, str] = {}
    for config in {id(test.config): test.config for test in tests}.values():
        imports_from = config.environment.get("PYTHONPATH")
        for request in (*lit_config.options.preload, *config.pylit_preload):
            name, _, modules = request.partition("=")
            script = shutil.which(name, path=config.environment.get("PATH"))
            if not hasattr(os, "fork"):
                problems[name] = "this system cannot fork"
            elif script is None:
                problems[name] = "it is not on the suite's PATH"
            elif not _is_of_this_python(script):
                problems[name] = f"{script} was not installed for {sys.executable}"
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


def _is_of_this_python(script: str) -> bool:
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    # A virtual environment shares the user's folder with other Pythons, and does not import from there.
    folders = [sysconfig.get_path("scripts", s) for s in schemes[: 1 + (sys.prefix == sys.base_prefix)]]
    return os.path.dirname(os.path.realpath(script)) in map(os.path.realpath, folders)


def _as_configured(environment: Mapping[str, str], scratch_folder: str) -> frozenset[tuple[str, str]]:
    """Without what the runner adds for each test."""
    first, _, rest = environment.get("PATH", "").partition(os.pathsep)
    without = {**environment, "PATH": rest} if first.startswith(scratch_folder) else dict(environment)
    without.pop("LIT_CURRENT_TESTCASE", None)
    return frozenset(without.items())


class _Server:
    def __init__(self, script: str, modules: Sequence[str], environment: Mapping[str, str]) -> None:
        self._name = os.path.basename(script)
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, _SERVER, str(theirs.fileno()), script, *modules],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self._keeper: socket.socket | None = None  # Each worker gets its own, after it was forked.
        self._lock = threading.Lock()  # Two stages of a pipeline may start at once.

    def await_ready(self, lit_config: LitConfig) -> bool:
        try:
            with self._socket.makefile("rb") as stream:
                is_ready, problems = marshal.load(stream)
        except EOFError:
            is_ready, problems = False, ["the interpreter ended while it imported"]
        for problem in problems:
            lit_config.report(
                "warning", f"{'preloading' if is_ready else 'cannot preload'} {self._name!r}: {problem}"
            )
        return bool(is_ready)

    def call(self, script: str, argv: Sequence[str], streams: Sequence[int], state: ShellState) -> _Call:
        ours, theirs = socket.socketpair()
        try:
            with self._lock, theirs:
                if self._keeper is None:
                    self._keeper, keepers_end = socket.socketpair()
                    with keepers_end:
                        socket.send_fds(self._socket, [b"k"], [keepers_end.fileno()])
                socket.send_fds(self._keeper, [b"c"], [theirs.fileno(), *streams])
            env = {str(name): str(value) for name, value in state.env.items()}
            ours.sendall(marshal.dumps(([script, *argv[1:]], state.cwd, env, state.umask)))
        except ConnectionError:
            self._keeper = None  # The call reports it; the next one starts a new keeper.
        return _Call(ours, self._name)

    def stop(self) -> None:
        processes.kill_trees(self._process.pid)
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
