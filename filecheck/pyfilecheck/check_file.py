"""A check file as a whole: its directives with their patterns parsed, and what the options add."""

from __future__ import annotations

import re

from .blocks import Declarations
from .directives import DAG, EMPTY, LABEL, NEXT, NOT, SAME, Check
from .errors import NOWHERE, OVER_LIMIT, UNUSED_PREFIX, PatternError, Rejection
from .pattern import PatternReader
from .scanner import Scanner
from .source import Source, encode
from .variables import Variables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .options import Options
    from .pattern import Pattern

_NUMERIC_BLOCK = re.compile(rb"\[\[[#@]")
_BRACKET, _BRACE = b"[{"
_NEVER_MATCHES = b"{{a^}}"


class CheckFile:
    """Raises Rejection if anything in `source`, `-D` or `--implicit-check-not` is malformed.

    LLVM reports a malformed implicit pattern and carries on, and it misreads a directive whose colon
    ends the file. To do the same, give `report`.
    """

    def __init__(
        self, source: Source, options: Options, report: Callable[[Rejection], object] | None = None
    ) -> None:
        self.report = report
        self.source = source
        self.options = options
        self.variables = Variables()
        self.scanner = Scanner(source, options)
        self.checks: list[Check] = []
        self.patterns = PatternReader(options, Declarations())
        if options.defines:
            from .defines import define_all

            define_all(options.defines, self.patterns.declared, self.variables)
        self.implicit = [self._implicit_not(encode(text)) for text in options.implicit_check_not]
        self._read_checks()
        self.report = None  # This may outlive its caller, and must not keep that one's streams alive.

    def require_prefixes(self) -> None:
        """Refuse a file in which a prefix checks nothing."""
        options = self.options
        used = {check.prefix for check in self.checks}
        unused = sorted(set(options.active_prefixes) - used)
        if not unused or (self.implicit and not options.prefixes) or (used and options.allow_unused_prefixes):
            return
        names = ", ".join(f"'{prefix}:'" for prefix in unused)
        message = f"no check strings found with {'prefixes' if len(unused) > 1 else 'prefix'} {names}"
        raise Rejection(self.source, PatternError((NOWHERE, message), cause=UNUSED_PREFIX))

    def _implicit_not(self, text: bytes) -> Check:
        lead = b"-implicit-check-not='"
        source = Source("command line", lead + text + b"'")
        check = Check(NOT, "IMPLICIT-CHECK", source, 0, len(lead), self.scanner.trimmed(text))
        try:
            self._read_pattern(check)
        except Rejection as rejection:
            if not self.report or rejection.error.exit_code == 1 or rejection.error.cause is OVER_LIMIT:
                raise
            self.report(rejection)
            check.pattern = self._salvage(text[: rejection.error.block_start])
        return check

    def _salvage(self, sound_part: bytes) -> Pattern:
        """LLVM goes on with as much of the pattern as it had read."""
        try:
            return self.patterns.read(sound_part or _NEVER_MATCHES, whole_line=False, line=None)
        except PatternError:
            return self._salvage(b"")

    def _read_checks(self) -> None:
        has_previous_match = False
        for check in self.scanner:
            self._read_pattern(check)
            kind = check.kind
            if kind is LABEL and check.pattern and check.pattern.has_variables():
                check.refuse(f"found '{check.prefix}-LABEL:' with variable definition or use", check.start)
            if not has_previous_match:
                if kind in (NEXT, SAME, EMPTY):
                    prefix = check.prefix
                    check.refuse(
                        f"found '{prefix}-{kind.upper()}' without previous '{prefix}: line", check.start
                    )
                has_previous_match = kind not in (NOT, DAG)
            self.checks.append(check)

    def _read_pattern(self, check: Check) -> None:
        text = check.text
        if not text and self.report and check.source.text[check.offset - 1 : check.offset + 1] == b":":
            check.offset = check.start + len(check.prefix)
            cause = "the file has no final newline, so this suffix is taken for the pattern, as by LLVM"
            self.report(Rejection(check.source, PatternError((check.offset, cause))))
            text = check.text = check.source.text[check.offset :]
        if check.kind is EMPTY or not text:
            if text or check.kind is not EMPTY:
                fault = "non-empty check string for empty check" if text else "empty check string"
                check.refuse(f"found {fault} with prefix '{check.prefix}:'")
            return
        whole_line = self.options.match_full_lines and check.kind is not NOT
        # Looking for one byte is several times as fast as looking for two.
        has_block = (_BRACKET in text and text.find(b"[[") >= 0) or (_BRACE in text and text.find(b"{{") >= 0)
        if check.is_literal or not (whole_line or has_block):
            return
        # In an implicit pattern, @LINE is the line of the latest directive that used any variable.
        if check.source is self.source and (self.implicit or _NUMERIC_BLOCK.search(text)):
            check.line = self.source.line_of(check.offset)
        try:
            check.pattern = self.patterns.read(text, whole_line, check.line)
        except PatternError as error:
            raise Rejection(check.source, error.shift(check.offset)) from None
