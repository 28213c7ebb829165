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
@pytest.mark.posix("sh")
def test_a_builds_own_filecheck_is_the_one_that_runs(run, flags):
    assert "built FileCheck" in run(CONFIG, {**BUILD, "a.t": "RUN: FileCheck"}, *flags)


@pytest.mark.posix("sh")
def test_a_toolchains_tool_is_not_replaced_by_the_builds(run):
    test = "RUN: opt -S < /dev/null | FileCheck %s\nCHECK: ModuleID"
    run(CONFIG, {**BUILD, "a.t": test}, "--toolchain=sim")


def test_a_tool_that_was_not_built_is_not_taken_from_the_path(run):
    assert "command not found" in run(CONFIG, {**BUILD, "a.t": "RUN: true"}, status=1)


@pytest.mark.parametrize("flags, status", [([], "UNSUPPORTED"), (["-Dbash"], "PASS")])
@pytest.mark.posix("bash")
def test_an_old_external_shell_config_has_the_shell_feature(run, flags, status):
    assert f"{status}: " in run(CONFIG, {**BUILD, "a.t": "REQUIRES: shell\nRUN: :"}, *flags)


SITE = """
    import lit.llvm
    here = os.path.dirname(__file__)
    config.llvm_tools_dir, config.suite_tools_dir = os.path.join(here, "llvm"), os.path.join(here, "own bin")
    config.suite_libs_dir, config.target_triple = "/own/lib", "riscv32-unknown-elfx"
    config.reverse_iteration, config.llvm_use_sanitizer = True, "address"
    lit.llvm.initialize(lit_config, config)
"""
LINKERS = ("ld.lld", "lld-link", "ld64.lld", "wasm-ld")


def programs(*paths):
    return {path: f'#!/bin/sh\necho {path.split()[0].split("/")[0]} "$@"\n' for path in paths}


@pytest.mark.posix("sh")
def test_the_suites_own_clang_and_lld_come_first(run):
    test = """
        REQUIRES: clang, ld.lld, wasm-ld, asan, reverse_iteration, target-riscv32
        RUN: %clang x.c | grep -x 'own x.c'
        RUN: ld.lld -flavor ld.lld -fuse-ld=lld-link | grep -x 'own -flavor ld.lld -fuse-ld=lld-link'
        RUN: wasm-ld | grep llvm
        RUN: printenv LD_LIBRARY_PATH | grep /own/lib
    """
    build = programs("own bin/clang", "own bin/ld.lld", "llvm/clang", *(f"llvm/{name}" for name in LINKERS))
    config = SITE + "    lit.llvm.llvm_config.use_clang()\n    assert lit.llvm.llvm_config.use_lld()"
    assert "PASS: " in run(config, {**build, "a.t": test})


@pytest.mark.posix("sh")
def test_a_linker_that_is_missing_is_fatal_unless_it_is_optional(run):
    files = {**programs("llvm/ld.lld"), "a.t": "REQUIRES: ld.lld && !lld-link\nRUN: ld.lld"}
    assert "PASS: " in run(SITE + "    assert not lit.llvm.llvm_config.use_lld(required=False)", files)
    assert "couldn't find 'lld-link'" in run(SITE + "    lit.llvm.llvm_config.use_lld()", files, status=2)


@pytest.mark.posix("a system on which lit.llvm prefers bash")
def test_updating_asks_for_the_internal_shell(run):
    config = SITE + "    assert lit.llvm.llvm_config.use_lit_shell == lit_config.update_tests"
    run(config, {"a.t": "RUN: true"})
    run(config, {}, "--update-tests")


def test_an_unknown_word_for_unresolved_stops_the_run_if_the_tool_is_missing(run):
    call = '    lit.llvm.llvm_config.add_tool_substitutions([ToolSubst("gone", unresolved="error")])\n'
    assert "unresolved must be" in run(CONFIG + call, {**BUILD, "a.t": "RUN: :"}, status=2)
