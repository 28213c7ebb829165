"""`llc`: compile in this process. `in_unit`: make a module of functions and nodes."""

import io

import pytest

from pylit import ToolContext
from pylit.shell.commands import Commands
from pylit.tools.context import ShellState
from pylit_sim.tools.llc import main

UNIT = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug, retainedTypes: !{%s})
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_unsigned)
!4 = distinct !DISubprogram(name: "f", file: !2, type: !DISubroutineType(types: !{}), unit: !0,
                            spFlags: DISPFlagDefinition)
"""


class Failed(Exception):
    pass


@pytest.fixture
def in_unit():
    return lambda text, retained="": text + UNIT % retained


@pytest.fixture
def llc(tmp_path):
    def run(source, flags=""):
        stdout, stderr = io.BytesIO(), io.BytesIO()
        streams = io.BytesIO(source.encode()), stdout, stderr
        state = ShellState(str(tmp_path), {})
        code = main(ToolContext(["llc", *flags.split()], *streams, state, Commands({}, [])))
        if code or stderr.getvalue():
            raise Failed(stderr.getvalue().decode())
        return stdout.getvalue()

    run.Failed = Failed
    return run
