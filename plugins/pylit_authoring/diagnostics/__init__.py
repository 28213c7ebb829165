"""Tests in which a compiler checks its own diagnostics against comments such as `// expected-error {{...}}`.

A `Dialect` knows one compiler's comments and its report. The hook `pylit_diagnostic_dialects` gives more.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pylit import call_hook
from pylit_authoring.diagnostics.compilers import DIALECTS
from pylit_authoring.diagnostics.dialect import Dialect, Expectation, Missing, Report, Seen

if TYPE_CHECKING:
    from collections.abc import Sequence

    from pylit import TestScript

__all__ = ["Dialect", "Expectation", "Missing", "Report", "Seen", "dialect_for"]


def dialect_for(argv: Sequence[str], script: TestScript) -> Dialect | None:
    """None unless the command checks expected diagnostics. `Dialect.prefixes` then says which."""
    added = [
        dialect for answer in call_hook(script.plugins, "pylit_diagnostic_dialects") for dialect in answer
    ]
    return next((dialect for dialect in (*added, *DIALECTS) if dialect.prefixes(argv)), None)
