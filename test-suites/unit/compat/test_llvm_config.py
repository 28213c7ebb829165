"""Which program a tool's name comes to mean under `lit.llvm`."""

import pytest

CONFIG = """
    import lit.llvm
    from lit.llvm.subst import FindTool, ToolSubst
    config.test_format = lit.formats.ShTest("bash" in lit_config.params)
    config.llvm_tools_dir = os.path.join(os.path.dirname(__file__), "build bin")
    lit.llvm.initialize(lit_config, config)
    lit.llvm.llvm_config.use_default_substitutions()
    tools = ["opt", "clang++", "true", ToolSubst("%split", FindTool("split-file"))]
    lit.llvm.llvm_config.add_tool_substitutions(tools)
"""
BUILD = {
    f"build bin/{name}": f"#!/bin/sh\necho built {name}\n"
    for name in ("FileCheck", "not", "count", "split-file", "opt", "clang++")
}


@pytest.mark.parametrize("flags", [[], ["-Dbash"]])
def test_a_builds_own_filecheck_is_the_one_that_runs(run, flags):
    assert "built FileCheck" in run(CONFIG, {**BUILD, "a.t": "RUN: FileCheck"}, *flags)


def test_a_toolchains_tool_is_not_replaced_by_the_builds(run):
    test = "RUN: opt -S < /dev/null | FileCheck %s\nCHECK: ModuleID"
    run(CONFIG, {**BUILD, "a.t": test}, "--toolchain=sim")


def test_a_tool_that_was_not_built_is_not_taken_from_the_path(run):
    assert "command not found" in run(CONFIG, {**BUILD, "a.t": "RUN: true"}, status=1)


@pytest.mark.parametrize("flags, status", [([], "UNSUPPORTED"), (["-Dbash"], "PASS")])
def test_an_old_external_shell_config_has_the_shell_feature(run, flags, status):
    assert f"{status}: " in run(CONFIG, {**BUILD, "a.t": "REQUIRES: shell\nRUN: :"}, *flags)
