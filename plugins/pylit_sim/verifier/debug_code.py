"""Debug info in function bodies: locations, debug records and assignment tracking."""

from __future__ import annotations

from pylit_sim.ir import expressions
from pylit_sim.ir.dwarf_names import FLAGS, OPERATIONS
from pylit_sim.ir.instructions import Call, DebugRecord, Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata
from pylit_sim.ir.module import BasicBlock, Function
from pylit_sim.ir.types import IntType, PointerType
from pylit_sim.ir.values import Argument, Undef, Value
from pylit_sim.verifier import debug_entities, metadata
from pylit_sim.verifier.context import Body, Context
from pylit_sim.verifier.debug_fields import TYPES
from pylit_sim.verifier.debug_scopes import LOCAL_SCOPES, WRONG_SUBPROGRAM, location_mismatch
from pylit_sim.verifier.queries import (
    called_function,
    is_interposable,
    is_intrinsic,
    is_kind,
)
from pylit_sim.verifier.report import DebugFault, Subject, require_debug

_Place = tuple[BasicBlock, Function]  # where a record is, which messages print after it
_ENTRY_VALUE = OPERATIONS["DW_OP_LLVM_entry_value"]
_ARTIFICIAL = FLAGS["DIFlagArtificial"]


def check_locations_belong(context: Context, function: Function, subprogram: MDNode) -> None:
    """Every location in a function leads, through the calls that it was inlined at, to its subprogram."""
    seen: set[Metadata] = set()
    for instruction in function.instructions():
        locations: list[Metadata] = [instruction.debug_loc]
        if "llvm.loop" in instruction.metadata:
            locations += instruction.metadata["llvm.loop"].elements[1:]
        for location in locations:
            if isinstance(location, MDNode) and location.kind == "DILocation" and location not in seen:
                seen.add(location)
                _check_location_belongs(context, location, (subprogram, function, instruction, location))


def _check_location_belongs(context: Context, location: MDNode, subjects: tuple[Subject, ...]) -> None:
    scope = location.fields["scope"]
    if not isinstance(scope, MDNode) or scope.kind not in LOCAL_SCOPES:
        raise DebugFault("DILocation's scope must be a DILocalScope", *subjects, scope)
    if location.fields["inlinedAt"] is not None:
        outermost = context.scopes.outermost_location(location)
        require_debug(outermost, "Failed to find DILocalScope", location)
        scope = outermost and outermost.fields["scope"]
    home = context.scopes.subprogram(scope)
    if home is not subjects[0]:
        raise DebugFault("!dbg attachment points at wrong subprogram for function", *subjects, scope, home)


def check_location(context: Context, instruction: Instruction, location: MDNode) -> None:
    if location.kind != "DILocation":
        raise DebugFault("invalid !dbg metadata attachment", instruction, location)
    metadata.visit(context, location, locations_allowed=True)
    if location.fields["atomGroup"]:
        home = context.scopes.subprogram(location.fields["scope"])
        message = "DbgLoc uses atomGroup but DISubprogram doesn't have Key Instructions enabled"
        require_debug(home is None or home.fields["keyInstructions"], message, location, home)


def check_call_has_location(body: Body, call: Call) -> None:
    """The inliner needs the location of a call to build the inlined-at chains of the callee's code."""
    callee = called_function(call)
    if callee is not None and callee.blocks and not is_interposable(callee) and callee.subprogram:
        message = "inlinable function call in a function with debug info must have a !dbg location"
        require_debug(call.debug_loc, message, call)


def check_records(body: Body, instruction: Instruction) -> None:
    context = body.context
    if instruction.opcode == "phi":
        context.fail_debug("PHI Node must not have any attached DbgRecords", instruction)
        return
    for record in instruction.records:
        if record.debug_loc not in context.visited_nodes and is_kind(record.debug_loc, "DILocation"):
            metadata.visit(context, record.debug_loc, locations_allowed=True)
        place = (instruction.parent, body.function)
        if record.kind == "label":
            context.run(_check_label_record, context, record, place)
        else:
            context.run(_check_variable_record, body, record, place)
            if is_kind(record.expression, "DIExpression") and record.expression.elements:
                key = (record.variable, record.expression)
                context.run_once(key, _check_fragment, context, record, record.expression)
                if _ENTRY_VALUE in record.expression.elements:
                    context.run(_check_entry_value, record, record.expression)


def _check_label_record(context: Context, record: DebugRecord, place: _Place) -> None:
    label, location = record.variable, record.debug_loc
    if not is_kind(label, "DILabel"):
        raise DebugFault("invalid #dbg_label intrinsic variable", record, label)
    require_debug(location, "#dbg_label record requires a !dbg attachment", record, *place)
    if is_kind(location, "DILocation") and location_mismatch(label, location, context.scopes):
        message = "mismatched subprogram between #dbg_label label and !dbg attachment"
        raise DebugFault(message, record, *place, *_with_subprograms(context, label, location))


def _with_subprograms(context: Context, *nodes: MDNode) -> list[Subject]:
    return [each for node in nodes for each in (node, context.scopes.subprogram(node.fields["scope"]))]


def _is_value_or_empty(operand: Metadata) -> bool:
    return isinstance(operand, Value) or (
        is_kind(operand, TUPLE, "DIAssignID", "DIExpression") and not operand.operands()
    )


def _check_variable_record(body: Body, record: DebugRecord, place: _Place) -> None:
    context = body.context
    value, variable, location = record.location, record.variable, record.debug_loc
    if not _is_value_or_empty(value) and not is_kind(value, "DIArgList"):
        raise DebugFault("invalid #dbg record address/value", record, value, *place)
    metadata.check_local_values(body, value)
    if record.kind == "declare" and isinstance(value, Value):
        message = "location of #dbg_declare must be a pointer or int"
        require_debug(isinstance(value.type, (PointerType, IntType)), message, record, value, *place)
    if not is_kind(variable, "DILocalVariable"):
        raise DebugFault("invalid #dbg record variable", record, variable, *place)
    # The location that a variable of 2015 was inlined at is an operand of the variable.
    metadata.visit(context, variable, locations_allowed=variable.fields["inlinedAt"] is not None)
    _check_expression(context, record, record.expression, "invalid #dbg record expression", place)
    if record.kind == "assign":
        _check_assignment_record(body, record, place)
    type_ = variable.fields["type"]
    if type_ is not None and not (isinstance(type_, MDNode) and type_.kind in TYPES):
        raise DebugFault("invalid type ref", variable, type_, *place)
    if not is_kind(location, "DILocation"):
        raise DebugFault("invalid #dbg record DILocation", record, location, *place)
    mismatch = location_mismatch(variable, location, context.scopes)
    if mismatch == WRONG_SUBPROGRAM:
        raise DebugFault(mismatch, record, *place, *_with_subprograms(context, variable, location), *place)
    if mismatch:
        raise DebugFault(mismatch, record, *place, variable, location)
    number = variable.fields["arg"]
    if number and body.subprogram and location.fields["inlinedAt"] is None:
        previous = body.debug_arguments.get(number, variable)
        body.debug_arguments[number] = variable
        require_debug(previous is variable, "conflicting debug info for argument", record, previous, variable)


def _check_expression(
    context: Context, record: DebugRecord, expression: MDNode | None, message: str, place: _Place
) -> None:
    if not is_kind(expression, "DIExpression"):
        raise DebugFault(message, record, expression, *place)
    metadata.visit(context, expression, locations_allowed=False)


def _check_assignment_record(body: Body, record: DebugRecord, place: _Place) -> None:
    context, assign_id = body.context, record.assign_id
    if not is_kind(assign_id, "DIAssignID"):
        raise DebugFault("invalid #dbg_assign DIAssignID", record, assign_id, *place)
    metadata.visit(context, assign_id, locations_allowed=False)
    message = "invalid #dbg_assign address"
    require_debug(_is_value_or_empty(record.address), message, record, record.address, *place)
    metadata.check_local_values(body, record.address)
    _check_expression(context, record, record.address_expression, f"{message} expression", place)
    context.run_once(
        (assign_id, body.function), _check_assigning_instructions, body, record, assign_id, place
    )


def _check_assigning_instructions(body: Body, record: DebugRecord, assign_id: MDNode, place: _Place) -> None:
    for instruction in body.context.assignments.get(assign_id, ()):
        message = "inst not in same function as #dbg_assign"
        require_debug(instruction in body.position, message, instruction, record, *place)


def _check_fragment(context: Context, record: DebugRecord, expression: MDNode) -> None:
    variable = record.variable
    # An artificial variable may stand for one member of a union, and so be smaller than its storage.
    is_exact = is_kind(variable, "DILocalVariable") and not variable.fields["flags"] & _ARTIFICIAL
    if variable is not None and is_exact and expressions.is_valid(expression.elements):
        debug_entities.check_fragment(context, variable, expression, record)


def _check_entry_value(record: DebugRecord, expression: MDNode) -> None:
    value, codes = (
        record.location,
        (operation.code for operation in expressions.operations(expression.elements)),
    )
    if _ENTRY_VALUE in codes and expressions.is_valid(expression.elements):
        is_async = isinstance(value, Argument) and "swiftasync" in value.parent.attributes.param(value.index)
        message = "Entry values are only allowed in MIR unless they target a swiftasync Argument"
        require_debug(is_async or isinstance(value, Undef), message, record)


def check_assign_id(body: Body, instruction: Instruction, assign_id: MDNode) -> None:
    assigns = instruction.opcode in ("alloca", "store") or (
        isinstance(instruction, Call) and is_intrinsic(called_function(instruction))
    )
    require_debug(assigns, "!DIAssignID attached to unexpected instruction kind", instruction, assign_id)
    body.context.run_once((assign_id, body.function), _check_assignment_records, body, instruction, assign_id)


def _check_assignment_records(body: Body, instruction: Instruction, assign_id: MDNode) -> None:
    for record, function in reversed(body.context.assignment_records.get(assign_id, ())):
        message = "!DIAssignID should only be used by Assign DVRs."
        require_debug(record.kind == "assign", message, assign_id, record)
        require_debug(
            function is body.function, "DVRAssign not in same function as inst", record, instruction
        )
