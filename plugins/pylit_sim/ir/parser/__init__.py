"""IR text to a module.

The parser is one object. Each layer of the grammar is a class in its own file, built on the one before:
tokens, types, attributes, symbols, values, metadata, operations, control, bodies, globals, top_level.
"""

from __future__ import annotations

from pylit_sim.ir.module import Module
from pylit_sim.ir.parser.symbols import Options
from pylit_sim.ir.parser.tokens import ParseError
from pylit_sim.ir.parser.top_level import ModuleParser
from pylit_sim.ir.upgrade.module import upgrade_module

__all__ = ["Options", "ParseError", "parse_module"]


def parse_module(data: bytes, filename: str = "<stdin>", options: Options | None = None) -> Module:
    """Read a module and bring old spellings up to date. It is not verified."""
    module = ModuleParser(data.decode("latin-1"), filename, options or Options()).parse()
    upgrade_module(module)
    return module
