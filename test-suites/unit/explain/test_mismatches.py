"""A failed directive against the input: which line is chosen, and which characters are marked."""

import random

import pytest

import pyfilecheck
from pylit.report.failure import mismatch, text
from pylit.report.failure.listing import listing
from pylit.report.failure.model import Part


def compare(checks, output, **options):
    options = pyfilecheck.Options(**options)
    output = output if isinstance(output, bytes) else output.encode()
    explanation = pyfilecheck.explain(options, checks.encode(), output)
    input = mismatch.Input(output)
    return mismatch.Mismatch(explanation.failures[0], options, "t", input, explanation.results).finding


def rows(finding):
    """Those after the directive itself, with the marks as <these>."""
    spelt = (
        (row.label, "".join(f"<{part}>" if is_marked else part for part, is_marked in row.parts))
        for row in finding.rows[1:]
    )
    return [f"{label}: {line}" for label, line in spelt]


@pytest.mark.parametrize(
    ("pattern", "line", "expected", "found"),
    [
        ("ret i64 %sum", "  ret  i32\t%sum ; done", "ret i<64> %sum", "ret i<32> %sum ; done"),
        ("add nsw i32 %a, %b", "%c = add i32 %a, %b", "add< nsw> i32 %a, %b", "%c = add i32 %a, %b"),
        ("add i32 %a, %b", "%c = add nuw i32 %a, %b", "add i32 %a, %b", "%c = add< nuw> i32 %a, %b"),
        ("ret void", " RET VOID", "<ret> <void>", "<RET> <VOID>"),
        ("mov r{{[0-9]+}}, #12", "mov r10, #13", "mov r{{[0-9]+}}, #1<2>", "mov r10, #1<3>"),
        ("movl {{[0-9]+}}, %eax", "movl zz, %eax", "movl <{{[0-9]+}}>, %eax", "movl <zz>, %eax"),
        (r"width {{\d}} bits", "width 4 bits", r"width <{{\d}}> bits", "width <4> bits"),
        ("[[X:%.*]] = load i8", "%p.1 = load i16", "[[X:%.*]] = load i<8>", "%p.1 = load i<16>"),
        ("[[#N:]] items left", "42 items lost", "[[#N:]] items l<ef>t", "42 items l<os>t"),
        ("name: a b c", "name: a\u00a0b c", "name: a< >b c", r"name: a<\xa0>b c"),
    ],
)
def test_marks(pattern, line, expected, found):
    finding = compare(f"CHECK: {pattern}", f"unrelated\n{line}\nother\n")
    assert rows(finding) == [f"expected: {expected}", f"input 2: {found}"]


@pytest.mark.parametrize(
    ("option", "line", "found"),
    [
        ("match_full_lines", "  load the value now ", "load the value< now> "),
        ("strict_whitespace", "load\tthe value", r"load<\t>the value"),
        ("ignore_case", "LOAD THE VALVE", "LOAD THE VAL<V>E"),
    ],
)
def test_marks_follow_the_flags(option, line, found):
    assert rows(compare("CHECK: load the value", line, **{option: True}))[1] == f"input 1: {found}"


def test_variables_are_filled_in_even_if_they_look_like_blocks():
    checks = "CHECK: a = [[V:.*]]\n\nCHECK: b = [[V]] of [[D]]"
    finding = compare(checks, "x\r\na = [[1]]\r\nb = [[2]] of 7\r\n", defines="D=7")
    assert finding.place.shown == "t:3"
    assert rows(finding) == ["expected: b = [[<1>]] of 7", "input 3: b = [[<2>]] of 7"]
    assert finding.notes == ['V = "[[1]]", bound on line 1 from input line 2', 'D = "7", defined by -D']


def test_a_variable_that_the_directive_redefines_is_not_listed():
    assert compare("CHECK: [[R:r.]]\nCHECK: swap [[R:r.]], [[R]] now", "r1\nswap r2, r2 new").notes == []


def test_the_nearest_line_may_be_far_away():
    output = "".join(f"store i32 {n}, ptr %slot{n}\n" for n in range(3000)) + "call void @finish(i32 1)\n"
    assert rows(compare("CHECK: call void @finish(i32 0)", output))[1].startswith("input 3001: ")


def test_a_line_that_a_later_check_wants_is_not_the_nearest():
    checks = "CHECK: define void @first1()\nCHECK: define void @first2()"
    finding = compare(checks, "define i32 @first1()\ndefine void @first2()\n")
    assert rows(finding)[1] == "input 1: define <i32> @first1()"


@pytest.mark.parametrize(
    ("checks", "output", "expected_rows", "note"),
    [
        (
            "CHECK: a\nCHECK-NEXT: movl %edi, 1",
            "a\naddl %edi, 1\nmovb %edi, 1",
            ["expected: <mov>l %edi, 1", "input 2: <add>l %edi, 1"],
            "",
        ),
        (
            "CHECK: a\nCHECK-NEXT: ret i64",
            "a\nnop\nret i6",
            ["expected: ret i6<4>", "input 2: nop", "input 3: ret i6"],
            "had to match on input line 2",
        ),
        (
            "CHECK: x 1\nCHECK-SAME: size 1",
            "size 1 x 1 size 2",
            ["expected: size <1>", "input 1: size 1 x 1 size <2>"],
            "gone past",
        ),
        ("CHECK: a\nCHECK-EMPTY:", "a\nb", ["expected: (an empty line)", "input 2: <b>"], ""),
        ("CHECK: a\nCHECK-NEXT: b", "a\n", ["input 1: a"], "nothing to match after input line 1"),
        (
            "CHECK: a\nCHECK-NEXT: d",
            "a\nb\nc\nd",
            ["input 1: a", "input 2: b", "input 4: <d>"],
            "3 lines earlier",
        ),
        ("CHECK-NOT: call", "x\n\t é  call f", ["input 2: é <call> f"], ""),
        (
            "CHECK: two\nCHECK: one",
            "one\ntwo\n",
            ["input 1: one", "input 2: two"],
            "would match input line 1",
        ),
        ("CHECK: missing", "a\nb\n", ["input 1: a", "input 2: b"], "Nothing like it"),
        ("CHECK: [[X]]", "a", [], ""),
    ],
)
def test_each_kind_of_failure(checks, output, expected_rows, note):
    finding = compare(checks, output)
    assert rows(finding) == expected_rows
    assert note in "".join(finding.notes) if note else not finding.notes


def test_the_search_stays_in_the_labels_block():
    checks = "CHECK-LABEL: f:\nCHECK-LABEL: g:\nCHECK: return zero\nCHECK-LABEL: h:"
    finding = compare(checks, "f:\nreturn zero\ng:\nnop\nh:\nreturn zero\n")
    assert finding.notes == ["Nothing like it is in what was searched: input lines 3 to 5."]


def test_a_regex_that_backtracks_for_ever_is_given_up():
    finding = compare("CHECK: start {{(a|aa)+}}b end of it", "start " + "a" * 300 + "c end of that\n")
    assert rows(finding)[1].startswith("input 1: ")


def test_without_regex_the_guess_is_filechecks(monkeypatch):
    monkeypatch.setattr(mismatch, "find_spec", lambda name: None)
    finding = compare("CHECK: ret i64 0", "nop\nret i32 0\n")
    assert rows(finding) == ["expected: ret i<64> 0", "input 2: ret i<32> 0"]
    assert "'regex'" in finding.notes[0]


def test_a_long_line_is_cut_around_its_first_mark():
    [_, row] = rows(compare("CHECK: the needle is here", "x " * 700 + "the noodle is here" + " y" * 5000))
    assert row.startswith("input 1: ...") and "the n<oo>dle" in row and row.endswith("...") and len(row) < 420


def test_clipping_keeps_the_width_and_the_mark():
    chance = random.Random(1)
    for _ in range(500):
        parts = [Part("a" * chance.randrange(200)), Part("X", True), Part("b" * chance.randrange(200))]
        width = chance.randrange(30, 120)
        clipped = text.clip(parts, width)
        assert Part("X", True) in clipped
        assert sum(len(p.text) for p in clipped) == min(width, sum(len(p.text) for p in parts))


def test_any_bytes_give_printable_text():
    chance = random.Random(2)
    pieces = [
        b"\x1b[2J",
        b"\r",
        b"\n",
        b"\r\n",
        b"\xff",
        b"\xc2\x9b",
        b"\0",
        b"\t",
        b"  ",
        b"ab",
        b"\xe2\x80\xae",
    ]
    for _ in range(150):
        output = b"".join(chance.choices(pieces, k=20))
        kind = chance.choice(["", "-NEXT", "-SAME", "-DAG", "-COUNT-2"])
        finding = compare(f"CHECK: [[V:.*]]\nCHECK{kind}: ab \x07[[V]] ab", output)
        assert "".join([finding.headline, *rows(finding), *finding.notes]).isprintable()


def test_a_listing_keeps_what_is_near_the_failure_and_its_links():
    checks = "".join(f"CHECK: line {n};\n" for n in range(10, 30_000, 10)).replace("line 20000;", "other")
    output = "".join(f"\té line {n};\n" for n in range(1, 30_001)).encode()
    explanation = pyfilecheck.explain(pyfilecheck.Options(), checks.encode(), output)
    shown = listing(explanation, "t", mismatch.Input(output), {})
    assert (len(shown.checks), shown.check_count, len(shown.lines), shown.line_count) == (
        1000,
        2999,
        2000,
        30_000,
    )
    assert [check.status for check in shown.checks] == ["passed"] * 500 + ["failed"] + ["skipped"] * 499
    lines = dict(shown.lines)
    for check in shown.checks[:500]:
        [(line, start, end)] = check.links
        assert f"CHECK: {lines[line][start:end]}" == check.text
