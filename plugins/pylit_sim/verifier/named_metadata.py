"""Named metadata: the list of compile units, module flags and the like."""

from __future__ import annotations

from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import Function
from pylit_sim.ir.values import ConstantInt, Value
from pylit_sim.verifier import global_values, metadata, tbaa
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.queries import integer, strip_casts
from pylit_sim.verifier.report import Fault, NamedMetadata, require, require_debug

_REQUIRE, _APPEND, _APPEND_UNIQUE, _MAX, _MIN = 3, 5, 6, 7, 8
_POINTER_AUTHENTICATION = ("aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version")


def check_named_metadata(context: Context) -> None:
    named = context.module.named_metadata
    for name, nodes in named.items():
        context.run(_check_list, context, name, nodes)
    global_values.check_comdats(context)
    _check_flags(context, named.get("llvm.module.flags", []))
    for name in ("llvm.ident", "llvm.commandline"):
        context.run(_check_strings, name, named.get(name, []))
    if "llvm.errno.tbaa" in named:
        context.run(_check_errno_tags, context, named["llvm.errno.tbaa"])
    if not context.odr_types:  # Merged types may bring along the units of other modules.
        listed = set(named.get("llvm.dbg.cu", ()))
        for unit in context.units:
            if unit not in listed:
                context.fail_debug("DICompileUnit not listed in llvm.dbg.cu", unit)
                break


def _check_list(context: Context, name: str, nodes: list[MDNode]) -> None:
    is_known = name == "llvm.dbg.cu" or not name.startswith("llvm.dbg.")
    require_debug(is_known, "unrecognized named metadata node in the llvm.dbg namespace", NamedMetadata(name))
    for node in nodes:
        if name == "llvm.dbg.cu":
            require_debug(node.kind == "DICompileUnit", "invalid compile unit", NamedMetadata(name), node)
        metadata.visit(context, node, locations_allowed=True)


def _check_strings(name: str, nodes: list[MDNode]) -> None:
    for node in nodes:
        require(len(node.elements) == 1, f"incorrect number of operands in {name} metadata", node)
        message = f"invalid value for {name} metadata entry operand(the operand should be a string)"
        require(isinstance(node.elements[0], str), message, node.elements[0])


def _check_errno_tags(context: Context, tags: list[MDNode]) -> None:
    require(tags, "llvm.errno.tbaa must have at least one operand", NamedMetadata("llvm.errno.tbaa"))
    for tag in tags:
        context.run(tbaa.check_tag, context, None, tag)


def _check_flags(context: Context, flags: list[MDNode]) -> None:
    values: dict[str, Metadata] = {}
    requirements: list[MDNode] = []
    for flag in flags:
        context.run(_check_flag, context, flag, values, requirements)
    if sum(isinstance(values.get(key), ConstantInt) for key in _POINTER_AUTHENTICATION) == 1:
        platform, version = _POINTER_AUTHENTICATION
        context.fail(f"either both or no '{platform}' and '{version}' module flags must be present")
    for requirement in requirements:
        key, wanted = requirement.elements
        if key not in values:
            context.fail("invalid requirement on flag, flag is not present in module", key)
        elif values[key] != wanted:
            context.fail("invalid requirement on flag, flag does not have the required value", key)


def _check_flag(
    context: Context, flag: MDNode, values: dict[str, Metadata], requirements: list[MDNode]
) -> None:
    require(len(flag.elements) == 3, "incorrect number of operands in module flag", flag)
    first, key, value = flag.elements
    behavior = integer(first)
    if behavior is None:
        raise Fault("invalid behavior operand in module flag (expected constant integer)", first)
    require(1 <= behavior <= _MIN, "invalid behavior operand in module flag (unexpected constant)", first)
    require(isinstance(key, str), "invalid ID operand in module flag (expected metadata string)", key)
    _check_merged_value(behavior, value)
    if behavior == _REQUIRE:
        requirements.append(value)
    else:
        require(key not in values, "module flag identifiers must be unique (or of 'require' type)", key)
        values[key] = value
    if key in ("wchar_size", "SemanticInterposition"):
        require(isinstance(value, ConstantInt), f"{key} metadata requires constant integer argument")
    elif key == "Linker Options":
        is_upgraded = "llvm.linker.options" in context.module.named_metadata
        require(is_upgraded, "'Linker Options' named metadata no longer supported")
    elif key == "CG Profile" and isinstance(value, MDNode):
        for edge in value.operands():
            context.run(_check_call_graph_edge, edge)


def _check_merged_value(behavior: int, value: Metadata) -> None:
    """The value must suit the way in which the linker merges it."""
    if behavior == _MIN:
        message = "invalid value for 'min' module flag (expected constant non-negative integer)"
        require(isinstance(value, ConstantInt) and value.value >= 0, message, value)
    elif behavior == _MAX:
        message = "invalid value for 'max' module flag (expected constant integer)"
        require(isinstance(value, ConstantInt), message, value)
    elif behavior in (_APPEND, _APPEND_UNIQUE):
        message = "invalid value for 'append'-type module flag (expected a metadata node)"
        require(isinstance(value, MDNode), message, value)
    elif behavior == _REQUIRE:
        if not isinstance(value, MDNode) or len(value.elements) != 2:
            raise Fault("invalid value for 'require' module flag (expected metadata pair)", value)
        message = "invalid value for 'require' module flag (first value operand should be a string)"
        require(isinstance(value.elements[0], str), message, value.elements[0])


def _check_call_graph_edge(edge: Metadata) -> None:
    if not isinstance(edge, MDNode) or len(edge.elements) != 3:
        raise Fault("expected a MDNode triple", edge)
    *ends, count = edge.elements
    for end in ends:
        is_function = isinstance(end, Value) and isinstance(strip_casts(end), Function)
        require(end is None or is_function, "expected a Function or null", end)
    require(isinstance(count, ConstantInt), "expected an integer constant", count)
