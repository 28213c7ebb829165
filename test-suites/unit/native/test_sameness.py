"""A copy of an image behaves as a fresh process does, whatever the program does as it starts."""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest

CASES = re.findall(r'CASE\("(.*?)"\)', (Path(__file__).parent / "Inputs/start.c").read_text())
SAME_FOR_ALL_CALLS = CASES[1 : CASES.index("asks for many arguments")]
DEPENDING_ON_THE_CALL = CASES[CASES.index("asks for many arguments") :]
ARGUMENTS = [["a", "b"], [], ["--flag"], ["other"], ["x", "", "z y"], ["b", "--flag"], ["\udcff\u00e9" * 500]]


def call_in_many_ways(bench, case, **more):
    marked = bench.folder / "marked"
    marked.mkdir()
    (marked / "marker").touch()
    seen = []
    for test, arguments in enumerate(ARGUMENTS):
        changes = {"cwd": str(marked), "umask": 0o27} if test % 2 else {}
        env = {"CASE": case, **more, **({"MODE": str(test)} if test > 4 else {})}
        seen.append(bench.same_as_afresh(bench.launch(*arguments, test=test, env=env, **changes)))
        assert bench.was_copy
    for text in ("", "some text"):
        with open(bench.folder / "errors", "w") as errors:
            print(text, end="", file=errors, flush=True)
            bench.same_as_afresh(bench.launch(text, env={"CASE": case, **more}), stderr=errors.fileno())
    return [each for each in seen if each]


@pytest.mark.parametrize("stop", ["up to main", "past main"])
@pytest.mark.parametrize("case", SAME_FOR_ALL_CALLS)
def test_constructors_that_run_once(bench, monkeypatch, case, stop):
    if stop == "up to main":
        monkeypatch.setattr("pylit.preload.native.stops._MOST_TRIES", 0)
    seen = call_in_many_ways(bench.preload("tool"), case)
    assert bench.said(stop) and not bench.said("in each call")
    assert len({each["random"] for each in seen}) == len(ARGUMENTS)


@pytest.mark.parametrize("case", [case for case in SAME_FOR_ALL_CALLS if case != "slow"])
def test_a_start_of_main_that_runs_once(bench, case):
    call_in_many_ways(bench.preload("tool"), case, IN_MAIN="")
    assert bench.said("past main") and not bench.said("earlier") and not bench.said("in each call")


@pytest.mark.parametrize("case", DEPENDING_ON_THE_CALL)
def test_a_start_of_main_that_runs_for_each_call(bench, case):
    values = [each["unique"] for each in call_in_many_ways(bench.preload("tool"), case, IN_MAIN="")]
    assert not bench.said("in each call")
    assert set(values) == {"0"} or len(set(values)) == len(values)


@pytest.mark.parametrize("case", DEPENDING_ON_THE_CALL)
def test_constructors_that_run_for_each_call(bench, case):
    values = [each["unique"] for each in call_in_many_ways(bench.preload("tool"), case)]
    assert bench.said("constructors in each call")
    assert set(values) == {"0"} or len(set(values)) == len(values)


def test_a_flag_is_seen_whichever_call_came_first(bench):
    bench.preload("tool")
    for test, argument in enumerate(["other", "--flag"]):
        bench.same_as_afresh(bench.launch(argument, test=test, env={"CASE": "looks for a lone flag"}))


def test_a_count_is_checked_for_each_environment(bench):
    bench.preload("tool").run(bench.launch("a", "b", "c"))
    for test, arguments in enumerate([[], ["a", "b", "c"]], 1):
        bench.same_as_afresh(bench.launch(*arguments, test=test, env={"CASE": "asks for one count"}))


def test_a_count_that_one_layout_serves_is_right_in_the_other(bench):
    source = (
        "int n; __attribute__((constructor)) void f(int argc) { n = argc > 50; } int main() { return n; }"
    )
    bench.build({"tool.c": source}, "cc tool.c -o tool")
    bench.tool = str(bench.folder / "tool")
    bench.preload("tool")
    for test, counts in enumerate([(1, 60), (2, 1)]):
        for count in counts:
            bench.same_as_afresh(bench.launch(*["x"] * count, test=test))


def test_a_first_call_with_as_many_arguments_as_the_image_has(bench):
    from pylit.preload.native.constructors import _IMAGES_COUNT

    bench.preload("tool")
    for test, word in enumerate(["a", "longer"]):
        arguments, env = [word] * (_IMAGES_COUNT - 1), {"CASE": "keeps a variable", "MODE": "kept"}
        bench.same_as_afresh(bench.launch(*arguments, test=test, env=env))
    assert bench.was_copy and not bench.said("in each call")


def test_exit_codes_and_signals(bench):
    bench.preload("tool")
    for code in (0, 1, 255):
        assert bench.run(bench.launch("exit", str(code), test=code))[0] == code and bench.was_copy
    for number in (signal.SIGSEGV, signal.SIGTRAP, signal.SIGPIPE, signal.SIGINT, signal.SIGKILL):
        bench.same_as_afresh(bench.launch("raise", str(int(number)), test=number))
        assert bench.was_copy


def test_another_name_and_an_empty_environment(bench):
    bench.preload("tool")
    for changes in ({"argv": ["a/b"]}, {"argv": ["a/longer-name"]}):
        bench.same_as_afresh(bench.launch()._replace(env={}, **changes))
        assert bench.was_copy


def test_two_runs_in_a_test_have_different_addresses(bench):
    if Path("/proc/sys/kernel/randomize_va_space").read_text() == "0\n":
        pytest.skip("addresses are not random here")
    bench.preload("tool")
    assert len({bench.same_as_afresh(bench.launch())["addresses"] for _ in range(5)}) == 5
    assert len({bench.same_as_afresh(bench.launch("-o", str(n), test=2))["addresses"] for n in range(5)}) == 5
    addresses = [bench.same_as_afresh(bench.launch(str(n), test=1))["addresses"] for n in range(5)]
    assert bench.was_copy and all(map(str.__ne__, addresses, addresses[1:]))


def test_a_pipeline_of_one_program_comes_to_its_end(bench):
    bench.preload("tool")
    reading, source = os.pipe()
    processes = []
    for stage in range(4):
        onward, writing = os.pipe()
        processes.append(
            bench.starter.start(bench.launch("copy", str(stage), streams=(reading, writing, writing)))
        )
        os.close(reading)
        os.close(writing)
        reading = onward
    os.write(source, b"through")
    os.close(source)
    with open(reading, "rb") as output:
        assert output.read() == b"through"
    assert [process.wait() for process in processes] == [0] * 4


@pytest.mark.parametrize(
    "changes",
    [
        {"argv": ["tool", "x" * 100_000]},
        {"argv": ["tool", "a\0b"]},
        {"env": {"A=B": "C"}},
        {"env": {"LD_DEBUG": "files"}},
        {"cwd": "/no/such/folder"},
        {"cwd": "."},
        {"limits": {"RLIMIT_STACK": 1 << 20}},
    ],
    ids=lambda changes: str(changes)[:30],
)
def test_odd_calls_are_left_to_the_system(bench, changes):
    bench.preload("tool").run(bench.launch())
    assert bench.starter.start(bench.launch(test=1)._replace(**changes)) is None
    bench.same_as_afresh(bench.launch(test=2))
    assert bench.was_copy


def test_a_change_to_the_worker_is_inherited(bench):
    bench.preload("tool").run(bench.launch())
    umask, handler = os.umask(0o71), signal.signal(signal.SIGUSR2, signal.SIG_IGN)
    try:
        bench.same_as_afresh(bench.launch(test=1))
    finally:
        os.umask(umask)
        signal.signal(signal.SIGUSR2, handler)
    assert bench.was_copy


def test_signals_for_the_process_group_do_not_reach_later_calls(bench):
    bench.preload("tool").run(bench.launch())
    for pid in bench.starter.pids():
        for number in (signal.SIGINT, signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH):
            os.kill(pid, number)
    bench.same_as_afresh(bench.launch("a", test=1))
    assert bench.was_copy


def test_a_library_in_the_working_directory(bench, own_tool):
    (other := bench.folder / "other").mkdir()
    (bench.folder / "empty").mkdir()
    bench.build(
        {"other.c": "long kept = 5, unique, n, *counter = &n, *words, lock[9]; char *text;"},
        "cc -shared -fPIC other.c -o other/libstart.so",
    )
    env = {"LD_LIBRARY_PATH": "/nowhere:"}
    bench.preload("tool").same_as_afresh(bench.launch(env=env, cwd=str(bench.folder / "empty")))
    assert bench.was_copy
    # This is the test's second call, for which another layout is due. That must not be loaded from here.
    assert "kept 5" in bench.run(bench.launch("a", env=env, cwd=str(other)))[1]
    for call in "bc":
        bench.same_as_afresh(bench.launch(call, env=env, cwd=str(bench.folder / "empty")))
        assert bench.was_copy


LAZY_PROGRAMS = {
    "a function that is never called is missing": (
        "void missing(void); int answer(int n) { if (n > 9) missing(); return 3; }"
    ),
    "an indirect function looks at the environment": """
        char *getenv(const char *);
        static int three(void) { return 3; }
        static int four(void) { return 4; }
        static void *choose(void) { return getenv("PWD") ? three : four; }
        int answer(void) __attribute__((ifunc("choose")));""",
    "a weak function comes with a later library": """
        void *dlopen(const char *, int);
        int late(void) __attribute__((weak));
        int answer(void) { dlopen("./late.so", 0x101); return late(); }""",
    "a later library lacks a function": """
        void *dlopen(const char *, int);
        int answer(void) { return dlopen("./incomplete.so", 1) ? 3 : 4; }""",
}


@pytest.mark.parametrize("case", LAZY_PROGRAMS)
def test_functions_are_bound_as_if_lazily(bench, case):
    sources = {
        "answer.c": LAZY_PROGRAMS[case],
        "late.c": "int late(void) { return 3; }",
        "incomplete.c": "void missing(void); void f(void) { missing(); }",
        "main.c": "int answer(int); int main(int argc, char **argv) { return answer(argc); }",
    }
    bench.build(
        sources,
        "for n in answer late incomplete; do cc -w -shared -fPIC -Wl,-z,lazy $n.c -o $n.so -ldl; done &&"
        'cc main.c "$PWD/answer.so" -Wl,-z,lazy,--allow-shlib-undefined -o tool',
    )
    assert bench.preload("tool").run(bench.launch(executable=str(bench.folder / "tool")))[0] == 3
    assert bench.was_copy


CPP = """
    #include <iostream>
    #include <map>
    #include <thread>
    struct Loud { ~Loud() { std::cout << "destroyed\\n"; } } loud;
    std::map<std::string, int> counts = {{"first", 1}};
    int main(int argc, char **argv) {
      std::thread([&] { counts[argv[argc - 1]]++; }).join();
      try { throw counts.size(); } catch (size_t size) { std::cout << size << argv[argc - 1] << "\\n"; }
    }"""
RUST = 'fn main() { println!("{:?} {:?}", std::env::args(), std::env::var("LIT_CURRENT_TESTCASE")); }'
OVERFLOW = "#include <stdlib.h>\nint main(int n, char **v) { char *p = malloc(2); p[n] = 1; free(p); }"
BUILDS = {
    "C++": ("main.cpp", CPP, "c++ -pthread", "up to main"),
    "at a fixed address": ("main.c", "int main(int n) { return n; }", "cc -w -no-pie", "up to main"),
    "Rust": ("main.rs", RUST, "rustc", "up to main"),
    "AddressSanitizer": ("main.c", OVERFLOW, "cc -fsanitize=address", "constructors in each call"),
    "static": ("main.c", "int main(int n) { return n; }", "cc -w -static", "not linked dynamically"),
}


@pytest.mark.parametrize("kind", BUILDS)
def test_other_kinds_of_program(bench, kind):
    name, source, compiler, message = BUILDS[kind]
    if not shutil.which(compiler.split()[0]):
        pytest.skip(f"needs {compiler}")
    bench.build({name: source}, f"{compiler} {name} -o tool")
    bench.tool = str(bench.folder / "tool")
    bench.preload("tool")
    with open(os.devnull, "w") as nothing:
        for test, arguments in enumerate(ARGUMENTS[:5]):
            bench.same_as_afresh(bench.launch(*arguments, test=test), stderr=nothing.fileno())
    assert bench.said(message)


def test_coverage_counts_each_call(bench):
    source = "int n; __attribute__((constructor)) void start(void) { n++; }\nint main(void) { return n; }\n"
    bench.build({"tool.c": source}, "cc --coverage -c tool.c && cc --coverage tool.o -o tool")
    bench.preload("tool")
    counts = []
    for afresh in (True, False):
        for test in range(3):
            bench.run(bench.launch(executable=str(bench.folder / "tool"), test=test), afresh)
        counts.append((bench.folder / "tool.gcda").read_bytes())
        (bench.folder / "tool.gcda").unlink()
    assert bench.was_copy and counts[0] == counts[1]
