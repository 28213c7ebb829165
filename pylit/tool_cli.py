"""`pylit-tool NAME ARGS...`: run one tool from a shell."""

import os
import sys

from pylit.tools.context import Refusal, ShellState, ToolContext


def console_main() -> int:
    import pylit_sim

    tool = {spec.name: spec for spec in pylit_sim.pylit_tools()}[sys.argv[1]].load()
    state = ShellState(os.getcwd(), os.environ)
    try:
        return tool(
            ToolContext(sys.argv[1:], sys.stdin.buffer, sys.stdout.buffer, sys.stderr.buffer, state, tool)
        )
    except Refusal as refusal:
        print(f"{sys.argv[1]}: refused: {refusal}", file=sys.stderr)
        return 125
