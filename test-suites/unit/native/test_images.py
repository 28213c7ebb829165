"""Which programs get images, and when those end."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

SLOW = {"CASE": "slow"}


def wait_for_end(pid):
    assert os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT).si_status == signal.SIGKILL


def test_a_slow_program_that_is_older_than_the_run_is_preloaded_at_its_second_call(bench):
    bench.preload().run(bench.launch(env=SLOW))
    assert not bench.starter.pids()
    bench.run(bench.launch("again", env=SLOW))
    assert bench.was_copy


def test_a_new_program_is_preloaded_once_several_tests_have_called_it(bench, own_tool, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.stops._LEAST_SECONDS", 60)  # A slow machine would go past main.
    bench.preload()
    own_tool.chmod(0o755)
    time.sleep(0.03)
    for call in range(6):
        bench.run(bench.launch(str(call), env=SLOW))
    assert not bench.starter.pids()
    for test in range(1, 10):
        bench.run(bench.launch(test=test, env=SLOW))
    assert bench.was_copy and bench.said("up to main")


WRITES_ITS_TABLE = r"""
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
char table[200 << 12];
__attribute__((constructor)) static void fill(void) { memset(table, 1, sizeof table); }
int main(int argc, char **argv) {
    struct rusage before, after;
    int first = table[100 << 12];
    getrusage(RUSAGE_SELF, &before);
    memset(table, argv[1][0], sizeof table);
    getrusage(RUSAGE_SELF, &after);
    printf("%d %ld", first, after.ru_minflt - before.ru_minflt);
}
"""


def test_a_copy_has_its_own_static_data_from_the_start(bench):
    if tuple(map(int, re.findall(r"\d+", os.uname().release)[:2])) < (5, 14):
        pytest.skip("needs MADV_POPULATE_WRITE")
    bench.build({"tool.c": WRITES_ITS_TABLE}, "cc tool.c -o tool")
    bench.preload("tool")
    for test in range(3):
        output = bench.run(bench.launch("x", test=test, executable=str(bench.folder / "tool")))[1]
        first, faults = map(int, output.split())
        assert bench.was_copy and first == 1 and faults < 20


def test_a_quick_program_is_never_traced(bench, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.starter._QUICK_SECONDS", 60)
    bench.preload()
    for test in range(6):
        bench.run(bench.launch(test=test))
    assert bench.messages == [f"{bench.tool} is not preloaded: it is quick"]


def test_a_program_that_each_test_builds_is_never_traced(bench, own_tool, native_tool):
    bench.preload()
    for test in range(8):
        shutil.copy(native_tool, own_tool)
        bench.run(bench.launch(test=test, env=SLOW))
        assert not bench.starter.pids()


def test_a_script_starts_normally(bench):
    bench.build({"tool": "#!/bin/sh\necho script"}, "chmod +x tool")
    assert bench.preload("tool").run(bench.launch(executable=str(bench.folder / "tool"))) == (0, "script\n")
    assert bench.said("not a native program")


def test_a_program_that_gains_privileges_starts_normally(bench, own_tool):
    own_tool.chmod(0o2755)
    bench.preload("tool").run(bench.launch())
    assert bench.said("gains privileges")


def test_a_missing_library_is_the_loaders_to_report(bench, own_tool):
    own_tool.with_name("libstart.so").unlink()
    assert bench.preload("tool").run(bench.launch())[0] == 127


def test_other_threads_start_programs_normally(bench):
    bench.preload("tool").run(bench.launch())
    thread = threading.Thread(target=bench.same_as_afresh, args=[bench.launch(test=1)])
    thread.start()
    thread.join()
    assert not bench.was_copy


OTHER_LIBRARY = {"other.c": "long kept = 5, unique, n, *counter = &n, *words, lock[9]; char *text;"}


@pytest.mark.parametrize(
    "change",
    [
        "mv other.so libstart.so",
        "cat other.so > libstart.so",
        "mkdir first && mv other.so first/libstart.so",
        "rm tool && echo '#!/bin/sh\necho kept 5' > tool && chmod +x tool",
    ],
)
def test_an_image_is_void_once_a_file_changes(bench, own_tool, change):
    bench.build(OTHER_LIBRARY, "cc -shared -fPIC other.c -o other.so")
    env = {"LD_LIBRARY_PATH": str(bench.folder / "first")}
    assert "kept 0" in bench.preload("tool").run(bench.launch(env=env))[1] and bench.was_copy
    bench.build({}, change)
    for test in (1, 2):
        assert "kept 5" in bench.run(bench.launch(env=env, test=test))[1]


@pytest.mark.parametrize(
    ("program", "command"), [("cp", ["/bin/false", "tool"]), ("sh", ["-c", "cat /bin/false >tool;"])]
)
def test_a_command_that_names_a_program_can_overwrite_it(bench, own_tool, program, command):
    bench.preload("tool").run(bench.launch())
    assert bench.run(bench.launch(*command, executable=shutil.which(program)))[0] == 0
    assert bench.run(bench.launch(test=1))[0] == 1


@pytest.mark.timeout(60)
def test_unused_images_end_by_themselves(bench, own_tool, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.lease.LONGEST", 0.3)
    bench.preload("tool").run(bench.launch())
    while bench.starter.pids():  # until the test's own timeout
        time.sleep(0.01)
    own_tool.open("r+b").close()
    monkeypatch.setattr("pylit.preload.native.lease.LONGEST", 600)
    for test in (2, 3):
        bench.same_as_afresh(bench.launch(test=test))
    assert bench.was_copy


def test_a_long_call_keeps_the_images_for_a_while(bench, monkeypatch):
    process = bench.preload("tool").starter.start(bench.launch("wait", env=SLOW))
    pids, library, start = bench.starter.pids(), bench.starter._library, time.monotonic()
    for seconds, alive in ((700, pids), (4700, pids), (4900, [])):
        with library._sweeper.lock, monkeypatch.context() as clock:
            clock.setattr(time, "monotonic", lambda seconds=seconds: start + seconds)
            assert process.poll() is None
            library._sweep()
        assert bench.starter.pids() == alive
    os.kill(process._pid, signal.SIGKILL)
    assert process.wait() == -signal.SIGKILL and pids


def test_constructors_that_never_end_are_given_up(bench, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.watching._MOST_SECONDS", 1)
    source = "__attribute__((constructor)) void start(void) { for (;;) {} } int main() {}"
    bench.build({"tool.c": source}, "cc tool.c -o tool")
    process = bench.preload("tool").starter.start(bench.launch(executable=str(bench.folder / "tool")))
    os.kill(process._pid, signal.SIGKILL)
    assert process.wait() == -signal.SIGKILL and bench.said("takes too long")


@pytest.mark.parametrize("is_collected", [False, True])
def test_a_killed_image_is_replaced(bench, is_collected):
    bench.preload("tool").run(bench.launch())
    for pid in bench.starter.pids():
        os.kill(pid, signal.SIGKILL)
        wait_for_end(pid)
        if is_collected:
            os.waitpid(pid, 0)
    for test in (1, 2):
        bench.same_as_afresh(bench.launch(test=test))
    assert bench.was_copy


def test_images_keep_to_their_limit(bench, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.library.MOST_BYTES", limit := 1_200_000)
    bench.preload("tool")
    for test in range(12):
        bench.run(bench.launch(test=test, env={"MODE": str(test)}))
        rollups = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in bench.starter.pids()]
        assert bench.was_copy
        assert sum(int(text.split("Pss_Anon:")[1].split()[0]) << 10 for text in rollups) < limit
    assert len(bench.starter.pids()) < 8


class Interruption(BaseException):
    pass


def test_an_interruption_at_any_step_does_no_harm(bench, monkeypatch):
    from pylit.preload.native.tracee import Tracee

    request, steps_left = Tracee._request, [0]

    def interrupted(*arguments):
        request(*arguments)
        steps_left[0] -= 1
        if steps_left[0] == 0:
            raise Interruption

    monkeypatch.setattr(Tracee, "_request", interrupted)
    bench.preload("tool")
    descriptors = os.listdir("/proc/self/fd")
    for step in range(1, 10_000, 7):
        steps_left[0] = step
        try:
            bench.run(bench.launch("exit", "0", test=step))
            break
        except Interruption:
            assert not bench.starter.pids() and os.listdir("/proc/self/fd") == descriptors
    steps_left[0] = 0
    bench.same_as_afresh(bench.launch())
    assert step > 100 and bench.was_copy


WORKER = """
import os, sys
from pylit.preload.native import lease
from pylit.preload.native.starter import NativeStarter
from pylit.system import Launch

lease.SHORTEST = lease.LONGEST = 600
starter = NativeStarter(lambda text: print(text, file=sys.stderr))
starter.asked = ["tool"]
process = starter.start(Launch(sys.argv[1], ["tool", "exit", "7"], (0, 1, 2), "/", {}, None, {}))
print(process and process.wait(), *starter.pids(), flush=True)
sys.stdin.read()
"""


@pytest.mark.timeout(60)
def test_images_die_with_a_worker_that_is_killed(bench):
    with subprocess.Popen([sys.executable, "-c", WORKER, bench.tool], stdin=-1, stdout=-1) as worker:
        status, *pids = worker.stdout.readline().split()
        images = [psutil.Process(int(pid)) for pid in pids]
        worker.kill()
    assert status == b"7" and images
    for image in images:
        with suppress(psutil.NoSuchProcess):
            while image.status() != psutil.STATUS_ZOMBIE:  # until the test's own timeout
                time.sleep(0.01)


def test_where_ptrace_is_denied(bench):
    if not shutil.which("strace"):
        pytest.skip("needs strace, since a process cannot be traced twice")
    command = ["strace", "-f", "-enone", "-o/dev/null", sys.executable, "-c", WORKER, bench.tool]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert done.stdout == "None\n" and "ptrace is denied" in done.stderr


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_call_runs_once_if_its_image_dies_around_the_fork(bench, monkeypatch, when):
    from pylit.preload.native.tracee import Tracee

    bench.preload("tool").run(bench.launch())
    run = Tracee.run

    def dying(tracee):
        monkeypatch.setattr(Tracee, "run", run)
        if when == "after":
            run(tracee)
        os.kill(tracee.pid, signal.SIGKILL)
        wait_for_end(tracee.pid)
        run(tracee)

    monkeypatch.setattr(Tracee, "run", dying)
    for test in (1, 2, 3):
        assert bench.run(bench.launch(test=test))[1].count("argc 1") == 1
        assert test > 1 or bench.was_copy == (when == "after")
    assert bench.was_copy
