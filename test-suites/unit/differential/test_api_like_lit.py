"""Configs and custom formats that use the Python API."""

import sys

import pytest

FAKE_GTEST = """\
import json, os, sys
cases = dict(ok=dict(result="COMPLETED"), skipped=dict(result="SKIPPED"))
cases["bad"] = dict(result="COMPLETED", failures=[dict(failure="1 is not 2")])
if sys.argv[1:]:
    print("Group.", *cases, sep="\\n  ")
    sys.exit()
index, total = (int(os.environ.get(*x)) for x in (("GTEST_SHARD_INDEX", 0), ("GTEST_TOTAL_SHARDS", 1)))
mine = [dict(case, name=name, time="0.5s") for name, case in cases.items()][index::total]
with open(os.environ["GTEST_OUTPUT"][5:], "w") as file:
    json.dump(dict(testsuites=[dict(name="Group", testsuite=mine)]), file)
print("[ RUN      ] Group.bad", "a line of its own", "[  FAILED  ] Group.bad (0 ms)", sep="\\n")
sys.exit(any("failures" in case for case in mine))
"""

LLVM = """
import lit.llvm
from lit.llvm.subst import FindTool, ToolSubst
config.llvm_tools_dir = os.path.join(os.path.dirname(__file__), "bin")
config.host_triple = "x86_64-pc-linux-gnu"
config.target_triple = lit_config.params.get("triple", config.host_triple)
config.llvm_use_sanitizer = "Address;Undefined"
config.llvm_shlib_dir, config.llvm_plugin_ext, config.have_zlib = "/libs", ".so", 1
lit.llvm.initialize(lit_config, config)
from lit.llvm import llvm_config
{}
print(sorted(config.available_features), sorted(config.environment.items()), *config.substitutions, sep="\\n")
"""
BUILD = {
    "a.t": "RUN: true",
    "bin/opt": "",
    "bin/clang": "#!/bin/sh\necho /resource/include\n",
    "bin/llvm-config": "#!/bin/sh\necho ON\necho X86 ARM\n",
}

STEPWISE_FORMAT = """
import os, lit.formats, lit.Test, lit.TestRunner as runner

class Stepwise(lit.formats.FileBasedTest):
    def execute(self, test, lit_config):
        flags = []
        parser = runner.IntegratedTestKeywordParser("FLAGS:", runner.ParserKind.SPACE_LIST, None, flags)
        script = runner.parseIntegratedTestScript(test, [parser], require_script=False)
        if isinstance(script, lit.Test.Result):
            return script
        folder, base = runner.getTempPaths(test)
        substitutions = [("%{flags}", " ".join(flags)), *runner.getDefaultSubstitutions(test, folder, base)]
        script = runner.applySubstitutions(["%dbg(SET UP) echo %{flags} %s", *script], substitutions)
        if "raw" in flags:
            os.makedirs(folder, exist_ok=True)
            outcome = runner.executeScriptInternal(test, lit_config, base, script, folder, debug=False)
            return lit.Test.PASS, repr(outcome[:4])
        result = runner._runShTest(test, lit_config, False, script, base)
        result.addMetric("flags", lit.Test.toMetricValue(len(flags)))
        result.addMicroResult("part", lit.Test.Result(lit.Test.PASS, "micro"))
        return result
"""


@pytest.mark.parametrize("flags", ["--gtest-sharding", "--no-gtest-sharding", "--no-execute", "--show-tests"])
def test_googletest(compare, flags):
    config = "config.test_format = lit.formats.GoogleTest('unit', 'Tests')\n"
    command = f"{flags} -v --show-pass --show-skipped -o json ."
    program = f'#!/bin/sh\nexec "{sys.executable}" "$(dirname "$0")/../gtest.py" "$@"\n'
    seen = compare(
        {"unit/CoreTests": program, "gtest.py": FAKE_GTEST}, command, config=config, outputs=["json"]
    )
    assert "CoreTests" in seen and "failed_to_discover" not in seen


def test_executable_test(compare):
    files = {"a.t": "#!/bin/sh\necho fine\n", "b.t": "#!/bin/sh\necho out\necho err >&2\nexit 3\n"}
    compare(files, "-a .", config="config.test_format = lit.formats.ExecutableTest()\n")


def test_preamble_and_extra_substitutions(compare):
    config = "config.test_format = lit.formats.ShTest(False, [('%x', 'extra')], ['echo first %x'])\n"
    compare({"a.t": "RUN: echo %x", "empty.t": ""}, "-a .", config=config)


def test_backslashes_in_replacements(compare):
    config = r"""
from lit.TestingConfig import SubstituteCaptures
config.substitutions += [(r"%a\((.)\)", r"<\1\g>"), (r"%b\((.)\)", SubstituteCaptures(r"<\1>"))]
"""
    assert r"<\1\g> <2>" in compare({"a.t": "RUN: echo '%a(1) %b(2)'"}, "-a .", config=config)


def test_a_format_built_from_the_runners_steps(compare):
    files = {
        "stepwise.py": STEPWISE_FORMAT,
        "a.t": "FLAGS: -O2  -g\nDEFINE: %{x} = 1\nRUN: echo %{x} \\\nRUN: %%s\nEND.\nRUN: false\n",
        "bad.t": "RUN: echo \\\n",
        "raw.t": "FLAGS: raw\nRUN: sh -c 'echo err >&2; exit 4'\n",
        "requires.t": "REQUIRES: absent\n",
        "xfail.t": "XFAIL: *\nRUN: false\n",
    }
    config = "sys.path.append(os.path.dirname(__file__))\nimport stepwise\n"
    config += "config.test_format = stepwise.Stepwise()\n"
    compare(files, "-a -o json .", config=config, outputs=["json"])


@pytest.mark.parametrize(
    "calls",
    [
        "llvm_config.use_clang(['/more'], ['-w'])",
        "llvm_config.add_err_msg_substitutions()",
        "llvm_config.feature_config([('-a', {'ON': 'asserts', 'OFF': 'no'}), ('-t', str.split)])",
        "llvm_config.with_environment('PATH', ['/a/', '/bin'], True)",
        "llvm_config.with_system_environment('USER')",
        "llvm_config.add_tool_substitutions(['opt', 'llc', 'gone', ToolSubst('x', unresolved='ignore')])",
        "llvm_config.add_tool_substitutions(["
        "ToolSubst('%o', FindTool('opt'), post='.', extra_args=['-S'], launcher='time')])",
        "llvm_config.add_tool_substitutions([ToolSubst('missing', unresolved='fatal')])",
        "llvm_config.use_llvm_tool('missing', search_env='MISSING', required=True)",
    ],
)
def test_llvm_config(compare, calls):
    compare(BUILD, "-Dllc=other-llc .", config=LLVM.format(calls), env={"LIT_CLANG_STD_GROUP": "2"})


@pytest.mark.parametrize("triple", ["i686-pc-windows-msvc", "arm64-apple-macos", "armv7-none-eabi"])
def test_llvm_features_of_a_triple(compare, triple):
    compare(BUILD, f"-Dtriple={triple} .", config=LLVM.format("llvm_config.clang_setup()"))


def test_tools(compare):
    lines = [
        "diff %S/x %S/y",
        "diff -u -b %S/x %S/y",
        "diff -r %S/l %S/r",
        "diff -I a %S/x %S/y",
        "diff -U x %S/x %S/y",
        "diff %S/x",
        "cat -v %S/x %S/y",
        "cat missing",
        "echo -e 'a\\tb\\x41\\101' -n",
        "echo -ne 'a\\0101\\n' | cat",
        "mkdir",
        "rm -v x",
        "rm %S/l",
        "! false",
        "sh -c 'echo first; false' > %t || echo second > %t",
    ]
    files = {f"{number:02}.t": f"RUN: {line}" for number, line in enumerate(lines)}
    compare({**files, "x": "a\nb  c\n", "y": "b c\né\x01\n", "l/f": "1\n", "r/f": "2\n", "r/g": ""}, "-a .")


def test_an_updater_sees_each_command_that_failed(compare):
    updater = """
def update(failed, test, commands):
    streams = failed.stdout, failed.stderr, failed.exitCode, failed.timeoutReached, failed.outputFiles
    with open(test.getSourcePath() + ".seen", "a") as log:
        print(failed.command.args, failed.command.redirects, streams, len(commands), file=log)
    return "mended" if "mendable" in failed.command.args else None
"""
    files = {
        "a.t": "RUN: true\nRUN: not env A=1 sh -c 'echo out; echo err >&2' > %t",
        "b.t": "RUN: sh -c 'echo err >&2; exit 3' | cat",
        "c.t": "RUN: sh -c 'echo out; exit 2' || false mendable",
        "d.t": "RUN: false\nXFAIL: *",
    }
    config = "sys.path.append(os.path.dirname(__file__))\nimport updater\n"
    config += "lit_config.test_updaters.append(updater.update)\n"
    outputs = [f"{name}.seen" for name in files]
    seen = compare({**files, "updater.py": updater}, "--update-tests -v .", config=config, outputs=outputs)
    assert "mended" in seen


def test_the_names_that_a_config_need_not_import(compare):
    config = r"""
config.substitutions.append((r"%twice\((.)\)", SubstituteCaptures(r"\1\1")))
print(isinstance(config, TestingConfig), os.sep, sys.maxsize, __name__, __package__, config.root is config)
"""
    assert "echo aa" in compare({"a.t": "RUN: echo %twice(a)"}, "-a .", config=config)


def test_feature_expressions_can_be_subclassed(compare):
    config = """
from lit.BooleanExpression import BooleanExpression

class Traced(BooleanExpression):
    def parseMATCH(self):
        name = self.token
        BooleanExpression.parseMATCH(self)
        print(name, bool(self.value), self.quote(self.token))
        self.value = self.value or name.startswith("lab-")

    def parseAND(self):
        self.parseNOT()
        while self.accept("&&"):
            self.parseNOT()
            print("the right side alone counts")

    def parseAll(self):
        self.token = next(self.tokens)
        self.parseOR()
        self.expect(BooleanExpression.END)
        return self.value, sorted(self.variables)

for text in ["a", "true", "b && lab-x", "!(a && b) || !!{{a|c}}", "a b", "(a", "a &&", "!"]:
    try:
        print(text, Traced(text, {"a"}).parseAll())
    except ValueError as error:
        print(text, error)
"""
    assert "alone counts" in compare({"a.t": "RUN: true"}, ".", config=config)


def test_the_runners_steps_one_by_one(compare):
    config = r"""
import lit.Test, lit.TestRunner as runner
here = os.path.dirname(__file__)
test = lit.Test.Test(lit.Test.TestSuite("s", here, here, config, lit_config), ("a.t",), config)
print(sorted(test.getUsedFeatures()), runner.getTempPaths(test))
print(sorted(pair for pair in runner.getDefaultSubstitutions(test, "/d", "/d/base") if "T" not in pair[0]))
print(runner.applySubstitutions(["%if a %{b%} %else %{c%}", " %x %% "], [("%x", "y")], {"a": False}))
command = runner.CommandDirective(1, 1, "RUN:", "a \\")
print([command.add_continuation(2, word, " b ") for word in ("DEFINE:", "RUN:", "RUN:")], command.command)
substitutions = [("%{old}", "a")]
runner.SubstDirective(1, 1, "DEFINE:", True, "%{new} = b").adjust_substitutions(substitutions)
runner.SubstDirective(2, 2, "REDEFINE:", False, "%{old} = c").adjust_substitutions(substitutions)
print(substitutions, command.get_location())
base = os.path.join(here, "probe")
out, _, code, timeout, update = runner.executeScript(test, lit_config, base, ["echo a", "exit 3"], here)
print(out, code, timeout, update, "echo a" in open(base + ".script").read())
print(runner.executeScriptInternal(test, lit_config, base, ["echo a", "absent"], here, debug=False)[::2])
"""
    assert "3 None None True" in compare(
        {"a.t": "REQUIRES: a && !{{b.}}\nXFAIL: *, c\nRUN: :"}, ".", config=config
    )
