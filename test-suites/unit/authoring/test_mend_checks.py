"""What `--update-handwritten` makes of checks that a person wrote, and what it refuses.

A case is the test as a diff, with `-` and `+` in the first column, and then each output after a `=>` line.
"""

import re
from textwrap import dedent

RUN = "; RUN: TOOL1 | FileCheck %s\n"


def add_cases(suite, cases):
    """Returns the text that each should have after the update."""
    wanted = {}
    for name, case in cases.items():
        diff, *outputs = dedent(case).lstrip("\n").split("=>\n")
        run = "" if "RUN:" in diff else RUN
        before, wanted[name] = (
            run + re.sub(r"(?m)^[-+ ] ?", "", re.sub(rf"(?m)^\{other}.*\n", "", diff)) for other in "+-"
        )
        suite.add(name, before.encode(), *(output.encode() for output in outputs))
    return wanted


def assert_mended(suite, cases):
    wanted = add_cases(suite, cases)
    outcomes = suite.run("--update-handwritten")
    for name, text in wanted.items():
        assert outcomes[name].status == "FIXED", outcomes[name].report
        assert outcomes[name].text == text
    return outcomes


def assert_refused(suite, cases):
    """The cases go by part of the reason for which they stay as they are."""
    wanted = add_cases(suite, {str(number): case for number, case in enumerate(cases.values())})
    outcomes = suite.run("--update-handwritten")
    for (name, text), reason in zip(wanted.items(), cases, strict=True):
        assert (outcomes[name].text, outcomes[name].status) == (text, "FAIL"), reason
        assert re.search(reason, outcomes[name].report.partition("Not updated: ")[2]), outcomes[name].report


def test_only_the_stale_words_change(suite):
    cases = {
        "true check with no label": """
              ; CHECK-LABEL: @f(
              ; CHECK: %r = udiv i32 %x, 7
              ; CHECK-LABEL: @h(
            - ; CHECK: ret i32 2
            + ; CHECK: ret i32 3
            =>
            define i32 @f(i32 %x) {
              %r = add i32 %x, 1
            }
            define i32 @g(i32 %x) {
              %r = udiv i32 %x, 7
            }
            define i32 @h() {
              ret i32 3
            }
            """,
        "the later check is left its line": """
            - ; CHECK: store i32 10, ptr @a
            + ; CHECK: store i64 20, ptr @b
              ; CHECK: call @middle
              ; CHECK: store i32 11, ptr @a
            =>
            store i64 20, ptr @b
            call @middle
            store i32 11, ptr @a
            """,
        "part of a word": """
            - ; CHECK: call {{.*}}makeThings{{.*}}(i32   1)
            + ; CHECK: call {{.*}}makeThing{{.*}}(i32   1)
            - ; CHECK{LITERAL}: [[a, b]]
            + ; CHECK{LITERAL}: [[a, b, c]]
            =>
            call @_Z9makeThingPKc(i32 1)
            [[a, b, c]]
            """,
        "an operand at the edge is whole": """
            - ; CHECK: return i32 0
            + ; CHECK: return i32 %sum.next
            =>
            return i32 %sum.next, !dbg !4
            """,
        "what is gone is seen to be gone": """
            - ; CHECK: call void @f() nounwind
            + ; CHECK: call void @f(){{$}}
            =>
            call void @f()
            """,
        "flags": """
              ; RUN: TOOL1 | FileCheck %s --match-full-lines --ignore-case -DN=4
            - ; CHECK: WIDTH [[N]]
            + ; CHECK: WIDTH [[N]] bytes
            =>
            width 4 bytes
            """,
        "label": """
            - ; CHECK-LABEL: define void @f(
            + ; CHECK-LABEL: define dso_local void @f(
            - ; CHECK: ret i32 1
            + ; CHECK: ret i32 2
            - ; CHECK-LABEL: define void @old_name(
            + ; CHECK-LABEL: define void @new_name(
              ; CHECK: ret void
            =>
            define dso_local void @f() {
              ret i32 2
            }
            define void @new_name() {
              ret void
            }
            """,
    }
    outcomes = assert_mended(suite, cases)
    assert not any("warning" in outcome.report for outcome in outcomes.values())


def test_variables_and_regexes_stay(suite):
    cases = {
        "swapped": """
              ; CHECK-LABEL: func @f
              ; CHECK-SAME: %[[A:[^:]*]]: i32, %[[B:[^:]*]]: i32
            - ; CHECK: %[[S:.*]] = arith.subi %[[B]], %[[A]] : i32
            + ; CHECK: %[[S:.*]] = arith.subi %[[A]], %[[B]] : i32
              ; CHECK: return %[[S]]
            =>
            func.func @f(%arg0: i32, %arg1: i32) -> i32 {
              %0 = arith.subi %arg0, %arg1 : i32
              return %0 : i32
            }
            """,
        "line numbers": """
            - ; CHECK: a.c:[[@LINE+1]]:{{[0-9]+}}: error: unknown name
            + ; CHECK: a.c:[[@LINE+1]]:{{[0-9]+}}: error: undeclared name
            - ; CHECK: a.c:[[#@LINE-1]]:1: note: here
            + ; CHECK: a.c:[[#@LINE+2]]:1: note: here
            =>
            a.c:3:7: error: undeclared name
            a.c:5:1: note: here
            """,
        "numbers": """
              ; CHECK: start at [[#%x,BASE:]]
            - ; CHECK: end at [[#BASE+4]]
            + ; CHECK: end at [[#BASE+16]]
            =>
            start at f0
            end at 100
            """,
        "a regex tells its line": "- ; CHECK: [[R:r[0-9]+]] = #65\n+ ; CHECK: [[R:r[0-9]+]] = #-63\n"
        "=>\nr1 = #-63\n" + "other\n" * 9,
        "a new operand": """
              ; CHECK: %[[A:.*]] = t.first
              ; CHECK: %[[B:.*]] = t.second
            - ; CHECK: t.use %[[B]] : i32
            + ; CHECK: t.use %[[A]], %{{[0-9]+}}, %[[B]] : i32
            =>
            func.func @f() {
              %0 = t.other
              %1 = t.first
              %2 = t.second
              t.use %1, %0, %2 : i32
            }
            """,
        "a new instruction": """
              ; CHECK: %[[A:.*]] = t.load
            + ; CHECK: %[[VAL1:.*]] = t.cast %[[A]] : i32
            - ; CHECK: return %[[A]] : i32
            + ; CHECK: return %[[VAL1]] : i32
            =>
            func.func @f() {
              %0 = t.load
              %1 = t.cast %0 : i32
              return %1 : i32
            }
            """,
    }
    assert_mended(suite, cases)


def test_groups_and_wrapped_lines(suite):
    cases = {
        "dag": "- ; CHECK-DAG: [[C:%.*]] = constant 3 : index\n"
        + "+ ; CHECK-DAG: [[C:%.*]] = constant 99 : index\n"
        + "".join(f"  ; CHECK-DAG: [[C{n}:%.*]] = constant {n} : index\n" for n in range(20, 40))
        + "  ; CHECK: return [[C]]\n=>\n"
        + "".join(f"%c{n} = constant {n} : index\n" for n in (*range(39, 19, -1), 99))
        + "return %c99\n",
        "count": """
            - ; CHECK-COUNT-2: store i32 0
            + ; CHECK-COUNT-2: store i64 0
              ; CHECK-NOT: store
            =>
            store i64 0
            store i64 0
            """,
        "fewer": """
            - ; CHECK-COUNT-3: push {{r[0-9]}}
            + ; CHECK-COUNT-2: push {{r[0-9]}}
            + ; CHECK-NOT: push {{r[0-9]}}
              ; CHECK: ret
            =>
            push r1
            push r2
            ret
            """,
        "same": """
              ; CHECK:      linalg.generic
            - ; CHECK-SAME:   ins(%a : tensor<4xf32>)
            + ; CHECK-SAME:   ins(%a : tensor<8xf32>)
              ; CHECK-SAME:   outs(%a : tensor<4xf32>)
            - ; CHECK-SAME:   attrs = {fast}
            + ; CHECK-SAME:   attrs = {fast, safe}
            =>
            linalg.generic ins(%a : tensor<8xf32>) outs(%a : tensor<4xf32>) attrs = {fast, safe}
            """,
    }
    assert "now counts only 2" in assert_mended(suite, cases)["fewer"].report


def test_lines_come_go_and_move(suite):
    cases = {
        "new": """
              ; CHECK:      Exports:
              ; CHECK-NEXT:   - Name: a
            + ; CHECK-NEXT:     Kind: {{\\[\\[}}x]]
            + ; CHECK-EMPTY:
              ; CHECK-NEXT:   - Name: b
            =>
            Exports:
              - Name: a
                Kind: [[x]]

              - Name: b
            """,
        "gone": """
              ; CHECK: one
            - ; CHECK-NEXT: spill {{r[0-9]}}
              ; CHECK-NEXT: three
            =>
            one
            three
            """,
        "moved": """
              ; CHECK: entry
            - ; CHECK-NEXT: load {{r[0-9]}}
              ; CHECK-NEXT: push
              ; CHECK-NEXT: call
            + ; CHECK-NEXT: load {{r[0-9]}}
              ; CHECK-NEXT: ret
            =>
            entry
            push
            call
            load r1
            ret
            """,
        "constants": """
            + ; CHECK: [[B:%.*]] = constant 1
              ; CHECK: [[A:%.*]] = constant 0
            - ; CHECK: [[B:%.*]] = constant 1
              ; CHECK: use [[A]], [[B]]
            =>
            %1 = constant 1
            %0 = constant 0
            use %0, %1
            """,
        "pinned": """
              ; CHECK: [[A:%.*]] = first
            - ; CHECK: [[B:%.*]] = arith.constant dense<0> : vector<2xf32>
            + ; CHECK: [[B:%.*]] = ub.poison : vector<2xf32>
              ; CHECK: use [[A]], [[B]]
            =>
            %0 = first
            %1 = ub.poison : vector<2xf32>
            use %0, %1
            """,
        "offsets follow": """
            - ; CHECK: [[@LINE+3]]: start
            + ; CHECK: [[@LINE+4]]: start
            + ; CHECK-NEXT: more
              ; CHECK-NEXT: end
              ; RUN: grep -n '^start' %s | sed 's/:/: /' > %t && TOOL1 >> %t && FileCheck %s < %t
              start
            =>
            more
            end
            """,
    }
    reports = {name: outcome.report for name, outcome in assert_mended(suite, cases).items()}
    assert "'CHECK-NEXT: spill {{r[0-9]}}' (line 3) is removed" in reports["gone"]
    assert "now checks a quite different line" in reports["pinned"]
    for name in ("moved", "constants"):
        assert "is moved" in reports[name]
        assert "removed," not in reports[name]


def test_each_check_stays_at_its_instruction(suite):
    cases = {
        "prefixes": """
              # RUN: TOOL1 | FileCheck %s --check-prefixes=CHECK,ATT
              # RUN: TOOL2 | FileCheck %s --check-prefixes=CHECK,INTEL
              retq
              # ATT: retq
              # INTEL: ret
              addl $1, %eax
            - # CHECK: addl $1, %eax
            + # ATT: addl $1, %eax
            + # INTEL: addl 1, eax
              nop
              # CHECK: nop
            =>
            retq
            addl $1, %eax
            nop
            =>
            ret
            addl 1, eax
            nop
            """,
        "below": """
              push r1
              ; CHECK: push r1
              mov r1, r2
            + ; CHECK-NEXT: mov r1, r2
              pop r1
              ; CHECK-NEXT: pop r1
            =>
            push r1
            mov r1, r2
            pop r1
            """,
        "above": """
              ; CHECK: push r1
              push r1
            + ; CHECK-NEXT: mov r1, r2
              mov r1, r2
              ; CHECK-NEXT: pop r1
              pop r1
            =>
            push r1
            mov r1, r2
            pop r1
            """,
    }
    assert_mended(suite, cases)


def test_the_parts_of_a_split_file(suite):
    case = """
          # RUN: split-file FLAG %s %t
          # RUN: grep -n '^input' %t/a.s | FileCheck %t/a.s
          # RUN: grep -n '^input' %t/b.s | FileCheck %t/b.s
          #--- a.s
        - # CHECK: [[#@LINE+1]]:input is one
        + # CHECK: [[#@LINE+1]]:input is first
          input is first
          #--- b.s
          input is second
        - # CHECK: [[@LINE-1]]:input is two
        + # CHECK: [[@LINE-1]]:input is second
        """
    assert_mended(
        suite, {flag: case.replace("FLAG", f"--{flag}") for flag in ("leading-lines", "no-leading-lines")}
    )


def test_function_limits_the_mend(suite):
    case = """
          ; CHECK-LABEL: @f(
          ; CHECK: ret i32 1
          ; CHECK-LABEL: @g(
        - ; CHECK: ret i32 1
        + ; CHECK: ret i32 3
        =>
        define i32 @f() {
          ret i32 2
        }
        define i32 @g() {
          ret i32 3
        }
        """
    wanted = add_cases(suite, {"a": case, "no function": "  ; CHECK: total: 1\n=>\ntotal: 2\n"})
    for name, outcome in suite.run("--update-handwritten", "--function=g").items():
        assert outcome[:2] == ("FAIL", wanted[name])


def test_a_not_is_never_defeated(suite):
    cases = {
        r"'CHECK: shl .*\(line 2\) fails.*'CHECK-NOT: mul' \(line 3\) would no longer guard": """
              ; CHECK: shl i32 %x, {{.*}}
              ; CHECK-NOT: mul
            =>
            %r = mul i32 %x, 2
            """,
        "no longer guard against 'load b'": """
              ; CHECK: store i32 1
              ; CHECK-NOT: load
              ; CHECK: ret
            =>
            load b
            store i32 2
            ret
            """,
        "no longer guard against 'call @late'": """
              ; CHECK-NOT: call
              ; CHECK-DAG: store i32 1
              ; CHECK: ret
            =>
            store i32 2
            call @late
            ret
            """,
        r"--implicit-check-not='warning' would no longer guard": """
              ; RUN: TOOL1 | FileCheck %s --implicit-check-not=warning
              ; CHECK: one
              ; CHECK-NEXT: two
            =>
            one
            warning: new
            two
            """,
        r"'CHECK-NOT: trap' \(line 3\) fails.*it finds 'trap'": """
              ; CHECK: one
              ; CHECK-NOT: trap
            =>
            one
            trap
            """,
    }
    assert_refused(suite, cases)


def test_what_would_weaken_a_test_is_refused(suite):
    cases = {
        r"'CHECK: ret i32 \[\[X\]\]' \(line 3\) fails": """
              ; CHECK: [[X:%.*]] = add
              ; CHECK: ret i32 [[X]]
            =>
            %0 = add
            ret i32 0
            """,
        r"'CHECK-NEXT: ret \[\[X\]\]' \(line 3\) fails": """
              ; CHECK: [[X:%.*]] = add
              ; CHECK-NEXT: ret [[X]]
              ; CHECK-NEXT: end
            =>
            %0 = add
            ret 0
            end
            """,
        "took.* fails": """
              ; CHECK: took {{[0-9]+}} ms in all
            =>
            took many ms in all
            """,
        "nsw.* fails": """
              ; CHECK: = add{{.*}} nsw i32 1, 2
            =>
            = add i32 1, 2
            """,
        "perhaps by chance": """
              ; CHECK: add i32 %a, 1
              ; CHECK: call @first with this
              ; CHECK: call @second with that
            =>
            add i32 %a, 2
            call @first with this
            call @second with that
            nop
            nop
            nop
            nop
            nop
            add i32 %a, 1
            """,
        "is out of order, but true of 'load i32 @a'": """
              ; CHECK: lock
              ; CHECK-NOT: unlock
              ; CHECK: load i32 @a
            =>
            load i32 @a
            lock
            load i64 @a
            """,
        "'CHECK: llvm.store' .* resembles nothing": "  ; CHECK: llvm.store\n=>\nllvm.struct\n"
        + "other\n" * 9,
        "names something that is gone": """
              ; CHECK-LABEL: define i32 @test1(
              ; CHECK: ret i32 1
            =>
            define i32 @test2() {
              ret i32 2
            }
            """,
        "may be about 'mul i32 %x, 2'.* or 'add i32 %x, 2'": """
              ; CHECK: shl i32 %x, 2
            =>
            mul i32 %x, 2
            add i32 %x, 2
            """,
        "is shared by RUN lines": """
              ; RUN: TOOL1 | FileCheck %s
              ; RUN: TOOL2 | FileCheck %s
              ; CHECK: total: 1
            =>
            total: 1
            =>
            total: 2
            """,
    }
    assert_refused(suite, cases)


def test_a_trial_run_that_fails_shows_why(suite):
    cases = {
        "'sh' failed with exit status 1\n  it broke": """
              ; RUN: TOOL1 | FileCheck %s
              ; RUN: sh -c 'grep -q "total. [1]" %s || { echo it broke >&2; exit 1; }'
              ; CHECK: total: 1
            =>
            total: 2
            """,
        r"differs from run to run.*\n  fails:  CHECK: pid is \d+ now\n  output: pid is \d+ now": """
              ; RUN: sh -c 'echo pid is $$ now' | FileCheck %s
              ; CHECK: pid is 0 now
            """,
    }
    assert_refused(suite, cases)


def test_in_a_generated_test_a_check_that_moved_is_not_called_removed(suite):
    lines = ["entry:", "  call void @a()", "  br label %next", "", "next:", "  call void @b()", "  ret void"]
    function = "define void @f() {{\n{}\n}}\n".format
    suite.add("a", RUN, function("\n".join(lines)) + "attributes #0 = { x }\n")
    suite.add("text", RUN, "one\ntwo\nthree\nfour\n")
    suite.update()
    lines[1], lines[5] = lines[5], lines[1]
    suite.prints("a", function("\n".join(lines)))
    suite.prints("text", "four\none\ntwo\nthree\n")
    for outcome in suite.update().values():
        assert outcome.status == "FIXED"
        assert "is removed" not in outcome.report


def test_a_check_is_not_fitted_to_the_next_function(suite):
    output = """\
        =>
        define i32 @f(i32 %x) {
          ret i32 %x
        }
        define i32 @g(i32 %x) {
          %y = shl i32 %x, 3
          ret i32 %y
        }
        attributes #0 = { nounwind cold }
        """
    cases = {
        "in 'g', not in 'f'": "          ; CHECK-LABEL: @f(\n          ; CHECK: shl i32 %x, 1\n" + output,
        "a line in 'g'": "          ; CHECK: define i32 @f(\n          ; CHECK-DAG: shl i32 %x, 1\n" + output,
    }
    assert_refused(suite, cases)
    beyond = """\
          ; CHECK-LABEL: @f(
        - ; CHECK: attributes #0 = { nounwind hot }
        + ; CHECK: attributes #0 = { nounwind cold }
        """
    assert_mended(suite, {"after all functions": beyond + output.lstrip()})
