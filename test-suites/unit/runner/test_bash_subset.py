"""What the worker runs with bash's meaning gives the same arguments, files and status as real bash does."""

import os
import random
import shutil
from pathlib import Path

import pytest

from pylit.calls import Command
from pylit.shell import bash_subset, real_bash
from pylit.shell.commands import Commands
from pylit.shell.interpreter import Shell
from pylit.shell.llvm_programs import LlvmPrograms
from pylit.shell.stage import Caller
from pylit.tools import OWN_TOOLS
from pylit.tools.context import ShellState

pytestmark = pytest.mark.posix("bash and the tools of Unix")

# FUZZ_EXAMPLES=20000 makes this a long, unseeded search.
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
LLVM = "/usr/lib/llvm-22/bin"
WRAPPERS = [
    "env",
    "env A=1",
    "env -u HOME",
    "env -i",
    "env A=1 -u B",
    "A=1",
    "A='x y' B=*",
    "!",
    f"PATH=/bin:{LLVM}",
]
if os.path.exists(f"{LLVM}/not"):
    WRAPPERS += ["not", "not", "not --crash"]

PROGRAMS = {
    "show": "#!/bin/sh\nprintf '<%s>' \"$@\"; echo; echo err >&2",
    "status": '#!/bin/sh\nexit "$1"',
    "die": "#!/bin/sh\nkill -6 $$",
    "bare": 'echo "no first line: $1"',
}
PIECES = [
    *"ab/.*?[]{},~#!$()`=:;&|<>%-+^@ \t\\'\"12é",
    *["''", '""', "\\ ", "\\\\", '\\"', "\\$", "\\'", "..", "a.o", "sub", "$A", "\\n", "\xa0", "\r", "'*'"],
]
FILES = [
    "a.o",
    "b.o",
    "same.o",
    "new",
    "sub",
    "sub/c",
    "link",
    "link/..",
    "no/x",
    "..",
    ".",
    "sub/",
    "*.o",
    "''",
]
ESCAPES = [r"\n", r"\t", r"\c", r"\0", r"\1", r"\101", r"\0101", r"\x4", r"\xff", r"\e", r"\E", "\\\\", r"\q"]
REDIRECTS = ["> new", ">>a.o", "2>&1", ">&2", "2>err", "&>both", "<a.o", "< no", ">no/x", "2>&1>new", ">sub"]


class Generator(random.Random):
    def some(self, choices, most):
        return [self.choice(choices) for _ in range(self.randint(0, most))]

    def word(self):
        text = "".join(self.some(PIECES, 4)) or "x"
        return self.choice([text, text, f'"{text}"', f"'{text}'", f'a"{text}"'])

    def words(self):
        return [self.word() for _ in range(self.randint(0, 2))]

    def command(self):
        choice, files = self.choice, self.some(FILES, 2)
        escaped = "'" + "".join(self.some([*ESCAPES, "%s", "%%", "a"], 4)) + "'"
        operand = choice([*FILES, "1", "02", "-n", "!"])
        test = choice([[choice(["-e", "-d", "-s", "-n", "-z", "-L"])], ["1", choice(["=", "!=", "-lt"])]])
        return choice(
            [
                ["show", *self.words()],
                ["show", *self.words()],
                ["show", choice(["*", "*/*", "?.o", "sub/*", "*/", "link/../*", ".h*", "*.none", "./*"])],
                ["echo", *self.some(["-n", "-e", "-E", "-ne", "-x", "--"], 2), escaped, *self.words()],
                ["printf", escaped, *self.words()],
                ["test", *self.some(["!"], 1), *test, operand],
                ["status", choice(["0", "1", "126", "127"])],
                [
                    choice(
                        ["true", "false", ":", "die", "missing", "./a.o", "./sub", "bare x", "cat", "wc -c"]
                    )
                ],
                ["printenv", choice(["A", "B", "PWD", "OLDPWD", "SHLVL", "_", "HOME"])],
                ["cd", choice(["sub", "link", "link/..", "no", "no/..", "./sub/.", "a.o"])],
                ["export", "A=" + self.word()],
                ["umask", choice(["077", "0", "022"])],
                ["cat", *files],
                ["diff", *self.some(["-b", "-q"], 1), choice(["a.o", "new"]), choice(["same.o", "b.o"])],
                ["mkdir", *self.some(["-p"], 1), *files],
                ["rm", *self.some(["-f", "-rf", "-r"], 1), *(name for name in files if ".." not in name)],
                ["rm", "-rf", "../sub"],
            ]
        )

    def pipeline(self):
        words = [*self.some(WRAPPERS, self.randint(0, 2)), *self.command(), *self.some(REDIRECTS, 2)]
        if self.random() < 0.3:  # Only a reader that touches no file: the stages run at the same time.
            words += [
                self.choice(["|", "|&"]),
                *self.some(WRAPPERS, 1),
                self.choice(["cat", "sort", "wc -l"]),
            ]
        return " ".join(words)

    def line(self):
        pipelines = [self.pipeline() for _ in range(self.randint(1, 3))]
        return "".join(p + self.choice([" && ", " || ", ";", " ; "]) for p in pipelines[:-1]) + pipelines[-1]


def fresh(root):
    folder = root / "top/work"
    shutil.rmtree(root / "top", ignore_errors=True)
    (folder / "sub/deep").mkdir(parents=True)
    for name, text in {
        "a.o": "a\n",
        "same.o": "a\n",
        "b.o": "b\n",
        ".h": "",
        "é.o": "",
        "sub/c": "c\n",
    }.items():
        (folder / name).write_text(text)
    (folder / "link").symlink_to("sub/deep")
    return ShellState(str(folder), {"PATH": f"{root}/bin:/usr/bin:/bin:{LLVM}", "HOME": "/home"})


def files_in(root, with_content):
    paths = sorted(path for path in (root / "top").rglob("*") if not path.is_symlink())
    return [(p, p.stat().st_mode, with_content and p.is_file() and p.read_bytes()) for p in paths]


@pytest.mark.skipif(not Path("/bin/bash").exists(), reason="bash is the oracle")
@pytest.mark.parametrize("seed", range(4))
def test_the_worker_agrees_with_real_bash(tmp_path, seed):
    (tmp_path / "bin").mkdir()
    for name, text in PROGRAMS.items():
        (tmp_path / "bin" / name).write_text(text)
        (tmp_path / "bin" / name).chmod(0o755)
    generator, llvm_programs, compared = Generator(None if EXAMPLES else seed), LlvmPrograms(), 0
    while compared < (EXAMPLES // 4 or 100):
        lines = [Command("RUN", generator.line(), number) for number in range(generator.randint(1, 2))]
        try:
            parsed = bash_subset.parse(lines, {})
        except bash_subset.NeedsBash:
            continue
        state = fresh(tmp_path)
        known = Commands(OWN_TOOLS, caller=Caller.BASH, suite_env=state.env, llvm_programs=llvm_programs)
        ours = Shell(known, state).run(lines, parsed)
        if is_racy(ours) or any(map(is_stricter, ours.calls)):
            continue
        # bash's own complaints name its script, so their words cannot agree.
        is_exact = not any(complains_audibly(call) for call in ours.calls)
        our_output = "".join(call.stdout.text() for call in ours.calls)
        our_files = files_in(tmp_path, is_exact)
        theirs = real_bash.run_script(["bash"], str(tmp_path / "script"), lines, True, fresh(tmp_path), "")
        script = "\n".join(line.text for line in lines)
        assert (ours.exit_code, ours.unresolved) == (theirs.exit_code, False), script
        assert our_files == files_in(tmp_path, is_exact), script
        if is_exact:
            assert our_output == "".join(call.stdout.text() for call in theirs.last_pipeline), script
        compared += 1


def complains_audibly(call):
    has_failed_in_the_shell = call.own_status in (None, 126, 127) or (call.name == "cd" and call.status)
    is_reported_by_bash = (call.own_status or 0) < 0
    return (has_failed_in_the_shell or is_reported_by_bash) and (call.stderr_file or call.stderr_joins_stdout)


def is_stricter(call):
    """LLVM's `not --crash` takes a program that never ran for one that crashed. Ours does not."""
    return call.own_status in (126, 127) and any(each.kind == "not --crash" for each in call.wrappers)


def is_racy(trace):
    """In bash, timing decides whether a writer dies when its reader never reads."""
    return any(call.piped_from and (call.own_status or call.stdin_file) for call in trace.calls)


@pytest.mark.parametrize(
    ("line", "construct"),
    [
        ("echo $A", "a variable with '$'"),
        ('echo "${A}"', "a variable with '$'"),
        ("echo $'a'", "a variable with '$'"),
        ("echo $(a)", "$(...)"),
        ('echo "`a`"', "`...`"),
        ("(a)", "(...)"),
        ("a #1 | b", "a comment with '#'"),
        ("a &", "a background job with '&'"),
        ("a {b,c}", "braces, as in '{a,b}'"),
        ("a ~/b", "a home folder with '~'"),
        ("a [bc]", "a glob with '[...]'"),
        ("for a in b; do c; done", "'for'"),
        ("A=1", "a shell variable"),
        ("a 3>b", "the redirection '3>b'"),
        ("a >/dev/stderr", "the redirection '>/dev/stderr'"),
        ("a < ''", "the redirection '<'"),
        ("a <<< b", "the redirection '<<<'"),
        ("export IFS=:", "setting IFS"),
        ("cd -", "this use of 'cd'"),
        ("printf %d 1", "this use of 'printf'"),
        ("a;", "a command is missing at the end"),
    ],
)
def test_the_construct_that_needs_real_bash_is_named(line, construct):
    with pytest.raises(bash_subset.NeedsBash) as raised:
        bash_subset.parse([Command("", "true", 1), Command("", line, 7)], {})
    assert raised.value.description == f"line 7: {construct}"


@pytest.mark.parametrize("env", [{"BASH_ENV": "a"}, {"CDPATH": "/"}, {"LC_ALL": "de_DE"}])
def test_an_environment_that_steers_bash_needs_real_bash(env):
    with pytest.raises(bash_subset.NeedsBash):
        bash_subset.parse([Command("", "echo *")], env)
