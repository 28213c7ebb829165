"""llc: from IR to machine IR, a listing or an object file. On a .mir file, it runs the passes named."""

from __future__ import annotations

from contextlib import suppress

from pylit import Refusal, ToolContext
from pylit_sim import extensions
from pylit_sim.codegen.emit import Emitter
from pylit_sim.codegen.machine import BrokenMachineCode
from pylit_sim.codegen.pipeline import Pipeline
from pylit_sim.codegen.targets import find_target
from pylit_sim.dwarf.assembly import Assembly
from pylit_sim.dwarf.nodes import MalformedDebugInfo
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.module import Module
from pylit_sim.ir.triples import default_layout
from pylit_sim.tools.flags import FlagError, Flags
from pylit_sim.tools.llc_flags import (
    OPTIONS,
    SWITCHES,
    check_flags,
    choice,
    code_options,
    dwarf_settings,
)
from pylit_sim.tools.loading import (
    ABORTED,
    ToolFailure,
    display_name,
    load_module,
    log,
    read_input,
    tool,
    tool_name,
)

_DEFAULT_TRIPLE = "x86_64-pc-linux-gnu"
_MIR_SWITCHES = ("verify-machineinstrs", "verify-each")
_MIR_OPTIONS = ("o", "x", "mtriple", "march", "mcpu", "mattr", "run-pass", "passes")


@tool
def main(context: ToolContext) -> int:
    arguments = context.argv[1:]
    flags = Flags(arguments, (*SWITCHES, *_MIR_SWITCHES), (*OPTIONS, *_MIR_OPTIONS), prefixes=("O",))
    # Each kind of input has its own flags, and the other kind's are refused.
    if flags.value("x", "mir" if flags.input().endswith(".mir") else "ir") == "mir":
        flags = Flags(arguments, _MIR_SWITCHES, _MIR_OPTIONS)
        output = _transform_machine_code(context, flags)
    else:
        flags = Flags(arguments, SWITCHES, OPTIONS, prefixes=("O",))
        output = _compile(context, flags)
    context.write(flags.value("o") or _output_beside(flags), output)
    return 0


def _output_beside(flags: Flags) -> str:
    if flags.input() == "-":
        return "-"
    stem = flags.input().removesuffix(".ll").removesuffix(".bc")
    return stem + {"asm": ".s", "obj": ".o", "null": ".null"}[choice(flags, "filetype")]


def _transform_machine_code(context: ToolContext, flags: Flags) -> bytes:
    from pylit_sim.mir import MirError, run_passes  # Only .mir files need YAML.

    def items(*names: str) -> list[str]:
        return [item for name in names for value in flags.values(name) for item in value.split(",") if item]

    passes, filename = items("run-pass", "passes"), flags.input()
    if not passes:
        raise Refusal("compiling a .mir file is not simulated; name passes with -run-pass")
    source, triple = read_input(context, filename), flags.value("mtriple") or flags.value("march")
    try:
        return run_passes(
            source,
            display_name(filename),
            passes,
            triple=triple,
            cpu=flags.value("mcpu"),
            features=items("mattr"),
        )
    except MirError as error:
        raise ToolFailure(f"error: {error}\n") from None


def _load(context: ToolContext, flags: Flags) -> Module:
    triple = flags.value("mtriple")
    module = load_module(context, flags.input(), triple=triple)
    module.triple = triple or module.triple or _DEFAULT_TRIPLE
    if "march" in flags:
        _, dash, system = module.triple.partition("-")
        module.triple = flags.value("march").replace("-", "_") + dash + system
    return module


def _compile(context: ToolContext, flags: Flags) -> bytes:
    check_flags(flags)
    module = _load(context, flags)
    target = find_target(module.triple, extensions.targets(context.plugins))
    with suppress(Refusal):  # A plugin's target keeps the module's layout.
        module.layout = DataLayout(default_layout(module.triple))
    options = code_options(flags, module)
    pipeline = Pipeline(module, target, options, lambda text: log(context, text))
    try:
        if "stop-after" in flags or "stop-before" in flags:
            return _machine_code(pipeline, flags)
        filetype, settings = choice(flags, "filetype"), dwarf_settings(flags, module, target)
        offset_size = 8 if settings.long_offsets else 4
        assembly = Assembly(
            filetype == "asm", target.comment_mark, flags.on("asm-verbose", True), offset_size
        )
        emitter = Emitter(module, target, options, settings, assembly)
        for function in pipeline.functions():
            emitter.add_function(function)
        output = emitter.finish()
    except BrokenMachineCode as fault:
        raise ToolFailure(pipeline.report(fault), ABORTED) from None
    except MalformedDebugInfo as fault:
        raise ToolFailure(f"{tool_name(context)}: error: '{module.identifier}': {fault}\n") from None
    return b"" if filetype == "null" else output


def _machine_code(pipeline: Pipeline, flags: Flags) -> bytes:
    if "stop-after" in flags and "stop-before" in flags:
        raise FlagError("error: stop-before and stop-after specified!")
    count = pipeline.index(flags.value("stop-after") or flags.value("stop-before")) + ("stop-after" in flags)
    # In LLVM, the code is selected just before finalize-isel. Here that pass does the selecting.
    functions = [*map(pipeline.printer.function_document, pipeline.functions(max(count, 1)))]
    return "".join([pipeline.printer.module_document(), *functions]).encode("latin-1")
