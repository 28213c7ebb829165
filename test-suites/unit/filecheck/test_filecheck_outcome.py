"""What callers in the same process get as data: a call's outcome, and a directive's pieces."""

import io
import re

import pytest

from pyfilecheck import Options, command_line, explain, knows_flags, read_directives
from pyfilecheck.cli import run


def call(folder, checks, input, *flags, keep=False):
    (folder / "checks").write_bytes(checks)
    stdout, stderr = io.BytesIO(), io.BytesIO()
    outcome = run(["FileCheck", "checks", *flags], io.BytesIO(input), stdout, stderr, str(folder), {}, keep)
    assert stderr.getvalue() == outcome.messages + outcome.dump
    return outcome, stdout.getvalue().decode()


@pytest.mark.parametrize(
    ("checks", "input", "flags", "expected"),
    [
        (b"CHECK: a", b"a", [], (0, None, None)),
        (b"CHECK: a\nCHECK: b", b"a", [], (1, "mismatch", 2)),
        (b"CHECK: a", b"a b", ["--implicit-check-not=b"], (1, "mismatch", None)),
        (b"CHECK: a", b"", [], (2, "empty-input", None)),
        (b"\n\nCHECK: {{a", b"a", [], (2, "bad-check-file", 3)),
        (b"CHECK: [[#N:]]", b"1" * 2000, [], (2, "over-limit", 1)),
        (b"CHECK: a", b"a", ["--check-prefix=B"], (2, "unused-prefix", None)),
        (b"CHECK: a", b"a", ["--input-file=none"], (2, "unreadable-file", None)),
        (b"CHECK: a", b"a", ["--new-flag"], (1, "unknown-flag", None)),
        (b"CHECK: a", b"a", ["--dump-input=often"], (1, "bad-usage", None)),
    ],
)
def test_an_outcome_says_why_the_call_ended(tmp_path, checks, input, flags, expected):
    outcome, _ = call(tmp_path, checks, input, *flags)
    assert (outcome.exit_code, outcome.cause, outcome.line) == expected


def test_the_dump_is_apart_from_the_messages(tmp_path):
    outcome, _ = call(tmp_path, b"CHECK: Input file: b", b"a")
    assert outcome.messages.endswith(b"note: scanning from here\na\n^\n")
    assert outcome.dump.startswith(b"\nInput file: <stdin>\n")


def test_unknown_flags_are_seen_wherever_they_come_from(tmp_path):
    (tmp_path / "flags").write_text("--new-flag")
    assert knows_flags(["checks", "-vv", "-DX=1", "--check-prefix", "--new-flag"])
    assert knows_flags(["--help"])
    assert not knows_flags(["checks", "--new-flag"])
    assert not knows_flags(["checks"], {"FILECHECK_OPTS": "-v --new-flag"})
    assert not knows_flags(["checks", "@flags"], {}, str(tmp_path))


def test_a_definition_may_end_a_group_of_letters(tmp_path):
    outcome = call(tmp_path, b"CHECK: [[X]]\n", b"a\n", "-vvDX=a")[0]
    assert (outcome.exit_code, outcome.options.verbosity) == (0, 1)


def test_help_lists_the_flags_that_there_are(tmp_path):
    outcome, text = call(tmp_path, b"", b"", "--help")
    assert (outcome.exit_code, outcome.messages) == (0, b"")
    assert text.startswith("USAGE: FileCheck [options] <check-file>\n")
    listed = set(re.findall(r"(?m)(?:^  |, )--?(D|[a-z][-a-z]*)", text))
    assert listed == {flag for flag in command_line._FLAGS if flag != "h" and not flag.startswith("help-")}


def test_pieces_are_the_pattern_as_written():
    checks = b"; CHECK:  a \t[[X:[a-z]+]]  {{b|c}}[[X]] [[Y]] [[#%x,N:]] [[@LINE]] [[[Y]]] \r\n"
    [directive] = read_directives(checks)
    assert b"".join(piece.text for piece in directive.pieces) == directive.pattern
    assert all(checks[piece.span.start : piece.span.end] == piece.text for piece in directive.pieces)
    assert [(p.kind, p.text, p.variable, p.regex) for p in directive.pieces if p.kind != "text"] == [
        ("definition", b"[[X:[a-z]+]]", "X", b"[a-z]+"),
        ("regex", b"{{b|c}}", "", b"b|c"),
        ("use", b"[[X]]", "X", None),
        ("use", b"[[Y]]", "Y", None),
        ("number", b"[[#%x,N:]]", "N", b"[0-9a-f]+"),
        ("number", b"[[@LINE]]", "@LINE", b"[0-9]+"),
        ("use", b"[[Y]]", "Y", None),
    ]


def test_a_literal_is_one_piece_and_an_empty_check_is_none():
    literal, empty = read_directives(b"CHECK{LITERAL}: [[a]] {{b}}\nCHECK-EMPTY:")
    assert ([piece.kind for piece in literal.pieces], empty.pieces) == (["text"], ())


def test_a_value_that_looks_like_a_block_is_text_in_a_failure():
    [failure] = explain(Options(defines="X={{.*}}"), b"CHECK: [[X]]  {{.*}}", b"a").failures
    assert [piece[:2] for piece in failure.pieces] == [
        ("text", b"{{.*}}"),
        ("text", b" "),
        ("regex", b"{{.*}}"),
    ]


@pytest.mark.parametrize("flags", [[], ["-v"], ["-vv"], ["-v", "--dump-input=never"]])
@pytest.mark.parametrize("last", [b"d", b"x"])
def test_keeping_the_matches_changes_nothing_that_is_printed(tmp_path, flags, last):
    checks, input = (
        b"CHECK-DAG: a\nCHECK-DAG: a\nCHECK-NOT: b\nCHECK: [[X:c]]\nCHECK-NOT: d",
        b"a a  c" + last,
    )
    plain, kept = (call(tmp_path, checks, input, *flags, keep=keep)[0] for keep in (False, True))
    assert (plain.exit_code, plain.messages, plain.dump) == (kept.exit_code, kept.messages, kept.dump)
    assert plain.explanation is None
    assert kept.explanation.passed == (last == b"x")
    assert [span[:2] for span in kept.explanation.results[2].searched] == [(3, 5)]
    assert [(each.name, each.span[:2]) for each in kept.explanation.captures] == [("X", (5, 6))]


def test_nothing_that_is_remembered_reaches_the_next_call(tmp_path):
    checks = b"CHECK: [[X:a]] b\n"
    assert call(tmp_path, checks, b"a  b")[0].exit_code == 0
    assert call(tmp_path, checks, b"a  b", "--strict-whitespace")[0].exit_code == 1
    assert call(tmp_path, checks, b"A B", "--ignore-case")[0].exit_code == 0
    assert call(tmp_path, checks, b"a b c", "--match-full-lines")[0].exit_code == 1
    assert call(tmp_path, checks, b"a b", "-D#X=1")[0].cause == "bad-check-file"
    assert call(tmp_path, checks + b"CHECK: [[#X:]]", b"a b 1")[0].cause == "bad-check-file"
    assert call(tmp_path, checks.replace(b"b", b"c"), b"a b")[0].exit_code == 1


@pytest.mark.parametrize(
    ("line", "flags", "is_comment"),
    [
        (b"COM: CHECK: x", [], True),
        (b"a: RUN: b CHECK-COUNT-0: x", [], True),
        (b"COM: a\rCHECK: x", [], False),
        (b"XCOM: CHECK: x", [], False),
        (b"COM-NEXT: CHECK: x", [], False),
        (b"CHECK-NEXT: x", ["--comment-prefixes=CHECK-NEXT"], True),
    ],
)
def test_a_comment_hides_the_rest_of_its_line(tmp_path, line, flags, is_comment):
    assert call(tmp_path, b"CHECK: a\n" + line, b"a", *flags)[0].exit_code == (0 if is_comment else 1)


def test_a_repeated_numeric_block_takes_each_new_value(tmp_path):
    checks = b"CHECK: r[[#N:]]\nCHECK-SAME: r[[#N+1]]\n" * 2
    assert call(tmp_path, checks, b"r1 r2\nr7 r8\n")[0].exit_code == 0
    assert call(tmp_path, checks, b"r1 r2\nr7 r2\n")[0].line == 4


def test_a_call_inherits_nothing_from_an_equal_one(tmp_path):
    checks = b"CHECK-NOT: not [[V]]\nCHECK: a\nCHECK: [[V:.]]\nOTHER: z\n"
    for _ in range(2):
        assert call(tmp_path, checks, b"not c ac", "-DV=b")[0].exit_code == 0
    assert call(tmp_path, checks, b"not b ac", "-DV=b")[0].line == 1
    assert call(tmp_path, checks, b"not c ac", "-DV=c")[0].line == 1
    assert call(tmp_path, checks, b"not b ac", "-DV=c", "--check-prefix=OTHER")[0].line == 4


def test_each_of_two_equal_calls_gives_its_warnings(tmp_path):
    first, second = (call(tmp_path, b"CHECK: a", b"a", "--implicit-check-not={{(}}")[0] for _ in range(2))
    assert b"invalid regex" in first.messages
    assert second.messages == first.messages


@pytest.mark.parametrize("pattern", [b"ab", b"{{a.}}"])
def test_equal_dags_each_need_a_match_of_their_own(tmp_path, pattern):
    checks = b"CHECK-DAG: b c\n" + b"CHECK-DAG: %s\n" % pattern * 4
    assert call(tmp_path, checks, b"ab ab ab c ab ab")[0].exit_code == 0
    assert call(tmp_path, checks, b"ab ab ab c ab")[0].line == 5
