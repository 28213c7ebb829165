"""The modules in cases/, each after `;--- name passes flags`. The .txt file has LLVM's results."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pylit import Refusal

OPT = shutil.which("opt-22")


def sections(path):
    parts = re.split(r"(?m)^;--- (.*)\n", path.read_text())
    return dict(zip(parts[1::2], parts[2::2], strict=True))


CASES = [
    pytest.param(f"opt -S -passes={heading.partition(' ')[2]}", source, results[heading], id=heading)
    for path in sorted(Path(__file__).with_name("cases").glob("*.ll"))
    for results in [sections(path.with_suffix(".txt"))]
    for heading, source in sections(path).items()
]


def without_comments(text):
    return re.sub(r"(?m) *; preds = .*|^(; .*|source_filename.*|)\n", "", text)


@pytest.mark.parametrize(("command", "source", "result"), CASES)
def test_result(run_tool, command, source, result):
    outcome = run_tool(command, source)
    assert (outcome.code, without_comments(outcome.stdout.decode() + outcome.stderr)) == (0, result)


@pytest.mark.skipif(OPT is None, reason="needs LLVM 22")
@pytest.mark.parametrize(("command", "source", "result"), CASES)
def test_llvm_gives_the_same(command, source, result):
    real = subprocess.run(
        [OPT, *command.split()[1:]], input=source, capture_output=True, text=True, check=True
    )
    assert without_comments(real.stdout + real.stderr) == result


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("%n = xor i32 %x, -1  %r = and i32 %x, %n", "simplifies a 'and'"),
        ("%a = or i32 %x, 2  %c = icmp uge i32 %a, %x  %r = zext i1 %c to i32", "simplifies a 'icmp'"),
        ("%f = call float @llvm.sin.f32(float 1.0)  %r = fptosi float %f to i32", "simplifies a 'llvm.sin'"),
        ("%r = musttail call i32 @other(i32 %x)", "musttail"),
    ],
)
def test_inlining_refuses_what_llvm_may_do_otherwise(run_tool, body, reason):
    source = f"""declare i32 @other(i32)
        define i32 @f(i32 %x) alwaysinline {{ {body} ret i32 %r }}
        define i32 @g(i32 %x) {{ %r = call i32 @f(i32 %x) ret i32 %r }}"""
    with pytest.raises(Refusal, match=reason):
        run_tool("opt -passes=always-inline", source)


@pytest.mark.parametrize(
    ("passes", "body", "reason"),
    [
        ("inline", "call void @other() " * 10, "cost model"),
        ("inline", "call void @g()", "recur"),
        ("inline,dce", "", "in turns"),
    ],
)
def test_inline_decides_only_clear_cases(run_tool, passes, body, reason):
    source = f"""declare void @other()
        define void @f() {{ {body} ret void }}
        define void @g() {{ call void @f() ret void }}"""
    with pytest.raises(Refusal, match=reason):
        run_tool(f"opt -passes={passes}", source)
