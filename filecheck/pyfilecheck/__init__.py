"""LLVM's FileCheck in pure Python.

`check` tests a string. `parse_command_line`, `read_directives` and `explain` serve tools that read
check files. Each name is imported when first used, so that the command does not pay for them.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .api import check as check
    from .cli import Outcome as Outcome
    from .command_line import knows_flags as knows_flags
    from .command_line import parse_command_line as parse_command_line
    from .errors import CheckFailure as CheckFailure
    from .errors import CheckSyntaxError as CheckSyntaxError
    from .errors import UsageError as UsageError
    from .explanation import Capture as Capture
    from .explanation import Explanation as Explanation
    from .explanation import Failure as Failure
    from .explanation import Result as Result
    from .explanation import explain as explain
    from .options import Options as Options
    from .outline import Directive as Directive
    from .outline import Piece as Piece
    from .outline import Regex as Regex
    from .outline import Variable as Variable
    from .outline import read_directives as read_directives
    from .searching import Binding as Binding
    from .searching import Match as Match
    from .searching import Searcher as Searcher
    from .spans import Span as Span

_EXPORTS = {
    "api": ("check",),
    "cli": ("Outcome",),
    "command_line": ("knows_flags", "parse_command_line"),
    "errors": ("CheckFailure", "CheckSyntaxError", "UsageError"),
    "explanation": ("Capture", "Explanation", "Failure", "Result", "explain"),
    "options": ("Options",),
    "outline": ("Directive", "Piece", "Regex", "Variable", "read_directives"),
    "searching": ("Binding", "Match", "Searcher"),
    "spans": ("Span",),
}
__all__ = [name for names in _EXPORTS.values() for name in names]


def __getattr__(name: str) -> object:
    from importlib import import_module

    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
