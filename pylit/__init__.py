"""pylit's public API."""

from pylit.hookspec import hookimpl
from pylit.tools.context import Refusal, ToolContext, ToolSpec

__all__ = ["Refusal", "ToolContext", "ToolSpec", "hookimpl"]
