"""Calls, terminators and exception handling. Each method starts just after the opcode."""

from __future__ import annotations

from pylit_sim.ir import inline_asm
from pylit_sim.ir.attributes import NO_ATTRIBUTES, AttributeList, Attributes
from pylit_sim.ir.instructions import FAST_MATH_FLAGS, Call, Instruction
from pylit_sim.ir.metadata import TUPLE, MDNode
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.parser.operations import OperationParser
from pylit_sim.ir.parser.types import can_be_returned, described
from pylit_sim.ir.types import (
    I1,
    METADATA,
    TOKEN,
    VOID,
    ArrayType,
    FunctionType,
    IntType,
    PointerType,
    Type,
    function_type,
    pointer_type,
)
from pylit_sim.ir.values import Constant, ConstantInt, InlineAsm, MetadataValue, Value

_ASSEMBLY_FLAGS = ("sideeffect", "alignstack", "inteldialect", "unwind")
_ELLIPSIS = "unexpected ellipsis in argument list for"


class ControlParser(OperationParser):
    debug_info_form = ""  # "records" or "intrinsics", whichever the module has used so far

    @property
    def _function_type(self) -> FunctionType:
        assert self.scope
        return self.scope.function.value_type

    def _terminator(self, opcode: str, operands: list[Value], targets: list[BasicBlock]) -> Instruction:
        terminator = Instruction(opcode, VOID, operands)
        terminator.targets = targets
        return terminator

    def ret(self, opcode: str) -> Instruction:
        start, result = self.at, self._function_type.result
        type_ = self.type(allow_void=True)
        operands = [] if type_ is VOID else [self.value(type_)]
        if type_ is not result:
            raise self.error(f"value doesn't match function result type {described(result)}", start)
        return Instruction(opcode, VOID, operands)

    def br(self, opcode: str) -> Instruction:
        start = self.at
        first = self.typed_value()
        if isinstance(first, BasicBlock):
            return self._terminator(opcode, [], [first])
        if first.type is not I1:
            raise self.error("branch condition must have 'i1' type", start)
        self.comma("after branch condition")
        if_true = self.block()
        self.comma("after true destination")
        return self._terminator(opcode, [first], [if_true, self.block()])

    def switch(self, opcode: str) -> Instruction:
        start = self.at
        value = self.typed_value()
        self.comma("after switch condition")
        targets = [self.block()]
        self.expect("[", "with switch table")
        if not isinstance(value.type, IntType):
            raise self.error("switch condition must have integer type", start)
        cases: dict[Value, None] = {}
        while not self.accept("]"):
            start = self.at
            case = self.typed_value()
            self.comma("after case value")
            targets.append(self.block())
            if case in cases:
                raise self.error("duplicate case value in switch", start)
            if not isinstance(case, ConstantInt):
                raise self.error("case value is not a constant integer", start)
            cases[case] = None
        return self._terminator(opcode, [value, *cases], targets)

    def _block_list(self, opening: str) -> list[BasicBlock]:
        self.expect("[", opening)
        blocks = self.separated(self.block, "]")
        self.expect("]", "at end of block list")
        return blocks

    def indirectbr(self, opcode: str) -> Instruction:
        start = self.at
        address = self.typed_value()
        self.comma("after indirectbr address")
        if not isinstance(address.type, PointerType):
            raise self.error("indirectbr address must have pointer type", start)
        return self._terminator(opcode, [address], self._block_list("with indirectbr"))

    def resume(self, opcode: str) -> Instruction:
        return Instruction(opcode, VOID, [self.typed_value()])

    def unreachable(self, opcode: str) -> Instruction:
        return Instruction(opcode, VOID, [])

    def landingpad(self, opcode: str) -> Instruction:
        pad = Instruction(opcode, self.type(), [], self.flags(("cleanup",)))
        while keyword := self.accept_any(("catch", "filter")):
            start = self.at
            clause = self.typed_value()
            if isinstance(clause.type, ArrayType) != (keyword == "filter"):
                raise self.error(f"'{keyword}' clause has an invalid type", start)
            if not isinstance(clause, Constant):
                raise self.error("clause argument must be a constant", start)
            pad.operands.append(clause)
        return pad

    def _unwind_target(self, opcode: str) -> list[BasicBlock]:
        if not self.accept("to"):
            return [self.block()]
        self.expect("caller", f"in {opcode}")
        return []

    def pad_return(self, opcode: str) -> Instruction:
        """catchret or cleanupret."""
        self.expect("from", f"after {opcode}")
        pad = self.value(TOKEN)
        self.expect("to" if opcode == "catchret" else "unwind", f"in {opcode}")
        targets = [self.block()] if opcode == "catchret" else self._unwind_target(opcode)
        return self._terminator(opcode, [pad], targets)

    def _parent_pad(self, opcode: str) -> Value:
        self.expect("within", f"after {opcode}")
        if self.peek()[0] != "%" and (self.peek() != "none" or opcode == "catchpad"):
            raise self.error(f"expected scope value for {opcode}")
        return self.value(TOKEN)

    def catchswitch(self, opcode: str) -> Instruction:
        switch = Instruction(opcode, TOKEN, [self._parent_pad(opcode)])
        self.expect("[", "with catchswitch labels")
        handlers = self.separated(self.block)
        self.expect("]", "after catchswitch labels")
        self.expect("unwind", "after catchswitch scope")
        unwind = self._unwind_target(opcode)
        switch.targets, switch.flags = handlers + unwind, ("unwinds",) * len(unwind)
        return switch

    def pad(self, opcode: str) -> Instruction:
        """catchpad or cleanuppad."""
        operands = [self._parent_pad(opcode)]
        self.expect("[", "in catchpad/cleanuppad")
        operands += self.separated(lambda: self._argument_value(self.type()), "]")
        self.expect("]", message="expected ',' in argument list")
        return Instruction(opcode, TOKEN, operands)

    def _argument_value(self, type_: Type) -> Value:
        if type_ is not METADATA:
            return self.value(type_)
        metadata = self.metadata()
        if isinstance(metadata, MDNode) and metadata.kind == TUPLE and len(metadata.elements) == 1:
            # As an argument, a tuple of one constant is that constant, and one of null is empty.
            (only,) = metadata.elements
            metadata = (
                self.nodes.tuple() if only is None else only if isinstance(only, Constant) else metadata
            )
        return MetadataValue(metadata)

    def tail_call(self, tail: str) -> Instruction:
        self.expect("call", message="expected 'tail call', 'musttail call', or 'notail call'")
        return self.call("call", tail)

    def call(self, opcode: str, tail: str = "") -> Instruction:
        """call, invoke or callbr."""
        start = self.at
        flags = self.flags(FAST_MATH_FLAGS) if opcode == "call" else ()
        convention = self.calling_convention()
        result_attributes = self.value_attributes("r")
        address_space = self.address_space(self.module.layout.program_address_space)
        type_at = self.at
        written_type = self.type(allow_void=True)
        callee_at = self.at
        callee = self._inline_asm() if self.accept("asm") else self.value(pointer_type(address_space))
        arguments, places, parameter_attributes = self._arguments(tail)
        function_attributes = self.function_attributes()
        call = Call(opcode, self._call_type(written_type, arguments, type_at), arguments[:])
        if self.peek() == "[":
            self._bundles(call)
        call.operands.append(callee)
        if opcode != "call":
            call.targets = self._call_targets(opcode)
        if isinstance(callee, InlineAsm):
            callee.function_type = call.function_type
            if fault := inline_asm.signature_fault(callee.constraints, call.function_type):
                raise self.error(fault, callee_at)
        self._check_arguments(call.function_type, arguments, places, start)
        call.flags, call.tail, call.calling_convention = flags, tail, convention
        if function_attributes is not NO_ATTRIBUTES or result_attributes or any(parameter_attributes):
            call.attributes = AttributeList(function_attributes, result_attributes, parameter_attributes)
        self.check_fast_math(call, start)
        if self.tokens[callee_at] in _DEBUG_INTRINSICS:
            self.use_debug_info_form("intrinsics", start)
        return call

    def use_debug_info_form(self, form: str, at: int) -> None:
        if self.debug_info_form not in ("", form):
            raise self.error(_MIXED_FORMS[form], at)
        self.debug_info_form = form

    def _inline_asm(self) -> InlineAsm:
        flags = [flag for flag in _ASSEMBLY_FLAGS if self.accept(flag)]
        assembly = self.string()
        self.expect(",", message="expected comma in inline asm expression")
        if not self.at_string():
            raise self.error("expected constraint string")
        return InlineAsm(function_type(VOID, ()), assembly, self.string(), flags)

    def _arguments(self, tail: str) -> tuple[list[Value], list[int], list[Attributes]]:
        """The values, the tokens at which they start, and their attributes."""
        values: list[Value] = []
        places, attributes = [], []
        forwards = tail == "musttail" and self._function_type.vararg
        self.expect("(", "in call")
        while self.tokens[self.at] != ")":
            if values:
                self.comma("in argument list")
            if self.tokens[self.at] == "...":
                if not forwards:
                    kind = (
                        "musttail call in non-varargs function" if tail == "musttail" else "non-musttail call"
                    )
                    raise self.error(f"{_ELLIPSIS} {kind}")
                self.at += 1
                forwards = False
                break
            places.append(self.at)
            type_ = self.type()
            self.check_parameter_type(type_, places[-1])
            attributes.append(NO_ATTRIBUTES if type_ is METADATA else self.value_attributes("p"))
            values.append(self._argument_value(type_))
        if forwards:
            raise self.error("expected '...' at end of argument list for musttail call in varargs function")
        self.expect(")", "at end of argument list")
        return values, places, attributes

    def _call_type(self, written: Type, arguments: list[Value], at: int) -> FunctionType:
        if isinstance(written, FunctionType):
            return written
        if not can_be_returned(written):
            raise self.error("Invalid result type for LLVM function", at)
        return function_type(written, [argument.type for argument in arguments])

    def _check_arguments(
        self, type_: FunctionType, arguments: list[Value], places: list[int], at: int
    ) -> None:
        for expected, argument, place in zip(type_.params, arguments, places, strict=False):
            if argument.type is not expected:
                raise self.error(f"argument is not of expected type {described(expected)}", place)
        if len(arguments) > len(type_.params) and not type_.vararg:
            raise self.error("too many arguments specified", places[len(type_.params)])
        if len(arguments) < len(type_.params):
            raise self.error("not enough parameters specified for call", at)

    def _bundles(self, call: Call) -> None:
        self.at += 1
        if self.peek() == "]":
            raise self.error("operand bundle set must not be empty", self.at - 1)
        call.bundle_sizes = self.separated(lambda: self._bundle(call))
        self.expect("]", message="expected ',' in input list")

    def _bundle(self, call: Call) -> tuple[str, int]:
        tag = self.string()
        self.expect("(", "in operand bundle")
        inputs = self.separated(lambda: self._argument_value(self.type()), ")")
        self.expect(")", message="expected ',' in input list")
        call.operands += inputs
        return tag, len(inputs)

    def _call_targets(self, opcode: str) -> list[BasicBlock]:
        self.expect("to", f"in {opcode}")
        normal = self.block()
        if opcode == "callbr":
            return [normal, *self._block_list("in callbr")]
        self.expect("unwind", "in invoke")
        return [normal, self.block()]


_DEBUG_INTRINSICS = frozenset(f"@llvm.dbg.{kind}" for kind in ("declare", "value", "assign", "label"))
_MIXED_FORMS = {
    "intrinsics": "llvm.dbg intrinsic should not appear in a module using non-intrinsic debug info",
    "records": "debug record should not appear in a module containing debug info intrinsics",
}
