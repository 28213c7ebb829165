"""The host's side: `run` for a whole run, and `Runner` for one test at a time."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from pylit.embedding.records import FinishedTest, FoundTest, RunError
from pylit.system import python_command

Path = str | os.PathLike[str]


class RunResult(NamedTuple):
    tests: list[FinishedTest]  # those selected, by name
    exit_code: int
    log: str  # what the `pylit` command would have printed

    @property
    def failures(self) -> list[FinishedTest]:
        return [test for test in self.tests if test.is_failure]

    def __bool__(self) -> bool:
        """So that `assert pylit.run(...)` cannot pass on a run that failed."""
        return self.exit_code == 0


def run(
    paths: Path | Iterable[Path],
    *,
    params: Mapping[str, object] | None = None,
    toolchain: str | None = None,
    workers: int | None = None,
    timeout: int | None = None,
    args: Sequence[str] = (),
) -> RunResult:
    """Run tests as the `pylit` command does; `args` are any more of its flags. Raises `RunError`."""
    flags = [f"-D{name}={value}" for name, value in (params or {}).items()]
    settings = {"toolchain": toolchain, "workers": workers, "timeout": timeout}
    flags += [f"--{name}={value}" for name, value in settings.items() if value is not None]
    inputs = [os.path.abspath(path) for path in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)]
    with tempfile.TemporaryDirectory(prefix="pylit-run-") as folder:
        record = os.path.join(folder, "results.json")
        command = [
            *python_command("pylit.embedding.whole_run", "main"),
            "pylit",
            record,
            *inputs,  # They come first, or a flag that lacks its value would take one of them for it.
            *flags,
            *_words(args),
        ]
        with (
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child,
            _ending(child),
        ):
            log = child.communicate()[0].decode("utf-8", "replace")
        if child.returncode == 0 and not os.path.exists(record):
            raise RunError(f"{log}a config or a plugin ended pylit before it had any results")
        if child.returncode not in (0, 1) or not os.path.exists(record):
            raise RunError(log.strip() or f"pylit ended with status {child.returncode}")
        with open(record, "rb") as file:
            return RunResult([FinishedTest(*values) for values in json.load(file)], child.returncode, log)


def _words(args: Sequence[str]) -> Sequence[str]:
    if isinstance(args, str):
        raise TypeError(f"args must be a list of flags, not the string {args!r}")
    return args


@contextmanager
def _ending(child: subprocess.Popen[bytes]) -> Iterator[None]:
    """If the host is interrupted, end the child in the way that lets it kill its tests."""
    try:
        yield
    except BaseException:
        child.terminate()
        child.wait()
        raise


class Runner:
    """Finds tests, and runs them one at a time as the host asks. `args` are flags of the `pylit` command."""

    def __init__(self, args: Sequence[str] = ()) -> None:
        self._command = [*python_command("pylit.embedding.server", "main"), "pylit", *_words(args)]
        self._cwd = os.getcwd()
        self._server: subprocess.Popen[bytes] | None = None
        self._turn = threading.RLock()  # Without it, one thread would read the verdict of another's test.

    def find(self, root: Path, unfiltered: bool = False) -> list[FoundTest]:
        """The tests that `pylit ROOT` would run, or if `unfiltered` discover. Raises `RunError`."""
        return [FoundTest(*values) for values in self._ask("find", os.path.abspath(root), unfiltered)]

    def left_out(self, roots: Iterable[Path]) -> set[str]:
        """The `identity` of each test that the filters and the shard leave out of one run of all `roots`."""
        return set(self._ask("left_out", *map(os.path.abspath, roots)))

    def run(self, root: Path, test: FoundTest, more_follow: bool = False) -> FinishedTest:
        """Run a test that `find(root)` gave. If `more_follow` at once, native tools stay preloaded."""
        return FinishedTest(*self._ask("run", os.path.abspath(root), test.name, test.path, more_follow))

    def close(self) -> None:
        with self._turn:
            server, self._server = self._server, None
            if server is not None:
                server.communicate()

    def _ask(self, *request: object) -> Any:
        with self._turn:
            return self._exchange(request)

    def _exchange(self, request: Sequence[object]) -> Any:
        if self._server is None or self._server.poll() is not None:
            self.close()
            self._server = subprocess.Popen(
                self._command, cwd=self._cwd, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        server = self._server
        assert server.stdin is not None and server.stdout is not None
        with _ending(server):
            with suppress(OSError):  # It has just ended, and the lack of an answer will say so.
                server.stdin.write(json.dumps(request).encode() + b"\n")
                server.stdin.flush()
            line = server.stdout.readline()
        error, answer = json.loads(line) if line else (f"pylit ended with status {server.wait()}", None)
        if error is not None:
            self.close()  # A config reports its errors only as it loads, so the next request loads it again.
            raise RunError(error)
        return answer
