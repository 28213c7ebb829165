"""The `pyfilecheck` command, as a function of its arguments, streams, folder and environment."""

from __future__ import annotations

import gc
import io
import os
import sys

from .check_file import CheckFile
from .command_line import InformationRequest, parse_command_line
from .errors import EMPTY_INPUT, MISMATCH, NO_CHECK_FILE, UNREADABLE_FILE, Rejection, UsageError
from .matcher import EVERY_SEARCH, Matcher
from .source import LatestSource, Source, encode, read_canonical

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import BinaryIO

    from .explanation import Explanation
    from .options import Options
    from .spans import Document

_COLOR_TERMINALS = ("ansi", "cygwin", "linux", "screen", "xterm", "vt100", "rxvt")
_check_files = LatestSource()
_latest: CheckFile | None = None


class Outcome:
    """How a call ended, for a caller in the same process."""

    __slots__ = ("cause", "dump", "exit_code", "explanation", "line", "messages", "options")

    def __init__(self) -> None:
        self.exit_code = 0
        self.cause: str | None = None
        """Why it failed: one of the causes in `errors`."""
        self.line: int | None = None
        """In the check file: that of the first directive which failed, or is malformed."""
        self.options: Options | None = None
        """None if the command line could not be parsed."""
        self.messages = b""
        self.dump = b""
        """The annotated input, which follows `messages` on the standard error."""
        self.explanation: Explanation | None = None
        """What each directive did, if `keep` asked for that and the call got as far as matching."""


def main(
    argv: Sequence[str], stdin: BinaryIO, stdout: BinaryIO, stderr: BinaryIO, cwd: str, env: Mapping[str, str]
) -> int:
    """Run FileCheck and return its exit code. `argv[0]` is the program's name."""
    return run(argv, stdin, stdout, stderr, cwd, env).exit_code


def run(
    argv: Sequence[str],
    stdin: BinaryIO,
    stdout: BinaryIO,
    stderr: BinaryIO,
    cwd: str,
    env: Mapping[str, str],
    keep: bool = False,
) -> Outcome:
    """As `main`, but return all of the outcome. `keep` holds on to both texts, and to every match."""
    outcome = Outcome()
    try:
        options = outcome.options = parse_command_line(argv[1:], env, cwd, argv[0])
        if options.dump_input == "help":
            from .report.help import dump_help

            stdout.write(dump_help(_use_color(options, stdout, env)))
        else:
            _Command(options, outcome, stdin, stderr, cwd, env, keep).run(argv)
    except InformationRequest as request:
        from .report.help import information

        stdout.write(encode(information(request.flag, os.path.basename(argv[0]))))
    except UsageError as error:
        outcome.exit_code, outcome.cause = error.exit_code, error.cause
        outcome.messages += encode(f"{error}\n")
    if outcome.messages or outcome.dump:
        stderr.write(outcome.messages + outcome.dump)
    return outcome


class _Command:
    def __init__(
        self,
        options: Options,
        outcome: Outcome,
        stdin: BinaryIO,
        stderr: BinaryIO,
        cwd: str,
        env: Mapping[str, str],
        keep: bool,
    ) -> None:
        self.options = options
        self.outcome = outcome
        self.stdin = stdin
        self.stderr = stderr
        self.cwd = cwd
        self.env = env
        self.keep = keep
        self.kept: list[Document] = []

    def run(self, argv: Sequence[str]) -> None:
        if not self.options.check_file:
            raise UsageError(NO_CHECK_FILE)
        self.options.validate()
        checks = self._read("check", self.options.check_file)
        try:
            self._check(checks, argv)
        except Rejection as rejection:
            self._report(rejection)
            self.outcome.exit_code, self.outcome.cause = rejection.error.exit_code, rejection.error.cause
            if (offset := rejection.place_in(checks)) is not None:
                self.outcome.line = checks.line_of(offset)

    def _check(self, checks: Source, argv: Sequence[str]) -> None:
        options, outcome = self.options, self.outcome
        check_file = self._parsed(checks)
        check_file.require_prefixes()
        input = self._read("input", options.input_file)
        if not input.text and not options.allow_empty:
            message = f"FileCheck error: '{input.name}' is empty.\nFileCheck command line:  {' '.join(argv)}"
            raise UsageError(message, cause=EMPTY_INPUT)
        matcher = Matcher(check_file, input.text, EVERY_SEARCH if self.keep else options.verbosity)
        if not matcher.run():
            outcome.exit_code, outcome.cause, outcome.line = 1, MISMATCH, matcher.failed_line()
        if self.keep:
            from .explanation import Explanation

            outcome.explanation = Explanation(matcher, *self.kept)
        events = matcher.reported_events()
        if events or options.dump_input == "always":
            from .report.messages import render_run

            color = _use_color(options, self.stderr, self.env)
            messages, outcome.dump = render_run(check_file, input, events, color)
            outcome.messages += messages

    def _parsed(self, checks: Source) -> CheckFile:
        """A test's RUN lines often put the output of several commands to the same checks."""
        global _latest
        latest = _latest
        if latest and latest.source is checks and vars(latest.options) == vars(self.options):
            return latest
        latest = _latest = None  # so that two are never in memory
        check_file = CheckFile(checks, self.options, self._report)
        if not (self.keep or self.outcome.messages):  # Each call must give its own warnings.
            _latest = check_file
        return check_file

    def _read(self, role: str, name: str) -> Source:
        # In a worker, /dev/stdin would be the worker's own input and not this call's.
        if name in ("-", "/dev/stdin"):
            return self._source(role, "<stdin>" if name == "-" else name, self.stdin)
        try:
            with open(name and os.path.join(self.cwd, name), "rb") as file:
                return self._source(role, name, file)
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise UsageError(
                f"Could not open {role} file '{name}': {reason}", cause=UNREADABLE_FILE
            ) from None

    def _source(self, role: str, name: str, stream: BinaryIO) -> Source:
        strict = self.options.strict_whitespace
        if self.keep:
            from .spans import Document, latest_document

            self.kept.append((latest_document if role == "check" else Document)(name, stream.read(), strict))
            return self.kept[-1].source
        if role == "check":
            return _check_files.source(name, stream.read(), strict)
        return Source(name, read_canonical(stream, strict))

    def _report(self, rejection: Rejection) -> None:
        from .report.carets import render_rejection

        self.outcome.messages += render_rejection(rejection, _use_color(self.options, self.stderr, self.env))


def _use_color(options: Options, stream: BinaryIO, env: Mapping[str, str]) -> bool:
    if options.color is not None:
        return options.color
    terminal = env.get("TERM", "")
    is_capable = (
        sys.platform == "win32" or terminal.startswith(_COLOR_TERMINALS) or terminal.endswith("color")
    )
    return is_capable and stream.isatty()


def console_main() -> int:
    # One run leaves little garbage, and looking for it among many directives takes long.
    gc.disable()
    if sys.platform == "win32" and sys.stderr.isatty():
        import colorama

        colorama.just_fix_windows_console()
    stdin = sys.stdin.buffer if sys.stdin else io.BytesIO()
    try:
        return main(sys.argv, stdin, sys.stdout.buffer, sys.stderr.buffer, "", os.environ)
    except KeyboardInterrupt:
        return 130
