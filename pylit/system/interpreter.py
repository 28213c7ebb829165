"""Start another Python that finds pylit where this one did."""

import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

_OWN_ENTRY = os.path.abspath(os.path.join(__file__, "..", "..", ".."))


class PythonCall(NamedTuple):
    """A new interpreter calls the function, and exits with its result."""

    module: str
    function: str
    flags: str = ""
    """The interpreter's, as letters such as "IS"."""
    argv: Sequence[str] = ()
    """The start of `sys.argv`. The rest are the arguments that the command is given."""

    def all_flags(self) -> str:
        return self.flags + "S" if sys.flags.no_site else self.flags

    def program(self) -> str:
        search_path = [os.path.abspath(entry) for entry in sys.path]
        if _OWN_ENTRY not in search_path:  # A relative entry leads elsewhere after `os.chdir`.
            search_path.append(_OWN_ENTRY)
        setup = f"import sys; sys.path[:] = {search_path!a}; sys.argv[:1] = {list(self.argv)!a}"
        return f"{setup}; from {self.module} import {self.function}; sys.exit({self.function}())"

    def command(self) -> list[str]:
        return [sys.executable, f"-{self.all_flags()}c", self.program()]


def python_command(module: str, function: str) -> list[str]:
    """The argument after it becomes `sys.argv[0]`."""
    return PythonCall(module, function).command()
