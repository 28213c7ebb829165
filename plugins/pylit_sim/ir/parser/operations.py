"""Instructions that compute a value or touch memory. Each method starts just after the opcode."""

from __future__ import annotations

from pylit_sim.ir import constants, typing_rules
from pylit_sim.ir.instructions import (
    ATOMIC_OPERATIONS,
    BINARY,
    CASTS,
    FAST_MATH_FLAGS,
    FLOAT_ATOMIC_OPERATIONS,
    FLOAT_BINARY,
    FLOAT_PREDICATES,
    INTEGER_PREDICATES,
    ORDERINGS,
    Alloca,
    Compare,
    GetElementPtr,
    Instruction,
    MemberAccess,
    MemoryAccess,
    Phi,
)
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.parser.metadata import MetadataParser
from pylit_sim.ir.parser.tokens import is_attachment
from pylit_sim.ir.parser.types import described
from pylit_sim.ir.parser.values import GEP_FLAGS, VECTOR_OPERATIONS
from pylit_sim.ir.types import (
    I1,
    I32,
    LABEL,
    METADATA,
    TOKEN,
    VOID,
    X86_AMX,
    ArrayType,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    Type,
    is_first_class,
    is_scalable,
    is_sized,
    like,
    pointer_type,
    struct_type,
)
from pylit_sim.ir.values import ConstantInt, Value

_ONE = ConstantInt(I32, 1)
_VOLATILE = ("volatile",)


class OperationParser(MetadataParser):
    def accept_operand_comma(self) -> bool:
        """Take a comma, unless it is the one before the attachments."""
        if self.tokens[self.at] == "," and not is_attachment(self.tokens[self.at + 1]):
            self.at += 1
            return True
        return False

    def block(self) -> BasicBlock:
        """`label %name`."""
        start = self.at
        value = self.typed_value()
        if not isinstance(value, BasicBlock):
            raise self.error("expected a basic block", start)
        return value

    def bare_block(self) -> BasicBlock:
        value = self.value(LABEL)
        assert isinstance(value, BasicBlock)
        return value

    def check_fast_math(self, instruction: Instruction, at: int) -> None:
        if instruction.flags and not typing_rules.takes_fast_math(instruction.type):
            what = f"{instruction.opcode} without floating-point scalar or vector return type"
            raise self.error(f"fast-math-flags specified for {what}", at)

    def binary(self, opcode: str) -> Instruction:
        flags = self.flags(BINARY[opcode])
        start = self.at
        type_ = self.type()
        left = self.value(type_)
        is_logical = opcode in ("and", "or", "xor")
        self.comma("in logical operation" if is_logical else "in arithmetic operation")
        right = self.value(type_)
        if not isinstance(type_.scalar, FloatType if opcode in FLOAT_BINARY else IntType):
            logical = "instruction requires integer or integer vector operands"
            raise self.error(logical if is_logical else "invalid operand type for instruction", start)
        return Instruction(opcode, type_, [left, right], flags)

    def unary(self, opcode: str) -> Instruction:
        """fneg or freeze."""
        flags = self.flags(FAST_MATH_FLAGS) if opcode == "fneg" else ()
        start = self.at
        value = self.typed_value()
        if opcode == "fneg" and not isinstance(value.type.scalar, FloatType):
            raise self.error("invalid operand type for instruction", start)
        return Instruction(opcode, value.type, [value], flags)

    def cast(self, opcode: str) -> Instruction:
        flags = self.flags(CASTS[opcode])
        start = self.at
        value = self.typed_value()
        self.expect("to", "after cast value")
        type_ = self.type()
        self.check_cast(opcode, value.type, type_, start)
        return Instruction(opcode, type_, [value], flags)

    def compare(self, opcode: str) -> Instruction:
        is_float = opcode == "fcmp"
        flags = self.flags(FAST_MATH_FLAGS if is_float else ("samesign",))
        if is_float:
            predicate = self.expect_any(FLOAT_PREDICATES, "expected fcmp predicate (e.g. 'oeq')")
        else:
            predicate = self.expect_any(INTEGER_PREDICATES, "expected icmp predicate (e.g. 'eq')")
        start = self.at
        type_ = self.type()
        left = self.value(type_)
        self.comma("after compare value")
        compare = Compare(opcode, like(type_, I1), [left, self.value(type_)], flags)
        if not isinstance(type_.scalar, FloatType if is_float else (IntType, PointerType)):
            raise self.error(
                f"{opcode} requires {'floating point' if is_float else 'integer'} operands", start
            )
        compare.predicate = predicate
        return compare

    def _typed_values(self, *after: str) -> list[Value]:
        """One value, and one more after each comma. An error names what the comma should follow."""
        values = [self.typed_value()]
        for what in after:
            self.comma(f"after {what}")
            values.append(self.typed_value())
        return values

    def select(self, opcode: str) -> Instruction:
        opcode_at = self.at - 1
        flags = self.flags(FAST_MATH_FLAGS)
        start = self.at
        operands = self._typed_values("select condition", "select value")
        if fault := typing_rules.select_fault(*(operand.type for operand in operands)):
            raise self.error(fault, start)
        select = Instruction(opcode, operands[1].type, operands, flags)
        self.check_fast_math(select, opcode_at)
        return select

    def vector_operation(self, opcode: str) -> Instruction:
        start = self.at
        noun = {"extractelement": "extract value", "shufflevector": "shuffle value"}
        operands = self._typed_values(
            *[noun.get(opcode, f"{opcode} value")] * (VECTOR_OPERATIONS[opcode] - 1)
        )
        type_ = typing_rules.vector_operation_result(opcode, operands)
        if type_ is None:
            raise self.error(f"invalid {opcode} operands", start)
        if opcode == "shufflevector":
            operands[2] = constants.shuffle_mask(operands[2])
        return Instruction(opcode, type_, operands)

    def member_access(self, opcode: str) -> Instruction:
        start = self.at
        operands = [self.typed_value()]
        inserted_at = self.at + 1
        if opcode == "insertvalue":
            self.expect(",", message="expected comma after insertvalue operand")
            operands.append(self.typed_value())
        indices = self._index_list()
        whole = operands[0].type
        if not isinstance(whole, (ArrayType, StructType)):
            raise self.error(f"{opcode} operand must be aggregate type", start)
        member = typing_rules.nested_member_type(whole, indices)
        if member is None:
            raise self.error(f"invalid indices for {opcode}", start)
        if opcode == "insertvalue" and operands[1].type is not member:
            both = f"{described(operands[1].type)} instead of {described(member)}"
            raise self.error(f"insertvalue operand and field disagree in type: {both}", inserted_at)
        access = MemberAccess(opcode, whole if opcode == "insertvalue" else member, operands)
        access.indices = indices
        return access

    def _index_list(self) -> list[int]:
        self.comma("as start of index list")
        if is_attachment(self.peek()):
            raise self.error("expected index")
        indices = [self.unsigned()]
        while self.accept_operand_comma():
            indices.append(self.unsigned())
        return indices

    def phi(self, opcode: str) -> Instruction:
        opcode_at = self.at - 1
        flags = self.flags(FAST_MATH_FLAGS)
        phi = Phi(self.type(), [], [])
        if not is_first_class(phi.type):
            raise self.error("phi node must have first class type", opcode_at + 1)
        while self.accept_operand_comma() if phi.blocks else self.peek() == "[":
            self.expect("[", "in phi value list")
            phi.operands.append(self.value(phi.type))
            self.comma("after insertelement value")  # LLVM's words, which tests match.
            phi.blocks.append(self.bare_block())
            self.expect("]", "in phi value list")
        phi.flags = flags
        self.check_fast_math(phi, opcode_at)
        return phi

    def va_arg(self, opcode: str) -> Instruction:
        pointer = self.typed_value()
        self.comma("after vaarg operand")
        start = self.at
        type_ = self.type()
        if not is_first_class(type_):
            raise self.error("va_arg requires operand with first class type", start)
        return Instruction(opcode, type_, [pointer])

    def getelementptr(self, opcode: str) -> Instruction:
        flags = self.flags(GEP_FLAGS)
        source = self.type()
        self.expect(",", message="expected comma after getelementptr's type")
        places, operands = [self.at], [self.typed_value()]
        while self.accept_operand_comma():
            places.append(self.at)
            operands.append(self.typed_value())
        self.check_gep(source, operands, places)
        if isinstance(source, StructType) and is_scalable(source):
            message = "getelementptr cannot target structure that contains scalable vector type"
            raise self.error(message, places[0])
        gep = GetElementPtr(opcode, typing_rules.gep_result(operands), operands, flags)
        gep.source_type = source
        return gep

    def alloca(self, opcode: str) -> Instruction:
        flags = self.flags(("inalloca", "swifterror"))
        start = self.at
        type_ = self.type()
        if isinstance(type_, FunctionType) or type_ in (LABEL, METADATA, TOKEN, X86_AMX):
            raise self.error("invalid type for alloca", start)
        count: Value = _ONE
        count_at = self.at + 1
        if self.peek(1) not in ("align", "addrspace") and self.accept_operand_comma():
            count = self.typed_value()
        align = address_space = 0
        if self.peek(1) == "align" and self.accept(","):
            self.at += 1
            align = self.alignment()
        if self.accept_operand_comma():
            if self.peek() != "addrspace":
                raise self.error("expected metadata or 'addrspace'")
            address_space = self.address_space()
        if not isinstance(count.type, IntType):
            raise self.error("element count must have integer type", count_at)
        if not align and not is_sized(type_):
            raise self.error("Cannot allocate unsized type", start)
        alloca = Alloca(opcode, pointer_type(address_space), [count], flags)
        alloca.allocated_type = type_
        alloca.align = align or self.module.layout.preferred_align(type_)
        return alloca

    def _ordering(self) -> str:
        return self.expect_any(ORDERINGS, "Expected ordering on atomic instruction")

    def _scope_and_ordering(self, access: MemoryAccess) -> None:
        if self.accept("syncscope"):
            self.expect("(", message="Expected '(' in syncscope")
            if not self.at_string():
                raise self.error("Expected synchronization scope name")
            access.syncscope = self.string()
            self.expect(")", message="Expected ')' in syncscope")
        access.ordering = self._ordering()

    def _trailing_alignment(self) -> int:
        align = 0
        while self.accept_operand_comma():
            self.expect("align", message="expected metadata or 'align'")
            align = self.alignment()
        return align

    def load(self, opcode: str) -> Instruction:
        atomic = self.accept("atomic")
        flags = _VOLATILE if self.accept("volatile") else ()
        type_at = self.at
        type_ = self.type()
        self.expect(",", message="expected comma after load's type")
        start = self.at
        load = MemoryAccess(opcode, type_, [self.typed_value()], flags)
        if atomic:
            self._scope_and_ordering(load)
        load.align = self._trailing_alignment()
        if not isinstance(load.operands[0].type, PointerType) or not is_first_class(type_):
            raise self.error("load operand must be a pointer to a first class type", start)
        if atomic or not load.align:
            self._finish_access(load, type_, start, type_at)
        return load

    def store(self, opcode: str) -> Instruction:
        atomic = self.accept("atomic")
        flags = _VOLATILE if self.accept("volatile") else ()
        start = self.at
        value = self.typed_value()
        self.comma("after store operand")
        pointer_at = self.at
        store = MemoryAccess(opcode, VOID, [value, self.typed_value()], flags)
        if atomic:
            self._scope_and_ordering(store)
        store.align = self._trailing_alignment()
        if not isinstance(store.operands[1].type, PointerType):
            raise self.error("store operand must be a pointer", pointer_at)
        if atomic or not store.align:
            self._finish_access(store, value.type, start, start)
        return store

    def _finish_access(self, access: MemoryAccess, type_: Type, at: int, type_at: int) -> None:
        """Check a load or a store that is atomic, or give an alignment to one that has none."""
        opcode = access.opcode
        forbidden, verb = ("release", "loading") if opcode == "load" else ("acquire", "storing")
        if access.ordering and not access.align:
            raise self.error(f"atomic {opcode} must have explicit non-zero alignment", at)
        if access.ordering in (forbidden, "acq_rel"):
            raise self.error(f"atomic {opcode} cannot use {forbidden.title()} ordering", at)
        if not access.align:
            if not is_sized(type_):
                raise self.error(f"{verb} unsized types is not allowed", type_at)
            access.align = self.module.layout.abi_align(type_)

    def fence(self, opcode: str) -> Instruction:
        fence = MemoryAccess(opcode, VOID, [])
        self._scope_and_ordering(fence)
        if fence.ordering in ("unordered", "monotonic"):
            raise self.error(f"fence cannot be {fence.ordering}")
        return fence

    def _atomic_operands(self, access: MemoryAccess, *after: str) -> int:
        """Read the operands and the ordering, and return where the last operand starts."""
        access.operands = self._typed_values(*after[:-1])
        self.comma(f"after {after[-1]}")
        last_at = self.at
        access.operands.append(self.typed_value())
        self._scope_and_ordering(access)
        return last_at

    def _natural_alignment(self, type_: Type) -> int:
        return 1 << max(self.module.layout.store_size(type_) - 1, 0).bit_length()

    def cmpxchg(self, opcode: str) -> Instruction:
        exchange = MemoryAccess(opcode, VOID, [], self.flags(("weak", "volatile")))
        start = self.at
        new_at = self._atomic_operands(exchange, "cmpxchg address", "cmpxchg cmp operand")
        exchange.failure_ordering = self._ordering()
        align = self._trailing_alignment()
        pointer, expected, new = exchange.operands
        if exchange.ordering == "unordered":
            raise self.error("invalid cmpxchg success ordering")
        if exchange.failure_ordering in ("unordered", "release", "acq_rel"):
            raise self.error("invalid cmpxchg failure ordering")
        if not isinstance(pointer.type, PointerType):
            raise self.error("cmpxchg operand must be a pointer", start)
        if expected.type is not new.type:
            raise self.error("compare value and new value type do not match", new_at)
        exchange.align = align or self._natural_alignment(new.type)
        exchange.type = struct_type((new.type, I1))
        return exchange

    def atomicrmw(self, opcode: str) -> Instruction:
        update = MemoryAccess(opcode, VOID, [], self.flags(_VOLATILE))
        update.operation = self.expect_any(ATOMIC_OPERATIONS, "expected binary operation in atomicrmw")
        start = self.at
        value_at = self._atomic_operands(update, "atomicrmw address")
        align = self._trailing_alignment()
        update.type = update.operands[1].type
        if update.ordering == "unordered":
            raise self.error("atomicrmw cannot be unordered")
        if not isinstance(update.operands[0].type, PointerType):
            raise self.error("atomicrmw operand must be a pointer", start)
        if fault := _atomic_operand_fault(update.operation, update.type):
            raise self.error(f"atomicrmw {fault}", value_at)
        if self.module.layout.store_size(update.type).bit_count() != 1:
            raise self.error("atomicrmw operand must be power-of-two byte-sized integer", value_at)
        update.align = align or self._natural_alignment(update.type)
        return update


def _atomic_operand_fault(operation: str, type_: Type) -> str:
    if is_scalable(type_):
        return "operand may not be scalable"
    if operation == "xchg":
        fits, kind = (
            isinstance(type_, (IntType, FloatType, PointerType)),
            "an integer, floating point, or pointer type",
        )
    elif operation in FLOAT_ATOMIC_OPERATIONS:
        fits, kind = isinstance(type_.scalar, FloatType), "a floating point type"
    else:
        fits, kind = isinstance(type_, IntType), "an integer"
    return "" if fits else f"{operation} operand must be {kind}"
