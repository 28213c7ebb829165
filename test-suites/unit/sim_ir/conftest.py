"""`run_tool`: call a simulated tool in this process."""

import io
from typing import NamedTuple

import pytest

import pylit_sim
from pylit.shell.commands import Commands
from pylit.tools.context import ShellState, ToolContext


class Outcome(NamedTuple):
    code: int
    stdout: bytes
    stderr: str


@pytest.fixture
def run_tool(tmp_path):
    tools = {spec.name: spec for spec in pylit_sim.pylit_tools()}

    def run(command, source):
        argv = command.split()
        data = source if isinstance(source, bytes) else source.encode("latin-1")
        stdout, stderr = io.BytesIO(), io.BytesIO()
        state = ShellState(str(tmp_path), {})
        context = ToolContext(argv, io.BytesIO(data), stdout, stderr, state, Commands({}, []))
        return Outcome(tools[argv[0]].load()(context), stdout.getvalue(), stderr.getvalue().decode("latin-1"))

    return run
