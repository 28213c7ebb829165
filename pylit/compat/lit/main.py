"""The command's entry point."""

from pylit.cli import main

__all__ = ["main"]
