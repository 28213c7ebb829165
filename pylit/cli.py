"""The `pylit` command: from flags to options, then one session."""

from __future__ import annotations

import io
import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from typing import NoReturn

import pylit
from pylit import options as flags
from pylit import session
from pylit.plugins import PluginError, Plugins, call_hook
from pylit.suite.lit_config import LitConfig


def main(builtin_parameters: Mapping[str, object] | None = None) -> NoReturn:
    """Run with `sys.argv` and exit. A launcher like `llvm-lit` passes parameters such as `config_map`."""
    _prepare_streams()
    try:
        sys.exit(session.run(configure(sys.argv[1:] + _extra_flags(), builtin_parameters)))
    except PluginError as error:
        _stop(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def configure(arguments: Sequence[str], builtin_parameters: Mapping[str, object] | None = None) -> LitConfig:
    parser = flags.build_parser()
    # Plugins add flags, so they are loaded before the flags are parsed.
    words = [piece for argument in arguments for piece in argument.split("=", 1)]
    early = Plugins(value for flag, value in zip(words, words[1:], strict=False) if flag == "--plugin")  # noqa: RUF007
    call_hook(early.including(), "pylit_add_options", parser=parser)
    options = flags.parse(parser, arguments, builtin_parameters or {})
    if options.version:
        print(f"pylit {pylit.__version__} (for suites of lit {pylit.LIT_VERSION} and older)")
        sys.exit(0)
    if options.vendor:
        _vendor(options.vendor)
    if not options.paths:
        parser.error("the following arguments are required: TEST_PATH")
    return LitConfig(options, Plugins(options.plugin))


def _vendor(folder: str) -> NoReturn:
    from pylit import vendoring

    try:
        launcher = vendoring.write_copy(folder)
    except (vendoring.VendorError, OSError) as error:
        _stop(str(error))
    print(f"Wrote pylit {pylit.__version__}. Run it with: python {shlex.quote(launcher)} TEST_PATH")
    sys.exit(0)


def _extra_flags() -> list[str]:
    try:
        return shlex.split(os.environ.get("LIT_OPTS", ""))
    except ValueError as error:
        _stop(f"cannot read LIT_OPTS: {error}")


def _stop(message: str) -> NoReturn:
    print(f"pylit: error: {message}", file=sys.stderr)
    sys.exit(2)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, and the next file to be opened would take its place.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
