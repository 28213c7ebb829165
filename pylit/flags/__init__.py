"""The flags of `pylit`: all of lit's, and a few more."""

from pylit.flags.parser import FlagParser, parse, with_files_read
from pylit.flags.table import build_parser

__all__ = ["FlagParser", "build_parser", "parse", "with_files_read"]
