"""The server of one preloaded command: `python server.py SOCKET SCRIPT [MODULE ...]`.

It runs as a script and imports nothing of pylit's, so that the command finds the interpreter much as a fresh
one. See `client.py` for the whole picture.
"""

from __future__ import annotations

import sys

if __name__ == "__main__":
    del sys.path[0]  # Our neighbours must not hide the modules that the command imports.

import ast
import atexit
import contextlib
import ctypes
import gc
import importlib
import io
import itertools
import marshal
import os
import pkgutil
import runpy
import select
import signal
import socket
import tempfile
import threading
import types
from collections.abc import Iterator, Sequence
from typing import Any

_Request = tuple[list[str], str, dict[str, str], int | None]  # argv, cwd, environment, umask
_STANDARD_OUTPUTS = (sys.stdout, sys.stderr)


class _Command:
    """A console script, with what its imports did that every call must see done."""

    def __init__(self, script: str, watching: dict[str, Any], watch: Any) -> None:
        self._per_call_variables = set(watching["PER_CALL_VARIABLES"])
        self._interpreter = sys.orig_argv[:1]
        self._argv = sys.argv = watching["Arguments"]([script])
        self._whole_argv = sys.orig_argv = watching["Arguments"]([*self._interpreter, script])
        sys.path.insert(0, os.path.dirname(script))
        with open(script, "rb") as file:
            tree = ast.parse(file.read(), script)
        self._code = compile(tree, script, "exec", dont_inherit=True)
        environment = dict(os.environ)
        with _output_caught() as self._printed, watch.on():
            imports = list(itertools.takewhile(_is_import_or_text, tree.body))
            exec(compile(ast.Module(imports, []), script, "exec", dont_inherit=True), {})
        if all(written for written, _ in self._printed):  # Under `2>&1` their order would matter.
            watch.fault = watch.fault or "writes to both stdout and stderr"
        self._variables_set = {k: v for k, v in os.environ.items() if environment.get(k) != v}
        self._variables_removed = environment.keys() - os.environ.keys()

    def run(self, request: _Request) -> None:
        """Become the call. It ends as any script does: with its atexit handlers, and its files flushed."""
        argv, cwd, environment, umask = request
        self._argv[:], self._whole_argv[:] = argv, self._interpreter + argv
        os.chdir(cwd)
        for name in self._variables_removed:
            environment.pop(name, None)
        for name in os.environ.keys() & self._per_call_variables:
            del os.environ[name]
        os.environ.update(environment | self._variables_set)
        if umask is not None:
            os.umask(umask)
        _reopen_standard_streams()
        for stream, (written, buffered) in zip((sys.stdout, sys.stderr), self._printed, strict=True):
            stream.buffer.write(written)
            stream.flush()
            stream.buffer.write(buffered)
        _hide_our_frames()
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        main.__file__ = sys.argv[0]
        exec(self._code, vars(main))


def _is_import_or_text(statement: ast.stmt) -> bool:
    """Any other statement may change what the imports after it do."""
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_text or isinstance(statement, (ast.Import, ast.ImportFrom))


class _Ending:
    """Spares a call the teardown of all that was preloaded, wherever that would have no visible effect.

    Visiting those objects copies every page, and takes longer than a fresh start.
    """

    def __init__(self) -> None:
        self._status: int | None = None
        self._inherits_work = atexit._ncallbacks() > 0  # The site's handlers, as for coverage, follow ours.
        self._exit = ctypes.PyDLL(None).exit  # Unlike `os._exit`, it flushes the streams of C extensions.
        atexit.register(self._finish)  # The first to be registered is the last to run.

    def freeze(self) -> None:
        gc.collect()
        self._inherits_work |= _needs_teardown(gc.get_objects())
        gc.freeze()

    @contextlib.contextmanager
    def status_noted(self) -> Iterator[None]:
        try:
            yield
            self._status = 0
        except SystemExit as request:
            if request.code is None or isinstance(request.code, int):
                self._status = (request.code or 0) & 0xFF
            raise

    def _finish(self) -> None:
        made = gc.get_objects()  # by this call, since the rest is frozen
        if self._inherits_work or _needs_teardown(made):
            gc.unfreeze()
        elif self._status is not None:
            with contextlib.suppress(OSError, ValueError, AttributeError):  # The usual ending reports these.
                for stream in (sys.stdout, sys.stderr, *_STANDARD_OUTPUTS):
                    stream.flush()
                self._exit(self._status)


def _needs_teardown(objects: list[Any]) -> bool:
    kinds = (kind for kind in set(map(type, objects)) if not issubclass(kind, io.IOBase))
    return (
        any(isinstance(getattr(kind, "__del__", None), types.FunctionType) for kind in kinds)
        or any(each.gi_frame for each in objects if type(each) is types.GeneratorType)  # for its `finally`
        or _has_unfinished_file(objects)
    )


def _has_unfinished_file(objects: list[Any]) -> bool:
    kinds = {kind for kind in set(map(type, objects)) if issubclass(kind, io.IOBase)} - {
        io.StringIO,
        io.BytesIO,
    }
    for file in (each for each in objects if type(each) in kinds):
        with contextlib.suppress(ValueError):  # It is closed or detached.
            if (
                file.writable()
                and getattr(file, "name", None) not in ("<stdout>", "<stderr>")
                and not file.closed
            ):
                return True
    return False


@contextlib.contextmanager
def _output_caught() -> Iterator[list[tuple[bytes, bytes]]]:
    """Afterwards the list holds, for stdout and for stderr, what was written and what was still buffered."""
    printed: list[tuple[bytes, bytes]] = []
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        for descriptor, file in ((1, stdout), (2, stderr)):
            os.dup2(file.fileno(), descriptor)
        yield printed
        for stream, file in ((sys.stdout, stdout), (sys.stderr, stderr)):
            written = os.fstat(file.fileno()).st_size
            stream.flush()
            whole = os.pread(file.fileno(), os.fstat(file.fileno()).st_size, 0)
            printed.append((whole[:written], whole[written:]))


def _reopen_standard_streams() -> None:
    """The objects stay the same, since modules hold on to them, but they forget the files that they had."""
    for stream in (sys.__stdin__, sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            text: Any = stream
            raw: Any = io.FileIO(text.fileno(), text.buffer.mode, closefd=False)
            raw.name = text.name
            is_buffered = hasattr(text.buffer, "raw")
            if is_buffered:
                text.buffer.__init__(raw)
            settings = (text.encoding, text.errors, "\n", text.line_buffering, text.write_through)
            text.__init__(text.buffer if is_buffered else raw, *settings)


def _hide_our_frames() -> None:
    show = sys.excepthook

    def show_from_script(kind: type[BaseException], error: BaseException, frames: Any) -> None:
        while frames is not None and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        show(kind, error.with_traceback(frames), frames)

    sys.excepthook = show_from_script


def _import_more(names: Sequence[str]) -> list[str]:
    """Import these too, and say which could not be."""
    problems, pending = [], list(names)
    for name in pending:
        try:
            module = importlib.import_module(name.removesuffix(".*"))
        except (Exception, SystemExit) as error:
            problems.append(f"cannot import {name.removesuffix('.*')}: {type(error).__name__}: {error}")
            continue
        if name.endswith(".*"):
            found = pkgutil.iter_modules(getattr(module, "__path__", []), name[:-1])
            pending += [each.name + ".*" for each in found if not each.name.endswith(".__main__")]
    return problems


def _receive(connection: socket.socket, count: int) -> list[int]:
    """The descriptors of one message; none once the other side is gone."""
    with contextlib.suppress(ConnectionError):
        return socket.recv_fds(connection, 1, count)[1]
    return []


def _keep(worker: socket.socket, processes: dict[str, Any]) -> _Request:
    """Fork for each of one worker's calls, and tell it how they end. Returns only in a call's process."""
    processes["adopt_orphans"]()
    woken, waker = socket.socketpair()
    waker.setblocking(False)
    signal.set_wakeup_fd(waker.fileno())
    commands_handler = signal.signal(signal.SIGCHLD, lambda *_: None)
    calls: dict[int, socket.socket] = {}
    while True:
        if woken in select.select([worker, woken], [], [])[0]:
            woken.recv(4096)
            _report_ended(calls)
            continue
        descriptors = _receive(worker, 4)
        if not descriptors:
            processes["kill_descendants"](os.getpid())
            os._exit(0)
        call = socket.socket(fileno=descriptors.pop(0))
        if child := os.fork():
            calls[child] = call
            for descriptor in descriptors:
                os.close(descriptor)
            continue
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, commands_handler)
        for target, descriptor in enumerate(descriptors):
            os.dup2(descriptor, target)
            os.close(descriptor)
        with call.makefile("rb") as stream:
            request: _Request = marshal.load(stream)
        for connection in (worker, woken, waker, call, *calls.values()):
            connection.close()
        return request


def _report_ended(calls: dict[int, socket.socket]) -> None:
    with contextlib.suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if call := calls.pop(ended[0], None):
                with call, contextlib.suppress(ConnectionError):
                    call.sendall(b"%d" % os.waitstatus_to_exitcode(ended[1]))


def main() -> None:
    _, descriptor, script, *modules = sys.argv
    runner = socket.socket(fileno=int(descriptor))
    runner.set_inheritable(False)
    processes = runpy.run_path(os.path.join(os.path.dirname(__file__), "../../system/posix/processes.py"))
    processes["end_with_parent"]()
    watching = runpy.run_path(os.path.join(os.path.dirname(__file__), "watch.py"), run_name="pylit_watch")
    watch, ending = watching["Watch"](), _Ending()
    os.environ.update(dict.fromkeys(watching["PER_CALL_VARIABLES"], ""))  # A copy of them all reads these.
    try:
        command = _Command(script, watching, watch)
        with _output_caught(), watch.on():
            problems = _import_more(modules)
        fault = watch.fault or ("starts a thread" if threading.active_count() > 1 else "")
    except (Exception, SystemExit) as error:
        fault = watch.fault or f"raises {type(error).__name__}: {error}"
    if fault:
        runner.sendall(marshal.dumps(([f"while it is imported, it {fault}"], None)))
        os._exit(1)
    watch.paths.add(script)
    ending.freeze()
    stamps = {path: watching["stamp"](path) for path in watch.paths}
    listings = {folder: watching["listing"](folder) for folder in watching["module_folders"]()}
    runner.sendall(marshal.dumps((problems, (stamps, listings, watch.reads_its_name))))
    interrupt_handler = signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C is for the runner and the calls.
    while descriptors := _receive(runner, 1):
        with socket.socket(fileno=descriptors[0]) as worker:
            if os.fork() == 0:
                runner.close()
                request = _keep(worker, processes)
                break
    else:
        os._exit(0)  # The command's atexit handlers belong to its calls.
    signal.signal(signal.SIGINT, interrupt_handler)
    with ending.status_noted():
        command.run(request)


if __name__ == "__main__":
    main()
