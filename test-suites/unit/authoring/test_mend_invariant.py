"""Random checks on random programs, whose output then changes at random: no mend makes a test weaker."""

import random
import re
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

import pyfilecheck
from pylit_authoring.update.handwritten.invariant import require_no_weaker
from pylit_authoring.update.handwritten.output import Output
from pylit_authoring.update.handwritten.steps import Step, Unmendable

OPCODES = ["add", "mul", "shl", "load", "store", "call"]
FORBIDDEN = "trap"
TESTS = 100


def random_function(rng, name):
    lines = [f"define i32 @{name}(i32 %0) {{"]
    for number in range(1, rng.randint(3, 9)):
        operands = f"%{rng.randrange(number)}, %{rng.randrange(number)}"
        lines.append(f"  %{number} = {rng.choice(OPCODES)} i32 {operands}, align {rng.randint(1, 4)}")
    return [*lines, f"  ret i32 %{number}", "}"]


def random_checks(rng, function):
    name = re.search(r"@\w+", function[0])[0]
    checks = [
        f"CHECK{rng.choice(['-LABEL', '-LABEL', ''])}: define i32 {name}(",
        "CHECK-SAME: [[V0:%[0-9]+]])",
    ]
    captured, last = {"0"}, 0
    for number, line in enumerate(function[1:-1], 1):
        if rng.random() < 0.25:
            continue
        result, _, rest = line.strip().rpartition(" = ")
        pattern = re.sub(r"%(\d+)", lambda x: f"[[V{x[1]}]]" if x[1] in captured else "{{%[0-9]+}}", rest)
        if result:
            pattern = f"[[V{number}:%[0-9]+]] = {pattern}"
            captured.add(str(number))
        if rng.random() < 0.25:
            checks.append(f"CHECK-NOT: {FORBIDDEN}")
        suffix = rng.choice(["", "-DAG", "-NEXT", "-NEXT"] if last == number - 1 else ["", "", "-DAG"])
        checks.append(f"CHECK{suffix}: {pattern}")
        last = number
    return checks


def damaged(rng, lines):
    lines = list(lines)
    for _ in range(rng.randint(1, 3)):
        at = rng.choice([n for n, line in enumerate(lines) if line.startswith("  ")])
        line, kind = lines[at], rng.randrange(7)
        if kind == 0:
            lines[at] = re.sub(r"= \w+", "= " + rng.choice([*OPCODES, FORBIDDEN]), line)
        elif kind == 1:
            lines[at] = re.sub(r"(%\d+), (%\d+)", r"\2, \1", line)
        elif kind == 2:
            lines[at] = re.sub(r"align \d", f"align {rng.randint(5, 9)}", line)
        elif kind == 3:
            lines[at] = re.sub(r"i32 %\d+", "i32 7", line)
        elif kind == 4:
            lines.insert(at, rng.choice([f"  {FORBIDDEN}", "  %99 = freeze i32 %0"]))
        elif kind == 5:
            lines[at - 1 : at + 1] = (
                [line, lines[at - 1]] if lines[at - 1][0] == " " else [lines[at - 1], line]
            )
        else:
            lines[at] = "  fence" if rng.random() < 0.5 else lines[at].replace("i32", "nsw i32")
    return lines


def explain(checks, output):
    return pyfilecheck.explain(pyfilecheck.Options(), checks.encode(), output.encode())


def results(text, output):
    """By the indent of their lines, which no mend changes. A new check copies that of its neighbour."""
    lines, found = text.split("\n"), defaultdict(list)
    for result in explain(text, output).results:
        found[lines[result.directive.line - 1].index(";")].append(result)
    return found


def blocks(directive):
    return Counter(b"" if x.kind == "use" else x.text for x in directive.pieces if x.kind != "text")


def successor(old, candidates):
    """None if it was removed."""
    alike = [x for x in candidates if x.directive.kind == old.directive.kind]
    same = [x for x in alike if x.directive.pattern == old.directive.pattern]
    return next(iter(same or [x for x in alike if not blocks(old.directive) - blocks(x.directive)]), None)


def assert_no_weaker(old_text, new_text, output, report):
    new = results(new_text, output)
    pairs = [(old, successor(old, new[indent])) for indent, [old] in results(old_text, output).items()]
    stands = [now and now.matches and now.directive.pattern == old.directive.pattern for old, now in pairs]
    for index, (old, now) in enumerate(pairs):
        if (
            now is None
        ):  # So its blocks would be lost. That may be only if its neighbours prove its line gone.
            assert old.directive.kind == "next"
            assert f"(line {old.directive.line}) is removed" in report
        elif old.directive.kind == "not":
            before = [x for (_, x), is_so in zip(pairs[:index], stands, strict=False) if is_so]
            after = [x for (_, x), is_so in zip(pairs[index:], stands[index:], strict=True) if is_so]
            start = max((x.matches[0].end for x in before), default=0)
            stop = min((x.matches[0].start for x in after), default=len(output))
            assert FORBIDDEN not in output[start:stop]
        elif old.status == "passed":
            assert (now.directive.pattern, now.matches) == (old.directive.pattern, old.matches)
        if now is not None:
            assert not re.search(rb"%\d", now.directive.pattern), "a value is pinned"


def test_no_mend_makes_a_test_weaker(suite):
    rng, tests = random.Random(14), {}
    while len(tests) < TESTS:
        functions = [random_function(rng, name) for name in ("first", "second")]
        checks = [check for function in functions for check in random_checks(rng, function)]
        text = "; RUN: TOOL1 | FileCheck %s\n" + "".join(f"{' ' * n}; {x}\n" for n, x in enumerate(checks))
        lines = [line for function in functions for line in function]
        output = "\n".join(damaged(rng, lines)) + "\n"
        if explain(text, "\n".join(lines)).passed and not explain(text, output).passed:
            suite.add(name := f"{len(tests)}/a", text.encode(), output)
            tests[name] = text, output
    outcomes = suite.run("--update-handwritten")
    for name, (text, output) in tests.items():
        status, new_text, report = outcomes[name]
        if status == "FIXED":
            assert_no_weaker(text, new_text, output, report)
        else:
            failing = {failure.directive.line for failure in explain(text, output).failures}
            assert (status, new_text) == ("FAIL", text)
            assert int(re.search(r"Not updated: .*?\(line (\d+)\) fails", report)[1]) in failing
    statuses = Counter(outcome.status for outcome in outcomes.values())
    assert min(statuses["FIXED"], statuses["FAIL"]) > TESTS / 5


@pytest.mark.parametrize(
    ("index", "pattern", "reason"),
    [
        (0, b"[[X:r[0-9]]] = lo", "holds"),
        (1, None, "would be lost"),
        (2, b"store r1, {{[0-9]}} new", "would lose a regex or a variable"),
        (2, b"store [[X]], 4 new", "would lose a regex or a variable"),
        (3, b"ret", "is out of order, but true"),
    ],
)
def test_the_invariant_stops_mends_that_the_search_would_never_offer(index, pattern, reason):
    checks = b"CHECK: [[X:r[0-9]]] = load\nCHECK-NOT: trap\nCHECK: store [[X]], {{[0-9]}} old\nCHECK: ret 0\n"
    output = Output(pyfilecheck.Options(), checks, b"r1 = load\nstore r1, 4 new\nret 0\n", ())
    old = pyfilecheck.read_directives(checks)
    steps = [replace(Step.of(each), pattern=each.pattern.replace(b"old", b"new")) for each in old]
    require_no_weaker(output, old, steps)
    steps[index : index + 1] = [replace(steps[index], pattern=pattern)] if pattern else []
    with pytest.raises(Unmendable, match=reason):
        require_no_weaker(output, old, steps)
