"""What a command's name means in one test, and how a tool or a program is started."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from pylit import system
from pylit.calls import READER_GONE, Call, Wrapper
from pylit.inventions import Marked
from pylit.shell import launchers, wrappers
from pylit.shell.chain import Chain, Ended, Program
from pylit.shell.llvm_programs import LlvmPrograms, Maker, knows_flags
from pylit.shell.stage import Caller, Stage
from pylit.system import Launch, Process
from pylit.tools import LLVM_TOOLS, SHELL_BUILTINS, bash, is_own
from pylit.tools.context import Refusal, ShellState, ToolContext, ToolSpec, UsageError

_CRASHED = -6  # as if by SIGABRT
_CANNOT_RUN, _NOT_FOUND = 126, 127
_MISSING = {
    Caller.LIT: "{!r}: command not found",
    Caller.BASH: "{}: command not found",
    Caller.ENV: "env: {!r}: No such file or directory",
    Caller.PROGRAM: "error: unable to find `{}' in PATH: No such file or directory",
}

Meaning = tuple[ToolSpec | None, str | None]
"""The in-process tool that serves, if one does; and the program of that name, if one was looked for."""


class Commands:
    """Resolves names as lit or bash would, and then puts our tools in place of those that they equal."""

    def __init__(
        self,
        tools: Mapping[str, ToolSpec],
        plugins: Sequence[object] = (),
        *,
        caller: Caller = Caller.LIT,
        suite_env: Mapping[str, str] | None = None,
        start: Callable[[Launch], Process] = system.spawn,
        make_way: Callable[[Sequence[str]], None] | None = None,
        llvm_programs: LlvmPrograms | None = None,
        under_test: Collection[str] = (),
        records_inputs: bool = False,
        stands_in: bool = False,
        keeps_matches: bool = False,
    ) -> None:
        """`under_test` names the programs that ours must not replace, since the test is about them."""
        self.plugins = plugins
        self.caller = caller
        self.records_inputs = records_inputs
        self.stands_in = stands_in
        self.keeps_matches = keeps_matches
        self.make_way = make_way
        self._tools = tools
        self._suite_env = suite_env or {}
        self._start = start
        self._llvm_programs = llvm_programs or LlvmPrograms()
        self._under_test = under_test

    # Resolving

    def bind(self, stage: Stage, settings: Sequence[str] = (), first: ToolSpec | None = None) -> None:
        """Take the wrappers off the stage's command, and find what runs under them.

        `settings` are the assignments before it, and `first` is what its first word means, if that is known.
        """
        call, taken = stage.call, []
        if settings:
            taken.append(Wrapper("="))
            stage.state = wrappers.assigned(settings, stage.state)
        while True:
            stage.tool, executable = (first, None) if first else self.meaning(stage)
            if stage.caller is Caller.BASH and executable:
                stage.state = stage.state.copy({**stage.state.env, "_": _as_bash_says(call, executable)})
            if not (stage.tool and stage.tool.name in wrappers.NAMES and is_own(stage.tool)):
                break
            is_program = stage.caller is not Caller.LIT or call.argv[0] != stage.tool.name
            peeled = wrappers.peel(stage.tool.name, call.argv, stage.state, is_program)
            if peeled is None:
                stage.tool = None if executable and is_program else stage.tool
                break
            wrapper, call.argv, stage.state = peeled
            taken.append(wrapper)
            if is_program:
                stage.caller = Caller.ENV if wrapper.kind == "env" else Caller.PROGRAM
            first = None
        call.wrappers, call.env = taken, stage.state.env
        if stage.tool and stage.state.limits and not first:
            executable = _within_limits(stage.tool, stage, executable)
        if stage.tool is None:
            call.executable, call.is_missing = executable, executable is None
        elif taken and stage.caller is Caller.LIT:
            _check_callable(stage.tool, stage)

    def is_tool(self, name: str, state: ShellState) -> bool:
        return self.meaning(self._inner_stage([name], state))[0] is not None

    def meaning(self, stage: Stage) -> Meaning:
        name, caller = stage.call.argv[0], stage.caller
        tool = self._tools.get(name)
        if tool is not None and not is_own(tool):
            return tool, None
        if (program := system.program_name(name)) in LLVM_TOOLS and program in self._tools:
            return self._llvm_tool(self._tools[program], stage)
        if caller is Caller.LIT:
            return (tool, None) if tool else (None, self._find(stage))
        if caller is Caller.BASH and name in bash.BUILTINS:
            return bash.BUILTINS[name], None
        if caller is Caller.BASH and name in bash.PROGRAM_BUILTINS:
            if found := system.find_program(name, "", os.pathsep.join(bash.SYSTEM_FOLDERS), {}):
                return None, found
            raise Refusal(f"the system has no program {name!r} to serve for bash's builtin")
        found = self._find(stage)
        if tool is None or found is None or os.path.dirname(found) not in bash.SYSTEM_FOLDERS:
            return None, found
        agrees = name == "env" or (caller is Caller.BASH and bash.agrees_with_system(stage.call, stage.state))
        return bash.VARIANTS.get(name, tool) if agrees else None, found

    def _llvm_tool(self, tool: ToolSpec, stage: Stage) -> Meaning:
        argv, state = stage.call.argv, stage.state
        is_lits_builtin = stage.caller is Caller.LIT and argv[0] == "not" and not _expects_crash(argv)
        if is_lits_builtin or not is_own(tool):
            return tool, None
        found = self._find(stage)
        if found is None:
            return tool if argv[0] == tool.name else None, None
        maker = self._llvm_programs.maker_of(tool.name, found, self._suite_env)
        serves = maker is Maker.PYLIT or (
            maker is Maker.LLVM
            and tool.name not in self._under_test
            and knows_flags(tool.name, argv, state.env, state.cwd)
        )
        return tool if serves else None, found

    def _find(self, stage: Stage) -> str | None:
        state = stage.state
        search_path = state.env.get("PATH")
        if search_path is None:  # lit looks before `env -i` takes effect, and programs look after.
            search_path = (
                self._suite_env.get("PATH", os.defpath) if stage.caller is Caller.LIT else os.defpath
            )
        name = stage.call.argv[0]
        if stage.caller is not Caller.LIT or os.path.dirname(name):
            return system.find_program(name, state.cwd, search_path, state.env)
        # lit makes the search itself, so a relative folder on PATH is seen from where the run was started.
        found = system.find_program(name, "", search_path, state.env)
        return found if found is None or os.path.isabs(found) else os.path.join(os.getcwd(), found)

    # Starting

    def start_program(self, stage: Stage, streams: tuple[int, int, int]) -> Process:
        """Under lit a program that cannot be started ends the test. bash and programs give it a status."""
        call, state = stage.call, stage.state
        if call.executable is None:
            if "/" in call.argv[0] and os.path.isdir(state.path(call.argv[0])):
                return _never_ran(stage, streams, _CANNOT_RUN, f"{call.argv[0]}: Is a directory")
            return _never_ran(stage, streams, _NOT_FOUND, _MISSING[stage.caller].format(call.argv[0]))
        launch = Launch(call.executable, call.argv, streams, state.cwd, state.env, state.umask, state.limits)
        try:
            if self.caller is Caller.BASH and _is_script_by_relative_path(call):
                if self.make_way:
                    self.make_way(call.argv[1:])
                return system.spawn(launch._replace(executable=call.argv[0]))
            return self._start(launch)
        except (OSError, ValueError) as error:
            problem = f"Could not create process ({call.executable}) due to {error}"
            number = getattr(error, "errno", None)
        if number == errno.ENOEXEC and stage.caller in (Caller.BASH, Caller.ENV):  # a script with no `#!`
            name = "bash" if stage.caller is Caller.BASH else "sh"
            if shell := system.find_program(name, "", os.pathsep.join(bash.SYSTEM_FOLDERS), {}):
                argv = [name, _as_bash_says(call, call.executable), *call.argv[1:]]
                return self._start(launch._replace(executable=shell, argv=argv))
        if number not in (errno.ENOENT, errno.EACCES, errno.ENOEXEC):
            raise UsageError(problem)
        return _never_ran(stage, streams, _NOT_FOUND if number == errno.ENOENT else _CANNOT_RUN, problem)

    def call_tool(self, tool: ToolSpec, context: ToolContext) -> int:
        """The tool's exit code, or a negative one if it crashed. A refusal passes through."""
        if tool.name not in SHELL_BUILTINS and not os.path.isdir(context.cwd):
            raise UsageError(
                f"Cannot run {tool.name!r}: the working directory {context.cwd!r} does not exist"
            )
        try:
            function = tool.load()
        except Exception as error:
            # Not a crash: under `!` or `not --crash`, a tool that never ran would pass.
            raise Refusal(
                f"the tool {tool.name!r} cannot be loaded: {type(error).__name__}: {error}"
            ) from None
        try:
            status = function(context)
            context.stdout.flush()
            context.stderr.flush()
        except (Refusal, UsageError):
            raise
        except BrokenPipeError:
            return READER_GONE
        except SystemExit as request:
            if request.code is None or isinstance(request.code, int):
                return request.code or 0
            return context.fail(str(request.code))
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                raise  # A full disk is neither an answer nor a crash.
            if is_own(tool):  # The program that it stands for would not have died of this.
                raise Refusal(f"{tool.name!r} was stopped by {type(error).__name__}: {error}") from None
            import traceback

            context.stderr.write(traceback.format_exc().encode("utf-8", "backslashreplace"))
            return _CRASHED
        if not isinstance(status, int):
            raise Refusal(f"the tool {tool.name!r} returned {status!r}, not an exit code")
        return status

    def run(self, context: ToolContext, first: ToolSpec | None = None) -> int:
        """Run a command outside any pipeline, on the context's streams, as a tool or a launcher asks."""
        stage = self._inner_stage(context.argv, context.state)
        self.bind(stage, first=first)
        call, streams = stage.call, (context.stdin, context.stdout, context.stderr)
        if stage.tool:
            status = self.call_tool(stage.tool, ToolContext(call.argv, *streams, stage.state, self, call))
            if any(isinstance(each, Marked) and each.must_be_followed for each in call.attachments):
                raise Refusal(
                    "part of its output is of its own making, and outside pylit's shell nothing can tell "
                    "whether the verdict rests on that"
                )
        else:
            chain = Chain()
            chain.run([Program(partial(self.start_program, stage), *streams)])
            chain.pump.disconnect()
            status = chain.statuses[0] or 0
        stage.end(status, context.stderr)
        return call.status or 0

    def _inner_stage(self, argv: Sequence[str], state: ShellState) -> Stage:
        caller = Caller.LIT if self.caller is Caller.LIT else Caller.PROGRAM
        return Stage(Call(argv, 0, state.cwd, state.env, 0), state, caller)


def _never_ran(stage: Stage, streams: tuple[int, int, int], status: int, problem: str) -> Process:
    if stage.caller is Caller.LIT:
        raise UsageError(problem)
    os.write(streams[2], os.fsencode(problem[:1000] + "\n"))
    return Ended(status)


def _within_limits(tool: ToolSpec, stage: Stage, executable: str | None) -> str | None:
    """A `ulimit` binds only a process, so a tool that is a program under lit becomes one. Gives its file."""
    if not (is_own(tool) and tool.reads_all_input):
        return executable
    stage.tool = None
    if executable is None or launchers.is_launcher(executable):
        stage.call.argv = [*launchers.call_of(tool).command(), *stage.call.argv[1:]]
        return stage.call.argv[0]
    return executable


def _expects_crash(argv: Sequence[str]) -> bool:
    """Under lit each `not` of `not not --crash` is the program."""
    return next((word for word in argv if word != "not"), None) == "--crash"


def _as_bash_says(call: Call, executable: str) -> str:
    return call.argv[0] if "/" in call.argv[0] else executable


def _is_script_by_relative_path(call: Call) -> bool:
    """A script learns its name from the path by which it is started, and not from `argv[0]`."""
    name = call.argv[0]
    if "/" not in name or name[0] == "/" or not call.executable or not os.access(call.executable, os.R_OK):
        return False
    with open(call.executable, "rb") as file:
        return file.read(2) == b"#!"


def _check_callable(tool: ToolSpec, stage: Stage) -> None:
    if tool.name in SHELL_BUILTINS and is_own(tool) and not (tool.name == "echo" and stage.state.in_pipeline):
        for kind, _ in stage.call.wrappers:
            if kind in ("env", "not --crash"):
                raise UsageError(f"Error: '{kind}' cannot call '{tool.name}'")
            if kind == "=" and tool.name not in ("echo", "mkdir", "rm", ":"):
                raise UsageError(f"Error: an assignment cannot stand before '{tool.name}'")
