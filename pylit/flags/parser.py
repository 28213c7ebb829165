"""A parser that remembers what it was given, and the rules between flags."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pylit.flags.values import lines_of

_BEAR_ON_VERDICTS = """
    config_prefix params toolchain path no_builtin plugin preload no_preload timeout max_retries_per_test
    pass_env per_test_coverage gtest_sharding vg vg_leak vg_arg xfail xfail_from xfail_not
    unsupported_not repeat
"""
_ALSO_ACT_ON_ONE_TEST = """
    filter filter_out unsupported exclude_xfail no_execute update_tests explain diagnostic_level debug verbose
    echo_all_commands
"""


class FlagParser(argparse.ArgumentParser):
    """Notes each flag with its values, even one from an @FILE, so that a report can repeat the command."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._given: list[tuple[argparse.Action, list[str]]] = []
        self._own: set[str] = set()
        self.not_for_reruns: set[str] = set()
        """A plugin adds the `dest` of each flag of its own that the command to rerun a test leaves out."""

    def end_of_own_flags(self) -> None:
        """Those that are added later belong to plugins, and any of them may bear on a verdict."""
        self._own = {action.dest for action in self._actions}
        self.not_for_reruns |= self._own - set(_BEAR_ON_VERDICTS.split())

    def _get_values(self, action: argparse.Action, arg_strings: list[str]) -> Any:
        if action.option_strings:
            self._given.append((action, list(arg_strings)))
        return super()._get_values(action, arg_strings)

    def plugin_flags(self) -> list[str]:
        return [action.option_strings[0] for action, _ in self._given if action.dest not in self._own]

    def whole_run_flags(self) -> list[str]:
        dests = self._own.difference(_BEAR_ON_VERDICTS.split(), _ALSO_ACT_ON_ONE_TEST.split())
        return [action.option_strings[0] for action, _ in self._given if action.dest in dests]

    def rerun_flags(self, options: argparse.Namespace) -> Iterator[str]:
        for action, values in (each for each in self._given if each[0].dest not in self.not_for_reruns):
            is_off = isinstance(action, argparse.BooleanOptionalAction) and not getattr(options, action.dest)
            flag = action.option_strings[is_off]
            is_joined = len(values) == 1 and (flag.startswith("--") or values[0].startswith(("-", "@")))
            yield from [f"{flag}={values[0]}"] if is_joined else [flag, *values]


def with_files_read(
    parser: FlagParser, arguments: Sequence[str], within: Sequence[str] = ()
) -> Iterator[str]:
    """Put the lines of each @FILE in its place."""
    for argument in arguments:
        if not argument.startswith("@"):
            yield argument
            continue
        if (path := os.path.realpath(argument[1:])) in within:
            parser.error(f"{argument} includes itself")
        try:
            lines = lines_of(argument[1:])
        except argparse.ArgumentTypeError as error:
            parser.error(str(error))
        yield from with_files_read(parser, lines if lines[-1] else lines[:-1], (*within, path))


def parse(parser: FlagParser, arguments: Sequence[str], params: Mapping[str, object]) -> argparse.Namespace:
    """`params` are a launcher's built-in parameters, which -D overrides."""
    # A bare --time-tests must not take the path after it as its value.
    split = (
        a.replace("=", "\0--time-tests-limit=", 1) if a.startswith("--time-tests=") else a for a in arguments
    )
    options, unknown = parser.parse_known_args([word for argument in split for word in argument.split("\0")])
    if flags := [word for word in unknown if word.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(flags)}")
    options.paths = [path for path in options.paths + unknown if path]  # Paths may stand between flags.
    options.rerun_flags = list(parser.rerun_flags(options))
    options.xfail += options.xfail_from
    options.plugin_flags, options.whole_run_flags = parser.plugin_flags(), parser.whole_run_flags()
    options.params = {
        **params,
        **{name: value for name, _, value in (p.partition("=") for p in options.params)},
    }
    if (options.num_shards is None) != (options.run_shard is None):
        parser.error("--num-shards and --run-shard must be used together")
    if options.num_shards and options.run_shard > options.num_shards:
        parser.error("--run-shard must be between 1 and --num-shards (inclusive)")
    if options.time_tests and options.skip_test_time_recording:
        parser.error("argument --time-tests: not allowed with argument --skip-test-time-recording")
    return options
