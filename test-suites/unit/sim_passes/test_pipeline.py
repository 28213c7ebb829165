"""Reading pipelines, and what plugins add to them."""

import pytest

import pylit
from pylit_sim import extensions
from pylit_sim.ir.parser import parse_module
from pylit_sim.passes import BrokenModule, FunctionPass, PipelineSyntaxError, parse_pipeline


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("", []),
        ("verify,mem2reg,dce", ["verify", "mem2reg", "dce"]),
        ("dce,verify,function(dce)", ["dce", "verify", "dce"]),
        ("module(debugify,function(function(mem2reg),dce)),verify", ["debugify", "mem2reg", "dce", "verify"]),
        pytest.param("function(" * 5000 + "dce" + ")" * 5000, ["dce"], id="deep"),
    ],
)
def test_nesting_flattens(text, names):
    assert [each.name for each in parse_pipeline(text).passes] == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("function(", "invalid pipeline 'function('"),
        ("dce)", "invalid pipeline 'dce)'"),
        ("function(dce)dce", "invalid pipeline 'function(dce)dce'"),
        ("function()", "unknown function pass ''"),
        ("dce,", "unknown function pass ''"),
        ("function", "unknown module pass 'function'"),
        ("dce,debugify", "unknown function pass 'debugify'"),
        ("function(module(dce))", "invalid use of 'module' pass as function pipeline"),
        ("verify(dce)", "invalid use of 'verify' pass as module pipeline"),
    ],
)
def test_a_malformed_pipeline_gets_llvms_message(text, message):
    with pytest.raises(PipelineSyntaxError) as error:
        parse_pipeline(text)
    assert str(error.value) == message


@pytest.mark.parametrize(
    ("text", "name"),
    [("dce,gvn", "gvn"), ("loop(licm)", "loop"), ("default<O2>", "default<O2>"), ("dce<x>", "dce<x>")],
)
def test_an_unknown_pass_is_refused_by_name(text, name):
    with pytest.raises(pylit.Refusal, match=f"'{name}'"):
        parse_pipeline(text)


def test_dce_knows_the_effects_of_target_intrinsics():
    module = parse_module(
        b"""define void @f() {
          call i32 @llvm.x86.rdpid()
          call i32 @llvm.x86.bmi.bzhi.32(i32 1, i32 2)
          ret void
        }"""
    )
    parse_pipeline("dce").run(module, pytest.fail)
    assert [call.callee.name for call in module.functions[0].blocks[0].instructions[:-1]] == [
        "llvm.x86.rdpid"
    ]


def swap_first_two(editor, context):
    first, second, *_ = editor.instructions()
    editor.erase(first)
    editor.insert_after(first, second)
    editor.set_operand(second, 0, first)


class Plugin:
    def __init__(self, label):
        self.label = label

    @pylit.hookimpl
    def pylit_sim_passes(self):
        return [FunctionPass("swap", swap_first_two)]

    @pylit.hookimpl
    def pylit_sim_targets(self):
        return [self.label]


def test_a_plugins_pass_is_known_only_where_the_plugin_is():
    assert parse_pipeline("swap", [Plugin("a")]).passes[0].name == "swap"
    with pytest.raises(pylit.Refusal):
        parse_pipeline("swap")


def test_answers_come_in_the_order_of_the_plugins():
    assert extensions.targets([Plugin("a"), Plugin("b")]) == ["a", "b"]
    assert extensions.verifier_rules([Plugin("a")]) == []


@pytest.mark.parametrize(("text", "verify_each"), [("swap,verify,dce", False), ("swap,dce", True)])
def test_verification_catches_a_faulty_pass(text, verify_each):
    module = parse_module(b"define void @f() { %a = add i32 1, 1 %b = add i32 %a, 1 ret void }")
    with pytest.raises(BrokenModule, match="does not dominate all uses"):
        parse_pipeline(text, [Plugin("a")]).run(module, pytest.fail, verify_each)
