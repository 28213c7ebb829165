"""What attributes promise about a call."""

from __future__ import annotations

from pylit_sim.ir import intrinsics
from pylit_sim.ir.attributes import EMPTY_ATTRIBUTE_LIST, AttributeList, Memory
from pylit_sim.ir.instructions import Call, Instruction, MemoryAccess
from pylit_sim.ir.module import Function, Module
from pylit_sim.ir.parser import parse_module
from pylit_sim.ir.types import Type, function_type
from pylit_sim.ir.values import Value

LIFETIME_MARKERS = ("llvm.lifetime.start", "llvm.lifetime.end")
_WRITE = 2
_BUNDLES_THAT_DO_NOT_WRITE = ("deopt", "funclet", "ptrauth", "kcfi", "convergencectrl", "deactivation-symbol")
_UNKNOWN_MEMORY = Memory.everywhere(3)


def called_function(instruction: Instruction) -> Function | None:
    """The callee of a direct call with the callee's own type."""
    if isinstance(instruction, Call):
        callee = instruction.callee
        if isinstance(callee, Function) and callee.value_type is instruction.function_type:
            return callee
    return None


def intrinsic_name(instruction: Instruction) -> str:
    """As in "llvm.memcpy"; empty unless the instruction calls an intrinsic that the simulator knows."""
    callee = called_function(instruction)
    intrinsic = intrinsics.lookup(callee.name) if callee else None
    return intrinsic.name if intrinsic else ""


def declared_attributes(call: Call) -> AttributeList:
    callee = called_function(call)
    return callee.attributes if callee else EMPTY_ATTRIBUTE_LIST


def attributes_of(call: Call) -> AttributeList:
    """The attributes of a call together with those of its callee."""
    own, declared = call.attributes, declared_attributes(call)
    params = [
        {**declared.param(n), **own.param(n)} for n in range(max(len(own.params), len(declared.params)))
    ]
    return AttributeList({**declared.function, **own.function}, {**declared.result, **own.result}, params)


def memory_effects(call: Call) -> Memory:
    own = call.attributes.function.get("memory", _UNKNOWN_MEMORY)
    declared = declared_attributes(call).function.get("memory", _UNKNOWN_MEMORY)
    if any(tag not in _BUNDLES_THAT_DO_NOT_WRITE for tag, _ in call.bundle_sizes):
        declared = _UNKNOWN_MEMORY
    return Memory(*(one & other for one, other in zip(own, declared, strict=True)))


def may_write(call: Call) -> bool:
    return any(access & _WRITE for access in memory_effects(call))


def call_intrinsic(module: Module, name: str, result: Type, arguments: list[Value]) -> Call:
    """A new call of an intrinsic, named without its type suffixes. It is declared if need be."""
    type_ = function_type(result, [argument.type for argument in arguments])
    intrinsic = intrinsics.lookup(name)
    name = (intrinsic and intrinsic.mangled_name(type_)) or name
    callee = next((function for function in reversed(module.functions) if function.name == name), None)
    if callee is None:
        declaration = f"declare {result} @{name}({', '.join(map(str, type_.params))})"
        (callee,) = parse_module(declaration.encode()).functions  # The parser gives it its attributes.
        module.functions.append(callee)
    return Call("call", type_, [*arguments, callee])


def falls_through(instruction: Instruction) -> bool:
    """Whether execution surely goes on after the instruction: it neither throws, nor hangs, nor traps."""
    if isinstance(instruction, Call):
        attributes = attributes_of(instruction).function
        return "willreturn" in attributes and "nounwind" in attributes
    if isinstance(instruction, MemoryAccess):
        return instruction.opcode != "store" or "volatile" not in instruction.flags
    return instruction.opcode not in ("ret", "resume", "unreachable")
