"""POSIX regexes, against a slow reference that tries every way to divide the text."""

import re
from random import Random

import pytest

import pyfilecheck
from pyfilecheck.ere import starts

# These mean the same to Python's `re`, given that `[^a]` is kept off newlines.
ATOMS = ["a", "b", "ab", ".", "[ab]", "[^a]", "(a|ab)", "(b|ba|c)", "(ab)", "(a+b)", "(a|b)", "\\."]
QUANTIFIERS = ["", "", "*", "+", "?", "{0,2}"]


def whole(part, text):
    return re.fullmatch(part.replace("[^a]", "[^a\\n]"), text)


def divide(parts, text):
    """Each part, from the left, as long as it can be."""
    if not parts:
        return None if text else []
    for cut in range(len(text), -1, -1):
        if whole(parts[0], text[:cut]) and (rest := divide(parts[1:], text[cut:])) is not None:
            return [text[:cut], *rest]
    return None


def reference(parts, text):
    for start in range(len(text) + 1):
        for end in range(len(text), start - 1, -1):
            if whole("".join(parts), text[start:end]):
                return start, divide(parts, text[start:end])
    return None


@pytest.mark.parametrize("false_starts", [0, 10**9], ids=["sieved", "unsieved"])
def test_leftmost_longest_with_captures_from_the_left(monkeypatch, false_starts):
    monkeypatch.setattr(starts, "_FALSE_STARTS_WORTH_A_REGEX", false_starts)
    random = Random(1)
    matched = 0
    for _ in range(1200):
        parts = [random.choice(ATOMS) + random.choice(QUANTIFIERS) for _ in range(random.randint(1, 4))]
        text = "".join(random.choices("aaabbbc.\n", k=random.randint(1, 12)))
        checks = "CHECK: " + "".join(f"[[V{number}:{part}]]" for number, part in enumerate(parts))
        captures = pyfilecheck.explain(pyfilecheck.Options(), checks.encode(), text.encode()).captures
        ours = (
            (captures[0].span.start, [capture.value.decode() for capture in captures]) if captures else None
        )
        assert ours == reference(parts, text), (checks, text)
        matched += bool(ours)
    assert 500 < matched < 1150


@pytest.mark.parametrize(
    ("regex", "text", "value"),
    [
        ("a|ab|abc", "abcd", "abc"),
        (r"\d+", "12 dd", "dd"),
        ("a[^x]*", "ab\ncd", "ab"),
        ("a[[:space:]]+b", "a\n b", "a\n b"),
        ("[a-]+", "xa-y", "a-"),
        ("[[.hyphen.][=a=]]+", "x-a", "-a"),
        ("a{,2}", "aa a{,2}", "a{,2}"),
        ("[[:<:]]a.", "bax ay", "ay"),
        (".b[[:>:]]", "abc xb", "xb"),
        ("^.", "\nab", "a"),
        (".$", "ab\ncd", "b"),
    ],
)
def test_posix_meaning(regex, text, value):
    assert pyfilecheck.check(text, f"CHECK: [[V:{regex}]]") == {"V": value}


@pytest.mark.parametrize(("regex", "value"), [("x?|a", ""), ("a|x?", "a"), ("x?|(a)", "a"), ("x?|a+", "a")])
def test_a_match_starts_as_late_as_in_llvm(regex, value):
    assert pyfilecheck.check("-az", f"CHECK: [[V:{regex}]]z") == {"V": value}


@pytest.mark.parametrize(
    ("regex", "message"),
    [
        (".*?", "repetition-operator operand invalid"),
        ("^*", "repetition-operator operand invalid"),
        ("a|", "empty (sub)expression"),
        ("a{0}|b", "empty (sub)expression"),
        ("((ab){0,0}c{0})", "empty (sub)expression"),
        ("(a", "parentheses not balanced"),
        ("a)", "parentheses not balanced"),
        ("[a", "brackets ([ ]) not balanced"),
        ("[b-a]", "invalid character range"),
        ("[[:word:]]", "invalid character class"),
        ("[[.word.]]", "invalid collating element"),
        ("a{256}b", "invalid repetition count(s)"),
        ("a{1", "braces not balanced"),
        (r"\1", "invalid backreference number"),
    ],
)
def test_invalid_regex(regex, message):
    with pytest.raises(pyfilecheck.CheckSyntaxError) as raised:
        pyfilecheck.check("a", "CHECK: {{" + regex + "}}")
    assert raised.value.message == f"invalid regex: {message}"


def test_a_variable_used_on_its_own_line_makes_the_capture_back_off():
    assert pyfilecheck.check("add r12, r1; add r13, r13", "CHECK: [[R:r[0-9]+]], [[R]]") == {"R": "r13"}
    assert pyfilecheck.check("abab", "CHECK: [[V:.+]][[V]]") == {"V": "ab"}


def test_ignoring_case_keeps_the_case_of_captures():
    assert pyfilecheck.check("ADD R1 x", "CHECK: add [[R:r[0-9]]] {{[^A-W]}}", ignore_case=True) == {
        "R": "R1"
    }


@pytest.mark.parametrize(
    "regex", ["(a|aa)+b$", "(a*)*b$", "(a+)+b$", "a.*a.*a.*a.*a.*a.*b$", "(a?){30}a{30}b$"]
)
def test_regexes_that_defeat_plain_backtracking_end(regex):
    pyfilecheck.check("a" * 1500 + "bc", "CHECK-NOT: {{" + regex + "}}")


def test_a_match_after_many_near_misses_is_found():
    lines = "mov r1, 8\n" * 500 + "mov r" + "2" * 300 + ", x\n"
    assert pyfilecheck.check(lines, "CHECK: mov r[[N:[0-9]+]], {{[a-z]}}") == {"N": "2" * 300}
