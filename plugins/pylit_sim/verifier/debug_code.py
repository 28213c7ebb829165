"""Debug info in function bodies: locations, debug records and assignment tracking."""

from __future__ import annotations

from pylit_sim.ir import expressions
from pylit_sim.ir.dwarf_names import FLAGS
from pylit_sim.ir.instructions import Call, DebugRecord, Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata
from pylit_sim.ir.module import Function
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
        if is_kind(record.debug_loc, "DILocation"):
            metadata.visit(context, record.debug_loc, locations_allowed=True)
        place = (instruction.parent, body.function)
        if record.kind == "label":
            context.run(_check_label_record, context, record, place)
        else:
            context.run(_check_variable_record, body, record, place)
            if is_kind(record.expression, "DIExpression") and record.expression.elements:
                context.run(_check_expression_fits, record, record.expression)


def _check_label_record(context: Context, record: DebugRecord, place: tuple[Value, Value]) -> None:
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
    is_empty = is_kind(operand, TUPLE, "DIAssignID", "DIExpression") and not operand.operands()
    return is_empty or isinstance(operand, Value)


def _check_variable_record(body: Body, record: DebugRecord, place: tuple[Value, Value]) -> None:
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
    require_debug(type_ is None or is_kind(type_, *TYPES), "invalid type ref", variable, type_, *place)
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
    context: Context, record: DebugRecord, expression: MDNode | None, message: str, place: tuple[Value, Value]
) -> None:
    if not is_kind(expression, "DIExpression"):
        raise DebugFault(message, record, expression, *place)
    metadata.visit(context, expression, locations_allowed=False)


def _check_assignment_record(body: Body, record: DebugRecord, place: tuple[Value, Value]) -> None:
    context, assign_id = body.context, record.assign_id
    if not is_kind(assign_id, "DIAssignID"):
        raise DebugFault("invalid #dbg_assign DIAssignID", record, assign_id, *place)
    metadata.visit(context, assign_id, locations_allowed=False)
    message = "invalid #dbg_assign address"
    require_debug(_is_value_or_empty(record.address), message, record, record.address, *place)
    metadata.check_local_values(body, record.address)
    _check_expression(context, record, record.address_expression, f"{message} expression", place)
    if (assign_id, body.function) not in context.sound:
        for instruction in context.assignments.get(assign_id, ()):
            message = "inst not in same function as #dbg_assign"
            require_debug(instruction in body.position, message, instruction, record, *place)
        context.sound.add((assign_id, body.function))


def _check_expression_fits(record: DebugRecord, expression: MDNode) -> None:
    variable, value = record.variable, record.location
    if not expressions.is_valid(expression.elements):
        return
    # An artificial variable may stand for one member of a union, and so be smaller than its storage.
    if is_kind(variable, "DILocalVariable") and not variable.fields["flags"] & _ARTIFICIAL:
        debug_entities.check_fragment(variable, expression, record)
    if any(operation.name == "LLVM_entry_value" for operation in expressions.operations(expression.elements)):
        is_async = isinstance(value, Argument) and "swiftasync" in value.parent.attributes.param(value.index)
        message = "Entry values are only allowed in MIR unless they target a swiftasync Argument"
        require_debug(is_async or isinstance(value, Undef), message, record)


def check_assign_id(body: Body, instruction: Instruction, assign_id: MDNode) -> None:
    context = body.context
    assigns = instruction.opcode in ("alloca", "store") or (
        isinstance(instruction, Call) and is_intrinsic(called_function(instruction))
    )
    require_debug(assigns, "!DIAssignID attached to unexpected instruction kind", instruction, assign_id)
    if (body.function, assign_id) not in context.sound:
        for record, function in context.assignment_records.get(assign_id, ()):
            message = "!DIAssignID should only be used by Assign DVRs."
            require_debug(record.kind == "assign", message, assign_id, record)
            message = "DVRAssign not in same function as inst"
            require_debug(function is body.function, message, record, instruction)
        context.sound.add((body.function, assign_id))
