"""`opt`: read a module, run passes on it, and write it."""

from __future__ import annotations

from functools import partial

from pylit import ToolContext
from pylit_sim.ir.module import Module
from pylit_sim.ir.strip_debug import strip_debug_info
from pylit_sim.ir.target_layouts import require_known_architecture
from pylit_sim.ir.triples import normalized
from pylit_sim.passes import BrokenModule, PipelineSyntaxError, parse_pipeline
from pylit_sim.tools.flags import Flags
from pylit_sim.tools.loading import (
    ABORTED,
    READER_NUMBERS,
    READER_OPTIONS,
    READER_SWITCHES,
    Checker,
    ToolFailure,
    aborted,
    is_faulty,
    log,
    parse_options,
    read_module,
    tool,
    write_module,
)

_SWITCHES = (
    *READER_SWITCHES,
    "S",
    "debugify-atoms",
    "disable-debug-info-type-map",
    "disable-upgrade-debug-info",
    "strip-debug",
    "strip-named-metadata",
    "verify-each",
)
_OPTIONS = (*READER_OPTIONS, "mtriple", "passes")
_IGNORED_OUTPUT = (
    "WARNING: The -o (output filename) option is ignored when\nthe --disable-output option is used.\n"
)


@tool
def main(context: ToolContext) -> int:
    flags = Flags(context.argv[1:], _SWITCHES, _OPTIONS, numbers=READER_NUMBERS, aliases={"p": "passes"})
    try:
        pipeline = parse_pipeline(flags.value("passes"), context.plugins)
    except PipelineSyntaxError as error:
        return context.fail(f"opt: {error}")
    checker = Checker(
        context,
        merged_types=not flags.on("disable-debug-info-type-map"),
        scope_dominance=flags.on("verify-noalias-scope-decl-dom"),
    )
    module = _load(checker, flags)
    if flags.on("disable-output") and flags.value("o"):
        log(context, _IGNORED_OUTPUT)
    try:
        pipeline.run(
            module,
            partial(log, context),
            flags.on("verify-each"),
            checker.merged_types,
            flags.on("debugify-atoms"),
        )
    except BrokenModule as error:
        raise ToolFailure(str(error), ABORTED) from None
    if pipeline.passes and not flags.on("disable-verify"):
        report = checker.verify(module)
        if is_faulty(report):
            raise aborted(report)
    if not flags.on("disable-output"):
        write_module(context, module, flags.value("o") or "-", as_text=flags.on("S"))
    return 0


def _load(checker: Checker, flags: Flags) -> Module:
    options = parse_options(flags)._replace(
        triple=normalized(flags.value("mtriple")),
        infer_layout=True,
        merge_types=checker.merged_types,
        skip_summaries=True,
    )
    module = read_module(checker.context, flags.input(), options)
    require_known_architecture(module.triple)
    if module.triple and not module.layout.text:
        log(checker.context, "opt: warning: failed to infer data layout from target triple\n")
    is_sound = not flags.on("disable-upgrade-debug-info") and checker.settle_debug_info(module)
    if flags.on("strip-debug"):
        strip_debug_info(module)
    if flags.on("strip-named-metadata"):
        module.named_metadata.clear()
        is_sound = False
    if not is_sound and not flags.on("disable-verify") and is_faulty(report := checker.verify(module)):
        name = module.identifier.replace("<stdin>", "-")
        raise ToolFailure(f"{report.text}opt: {name}: error: input module is broken!\n")
    return module
