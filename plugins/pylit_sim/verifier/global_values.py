"""Linkage and visibility, global variables, aliases and ifuncs."""

from __future__ import annotations

from pylit_sim.ir import types
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function, GlobalAlias, GlobalValue, GlobalVariable
from pylit_sim.ir.types import I32, ArrayType, PointerType, StructType
from pylit_sim.ir.values import Constant, ConstantAggregate, ConstantExpr, Value, is_null
from pylit_sim.verifier import debug_entities, metadata, ranges
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.queries import (
    fits_global,
    is_declaration_for_linker,
    is_interposable,
    strip_casts,
)
from pylit_sim.verifier.report import Fault, require, require_debug

_ALIAS_LINKAGES = ("private", "internal", "linkonce", "linkonce_odr", "weak", "weak_odr", "external")
_WRONG_TYPE = "wrong type for intrinsic global variable"


def check_globals(context: Context) -> None:
    module = context.module
    for variable in module.variables:
        context.run(_check_variable, context, variable)
    alias_faults: dict[Constant, str] = {}
    for alias in module.aliases:
        context.run(_check_alias, context, alias, alias_faults)
    for ifunc in module.ifuncs:
        context.run(_check_ifunc, context, ifunc)


def check_global_value(context: Context, value: GlobalValue) -> None:
    """What holds for functions, variables, aliases and ifuncs alike."""
    is_external = value.linkage in ("external", "extern_weak")
    message = "Global is external, but doesn't have external or weak linkage!"
    require(is_external or not value.is_declaration, message, value)
    _check_attachments(context, value)
    if value.linkage == "appending":
        require(isinstance(value, GlobalVariable), "Only global variables can have appending linkage!", value)
        is_array = isinstance(value.value_type, ArrayType)
        require(is_array, "Only global arrays can have appending linkage!", value)
    if value.comdat is not None:
        require(not is_declaration_for_linker(value), "Declaration may not be in a Comdat!", value)
    if value.dll_storage == "dllexport":
        message = "dllexport GlobalValue must have default or protected visibility"
        require(value.visibility != "hidden", message, value)
    if value.dll_storage == "dllimport":
        require(not value.visibility, "dllimport GlobalValue must have default visibility", value)
        require(not value.dso_local, "GlobalValue with DLLImport Storage is dso_local!", value)
        require(is_declaration_for_linker(value), "Global is marked as dllimport, but not external", value)


def _check_attachments(context: Context, value: GlobalValue) -> None:
    for node in value.attachments("associated")[:1]:
        require(len(node.elements) == 1, "associated metadata must have one operand", value, node)
        require(node.elements[0] is not None, "associated metadata must have a global value", value, node)
        if _referenced_global(value, node, "associated") is value:
            raise Fault("global values should not associate to themselves", value, node)
    for node in value.attachments("absolute_symbol")[:1]:
        address = types.int_type(context.layout.pointer_bits(value.type.address_space))
        context.run(ranges.check_ranges, value, node, address, "absolute_symbol")
    for node in value.attachments("implicit.ref"):
        require(not value.is_declaration, "ref metadata must not be placed on a declaration", value)
        require(len(node.elements) == 1, "ref metadata must have one operand", value, node)
        if _referenced_global(value, node, "ref") is value:
            raise Fault("values should not reference themselves", value, node)


def _referenced_global(value: GlobalValue, node: MDNode, noun: str) -> Value:
    target = node.elements[0]
    require(isinstance(target, Value), f"{noun} metadata must be ValueAsMetadata", value, node)
    require(isinstance(target.type, PointerType), f"{noun} value must be pointer typed", value, node)
    return strip_casts(target, aliases=True)


def _check_variable(context: Context, variable: GlobalVariable) -> None:
    type_, initializer = variable.value_type, variable.initializer
    if initializer is not None:
        message = "Global variable initializer type does not match global variable type!"
        require(initializer.type is type_, message, variable)
        require(context.holds(types.is_sized, type_), "Global variable initializer must be sized", variable)
        if variable.linkage == "common":
            require(is_null(initializer), "'common' global must have a zero initializer!", variable)
            require(not variable.is_constant, "'common' global may not be marked constant!", variable)
            require(variable.comdat is None, "'common' global may not be in a Comdat!", variable)
    if variable.name in ("llvm.global_ctors", "llvm.global_dtors", "llvm.used", "llvm.compiler.used"):
        _check_reserved_array(context, variable)
    for kind, node in variable.metadata:
        context.loose_nodes.append(node)
        if kind == "dbg":
            message = "!dbg attachment of global variable must be a DIGlobalVariableExpression"
            require_debug(node.kind == "DIGlobalVariableExpression", message)
            context.run(debug_entities.check_global_expression, context, node)
    require(not context.holds(types.is_scalable, type_), "Globals cannot contain scalable types", variable)
    require(
        context.holds(fits_global, type_), f"Global @{variable.name} has illegal target extension type", type_
    )
    context.run(check_global_value, context, variable)


def _check_reserved_array(context: Context, variable: GlobalVariable) -> None:
    is_appending = variable.is_declaration or variable.linkage == "appending"
    require(is_appending, "invalid linkage for intrinsic global variable", variable)
    require(variable not in context.reserved_in_use, "invalid uses of intrinsic global variable", variable)
    if not isinstance(variable.value_type, ArrayType):
        return
    element = variable.value_type.element
    if variable.name.endswith("used"):
        require(isinstance(element, PointerType), _WRONG_TYPE, variable)
        if variable.initializer is not None:
            _check_used_list(variable.name, variable.initializer)
        return
    members = element.elements if isinstance(element, StructType) else ()
    code_pointer = types.pointer_type(context.layout.program_address_space)
    require(len(members) in (2, 3) and members[:2] == (I32, code_pointer), _WRONG_TYPE, variable)
    require(
        len(members) == 3,
        "the third field of the element type is mandatory, "
        "specify ptr null to migrate from the obsoleted 2-field form",
    )
    require(isinstance(members[2], PointerType), _WRONG_TYPE, variable)


def _check_used_list(name: str, members: Constant) -> None:
    require(
        isinstance(members, ConstantAggregate), "wrong initializer for intrinsic global variable", members
    )
    for member in map(strip_casts, members.operands):
        is_ifunc = isinstance(member, GlobalAlias) and member.keyword != "alias"
        require(isinstance(member, GlobalValue) and not is_ifunc, f"invalid {name} member", member)
        require(member.name, f"members of {name} must be named", member)


def _check_alias(context: Context, alias: GlobalAlias, known: dict[Constant, str]) -> None:
    require(
        alias.linkage in (*_ALIAS_LINKAGES, "available_externally"),
        "Alias should have private, internal, linkonce, weak, linkonce_odr, weak_odr, external, "
        "or available_externally linkage!",
        alias,
    )
    require(alias.target.type is alias.type, "Alias and aliasee types should match!", alias)
    is_address = isinstance(alias.target, (GlobalValue, ConstantExpr))
    require(is_address, "Aliasee should be either GlobalValue or ConstantExpr", alias)
    if alias.linkage == "available_externally":
        require(
            isinstance(alias.target, GlobalValue) and alias.target.linkage == alias.linkage,
            "available_externally alias must point to available_externally global value",
            alias,
        )
    if fault := _aliasee_fault(alias, known):
        context.fail(fault, alias)
    context.run(check_global_value, context, alias)


def _aliasee_fault(alias: GlobalAlias, known: dict[Constant, str]) -> str:
    """What is wrong with the chain of aliases under one. `known` keeps the answer for each link."""
    path: list[GlobalAlias] = []
    pending: list[Constant | None] = [alias]  # None marks the end of a link's operands
    fault = ""
    while pending and not fault:
        target = pending.pop()
        if target is None:
            known[path.pop()] = ""
        elif not isinstance(target, GlobalValue):
            pending += target.operands
        elif path and is_declaration_for_linker(target) and not is_declaration_for_linker(path[-1]):
            fault = "Alias must point to a definition"
        elif isinstance(target, GlobalAlias) and target.keyword == "alias":
            fault = known.get(target, "")
            if path and is_interposable(target):
                fault = "Alias cannot point to an interposable alias"
            elif target not in known:
                known[target] = "Aliases cannot form a cycle"  # What a cycle finds when it comes back here.
                path.append(target)
                pending += (None, target.target)
    known.update(dict.fromkeys(path, fault))
    return fault


def _check_ifunc(context: Context, ifunc: GlobalAlias) -> None:
    context.run(check_global_value, context, ifunc)
    for kind, node in ifunc.metadata:
        require_debug(kind != "dbg", "an ifunc may not have a !dbg attachment", ifunc)
        require(kind != "prof", "an ifunc may not have a !prof attachment", ifunc)
        metadata.visit(context, node, locations_allowed=False)
    require(
        ifunc.linkage in _ALIAS_LINKAGES,
        "IFunc should have private, internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage!",
        ifunc,
    )
    resolver = strip_casts(ifunc.target, aliases=True)
    if not isinstance(resolver, Function):
        raise Fault("IFunc must have a Function resolver", ifunc)
    require(not is_declaration_for_linker(resolver), "IFunc resolver must be a definition", ifunc)
    require(
        isinstance(resolver.value_type.result, PointerType), "IFunc resolver must return a pointer", ifunc
    )
    require(ifunc.target.type is ifunc.type, "IFunc resolver has incorrect type", ifunc)


def check_comdats(context: Context) -> None:
    """COFF has no symbol for a private global, so none can name a comdat."""
    module = context.module
    parts = module.triple.split("-")
    is_windows = any(part.startswith(("win", "mingw", "cygwin", "uefi")) for part in parts[1:])
    if parts[-1].endswith("coff") != parts[-1].endswith("xcoff") or (
        is_windows and not parts[-1].endswith(("elf", "macho"))
    ):
        for value in module.globals():
            if value.linkage == "private" and value.name in module.comdats:
                context.fail("comdat global value has private linkage", value)
