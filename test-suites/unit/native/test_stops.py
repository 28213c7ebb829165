"""Images that stop past main: what they hold on the stack, in registers and in the kernel."""

import pytest

HEAD = """
    #include <fcntl.h>
    #include <pthread.h>
    #include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    #define APART __attribute__((noinline, used))
    APART int last(char **argv) {
      while (argv[1]) argv++;
      return puts(*argv);
    }
"""
ARGUMENTS = [["a", "b"], ["c"], [], ["d", "e", "f", "g"], ["h", "i"], ["j"] * 70]


def preload(bench, source):
    bench.build({"tool.c": HEAD + source}, "cc -w -O2 -fno-optimize-sibling-calls -pthread tool.c -o tool")
    bench.tool = str(bench.folder / "tool")
    return bench.preload("tool")


def call_in_many_ways(bench, **env):
    for test, arguments in enumerate(ARGUMENTS * 2):
        bench.same_as_afresh(bench.launch(*arguments, test=test // 2, env={"MODE": "kept", **env}))
        assert bench.was_copy


KEPT = {
    "argc in a register": 'last(argv); printf("%d", argc);',
    "argc on the stack": 'volatile int count = argc; last(argv); printf("%d", count);',
    "a variable's address": 'char *mode = getenv("MODE"); wipe(); last(argv); puts(mode);',
    "envp": "last(argv); while (*envp) puts(*envp++);",
    "a number in a vector register": "scaled(argv, counted + 1.5);",
    "argc in a vector register": "packed(argv, (quad){1, argc, 3, 4});",
    "work that is done once": "pthread_once(&once, tick); last(argv); pthread_once(&once, tick); show();",
    "a signal's handler": "signal(SIGUSR1, count); last(argv); raise(SIGUSR1); show();",
    "a handler for aborts": "signal(SIGABRT, count); last(argv); raise(SIGABRT); show();",
    "a moment without signals": "mask(SIG_BLOCK, -1); mask(SIG_SETMASK, 0); last(argv); show_mask();",
    "a stack for signals": """
        stack_t stack = {malloc(1 << 16), 0, 1 << 16};
        sigaltstack(&stack, 0); last(argv); sigaltstack(0, &stack); printf("%zu", stack.ss_size);""",
}
NOT_KEPT = {
    "a sum in a register": "summed(argv, argc * 3 + 1);",
    "a fraction in a vector register": "scaled(argv, argc / 2.0);",
    "a choice on the stack": 'volatile int many = argc > 3; last(argv); printf("%d", many);',
    "a choice of handlers": """
        signal(SIGUSR1, argc > 3 ? SIG_IGN : SIG_DFL); wipe(); last(argv);
        printf("%d", signal(SIGUSR1, SIG_DFL) == SIG_IGN);""",
    "a way around the stop": "if (argc < 2) return 7; last(argv);",
}
HELPERS = """
    typedef int quad __attribute__((vector_size(16)));
    pthread_once_t once;
    int counted;
    APART void count(int signal) { counted++; }
    APART void tick(void) { counted++; }
    APART void mask(long how, long set) { syscall(SYS_rt_sigprocmask, how, &set, 0, 8); }
    APART void show_mask(void) { long set; syscall(SYS_rt_sigprocmask, 0, 0, &set, 8); printf("%lx", set); }
    APART void show(void) { printf("%d", counted); }
    APART __attribute__((zero_call_used_regs("all"))) void wipe(void) { counted = 0; }
    APART void summed(char **argv, int sum) { printf("%s %d", argv[1] ?: "", sum); }
    APART void scaled(char **argv, double scale) { printf("%s %f", argv[1] ?: "", scale); }
    APART void packed(char **argv, quad all) { printf("%s %d %d", argv[1] ?: "", all[1], all[3]); }
"""


def main_with(statements):
    return f"{HELPERS} int main(int argc, char **argv, char **envp) {{ {statements} return 0; }}"


@pytest.mark.parametrize("case", KEPT)
def test_what_a_copy_takes_over(bench, case):
    call_in_many_ways(preload(bench, main_with(KEPT[case])))
    assert bench.said("past main") and not bench.said("earlier")


@pytest.mark.parametrize("case", NOT_KEPT)
def test_what_depends_on_argc_is_left_to_each_call(bench, case):
    call_in_many_ways(preload(bench, main_with(NOT_KEPT[case])))
    assert bench.said("must stop earlier") and bench.said("up to main")
    assert bench.said("signal handlers differ") == (case == "a choice of handlers")


@pytest.mark.parametrize("signals", ["-1", "1 << SIGTRAP - 1"])
def test_no_image_stops_while_signals_are_blocked(bench, signals):
    call_in_many_ways(preload(bench, main_with(f"mask(SIG_BLOCK, {signals}); last(argv); show_mask();")))
    assert bench.said("up to main")


@pytest.mark.parametrize("lacking", ["-AVX512F,-AVX512VL,-AVX512BW", "-AVX512F,-AVX512VL,-AVX512BW,-AVX2"])
def test_libcs_string_functions_for_older_processors(bench, lacking):
    call_in_many_ways(preload(bench, main_with("last(argv);")), GLIBC_TUNABLES=f"glibc.cpu.hwcaps={lacking}")
    assert bench.said("past main") and not bench.said("earlier")


def test_an_outer_call_is_the_next_stop(bench):
    source = """
        APART void inner(int argc, char **argv) { volatile int many = argc > 3; last(argv); putchar(many); }
        int main(int argc, char **argv) { inner(argc, argv); return 0; }"""
    call_in_many_ways(preload(bench, source))
    assert bench.said("must stop earlier") and not bench.said("up to main")


def test_a_stop_at_a_call_that_goes_around_the_plt(bench):
    sources = {
        "library.c": "int puts(const char *); void show(char **argv) { while (*++argv) puts(*argv); }",
        "tool.c": "void show(char **); int main(int argc, char **argv) { show(argv); return argc; }",
    }
    library = "cc -shared -fPIC library.c -o libshow.so"
    bench.build(sources, f"{library} && cc -O2 -fno-plt tool.c -L. -lshow -Wl,-rpath,$PWD -o tool")
    bench.tool = str(bench.folder / "tool")
    call_in_many_ways(bench.preload("tool"))
    assert bench.said("past main") and not bench.said("earlier")


def test_an_effect_of_main_happens_once_for_each_call(bench):
    preload(bench, main_with('write(open("log", O_WRONLY | O_CREAT | O_APPEND, 0666), "x", 1); last(argv);'))
    for test in range(3):
        assert bench.run(bench.launch("a", test=test)) == (0, "a\n") and bench.was_copy
    assert (bench.folder / "log").read_text() == "xxx" and bench.said("up to main")


def test_long_work_is_left_to_the_call_and_its_timeout(bench, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.stops._MOST_SECONDS", 0.001)
    preload(bench, main_with("for (volatile long i = 0; i < 200000000; i++) {} last(argv);"))
    assert bench.run(bench.launch("a")) == (0, "a\n") and bench.said("up to main")


def test_an_ignored_signal_does_not_pass_to_another_program(bench, native_tool):
    preload(bench, main_with("signal(SIGUSR1, SIG_IGN); last(argv);")).run(bench.launch("a"))
    assert bench.said("past main")
    bench.same_as_afresh(bench.launch(executable=str(native_tool), test=1))
    assert bench.was_copy
