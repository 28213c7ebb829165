"""The `pylit` command: from flags to options, then one session, then an exit code."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import NoReturn

from pylit import flags
from pylit.interruption import Interruption
from pylit.options import Options
from pylit.plugins import PluginError, Plugins, ask, take_over
from pylit.report import file_reporters, streams
from pylit.reporter import Reporter, any_has
from pylit.session import Session
from pylit.suite import selection
from pylit.suite.test import Test
from pylit.version import LIT_VERSION, VERSION


def main(builtin_parameters: Mapping[str, object] | None = None) -> NoReturn:
    """Run with `sys.argv` and exit. A launcher like `llvm-lit` passes parameters such as `config_map`."""
    sys.exit(run_command(Interruption(), builtin_parameters))


def run_command(
    interruption: Interruption,
    builtin_parameters: Mapping[str, object] | None = None,
    reporters: Sequence[Reporter] = (),
) -> int:
    """Returns 0, 1 if a test failed, or 2 for any other error. A signal exits with 128 plus its number."""
    streams.prepare()
    try:
        with Session(configure(sys.argv[1:] + flags_from_environment(), builtin_parameters)) as session:
            exit_code = _run(session, interruption, reporters)
        if loss := streams.loss_on_stdout():
            return _complain(f"pylit: error: cannot write to stdout: {loss}", exit_code or 2)
        return exit_code
    except PluginError as error:
        problem = str(error)
    except MemoryError:
        problem = "out of memory"
    # Only now are the frames let go, and with them the memory.
    return _complain(f"pylit: error: {problem}", 2)


def configure(arguments: Sequence[str], builtin_parameters: Mapping[str, object] | None = None) -> Options:
    parser = flags.build_parser()
    arguments = list(flags.with_files_read(parser, arguments))
    # Plugins add flags, so they are loaded before the flags are parsed.
    words = [piece for argument in arguments for piece in argument.split("=", 1)]
    names = (value for flag, value in zip(words, words[1:], strict=False) if flag == "--plugin")  # noqa: RUF007
    plugins = Plugins(names).including()
    ask(plugins, "pylit_add_options", parser=parser)
    values = flags.parse(parser, arguments, builtin_parameters or {})
    ask(plugins, "pylit_adjust_options", options=values, parser=parser)
    options = Options(vars(values))
    if options.version:
        print(f"pylit {VERSION} (for suites of lit {LIT_VERSION} and older)")
        sys.exit(0)
    if options.vendor:
        _vendor(options.vendor)
    if not options.paths:
        parser.error("the following arguments are required: TEST_PATH")
    return options


def _run(session: Session, interruption: Interruption, more_reporters: Sequence[Reporter]) -> int:
    options, lit_config = session.options, session.lit_config
    if options.watch:
        from pylit.watch.reloading import ProcessState

        before_configs = ProcessState()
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
        if not _excuse_empty_run(found, options):
            return 2
        # It succeeds, so an earlier run's reports must not pass for its own.
        session.run([], found, file_reporters(lit_config, session.plugins_of([])), interruption)
        return 2 if lit_config.numErrors else 0
    plugins = session.plugins_of(selected)
    if (exit_code := take_over(plugins, selected, lit_config)) is not None:
        return exit_code or (2 if lit_config.numErrors else 0)
    if options.watch:
        if find_spec("watchfiles") is None:
            _stop("--watch needs the Python package 'watchfiles', which a vendored copy lacks")
        from pylit.watch.loop import Loop

        Loop(session, found, before_configs, interruption).run()
    reporters = [*session.reporters(plugins), *more_reporters]
    return _exit_code(session.run(selected, found, reporters, interruption), session, reporters)


def _excuse_empty_run(found: Sequence[Test], options: Options) -> bool:
    """Say why no test is left, and give whether that is allowed."""
    is_allowed = True
    message = f"error: filter did not match any tests (of {len(found)} discovered).  "
    if selection.matching(found, options):
        message = "warning: shard does not contain any tests.  Consider decreasing the number of shards."
    elif options.allow_empty_runs:
        message += "Suppressing error because '--allow-empty-runs' was specified."
    else:
        message += "Use '--allow-empty-runs' to suppress this error."
        is_allowed = False
    print(message, file=sys.stderr)
    return is_allowed


def _exit_code(tests: Sequence[Test], session: Session, reporters: Sequence[Reporter]) -> int:
    lit_config = session.lit_config
    if lit_config.numErrors:
        return _complain(f"\n{lit_config.numErrors} error(s) in tests", 2)
    if lit_config.numWarnings:
        print(f"\n{lit_config.numWarnings} warning(s) in tests", file=sys.stderr)
    if any_has(reporters, "fails_run"):
        return 1
    failed = any(test.isFailure() for test in tests)
    if failed and session.options.ignore_fail:
        return _complain("\nExiting with status 0 instead of 1 because '--ignore-fail' was specified.", 0)
    return int(failed)


def _vendor(folder: str) -> NoReturn:
    from pylit import vendoring

    try:
        launcher = vendoring.write_copy(folder)
    except (vendoring.VendorError, OSError) as error:
        _stop(str(error))
    print(f"Wrote pylit {VERSION}. Run it with: python {shlex.quote(launcher)} TEST_PATH")
    sys.exit(0)


def flags_from_environment() -> list[str]:
    try:
        return shlex.split(os.environ.get("LIT_OPTS", ""))
    except ValueError as error:
        _stop(f"cannot read LIT_OPTS: {error}")


def _complain(message: str, exit_code: int) -> int:
    print(message, file=sys.stderr)
    return exit_code


def _stop(message: str) -> NoReturn:
    sys.exit(_complain(f"pylit: error: {message}", 2))
