"""pylit's public API. Each name is imported when it is first used, which keeps every start quick."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pylit import results
    from pylit.cli import main
    from pylit.embedding.client import Runner, RunResult, run
    from pylit.embedding.records import FinishedTest, FoundTest, RunError
    from pylit.files import replace_file
    from pylit.hookspec import hookimpl
    from pylit.plugins import call_hook
    from pylit.report.reporter import Reporter
    from pylit.results import Result
    from pylit.scripting import Invocation, ScriptError, TestScript
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test
    from pylit.tools.context import Refusal, ToolContext, ToolSpec, UsageError

__version__ = "0.1.0"
LIT_VERSION = "23.1.8"
"""The release of lit whose behaviour pylit follows."""

__all__ = [
    "FinishedTest",
    "FoundTest",
    "Invocation",
    "LitConfig",
    "Refusal",
    "Reporter",
    "Result",
    "RunError",
    "RunResult",
    "Runner",
    "ScriptError",
    "Test",
    "TestScript",
    "ToolContext",
    "ToolSpec",
    "UsageError",
    "call_hook",
    "hookimpl",
    "main",
    "replace_file",
    "results",
    "run",
]

_HOMES = {
    "cli": "main",
    "embedding.client": "Runner RunResult run",
    "embedding.records": "FoundTest RunError FinishedTest",
    "files": "replace_file",
    "hookspec": "hookimpl",
    "plugins": "call_hook",
    "report.reporter": "Reporter",
    "results": "Result results",
    "scripting": "Invocation ScriptError TestScript",
    "suite.lit_config": "LitConfig",
    "suite.test": "Test",
    "tools.context": "Refusal ToolContext ToolSpec UsageError",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names.split():
                module = import_module(f"{__name__}.{home}")
                return module if name == home else getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
