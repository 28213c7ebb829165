"""`FileCheck` in RUN lines."""

from pyfilecheck.cli import main
from pylit.tools.context import ToolContext


def filecheck(context: ToolContext) -> int:
    return main(context.argv, context.stdin, context.stdout, context.stderr, context.cwd, context.env)
