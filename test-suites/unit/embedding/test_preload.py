"""--preload: a forked call cannot be told from a fresh process, except that its imports are done."""

import site
import subprocess
import sys

import psutil
import pytest

pytestmark = pytest.mark.posix("fork")

TOOL = """
import atexit, os, sys, time
IMPORTED_AT = time.time_ns()
print("warning at import", file=sys.stderr)
atexit.register(print, "at exit")
calls = []

def main(out=sys.stdout):
    with open(os.environ["IMPORT_LOG"], "a") as log:
        print(IMPORTED_AT, file=log)
    calls.append(1)
    exec(sys.argv[1], globals(), {"out": out})
"""


@pytest.fixture
def preloading(project, tmp_path):
    """Runs pylit in a scratch environment that sees this one's packages and has the console script `tool`."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    python = tmp_path / "env/bin/python"
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "outer.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})")
    (packages / "tool.py").write_text(TOOL)
    (packages / "extras").mkdir()
    for name, text in {"__init__": "", "good": "", "bad": "import absent"}.items():
        (packages / f"extras/{name}.py").write_text(text)
    script = python.with_name("tool")
    script.write_text(f"#!{python}\nimport sys\nfrom tool import main\nsys.exit(main())\n")
    script.chmod(0o755)
    log = tmp_path / "imports"

    def run(tests, *flags, at_import=""):
        log.write_text("")
        (packages / "tool.py").write_text(TOOL + at_import)
        project.lit_suite(tests, f"config.environment['IMPORT_LOG'] = {str(log)!r}")
        result = project.pylit(f"--path={python.parent}", *flags, command=(python, "-m", "pylit"))
        return result, len(set(log.read_text().split()))

    return run


CALLS = [
    "tool 'print(calls, sys.argv, __name__, sys.path[0], \"lit\" in sys.modules)' second",
    "tool 'sys.exit(3)'",
    "tool 'sys.exit(\"message\")'",
    "tool '1 / 0'",
    "tool 'os.kill(os.getpid(), 15)'",
    "tool 'raise KeyboardInterrupt'",
    "echo in | tool 'out.write(sys.stdin.read()); print(2)' | tool 'print(sys.stdin.read())'",
    "tool 'print(sys.stdin.seekable(), sys.stdout.name)' < %s",
    "echo | tool 'print(sys.stdin.seekable(), out.seekable())' > %t && cat %t",
    "cd / && umask 27 && tool 'print(os.getcwd(), os.umask(0), os.environ[\"LIT_CURRENT_TESTCASE\"])'",
    'tool \'global kept; kept = open(sys.argv[2], "w"); kept.write("unflushed")\' %t && cat %t',
    'tool \'global kept; kept = type("A", (), {"__del__": lambda self, w=os.write: w(1, b"del")})()\'',
    "tool 'import ctypes; ctypes.CDLL(None).puts(b\"from C\")'",
    "tool 'import threading as t; t.Timer(0.05, print, [\"late\"]).start()'",
    "not tool 'os.system(\"count 1 < /dev/null\") and sys.exit(1)'",
]


def test_calls_end_as_fresh_processes_do(preloading):
    tests = {f"{n}.test": f"RUN: {call}" for n, call in enumerate(CALLS)}
    fresh, fresh_imports = preloading(tests)
    forked, forked_imports = preloading(tests, "--preload=tool")
    assert (fresh_imports, forked_imports) == (len(CALLS) + 1, 1)
    for name, test in fresh.tests.items():
        assert (forked.tests[name]["code"], forked.tests[name]["output"]) == (test["code"], test["output"])


def test_another_environment_or_a_limit_starts_a_fresh_process(preloading):
    script = "RUN: tool pass\nRUN: env A=1 tool pass\nRUN: ulimit -n 99\nRUN: tool pass"
    run, imports = preloading({"a.test": script}, "--preload=tool")
    assert (run.statuses, imports) == ({"a.test": "PASS"}, 3)


def test_a_relative_pythonpath_starts_fresh_processes(preloading):
    tests = {
        "a.test": "RUN: tool pass && tool pass",
        "lit.local.cfg": "config.environment['PYTHONPATH'] = '.'",
    }
    run, imports = preloading(tests, "--preload=tool")
    assert (run.statuses, imports) == ({"a.test": "PASS"}, 2)
    assert "relative folder" in run.stderr


def test_what_cannot_be_preloaded_is_reported_and_passed_over(preloading):
    script = "RUN: tool 'assert \"extras.good\" in sys.modules'"
    run, _ = preloading(
        {"a.test": script}, "--preload=tool=extras.*,missing", "--preload=ldd", "--preload=nothing"
    )
    assert (run.code, run.statuses) == (0, {"a.test": "PASS"})
    for message in ("import extras.bad", "import missing", "preload 'ldd'", "cannot preload 'nothing'"):
        assert message in run.stderr


def test_a_timeout_kills_the_call_and_its_children(preloading, project):
    slow = "RUN: not tool 'os.system(\"setsid sleep 600 & echo $! > child; wait\")'"
    gone = "RUN: sh -c 'while kill -0 $(cat child); do sleep 0.05; done' && tool pass"
    run, _ = preloading(
        {"a.test": slow, "b.test": gone}, "--preload=tool", "--timeout=3", "-j1", "--order=lexical"
    )
    assert run.statuses == {"a.test": "TIMEOUT", "b.test": "PASS"}
    assert not psutil.pid_exists(int((project.root / "child").read_text()))


def test_a_call_that_cannot_start_is_no_answer(preloading):
    run, _ = preloading({"a.test": "RUN: cd missing && not tool pass"}, "--preload=tool")
    assert run.statuses == {"a.test": "FAIL"}


def test_a_name_bound_to_argv_sees_the_calls_arguments(preloading):
    tests = {"a.test": "RUN: tool 'print(argv[2:])' x | grep -F \"['x']\" && tool 'assert argv is sys.argv'"}
    run, imports = preloading(tests, "--preload=tool", at_import="from sys import argv; NAME = argv[0]")
    assert (run.statuses, imports) == ({"a.test": "PASS"}, 1)


@pytest.mark.parametrize(
    ("at_import", "reason"),
    [
        ("FLAGS = sys.argv[1:]", "uses its arguments"),
        ("VERBOSE = '-v' in sys.argv", "uses its arguments"),
        ("FLAGS = [] + sys.orig_argv", "uses its arguments"),
        ("RULES = open(__file__)", "leaves a file or descriptor open"),
        ("OUT = os.dup(1)", "leaves a file or descriptor open"),
        ("TEXT = sys.stdin.read()", "reads its input"),
        ("HERE = os.path.abspath('.')", "asks for its folder"),
        ("import pathlib; HAS_RULES = pathlib.Path('rules').exists()", "looks at 'rules'"),
        ("NAME = os.getenv('LIT_CURRENT_TESTCASE')", "reads the variable LIT_CURRENT_TESTCASE"),
        ("open(__file__ + '.log', 'a').close()", "writes a file"),
        ("os.system('true')", "starts a program"),
        ("FLAGS = sys.argv * 1", "uses its arguments"),
        ("MODE = os.fstat(1).st_mode", "uses the descriptor of a standard stream"),
        ("IS_FILE = sys.stdout.buffer.seekable()", "asks for the kind of its streams"),
        ("os.dup2(1, 2)", "redirects a standard stream"),
        ("sys.stdout.reconfigure(newline='\\r\\n')", "changes the line ends"),
        ("print('banner', flush=True)", "writes to both stdout and stderr"),
        ("import uuid; RUN_ID = uuid.uuid4()", "asks for random bytes"),
        ("import signal; signal.alarm(600)", "sets a timer"),
    ],
)
def test_an_import_that_depends_on_the_call_is_not_shared(preloading, at_import, reason):
    run, imports = preloading(
        {"a.test": "RUN: tool pass && tool pass"}, "--preload=tool", at_import=at_import
    )
    assert (run.statuses, imports) == ({"a.test": "PASS"}, 2)
    assert f"cannot preload 'tool': while it is imported, it {reason}" in run.stderr


@pytest.mark.parametrize("at_import", ["print('banner')", "sys.stdout.reconfigure(line_buffering=True)"])
def test_output_is_buffered_as_in_a_fresh_process(preloading, at_import):
    tests = {"a.test": "RUN: tool pass && tool 'print(1); print(2, file=sys.stderr)' 2>&1 | cat"}
    fresh, _ = preloading(tests, at_import=at_import)
    forked, imports = preloading(tests, "--preload=tool", at_import=at_import)
    assert (forked.tests["a.test"]["output"], imports) == (fresh.tests["a.test"]["output"], 1)


def assert_same_as_fresh(preloading, script, at_import=""):
    """Gives the number of imports under --preload."""
    tests = {"a.test": f"RUN: {script}"}
    fresh, _ = preloading(tests, at_import=at_import)
    forked, imports = preloading(tests, "--preload=tool", at_import=at_import)
    assert fresh.statuses == forked.statuses == {"a.test": "PASS"}
    assert forked.tests["a.test"]["output"] == fresh.tests["a.test"]["output"]
    return imports


@pytest.mark.parametrize(
    ("at_import", "call"),
    [
        ("class A:\n def __del__(self, write=os.write): write(1, b'end')\nkept = A()", "pass"),
        ("def g(write=os.write):\n try: yield\n finally: write(1, b'end')", "global k; next(k := g())"),
        ("def g(write=os.write):\n try: yield\n finally: write(1, b'end')\nnext(k := g())", "pass"),
    ],
    ids=["destructor", "generator", "generator of the import"],
)
def test_what_is_left_at_the_end_is_finished(preloading, at_import, call):
    script = f"tool '{call}' | grep end && tool pass"
    assert assert_same_as_fresh(preloading, script, at_import) == 1


def test_an_exit_handler_of_the_site_runs(preloading, tmp_path):
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "last.pth").write_text("import atexit; atexit.register(print, 'from the site')")
    assert assert_same_as_fresh(preloading, "tool pass | grep 'from the site' && tool pass") == 1


def test_a_seed_that_the_import_sets_is_kept(preloading):
    script = "tool 'print(random.random())' && tool 'print(random.random())'"
    assert_same_as_fresh(preloading, script, "import random; random.seed(1)")


@pytest.mark.parametrize(
    ("at_import", "value"),
    [
        ("", "random.random()"),
        ("N = random.random()", "N"),
        ("own = random.Random()", "own.random()"),
        ("import secrets; N = secrets.token_hex()", "N"),
    ],
)
def test_unseeded_random_numbers_differ_from_call_to_call(preloading, at_import, value):
    script = f"tool 'print({value})' > %t && tool 'print({value})' | not cmp -s - %t"
    imports = assert_same_as_fresh(preloading, script, f"import random; {at_import}")
    assert imports == (2 if at_import else 1)


@pytest.mark.parametrize(
    "start",
    ["#!{python} -O\n", "#!{python}\nimport os\nos.environ['MODE'] = 'set'\n"],
    ids=["flag", "statement"],
)
def test_what_a_script_does_before_its_imports(preloading, tmp_path, start):
    start = start.format(python=tmp_path / "env/bin/python")
    (tmp_path / "env/bin/tool").write_text(f"{start}from tool import main\nmain()\n")
    assert_same_as_fresh(preloading, "tool 'print(SEEN)'", "SEEN = __debug__, os.getenv('MODE')")


@pytest.mark.parametrize(("at_import", "imports"), [("NAME = sys.argv[0]", 2), ("NAME = ''", 1)])
def test_a_link_to_the_command_keeps_its_name(preloading, tmp_path, at_import, imports):
    (tmp_path / "env/bin/other-name").symlink_to("tool")
    script = "tool 'print(NAME)' && other-name 'print(NAME)' && tool pass"
    assert assert_same_as_fresh(preloading, script, at_import) == imports


@pytest.mark.parametrize("before", ["", "mkdir"])
def test_a_module_may_appear_on_the_path(preloading, tmp_path, before):
    folder = tmp_path / "generated"
    if before:
        folder.mkdir()
    tests = {
        "a.test": f"RUN: mkdir -p {folder} && touch {folder}/plugin.py && tool 'assert plugin'",
        "lit.local.cfg": f"config.environment['PYTHONPATH'] = {str(folder)!r}",
    }
    at_import = "try: import plugin\nexcept ImportError: plugin = None"
    run, _ = preloading(tests, "--preload=tool", at_import=at_import)
    assert (run.statuses, run.stderr) == ({"a.test": "PASS"}, "")


def test_a_file_that_the_import_read_may_change(preloading, project):
    rules = str(project.write({"rules": "old"}).root / "rules")
    script = """
        RUN: tool 'assert RULES == "old"'
        RUN: printf newer > %S/rules
        RUN: tool 'assert RULES == "newer"'
    """
    at_import = f"with open({rules!r}) as file: RULES = file.read()"
    run, _ = preloading({"a.test": script}, "--preload=tool", at_import=at_import)
    assert (run.statuses, run.stderr) == ({"a.test": "PASS"}, "")


def test_an_import_that_hangs_obeys_the_timeout(preloading):
    run, _ = preloading({"a.test": "RUN: tool"}, "--preload=tool", "--timeout=1", at_import="time.sleep(600)")
    assert run.statuses == {"a.test": "TIMEOUT"}


def test_a_bash_suite_is_preloaded_too(preloading):
    tests = {
        "a.test": 'RUN: tool pass && cd / && tool \'assert os.environ["PWD"] == "/"\'',
        "lit.local.cfg": "config.test_format = lit.formats.ShTest(True)",
    }
    run, imports = preloading(tests, "--preload=tool")
    assert (run.statuses, imports) == ({"a.test": "PASS"}, 1)


def test_without_fork_the_command_starts_normally(project):
    launcher = "import os, pylit\ndel os.fork\npylit.main()"
    project.lit_suite({"launch.py": launcher, "a.test": "RUN: pyfilecheck --version"})
    run = project.pylit("--preload=pyfilecheck", command=(sys.executable, "launch.py"))
    assert (run.statuses, "cannot fork" in run.stderr) == ({"a.test": "PASS"}, True)
