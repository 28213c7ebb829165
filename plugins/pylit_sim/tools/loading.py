"""What the tools share: reading, checking and writing a module, and turning faults into exit codes."""

from __future__ import annotations

import errno
import gc
import os
import signal
import zlib
from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

from pylit import Refusal, ToolContext
from pylit_sim import inventions
from pylit_sim.extensions import verifier_rules
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.layout_spec import LayoutError
from pylit_sim.ir.module import Module
from pylit_sim.ir.parser import Options, ParseError, parse_module
from pylit_sim.ir.printer import print_module
from pylit_sim.ir.strip_debug import strip_debug_info
from pylit_sim.ir.target_layouts import upgraded_layout
from pylit_sim.tools.flags import INT, FlagError, Flags
from pylit_sim.verifier import Report, drop_invalid_tbaa, verify_module

ABORTED = -signal.SIGABRT.value
NO_SUCH_FILE = os.strerror(errno.ENOENT)
# Our "bitcode" is compressed text. Were it legible, a test that forgot `-S` would pass here and nowhere else.
_CONTAINER_MAGIC = b"\x7fpylit IR\0"
_BITCODE_MAGICS = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
_DEBUG_INFO_VERSION = 3
# The flags that `llvm-as` and `opt` have in common.
READER_SWITCHES = (
    "allow-incomplete-ir",
    "disable-output",
    "disable-verify",
    "f",
    "verify-noalias-scope-decl-dom",
)
READER_OPTIONS = ("data-layout", "o")
READER_NUMBERS = {"non-global-value-max-name-size": INT}


class ToolFailure(Exception):
    """Ends a tool with this text on stderr, and this status."""

    def __init__(self, text: str = "", status: int = 1) -> None:
        super().__init__(text)
        self.status = status


def tool(main: Callable[[ToolContext], int]) -> Callable[[ToolContext], int]:
    """Make `main` report a `ToolFailure`, a bad flag, a parse error or a file error, and exit with 1."""

    @wraps(main)
    def run(context: ToolContext) -> int:
        # A module is a great many objects that all stay alive: looking for garbage among them is wasted.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return main(context)
        except ToolFailure as failure:
            log(context, str(failure))
            return failure.status
        except ParseError as error:
            log(context, f"{tool_name(context)}: {error}\n")
            return 1
        except FlagError as error:
            return context.fail(f"{tool_name(context)}: {error}")
        except OSError as error:
            if error.filename is None:
                raise
            return context.fail(f"{tool_name(context)}: {error.filename}: error: {error.strerror}")
        finally:
            if was_collecting:
                gc.enable()

    return run


def tool_name(context: ToolContext) -> str:
    return os.path.basename(context.argv[0])


def log(context: ToolContext, text: str) -> None:
    context.stderr.write(text.encode("latin-1", "backslashreplace"))


def display_name(filename: str) -> str:
    """A file's name as the model holds text."""
    return "<stdin>" if filename == "-" else os.fsencode(filename).decode("latin-1")


def read_input(context: ToolContext, filename: str) -> bytes:
    if not filename:
        raise ToolFailure(f"{tool_name(context)}: error: Could not open input file: {NO_SUCH_FILE}\n")
    try:
        return context.read(filename)
    except OSError as error:
        problem = f"{display_name(filename)}: error: Could not open input file: {error.strerror}"
        raise ToolFailure(f"{tool_name(context)}: {problem}\n") from None


def read_container(context: ToolContext, data: bytes, filename: str, options: Options) -> Module | None:
    """The module in one of our containers; None if the data is not one."""
    if data.startswith(_BITCODE_MAGICS):
        raise Refusal("reading real bitcode is not simulated; give the simulator the .ll file")
    if not data.startswith(_CONTAINER_MAGIC):
        return None
    context.mark(os.devnull, b"", (), source=filename)  # To our own tools it is as good as the real thing.
    try:
        text = zlib.decompress(data[len(_CONTAINER_MAGIC) :])
    except zlib.error:
        raise ToolFailure(f"{tool_name(context)}: error: the bitcode is truncated or damaged\n") from None
    module = parse_module(text, display_name(filename), options)
    drop_invalid_tbaa(module)
    return module


def write_module(context: ToolContext, module: Module, filename: str, as_text: bool) -> None:
    if filename in ("/dev/null", os.devnull):
        return
    if not as_text:
        try:
            module.layout = DataLayout(upgraded_layout(module.layout.text, module.triple))
        except LayoutError:
            raise Refusal("bitcode whose data layout LLVM cannot read back is not simulated") from None
    data = print_module(module).encode("latin-1")
    if not as_text:
        data = _CONTAINER_MAGIC + zlib.compress(data, 1)
        context.mark(filename, data, inventions.BITCODE)
    context.write(filename, data)


class Checker(NamedTuple):
    """The verifier, with the rules of the suite's plugins."""

    context: ToolContext
    merged_types: bool = False
    scope_dominance: bool = False

    def verify(self, module: Module) -> Report:
        rules = verifier_rules(self.context.plugins)
        return verify_module(module, rules, odr_types=self.merged_types, scope_dominance=self.scope_dominance)

    def settle_debug_info(self, module: Module) -> Report | None:
        """Strip debug info that is broken or of another version, as every tool does on reading a module.

        If the module was verified for that and found sound, the result is the report.
        """
        version = module.integer_flag("Debug Info Version")
        if version != _DEBUG_INFO_VERSION:
            if strip_debug_info(module):
                self._warn(f"debug info with an invalid version ({version})", module)
            return None
        report = self.verify(module)
        if report.broken:
            raise aborted(report)
        if not report.broken_debug_info:
            return report
        log(self.context, report.text)
        self._warn("invalid debug info", module)
        strip_debug_info(module)
        return None

    def _warn(self, what: str, module: Module) -> None:
        log(self.context, f"warning: ignoring {what} in {module.identifier}\n")


def is_faulty(report: Report) -> bool:
    return report.broken or report.broken_debug_info


def aborted(report: Report) -> ToolFailure:
    return ToolFailure(f"{report.text}LLVM ERROR: Broken module found, compilation aborted!\n", ABORTED)


def read_module(context: ToolContext, filename: str, options: Options) -> Module:
    """Parse text or one of our containers."""
    data = read_input(context, filename)
    return read_container(context, data, filename, options) or read_text(context, data, filename, options)


def read_text(context: ToolContext, data: bytes, filename: str, options: Options) -> Module:
    options = options._replace(stands_in=context.stands_in)
    return parse_module(data, display_name(filename), options)


def load_module(context: ToolContext, filename: str, *, triple: str = "", verify: bool = True) -> Module:
    """A module to generate code for: with a data layout, sound debug info or none, and verified."""
    module = read_module(context, filename, Options(triple=triple, infer_layout=True, skip_summaries=True))
    checker = Checker(context)
    if not checker.settle_debug_info(module) and verify and is_faulty(report := checker.verify(module)):
        problem = f"error: '{module.identifier}': input module cannot be verified"
        raise ToolFailure(f"{report.text}{tool_name(context)}: {problem}\n")
    return module


def destination(flags: Flags, filename: str, old_suffix: str, new_suffix: str) -> str:
    """Where the output goes: beside the input, unless `-o` has a value that is not empty."""
    return flags.value("o") or ("-" if filename == "-" else filename.removesuffix(old_suffix) + new_suffix)


def refuse_own_flag(context: ToolContext, flags: Flags, name: str) -> None:
    """In LLVM's place, a flag that only the simulator has must not let a test pass."""
    if context.stands_in and name in flags:
        raise Refusal(f"LLVM 22 has no flag '-{name}'; it is for suites whose config says `toolchain: sim`")


def parse_options(flags: Flags) -> Options:
    longest_name = flags.integer("non-global-value-max-name-size", Options().longest_local_name)
    return Options(
        data_layout=flags.value("data-layout"),
        allow_incomplete=flags.on("allow-incomplete-ir"),
        longest_local_name=max(longest_name % 2**32, 1),  # -1 lifts the limit.
    )
