"""`check`, `read_directives`, `explain` and `parse_command_line`."""

import pickle

import pytest

from pyfilecheck import (
    CheckFailure,
    CheckSyntaxError,
    Options,
    UsageError,
    check,
    explain,
    parse_command_line,
    read_directives,
)


def test_captures_have_the_type_of_the_output():
    checks = "CHECK: [[R:r[0-9]]] = [[#%x,N:]]"
    assert check("r1 = ff", checks) == {"R": "r1", "N": 255}
    assert check(b"\xff r1 = ff", checks) == {"R": b"r1", "N": 255}


def test_keywords_are_flags():
    check("A", "X: a\nY-NOT: b", prefixes=["X", "Y"], ignore_case=True)
    with pytest.raises(CheckFailure):
        check("a b", "X: a", "X", implicit_check_not="b")
    with pytest.raises(TypeError, match="ignore_cases"):
        check("a", "CHECK: a", ignore_cases=True)
    with pytest.raises(UsageError, match="must be unique"):
        check("a", "RUN: a", prefixes="RUN")


def test_a_failure_points_into_the_callers_file():
    with pytest.raises(AssertionError) as raised:
        check("11\nb", "\nCHECK: [[@LINE]]\nCHECK: c", file_name="test_x.py", first_line=10)
    failure = pickle.loads(pickle.dumps(raised.value))
    assert failure.line == 12
    assert str(failure).startswith("test_x.py:12:8: error: CHECK: expected string not found in input\n")


@pytest.mark.parametrize(
    ("checks", "flags", "line"),
    [
        ("CHECK: a\n  CHECK:   {{a", {}, 2),
        ("no directive", {}, None),
        ("CHECK: a", {"implicit_check_not": "{{"}, None),
    ],
)
def test_malformed_checks_are_not_assertion_errors(checks, flags, line):
    with pytest.raises(CheckSyntaxError) as raised:
        check("a", checks, **flags)
    assert raised.value.line == line
    assert not isinstance(raised.value, AssertionError)


def test_a_constraint_with_no_expression_is_blamed_at_the_end_of_its_block():
    with pytest.raises(CheckSyntaxError) as raised:
        check("a", "CHECK: [[#M: == ]]")
    assert raised.value.column == 17


def test_empty_output_fails_unless_allowed():
    with pytest.raises(CheckFailure, match="empty"):
        check("", "CHECK-NOT: a")
    check("", "CHECK-NOT: a", allow_empty=True)


def test_output_that_is_not_text_is_refused():
    with pytest.raises(TypeError, match="not int"):
        check(3, "CHECK-NOT: a")


def test_directives_are_placed_in_the_text_as_written():
    text = b"; RUN: x\r\n;\t A-COUNT-2:   a  [[X:b  +]] [[X]] {{c|d}}  [[#%x, N : M+@LINE]] \r\n"
    comment, directive = read_directives(text, Options(prefixes=["A", "UNUSED"]))

    def written(items):
        return [text[item.span.start : item.span.end] for item in items]

    assert (comment.kind, comment.prefix, comment.pattern) == ("comment", "RUN", b"x")
    assert (directive.kind, directive.count, directive.line, directive.column) == ("count", 2, 2, 4)
    assert directive.pattern == b"a  [[X:b  +]] [[X]] {{c|d}}  [[#%x, N : M+@LINE]]"
    assert written(directive.defines) == [b"X", b"N"]
    assert written(directive.uses) == [b"X", b"M", b"@LINE"]
    assert written(directive.regexes) == [regex.source for regex in directive.regexes] == [b"b  +", b"c|d"]


def test_explain_follows_each_directive():
    checks = b"CHECK: [[R:r.]] = [[D]]\nCHECK: ret [[R]] {{.*}}\nCHECK: z\nCHECK-LABEL: g:\nCHECK-NOT: trap\n"
    text = b"  r1   = 7\r\n  ret r2 x\ng:\n trap\n"
    explanation = explain(Options(defines="D=7"), checks, text)
    assert not explanation.passed
    assert [result.status for result in explanation.results] == [
        "passed",
        "failed",
        "skipped",
        "passed",
        "failed",
    ]
    assert [[text[span.start : span.end] for span in result.matches] for result in explanation.results] == [
        *([b"r1   = 7"], [], [], [b"g:"], [])
    ]
    missing, excluded = explanation.failures
    assert (missing.reason, missing.expected, missing.nearest.line) == ("not-found", b"ret r1 {{.*}}", 2)
    assert text[missing.search.start : missing.search.end] == b"\r\n  ret r2 x\ng:"
    [bound] = missing.variables
    assert (bound.name, bound.value, bound.span.column, bound.directive.line) == ("R", b"r1", 3, 1)
    assert (excluded.reason, excluded.found.line) == ("excluded", 4)
    assert [capture.name for capture in explanation.captures] == ["D", "R"]


def test_explain_does_not_show_a_forgotten_variable():
    checks = b"CHECK: [[R:a]]\nCHECK-LABEL: b\nCHECK: [[R]]"
    [failure] = explain(Options(enable_var_scope=True), checks, b"a b a").failures
    assert (failure.reason, failure.message, failure.variables) == ("invalid", "undefined variable: R", [])


def test_command_line(tmp_path):
    (tmp_path / "more").write_text("'-DX=a b' -strict-whitespace")
    args = ["t.ll", "-check-prefix", "A", "--check-prefixes=B,C", "@more", "--dump-input=never", "-v"]
    options = parse_command_line(args, {"FILECHECK_OPTS": "-vv --dump-input always"}, str(tmp_path))
    assert (options.check_file, options.prefixes, options.defines) == ("t.ll", ("A", "B", "C"), ("X=a b",))
    assert (options.strict_whitespace, options.verbosity, options.dump_input) == (True, 2, "always")
    with pytest.raises(UsageError, match="Did you mean '--check-prefix=A'"):
        parse_command_line(["-check-prefx=A"])
