"""llc: from IR to machine IR, a listing or an object file. On a .mir file, it runs the passes named."""

from __future__ import annotations

import re
from contextlib import suppress

from pylit import Refusal, ToolContext
from pylit_sim import extensions, inventions
from pylit_sim.codegen.doubts import require_sure_dwarf, require_sure_success
from pylit_sim.codegen.emit import Emitter
from pylit_sim.codegen.machine import BrokenMachineCode
from pylit_sim.codegen.options import Options
from pylit_sim.codegen.pipeline import Pipeline
from pylit_sim.codegen.target import Target
from pylit_sim.codegen.triples import find_target, platform_of
from pylit_sim.dwarf.assembly import Assembly
from pylit_sim.dwarf.listing import Listing
from pylit_sim.dwarf.nodes import MalformedDebugInfo
from pylit_sim.dwarf.writer import debug_units
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.module import Module
from pylit_sim.ir.target_layouts import default_layout
from pylit_sim.ir.triples import normalized, parse_triple
from pylit_sim.tools.flags import FlagError, Flags
from pylit_sim.tools.llc_flags import (
    NUMBERS,
    OPTIONS,
    SWITCHES,
    check_as_llvm,
    check_flags,
    choice,
    code_options,
    dwarf_settings,
    items,
    stops,
)
from pylit_sim.tools.loading import (
    ABORTED,
    ToolFailure,
    display_name,
    load_module,
    log,
    read_input,
    refuse_own_flag,
    tool,
    tool_name,
)

_DEFAULT_TRIPLE = "x86_64-pc-linux-gnu"
_MIR_SWITCHES = ("verify-machineinstrs", "verify-each")
_MIR_OPTIONS = ("o", "x", "mtriple", "march", "mcpu", "mattr", "run-pass", "passes")


@tool
def main(context: ToolContext) -> int:
    arguments = context.argv[1:]
    flags = Flags(
        arguments, (*SWITCHES, *_MIR_SWITCHES), (*OPTIONS, *_MIR_OPTIONS), prefixes=("O",), numbers=NUMBERS
    )
    refuse_own_flag(context, flags, "disable-fp-elim")
    # Each kind of input has its own flags, and the other kind's are refused.
    if (flags.value("x") or ("mir" if flags.input().endswith(".mir") else "ir")) == "mir":
        flags = Flags(arguments, _MIR_SWITCHES, _MIR_OPTIONS)
        context.write(_destination(flags), _transform_machine_code(context, flags))
    else:
        _compile(context, Flags(arguments, SWITCHES, OPTIONS, prefixes=("O",), numbers=NUMBERS))
    return 0


def _destination(flags: Flags, triple: str = "") -> str:
    if flags.value("o") or flags.input() == "-":
        return flags.value("o") or "-"
    object_suffix = ".obj" if parse_triple(triple).system == "windows" else ".o"
    suffix = {"asm": ".s", "obj": object_suffix, "null": ""}[choice(flags, "filetype")]
    return re.sub(r"\.(ll|bc|mir)$", "", flags.input()) + suffix if suffix else "-"


def _transform_machine_code(context: ToolContext, flags: Flags) -> bytes:
    from pylit_sim.mir import MirError, run_passes  # Only .mir files need YAML.

    if flags.value("passes") and items(flags, "run-pass"):
        raise Refusal("-run-pass together with -passes is not simulated")
    passes = items(flags, "run-pass") or [name for name in flags.value("passes").split(",") if name]
    filename = flags.input()
    if not passes:
        raise Refusal("compiling a .mir file is not simulated; name passes with -run-pass")
    if context.stands_in and (context.call.is_negated or set(passes) == {"none"}):
        raise Refusal("the simulator neither checks nor prints all of a .mir file as LLVM does")
    source, triple = read_input(context, filename), _with_march(flags, flags.value("mtriple"))
    try:
        return run_passes(
            source,
            display_name(filename),
            passes,
            triple=triple,
            cpu=flags.value("mcpu"),
            features=items(flags, "mattr"),
            stands_in=context.stands_in,
        )
    except MirError as error:
        if context.stands_in:
            raise Refusal(f"the simulator cannot read this machine IR: {error}") from None
        raise ToolFailure(f"error: {error}\n") from None


def _with_march(flags: Flags, triple: str) -> str:
    architecture = flags.value("march").replace("-", "_")
    if not architecture:
        return triple
    _, dash, system = triple.partition("-")
    return ("i386" if architecture == "x86" else architecture) + dash + system


def _load(context: ToolContext, flags: Flags) -> Module:
    triple = normalized(flags.value("mtriple"))
    module = load_module(context, flags.input(), triple=triple)
    module.triple = _with_march(flags, triple or module.triple or _DEFAULT_TRIPLE)
    return module


def _compile(context: ToolContext, flags: Flags) -> None:
    check_flags(flags)
    module = _load(context, flags)
    added_targets = extensions.targets(context.plugins)
    target = find_target(module.triple, added_targets)
    if context.stands_in and target not in added_targets:
        check_as_llvm(flags)
        default_layout(module.triple)  # It refuses what LLVM may not take for a target.
        require_sure_success(module, target)
        if debug_units(module) and not stops(flags):
            require_sure_dwarf(module, dwarf_settings(flags, module, target))
    target = target.variant(flags.value("mcpu"), items(flags, "mattr"))
    with suppress(Refusal):  # A plugin's target keeps the module's layout.
        module.layout = DataLayout(default_layout(module.triple))
    options = code_options(flags, module)
    pipeline = Pipeline(module, target, options, lambda text: log(context, text))
    kind = "mir" if stops(flags) else choice(flags, "filetype")
    try:
        if kind == "mir":
            output, split_output = _machine_code(pipeline, flags), b""
        else:
            output, split_output = _emit(flags, module, target, options, pipeline)
    except BrokenMachineCode as fault:
        raise ToolFailure(pipeline.report(fault), ABORTED) from None
    except MalformedDebugInfo as fault:
        if context.stands_in:  # LLVM has no such error: it crashes, hangs or goes on.
            raise Refusal(f"what LLVM makes of malformed debug info is not simulated: {fault}") from None
        raise ToolFailure(f"{tool_name(context)}: error: '{module.identifier}': {fault}\n") from None
    has_code = any(function.blocks for function in module.functions)
    if context.stands_in and has_code and context.call.is_negated:
        raise Refusal(
            "the test expects an error, and those of LLVM's instruction selection are not simulated"
        )
    outputs = {flags.value("split-dwarf-output"): split_output, _destination(flags, module.triple): output}
    for name in filter(None, outputs):
        context.write(name, b"" if kind == "null" else outputs[name])
        context.mark(name, outputs[name], inventions.of_output(kind, has_code))
    prints_code = options.print_before or options.print_after
    context.mark("/dev/stderr", b"", inventions.MACHINE_IR if prints_code else inventions.MESSAGES)


def _emit(
    flags: Flags, module: Module, target: Target, options: Options, pipeline: Pipeline
) -> tuple[bytes, bytes]:
    """The output, and what goes into the file that -split-dwarf-output names."""
    platform, settings = platform_of(module, target), dwarf_settings(flags, module, target)
    listing = None
    if choice(flags, "filetype") == "asm":
        if platform.format == "coff":
            raise Refusal(f"for '{module.triple}', only an object file is simulated, and no listing")
        if target.is_partial and not debug_units(module):
            raise Refusal(
                f"for '{module.triple}', a listing is simulated only for the sake of its debug info"
            )
        listing = Listing(platform.comment_mark, flags.on("asm-verbose", True))
    assembly = Assembly(platform, listing, 8 if settings.long_offsets else 4)
    emitter = Emitter(module, target, options, settings, assembly)
    for function in pipeline.functions():
        emitter.add_function(function)
    emitter.finish()
    if listing:
        return bytes(listing), b""
    if not flags.value("split-dwarf-output"):
        return emitter.object_file(list(assembly.sections)), b""
    linked = [section for section in assembly.sections if not section.header.is_split]
    split = [section for section in assembly.sections if section.header.is_split]
    return emitter.object_file(linked), emitter.object_file(split, with_symbols=False)


def _machine_code(pipeline: Pipeline, flags: Flags) -> bytes:
    after, before = flags.value("stop-after"), flags.value("stop-before")
    if after and before:
        raise FlagError("error: stop-before and stop-after specified!")
    count = pipeline.index(after or before) + bool(after)
    # In LLVM, the code is selected just before finalize-isel. Here that pass does the selecting.
    functions = [*map(pipeline.printer.function_document, pipeline.functions(max(count, 1)))]
    return "".join([pipeline.printer.module_document(), *functions]).encode("latin-1")
