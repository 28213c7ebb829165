"""pylit's public API. Each name is imported when it is first used, which keeps every start quick."""

from importlib import import_module
from typing import TYPE_CHECKING

from pylit.version import VERSION

if TYPE_CHECKING:
    from pylit import results
    from pylit.calls import Call, Discrepancy, Trace
    from pylit.cli import main
    from pylit.embedding.client import Runner, RunResult, run
    from pylit.embedding.records import FinishedTest, FoundTest, RunError
    from pylit.execution.test_script import TestScript
    from pylit.files import replace_file
    from pylit.flags import FlagParser
    from pylit.inventions import Invention
    from pylit.markers import hookimpl
    from pylit.plugins import call_hook
    from pylit.report.annotations import annotation, disarmed
    from pylit.reporter import Reporter
    from pylit.results import Result
    from pylit.script.directives import ScriptError
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test
    from pylit.tools.context import Refusal, ToolContext, ToolSpec, UsageError
    from pylit.tools.filecheck import Checked
    from pylit.tools.split_file import SplitPart, split_parts

__version__ = VERSION

__all__ = [
    "Call",
    "Checked",
    "Discrepancy",
    "FinishedTest",
    "FlagParser",
    "FoundTest",
    "Invention",
    "LitConfig",
    "Refusal",
    "Reporter",
    "Result",
    "RunError",
    "RunResult",
    "Runner",
    "ScriptError",
    "SplitPart",
    "Test",
    "TestScript",
    "ToolContext",
    "ToolSpec",
    "Trace",
    "UsageError",
    "annotation",
    "call_hook",
    "disarmed",
    "hookimpl",
    "main",
    "replace_file",
    "results",
    "run",
    "split_parts",
]

_HOMES = {
    "calls": "Call Discrepancy Trace",
    "cli": "main",
    "embedding.client": "Runner RunResult run",
    "embedding.records": "FoundTest RunError FinishedTest",
    "execution.test_script": "TestScript",
    "files": "replace_file",
    "flags": "FlagParser",
    "inventions": "Invention",
    "markers": "hookimpl",
    "plugins": "call_hook",
    "report.annotations": "annotation disarmed",
    "reporter": "Reporter",
    "results": "Result results",
    "script.directives": "ScriptError",
    "suite.lit_config": "LitConfig",
    "suite.test": "Test",
    "tools.context": "Refusal ToolContext ToolSpec UsageError",
    "tools.filecheck": "Checked",
    "tools.split_file": "SplitPart split_parts",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names.split():
                module = import_module(f"{__name__}.{home}")
                return module if name == home else getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
