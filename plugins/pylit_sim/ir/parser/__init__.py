"""IR text to a module, by recursive descent.

`state.Parser` holds the cursor and every table. The grammar is plain functions that take it: `read_x` starts
at an x, leaves the cursor after it, and returns it. Start at `top_level.read_module`. A module calls only
those below it:

| Module | Reads |
|---|---|
| top_level | the header and each entity, then settles what was used before its definition |
| globals | variables, aliases, function headers, comdats |
| bodies | blocks, debug records, attachments |
| control, memory, operations | one instruction |
| metadata | nodes and their fields |
| values | operands and constants |
| symbols | the names of globals, locals and blocks |
| attributes, types | those |
| tokens | the text |
"""

from __future__ import annotations

from pylit_sim.ir.module import Module
from pylit_sim.ir.parser.state import Options, Parser
from pylit_sim.ir.parser.tokens import ParseError
from pylit_sim.ir.parser.top_level import read_module
from pylit_sim.ir.upgrade.module import upgrade_module

__all__ = ["Options", "ParseError", "parse_module"]


def parse_module(data: bytes, filename: str = "<stdin>", options: Options | None = None) -> Module:
    """Read a module and bring old spellings up to date. It is not verified."""
    module = read_module(Parser(data.decode("latin-1"), filename, options or Options()))
    upgrade_module(module)
    return module
