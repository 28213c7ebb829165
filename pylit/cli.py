"""The `pylit` command: from flags to options, then one session, then an exit code."""

from __future__ import annotations

import io
import os
import shlex
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NoReturn

from pylit import flags
from pylit.options import Options
from pylit.plugins import PluginError, Plugins, call_hook
from pylit.session import Session
from pylit.suite import selection
from pylit.suite.test import Test
from pylit.version import LIT_VERSION, VERSION


def main(builtin_parameters: Mapping[str, object] | None = None) -> NoReturn:
    """Run with `sys.argv` and exit. A launcher like `llvm-lit` passes parameters such as `config_map`."""
    _prepare_streams()
    try:
        with Session(configure(sys.argv[1:] + _extra_flags(), builtin_parameters)) as session:
            sys.exit(_run(session))
    except PluginError as error:
        _stop(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def configure(arguments: Sequence[str], builtin_parameters: Mapping[str, object] | None = None) -> Options:
    parser = flags.build_parser()
    # Plugins add flags, so they are loaded before the flags are parsed.
    words = [piece for argument in arguments for piece in argument.split("=", 1)]
    names = (value for flag, value in zip(words, words[1:], strict=False) if flag == "--plugin")  # noqa: RUF007
    plugins = Plugins(names).including()
    call_hook(plugins, "pylit_add_options", parser=parser)
    values = flags.parse(parser, arguments, builtin_parameters or {})
    call_hook(plugins, "pylit_adjust_options", options=values, parser=parser)
    options = Options(vars(values))
    if options.version:
        print(f"pylit {VERSION} (for suites of lit {LIT_VERSION} and older)")
        sys.exit(0)
    if options.vendor:
        _vendor(options.vendor)
    if not options.paths:
        parser.error("the following arguments are required: TEST_PATH")
    return options


def _run(session: Session) -> int:
    """Returns 0, 1 if a test failed, 2 for any other error, or 128 plus the signal that ended the run."""
    options, lit_config = session.options, session.lit_config
    found = session.find(options.paths)
    if not found:
        return _complain("error: did not discover any tests for provided path(s)", 2)
    if lit_config.numErrors:
        return _complain(f"{lit_config.numErrors} errors, exiting.", 2)
    if options.show_suites or options.show_tests or options.show_used_features or options.show_shells:
        from pylit.report import listing

        listing.show(found, lit_config)
        return 0
    if not (selected := session.select(found)):
        return _explain_empty_run(found, options)
    plugins = session.plugins_of(selected)
    exit_code: int | None = call_hook(plugins, "pylit_take_over", tests=selected, lit_config=lit_config)
    if exit_code is not None:
        return exit_code
    with _signals_noted() as signals:
        finished = session.run(selected, found, plugins, lambda: bool(signals))
    return 128 + signals[0] if signals else _exit_code(finished, session)


def _explain_empty_run(found: Sequence[Test], options: Options) -> int:
    if selection.matching(found, options):
        return _complain(
            "warning: shard does not contain any tests.  Consider decreasing the number of shards.", 0
        )
    problem = f"error: filter did not match any tests (of {len(found)} discovered).  "
    if options.allow_empty_runs:
        return _complain(problem + "Suppressing error because '--allow-empty-runs' was specified.", 0)
    return _complain(problem + "Use '--allow-empty-runs' to suppress this error.", 2)


def _exit_code(tests: Sequence[Test], session: Session) -> int:
    lit_config = session.lit_config
    if lit_config.numErrors:
        return _complain(f"\n{lit_config.numErrors} error(s) in tests", 2)
    if lit_config.numWarnings:
        print(f"\n{lit_config.numWarnings} warning(s) in tests", file=sys.stderr)
    failed = any(test.isFailure() for test in tests)
    if failed and session.options.ignore_fail:
        return _complain("\nExiting with status 0 instead of 1 because '--ignore-fail' was specified.", 0)
    return int(failed)


@contextmanager
def _signals_noted() -> Iterator[list[int]]:
    """Collect requests to end, so that the run can stop between two steps and still write its reports."""
    received: list[int] = []
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Under nohup, SIGHUP stays ignored.
    heeded = [
        n for n in numbers if n in (signal.SIGINT, signal.SIGTERM) or signal.getsignal(n) != signal.SIG_IGN
    ]
    before = {n: signal.signal(n, lambda number, _: received.append(number)) for n in heeded}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _vendor(folder: str) -> NoReturn:
    from pylit import vendoring

    try:
        launcher = vendoring.write_copy(folder)
    except (vendoring.VendorError, OSError) as error:
        _stop(str(error))
    print(f"Wrote pylit {VERSION}. Run it with: python {shlex.quote(launcher)} TEST_PATH")
    sys.exit(0)


def _extra_flags() -> list[str]:
    try:
        return shlex.split(os.environ.get("LIT_OPTS", ""))
    except ValueError as error:
        _stop(f"cannot read LIT_OPTS: {error}")


def _complain(message: str, exit_code: int) -> int:
    print(message, file=sys.stderr)
    return exit_code


def _stop(message: str) -> NoReturn:
    sys.exit(_complain(f"pylit: error: {message}", 2))


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, and the next file to be opened would take its place.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
