"""A run holds up when its tests, its workers or its surroundings go wrong."""

import os
import signal
import subprocess
import sys
import time
import xml.dom.minidom

import psutil
import pytest

FAULTY_TOOLS = """
    import os, re, signal, pylit

    def stuck_in_c(context):
        signal.signal(pylit.system.TIME_IS_UP, signal.SIG_IGN)
        while True:
            pass

    def swallow_everything(context):
        try:
            while True:
                pass
        except BaseException:
            return 0

    def refuse(context):
        raise pylit.Refusal("no such pass")

    @pylit.hookimpl
    def pylit_tools():
        return [
            pylit.ToolSpec("die", lambda context: os.kill(os.getpid(), 9)),
            pylit.ToolSpec("crash", lambda context: 1 // 0),
            pylit.ToolSpec("stuck", stuck_in_c),
            pylit.ToolSpec("swallow", swallow_everything),
            pylit.ToolSpec("refuse", refuse),
            pylit.ToolSpec("forget", lambda context: None),
            pylit.ToolSpec("unloadable", "no_such_module:main"),
            pylit.ToolSpec("first-byte", lambda context: context.stdout.write(context.stdin.read(1)) - 1),
        ]
"""

CALL = '%python -ISc "import subprocess, sys; subprocess.call(sys.argv[1:])"'

# Leaves an orphan in a session of its own, notes both process ids, and waits.
ESCAPE = """
    import os, sys, time
    def note():
        with open(sys.argv[1], "a") as file:
            print(os.getpid(), file=file)
    if os.fork() == 0:
        os.setsid()
        if os.fork():
            os._exit(0)
    note()
    time.sleep(600)
"""


def with_tools(project, files):
    return project.write(
        {"tools.py": FAULTY_TOOLS, "pylit.yaml": "suffixes: [.test]\nplugins: [tools.py]", **files}
    )


def noted(path):
    return [int(word) for word in path.read_text().split()] if path.exists() else []


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(process):
    try:
        return psutil.Process(process).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_killed_worker_costs_one_test(project):
    passing = {f"{n:02}.test": "RUN: :" for n in range(60) if n != 20}
    run = with_tools(project, {**passing, "20.test": "XFAIL: *\nRUN: not die"}).pylit(
        "-j1", "--order=lexical"
    )
    assert run.statuses == {**dict.fromkeys(passing, "PASS"), "20.test": "FAIL"}
    ending = "exited with status 9" if sys.platform == "win32" else "killed by signal 9"
    assert ending in run.tests["20.test"]["output"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize("flags", [[], ["--preload=sh"]])
def test_a_killed_worker_leaves_no_process(project, flags):
    script = "RUN: sh -c : && sh -c : && sh -c :\n"
    script += "RUN: sh -c 'echo $$ > %S/ids; env -i sleep 600 & echo $! >> %S/ids; kill -9 $PPID; wait'"
    assert project.lit_suite({"a.test": script}).pylit(*flags).statuses == {"a.test": "FAIL"}
    assert len(noted(project.root / "ids")) == 2
    wait_for(lambda: not any(map(is_running, noted(project.root / "ids"))))


@pytest.mark.posix("signals")
def test_the_time_under_ctrl_z_is_no_tests_own(project):
    project.lit_suite({"a.test": "RUN: sh -c 'echo $$ > ids; while [ -e ids ]; do sleep 0.05; done'"})
    command = ["pylit", "--timeout=3", "."]
    with subprocess.Popen(command, cwd=project.root, env=project.env, start_new_session=True) as runner:
        wait_for(lambda: noted(project.root / "ids"))
        os.killpg(runner.pid, signal.SIGSTOP)
        time.sleep(3.2)
        (project.root / "ids").unlink()
        os.killpg(runner.pid, signal.SIGCONT)
    assert runner.returncode == 0


def test_the_three_outcomes_of_a_tool(project):
    expected = {
        "RUN: not crash": "FAIL",
        "RUN: not not crash": "FAIL",
        "RUN: not env A=1 not crash": "FAIL",
        "RUN: not --crash crash": "PASS",
        "RUN: not refuse": "UNRESOLVED",
        "RUN: ! refuse": "UNRESOLVED",
        "RUN: not --crash refuse": "UNRESOLVED",
        "RUN: refuse || true": "UNRESOLVED",
        "RUN: refuse | sort | true": "UNRESOLVED",
        "XFAIL: *\nRUN: refuse": "UNRESOLVED",
        f"RUN: {CALL} refuse": "UNRESOLVED",
        "RUN: forget": "UNRESOLVED",
        "RUN: not --crash unloadable": "UNRESOLVED",
        "RUN: seq 9 | first-byte | grep -x 1": "PASS",
    }
    if sys.platform != "win32":  # These need sh. The tests for Windows have their like.
        expected |= {"RUN: sh -c '! refuse'": "UNRESOLVED", "RUN: not --crash sh -c 'exec crash'": "PASS"}
    run = with_tools(project, {f"{n}.test": text for n, text in enumerate(expected)}).pylit()
    assert {text: run.statuses[f"{n}.test"] for n, text in enumerate(expected)} == expected


def test_commands_that_never_ran_cannot_pass(project):
    expected = {
        "RUN: not no-such-command": ("FAIL", "'no-such-command': command not found"),
        "RUN: no-such-command || true": ("FAIL", "command not found"),
        "RUN: echo | ! no-such-command | cat": ("FAIL", "command not found"),
        "RUN: not cat < missing": ("UNRESOLVED", "missing': No such file"),
        "RUN: cd missing\nRUN: not FileCheck %s": ("FAIL", "does not exist"),
        'RUN: not grep "$(cat missing)" %s': ("FAIL", "failed with exit status 1"),
        "RUN: true\nRUN: echo 'open": ("UNRESOLVED", "at line 2"),
        "RUN: true &": ("UNRESOLVED", "background"),
        "RUN: true\rRUN: false\r": ("FAIL", "at line 2"),
        "REQUIRES: " + "(" * 5000 + "a" + ")" * 5000 + "\nRUN: true": ("UNRESOLVED", "nested more than"),
        "RUN: echo " + "$(echo " * 5000 + ")" * 5000: ("UNRESOLVED", "nested more than"),
        "RUN: " + "%if a %{" * 5000: ("UNRESOLVED", "nested more than"),
        "RUN: " + "not " * 5000 + "false": ("FAIL", "exit status: 1"),
    }
    run = project.lit_suite({f"{n}.test": text.encode() for n, text in enumerate(expected)}).pylit()
    for n, (status, message) in enumerate(expected.values()):
        test = run.tests[f"{n}.test"]
        assert (n, test["code"]) == (n, status)
        assert message in test["output"]
        assert "Traceback" not in test["output"]


def test_a_timeout_is_never_a_pass(project):
    lines = ["not sleep 600", "! sleep 600", "stuck", "swallow", "sleep 600 | cat | sort | count 0"]
    files = {f"{n}.test": f"XFAIL: *\nRUN: echo before\nRUN: {line}" for n, line in enumerate(lines)}
    run = with_tools(project, files).pylit("--timeout=1", "-j5")
    assert run.statuses == dict.fromkeys(files, "TIMEOUT")
    assert "Reached timeout of 1 seconds" in run.tests["2.test"]["output"]


@pytest.mark.posix("fork")
def test_a_timeout_kills_orphans_and_keeps_the_output(project):
    files = {
        "escape.py": ESCAPE,
        "a.test": "RUN: echo before\nRUN: %python %S/escape.py %S/ids",
        "b.test": "RUN: :",
    }
    run = project.lit_suite(files).pylit("--timeout=3", "-j1")
    assert run.statuses == {"a.test": "TIMEOUT", "b.test": "PASS"}
    assert "# | before" in run.tests["a.test"]["output"]
    assert [is_running(process) for process in noted(project.root / "ids")] == [False, False]


@pytest.mark.posix("signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_leaves_no_process(project, name):
    number = getattr(signal, name)
    project.lit_suite({"escape.py": ESCAPE, "a.test": "RUN: :", "b.test": "RUN: %python %S/escape.py %S/ids"})
    command = ["pylit", "-j1", "--order=lexical", "-o", project.report, "."]
    with subprocess.Popen(command, cwd=project.root, env=project.env, stdout=subprocess.PIPE) as runner:
        wait_for(lambda: len(noted(project.root / "ids")) == 2)
        runner.send_signal(number)
        runner.communicate(timeout=60)
    if number == signal.SIGKILL:
        wait_for(lambda: not any(map(is_running, noted(project.root / "ids"))))
    else:
        assert runner.returncode == 128 + number
        assert project.reported()["a.test"]["code"] == "PASS"
        assert not any(map(is_running, noted(project.root / "ids")))


def test_max_time_cuts_off_a_running_test(project):
    run = project.lit_suite({"a.test": "RUN: sleep 600", "b.test": "RUN: sleep 600"}).pylit(
        "--max-time=1", "-j1"
    )
    assert "reached timeout" in run.stderr
    assert "Skipped: 2" in run.stdout


@pytest.mark.posix("sh")
def test_a_lingering_child_does_not_stall_the_run_or_outlive_it(project):
    run = project.lit_suite({"a.test": "RUN: sh -c 'sleep 600 & echo $! > %S/ids'"}).pylit()
    assert run.statuses == {"a.test": "PASS"}
    assert not is_running(*noted(project.root / "ids"))


@pytest.mark.parametrize(("pipefail", "status"), [(True, "FAIL"), (False, "PASS")])
def test_an_endless_writer_is_cut_off(project, pipefail, status):
    lines = ["yes | head -1", "yes | cat | head -1", "env A=1 yes | not not head -1 | count 1", "yes | echo"]
    files = {f"{n}.test": f"RUN: {line}" for n, line in enumerate(lines)}
    assert project.lit_suite(files, f"config.pipefail = {pipefail}").pylit().statuses == dict.fromkeys(
        files, status
    )


@pytest.mark.posix("fork, for the worker to inherit a lower limit")
def test_an_endless_writer_does_not_fill_the_disk(project):
    project.lit_suite(
        {"a.test": "RUN: not yes | count 1"}, "import pylit.shell.streams as s; s.MAX_SPOOL = 40 << 20"
    )
    test = project.pylit().tests["a.test"]
    assert (test["code"], "over 40 MiB" in test["output"]) == ("UNRESOLVED", True)


@pytest.mark.posix("sh")
@pytest.mark.parametrize("line", ["cat %t >> %t", "cat < %t >> %t", "cp %t %t.1 && cat %t.1 %t > %t"])
def test_cat_does_not_chase_its_own_output(project, line):
    project.lit_suite({"a.test": f"RUN: echo a > %t && {line} && count 2 < %t"})
    run = project.pylit(command=("sh", "-c", 'ulimit -f 999 && exec pylit "$@"', "sh"))
    assert run.statuses == {"a.test": "PASS"}


@pytest.mark.posix("sh")
def test_a_report_on_stdout_keeps_the_log(project):
    project.write({"a.t": "RUN: :", "log": "earlier\n"}).call("sh", "-c", "pylit -o /dev/stdout a.t >> log")
    log = (project.root / "log").read_text()
    assert log.startswith("earlier\n-- Testing")
    assert '"code": "PASS"' in log


@pytest.mark.posix("sh")
def test_huge_output_keeps_its_head_and_tail_in_little_memory(project):
    noise = "echo first; head -c 300000000 /dev/zero | tr '\\0' x; echo; echo last"
    project.lit_suite({"noise.sh": noise, "a.test": "RUN: sh %S/noise.sh | cat\nRUN: false"})
    measure = (
        "import resource as r, subprocess as s, sys; s.run(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    )
    run = project.pylit(command=(sys.executable, "-c", measure, "pylit"))
    output = run.tests["a.test"]["output"]
    assert "# | first" in output
    assert "# | last" in output
    assert len(output) < 30_000
    assert int(run.stdout.split()[-1]) < 150_000 * (1024 if sys.platform == "darwin" else 1)


@pytest.mark.posix("umask and ulimit")
def test_nothing_leaks_between_tests_or_in_from_stdin(project):
    first = "RUN: cd /\nRUN: export LEAK=1\nRUN: umask 777\nRUN: ulimit -n 9\nRUN: cat | count 0"
    second = """
        RUN: pwd | grep -x %S && env | not grep LEAK
        RUN: sh -c 'umask; ulimit -n' | not grep -x -e 0777 -e 9
        RUN: sh -c cat | count 0
    """
    run = project.lit_suite({"a.test": first, "b.test": second}).pylit(
        "-j1", "--order=lexical", input="typed\n"
    )
    assert run.statuses == {"a.test": "PASS", "b.test": "PASS"}


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.posix("bash, and names that Windows forbids")
def test_a_path_is_one_word_whatever_it_holds(project, external):
    script = """
        RUN: cp %s %t && cmp "%s" '%t' && cmp %S/%{s:basename} %T/%basename_t.tmp
        RUN: printf '%%s\\n' %s "%s" '%s' "$(echo %s)" pre%s%s"" | count 5
        RUN: echo hello > %t.x
        RUN: echo %{readfile:%t.x} | FileCheck %s
        CHECK: hello
    """
    names = [
        "a b",
        "a;touch x;",
        "$(touch x)",
        "`touch x`",
        "it's",
        'a"b',
        "a*",
        "%t",
        "a|b&c>x",
        "é\udcff",
        "[a]",
    ]
    files = {f"{name}/{name}.test": script for name in names}
    run = project.lit_suite(files, f"config.test_format = lit.formats.ShTest({external})").pylit("-v")
    assert list(run.statuses.values()) == ["PASS"] * len(names), run.stdout
    assert not list(project.root.rglob("x"))


def test_files_as_people_save_them(project):
    script = b"RUN: echo caf\xe9 \\\nRUN:   ok | FileCheck %s\nREQUIRES: true\nCHECK: caf\xe9 ok\n"
    files = {
        "plain.test": script,
        "crlf.test": script.replace(b"\n", b"\r\n"),
        "bom.test": b"\xef\xbb\xbf" + script,
        "unended.test": script.rstrip(),
    }
    run = project.lit_suite({**files, "wide.test": "RUN: true".encode("utf-16")}).pylit()
    assert run.statuses == {**dict.fromkeys(files, "PASS"), "wide.test": "UNRESOLVED"}
    assert "UTF-16" in run.tests["wide.test"]["output"]


@pytest.mark.posix("the C locale")
def test_an_ascii_locale_changes_no_verdict(project):
    project.write({"é.test": "RUN: echo é | FileCheck %s -DA=é && sh -c 'echo é' | grep é\nCHECK: [[A]]"})
    run = project.pylit(
        "-a", env={**project.env, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    )
    assert list(run.statuses.values()) == ["PASS"], run.stdout


@pytest.mark.posix("names that Windows forbids")
def test_reports_are_well_formed_on_any_bytes(project):
    project.lit_suite({'<a&"\udcfe\x01.test': r"RUN: printf '\0\1\377]]><x\357\277\277' && false"})
    run = project.pylit("--xunit-xml-output=../junit.xml")
    assert list(run.statuses.values()) == ["FAIL"]
    assert len(xml.dom.minidom.parse(str(project.root / "../junit.xml")).getElementsByTagName("failure")) == 1


@pytest.mark.posix("symbolic links")
def test_a_symlink_loop_runs_each_test_once(project):
    project.lit_suite({"a/one.test": "RUN: :", "b/two.test": "RUN: :"})
    for link, target in {
        "a/up": "..",
        "a/here": ".",
        "a/over": "../b",
        "b/back": "../a",
        "b/self": "self",
    }.items():
        (project.root / link).symlink_to(target)
    assert project.pylit().statuses == {"a/one.test": "PASS", "b/two.test": "PASS"}


def test_damaged_timings_are_passed_over(project):
    times = b"\xff\0junk\nnan a.test\n-1.0 b.test\n7"
    run = project.lit_suite({".lit_test_times.txt": times, "a.test": "RUN: :", "b.test": "RUN: :"}).pylit(
        "-j1"
    )
    assert run.code == 0
    assert "b.test (1 of 2)" in run.stdout


def test_two_runs_at_once_both_finish(project):
    project.write({f"{n}.test": "RUN: echo a | count 1" for n in range(100)})
    runs = [subprocess.Popen(["pylit", "-q", "."], cwd=project.root, env=project.env) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]


def test_an_unwritable_report_is_an_error_that_spares_the_others(project):
    run = project.lit_suite({"a.test": "RUN: :"}).pylit("--xunit-xml-output=no/folder/x.xml")
    assert (run.code, run.statuses) == (2, {"a.test": "PASS"})
    assert "cannot write the report 'no/folder/x.xml'" in run.stderr


@pytest.mark.posix("sh")
def test_a_closed_stdout_changes_nothing_else(project):
    project.lit_suite({"a.test": "RUN: false"})
    run = project.pylit(command=("sh", "-c", 'exec pylit "$@" >&-', "sh"))
    assert (run.code, run.statuses) == (1, {"a.test": "FAIL"})
    reading, writing = os.pipe()
    os.close(reading)
    run = project.pylit(capture_output=False, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.code, run.stderr, run.statuses) == (1, "", {"a.test": "FAIL"})


@pytest.mark.posix("SIGCHLD")
def test_an_inherited_ignored_sigchld_does_not_hide_failures(project):
    project.lit_suite({"a.test": "RUN: false", "b.test": "RUN: true"})
    run = project.pylit(preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert run.statuses == {"a.test": "FAIL", "b.test": "PASS"}


@pytest.mark.posix("ulimit")
def test_more_workers_than_open_files_allow(project):
    project.lit_suite({f"{n}.test": "RUN: echo | sort | count 1" for n in range(30)})
    run = project.pylit("-j30", command=("sh", "-c", 'ulimit -n 64 && exec pylit "$@"', "sh"))
    assert list(run.statuses.values()) == ["PASS"] * 30


@pytest.mark.parametrize(("forks", "code", "passes"), [(0, 2, 0), (1, 0, 3)])
@pytest.mark.posix("fork")
def test_a_worker_that_cannot_be_started(project, forks, code, passes):
    config = f"""
        def fork(left=[os.fork] * {forks}):
            if not left:
                raise BlockingIOError(11, "no more processes")
            return left.pop()()
        os.fork = fork
    """
    run = project.lit_suite({f"{n}.test": "RUN: :" for n in range(3)}, config).pylit("-j3")
    assert (run.code, list(run.statuses.values())) == (code, ["PASS"] * passes)
    assert "no more processes" in run.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="the system has no /dev/full")
@pytest.mark.posix("/dev/full")
def test_a_full_disk_gives_no_verdict(project):
    run = project.lit_suite({"a.test": "RUN: seq 99999 | not --crash cat > /dev/full"}).pylit()
    assert run.statuses == {"a.test": "UNRESOLVED"}
    assert "No space left" in run.tests["a.test"]["output"]
    assert "Traceback" not in run.tests["a.test"]["output"]


@pytest.mark.skipif(sys.platform != "linux", reason="getrusage would count the memory of pytest too")
def test_the_output_of_many_failures_stays_out_of_the_parents_memory(project):
    files = {f"{n}.test": "RUN: cat %S/big\nRUN: false" for n in range(100)}
    peak = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))"
    project.lit_suite({**files, "big": "é" + "x" * 1_000_000}, peak)
    run = project.pylit("-q", "-Doutput_limit=2000000", "--xunit-xml-output=../junit.xml")
    assert [test["output"].count("é" + "x" * 1_000_000) for test in run.tests.values()] == [1] * 100
    assert int(run.stdout.partition("VmHWM:")[2].split()[0]) < 80_000


def test_running_out_of_memory_is_an_error_with_no_traceback(project):
    plugin = """
        import pylit
        class Greedy(pylit.Reporter):
            def test_finished(self, test):
                bytes(1 << 60)
        @pylit.hookimpl
        def pylit_reporters():
            return [Greedy()]
    """
    run = project.lit_suite({"a.test": "RUN: :", "greedy.py": plugin}).pylit("--plugin=greedy.py")
    assert (run.code, run.stderr) == (2, "pylit: error: out of memory\n")
