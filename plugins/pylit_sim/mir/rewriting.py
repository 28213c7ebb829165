"""Builds the instructions that replace a pair of accesses."""

from __future__ import annotations

from pylit_sim.mir.model import Function, Instruction, MemoryOperand, Operand, Register, VirtualRegister
from pylit_sim.mir.opcodes import Opcode, find_opcode
from pylit_sim.mir.pairing import Plan, place, width


class Builder:
    """Collects new instructions, which all take the debug location of `origin`."""

    def __init__(self, function: Function, origin: Instruction) -> None:
        self.function = function
        self.origin = origin
        self.code: list[Instruction] = []

    def emit(self, opcode: Opcode | str, *operands: Operand) -> Instruction:
        opcode = find_opcode(opcode) if isinstance(opcode, str) else opcode
        implicit = [
            Register(name).flagged(*flags.split("-")) for flags, name in map(str.split, opcode.implicit)
        ]
        self.code.append(
            Instruction(opcode, [*operands, *implicit], self.origin.position, self.origin.location)
        )
        return self.code[-1]

    def register(self, register_class: str) -> Register:
        return Register(self.function.new_register(register_class))

    def carry(self) -> Register:
        return self.register("sreg_32" if self.function.subtarget.wave32 else "sreg_64")


class PairRewriter(Builder):
    def __init__(self, function: Function, earlier: Instruction, later: Instruction) -> None:
        super().__init__(function, earlier)
        self._later = later
        self._low, self._high = sorted((earlier, later), key=place)

    def rewrite(self, plan: Plan) -> Instruction:
        """Fill `code`, and give back the merged access."""
        low, high, opcode = self._low, self._high, plan.opcode
        fields: dict[str, list[Operand]] = {name: [number] for name, number in plan.immediates.items()}
        if opcode.effect == "load":
            whole = self._whole_register()
            flags = ("def", "early-clobber") if opcode.name.endswith("_ec") else ("def",)
            fields["data"] = [whole.flagged(*flags)]
        elif opcode.unit == "ds":
            fields |= {"data": [self._in_vgprs(low)], "data1": [self._in_vgprs(high)]}
        else:
            fields["data"] = [self._gather()]
        if opcode.unit == "ds":
            fields["address"] = [self._ds_address(plan.base_offset)]
        roles = opcode.fields or ()
        sources = {role: iter(fields.get(role) or self.origin.all(role)) for role in roles}
        merged = self.emit(opcode, *(next(sources[role]) for role in roles))
        merged.memory = self._memory()
        if opcode.unit == "image":  # LLVM keeps these as well, so its tests expect $exec twice.
            merged.operands += self.origin.operands[len(roles) :]
        if opcode.effect == "load":
            self._scatter(whole)
        return merged

    def _whole_register(self) -> Register:
        bank = self.origin.data_bank
        dwords = width(self._low) + width(self._high)
        return self.register(self.function.subtarget.register_class("v" if bank == "av" else bank, dwords))

    def _parts(self) -> list[tuple[Register, str]]:
        """Each access's data and its sub-register index in the whole, the earlier access's first."""
        low, high = self._low, self._high
        parts = [
            (access.register("data"), "_".join(f"sub{start + lane}" for lane in range(width(access))))
            for access, start in ((low, 0), (high, width(low)))
        ]
        return parts if self.origin is low else parts[::-1]

    def _scatter(self, whole: Register) -> None:
        """Copy the parts of a merged load to the registers that the two loads defined."""
        for (target, index), flags in zip(self._parts(), ((), ("killed",)), strict=True):
            part = whole._replace(subregister=index).flagged(*flags)
            self.emit("COPY", target.flagged(*target.flags - {"early-clobber"}), part)

    def _gather(self) -> Register:
        """Build the data of a merged store from that of the two stores."""
        whole = self._whole_register()
        pieces = (operand for source, index in self._parts() for operand in (source, f"%subreg.{index}"))
        self.emit("REG_SEQUENCE", whole.flagged("def"), *pieces)
        return whole.flagged("killed")

    def _in_vgprs(self, store: Instruction) -> Register:
        """A paired DS store cannot read accumulators, so data that could be in either bank is narrowed."""
        data = store.register("data")
        if isinstance(data.register, VirtualRegister):
            register_class = data.register.register_class
            data.register.register_class = register_class.replace("av_32", "vgpr_32").replace("av_", "vreg_")
        return data

    def _ds_address(self, base_offset: int) -> Register:
        address = self.origin.register("address").flagged()
        if not base_offset:
            return address
        constant, total = self.register("sreg_32"), self.register("vgpr_32")
        self.emit("S_MOV_B32", constant.flagged("def"), base_offset)
        if self.function.subtarget.generation >= 9:
            self.emit("V_ADD_U32_e64", total.flagged("def"), constant, address, 0)
        else:
            self.emit(
                "V_ADD_CO_U32_e64",
                total.flagged("def"),
                self.carry().flagged("def", "dead"),
                constant,
                address,
                0,
            )
        return total.flagged("killed")

    def _memory(self) -> tuple[MemoryOperand, ...]:
        low, high = self._low, self._high
        if low.opcode.unit == "ds":
            first, second = self.origin, self._later
            one, two = (
                [part._replace(base_align=part.align) for part in access.memory] for access in (low, high)
            )
            return first.memory if one == two else first.memory + second.memory
        first_memory, second_memory = low.memory[0], high.memory[0]
        size = (first_memory.size or 0) + (second_memory.size or 0)
        address_space = first_memory.address_space if second_memory.address_space else 0
        return (
            first_memory._replace(type=f"s{8 * size}", size=size, metadata=(), address_space=address_space),
        )
