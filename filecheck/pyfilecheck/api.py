"""FileCheck as an assertion in Python."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, AnyStr

from .check_file import CheckFile
from .errors import EMPTY_INPUT, CheckFailure
from .matcher import Matcher
from .options import Options
from .outline import syntax_errors
from .source import Source, canonical, decode, encode
from .spans import Document


def check(
    output: AnyStr,
    checks: str | bytes,
    prefixes: str | Iterable[str] = (),
    *,
    file_name: str = "<checks>",
    first_line: int = 1,
    file_lines: Mapping[int, int] | None = None,
    **flags: Any,
) -> dict[str, AnyStr | int]:
    """Assert that `output` satisfies the directives in `checks`, and return the variables' last values.

    A string variable has the type of `output`, and a numeric one is an int. `flags` are the keywords
    of `Options`. Diagnostics and @LINE take `checks` to begin at `first_line` of `file_name`. Where it
    is not one stretch of that file, `file_lines` gives diagnostics the file's line for each of its own.

    Raises CheckFailure, an AssertionError, if a check fails; CheckSyntaxError if `checks` is
    malformed or has no directive; UsageError for bad options.
    """
    __tracebackhide__ = True  # pytest then shows the caller.
    options = Options(prefixes=prefixes, check_file=file_name, **flags)
    options.validate()
    document = Document(file_name, _as_bytes(checks), options.strict_whitespace, first_line)
    document.source.file_lines = file_lines or {}
    input = Source("<output>", canonical(_as_bytes(output), options.strict_whitespace))
    with syntax_errors(document):
        check_file = CheckFile(document.source, options)
        check_file.require_prefixes()
        if not input.text and not options.allow_empty:
            raise CheckFailure(
                "error: the output is empty; pass allow_empty=True if that is expected\n", None, EMPTY_INPUT
            )
        matcher = Matcher(check_file, input.text, options.verbosity)
        passed = matcher.run()
    if not passed:
        raise _failure(matcher, input)
    variables = matcher.variables
    captures: dict[str, Any] = {
        name: decode(value) if isinstance(output, str) else value for name, value in variables.strings.items()
    }
    return captures | {name: value for name, value in variables.numbers.items() if name != "@LINE"}


def _as_bytes(text: str | bytes) -> bytes:
    if isinstance(text, str):
        return encode(text)
    if isinstance(text, (bytes, bytearray, memoryview)):
        return bytes(text)
    raise TypeError(f"expected str or bytes, not {type(text).__name__}")


def _failure(matcher: Matcher, input: Source) -> CheckFailure:
    from .report.messages import render_run

    check_file = matcher.check_file
    messages, dump = render_run(check_file, input, matcher.events, color=bool(check_file.options.color))
    line, file_lines = matcher.failed_line(), check_file.source.file_lines
    return CheckFailure((messages + dump).decode(errors="replace"), line and file_lines.get(line, line))
