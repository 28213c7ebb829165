"""Past each stated limit there is a clear refusal, and below it an answer, within 512 MB of address space."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


def nested(opening, core, closing, depth):
    return opening * depth + core + closing * depth


def check(pattern):
    return f"RUN: echo 1 | FileCheck %s\nCHECK: {pattern}\n"


def module(text):
    return f"; RUN: opt -S %s -o %t\n{text}\n"


def doubling(steps):
    lines = [f"DEFINE: %{{n{n + 1}}} = %{{n{n}}}%{{n{n}}}" for n in range(steps)]
    return "\n".join(["DEFINE: %{n0} = x", *lines, f"RUN: : %{{n{steps}}}"])


def chain(length):
    return module("!named = !{!0}\n" + "".join(f"!{n} = !{{!{(n + 1) % length}}}\n" for n in range(length)))


# For each: a test of a given size, the stated limit, a size far past it, and what the refusal says.
LIMITS = {
    "features": (lambda n: f"REQUIRES: {nested('(', 'true', ')', n)}\nRUN: :", 100, 10**5, "more than 100"),
    "if": (lambda n: "RUN: " + nested("%if true %{ ", ":", " %}", n), 100, 10**5, "more than 100"),
    "commands": (lambda n: "RUN: : " + nested("$(echo ", "a", ")", n), 50, 10**5, "more than 50"),
    "substitutions": (doubling, 21, 60, "longer than"),
    "regex-depth": (lambda n: check("{{" + nested("(", "1", ")", n) + "}}"), 64, 10**5, "64 deep"),
    "regex-size": (lambda n: check("{{1|" + nested("(", "a", "){200}", n) + "b}}"), 2, 9, "100000 elements"),
    "expression": (lambda n: check("[[#" + nested("(", "1", ")", n) + "]]"), 64, 10**5, "64 deep"),
    "precision": (lambda n: check(f"1\nCHECK-NOT: [[#%.{n}u,7]]"), 1000, 10**9, "1000 digits"),
    "metadata": (lambda n: module("!0 = " + nested("!{", "", "}", n)), 100, 10**5, "100 deep"),
    "integer": (lambda n: module(f"@g = global i32 {'1' * n}"), 3000, 10**6, "digits"),
}
UNLIMITED = {
    "types": module("@g = external global " + nested("[1 x ", "i8", "]", 20_000)),
    "chain": chain(20_000),
    "pipeline": "RUN: echo a" + " | cat" * 2_000 + " | count 1",
}


def run_capped(project, files):
    capped = ("sh", "-c", 'ulimit -v 524288; exec pylit "$@"', "sh")
    return project.write(files).pylit("--toolchain=sim", "--timeout=120", "-j1", command=capped)


def test_within_the_limits(project):
    files = {name: make(limit) for name, (make, limit, _, _) in LIMITS.items()} | UNLIMITED
    run = run_capped(project, files)
    assert {name: test["output"][-500:] for name, test in run.tests.items() if test["code"] != "PASS"} == {}
    assert set(run.tests) == set(files)


def test_past_the_limits(project):
    run = run_capped(project, {name: make(size) for name, (make, _, size, _) in LIMITS.items()})
    for name, (*_, message) in LIMITS.items():
        test = run.tests[name]
        assert test["code"] in ("FAIL", "UNRESOLVED"), name
        assert message in test["output"], name
        assert "Traceback" not in test["output"], name


def test_a_tool_that_is_past_a_limit_has_not_failed_as_expected(project):
    deep, long = "{{" + nested("(", "1", ")", 65) + "}}", "9" * 1001
    files = {name: make(size) for name, (make, _, size, _) in LIMITS.items()}
    files = {name: text for name, text in files.items() if "FileCheck" in text or "opt" in text}
    files |= {
        "literal": check(f"[[#{long}]]"),
        "input": check("[[#N:]]").replace("echo 1", f"echo {long}"),
        "define": check("1").replace("%s", f"%s -D#N={long}"),
        "product": check("1").replace("%s", f"%s '-D#N=mul({long[:900]},{long[:900]})'"),
        "implicit": check("2").replace(
            "1 | FileCheck %s", f"1 2 | FileCheck %s '--implicit-check-not={deep}'"
        ),
    }
    for name, text in list(files.items()):
        files[f"not-{name}"] = text.replace("FileCheck", "not FileCheck").replace("opt", "not opt")
        files[f"xfail-{name}"] = f"{text}; XFAIL: *\n"
    assert run_capped(project, files).statuses == dict.fromkeys(files, "UNRESOLVED")
