"""What the rest of the package knows of a file, whatever its container."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from pylit_sim.dump.cursor import ByteOrder, Section
from pylit_sim.dump.machines import Machine, register_names

DEBUG_PREFIXES = (".debug_", ".zdebug_", ".eh_frame", ".apple_", ".gdb_index")


@dataclass
class ObjectFile:
    """Debug sections go by their ELF names, and are decompressed and relocated."""

    format: str
    machine: Machine
    order: ByteOrder
    address_size: int
    identity: str = ""
    """A Mach-O file's UUID and architecture."""
    warnings: list[str] = field(default_factory=list)
    _sections: dict[str, list[Section]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.registers = register_names(self.machine.registers)

    def add(self, name: str, data: bytes, address: int) -> Section:
        section = Section(name, self.order, data, data, address)
        self._sections.setdefault(name, []).append(section)
        return section

    def sections(self, name: str) -> list[Section]:
        """All sections of this name: each type unit, for one, has its own."""
        return self._sections.get(name, [])

    def section(self, name: str) -> Section:
        """The last section of this name, or an empty one."""
        found = self._sections.get(name)
        return found[-1] if found else Section(name, self.order)


def section_labels(names: list[str]) -> dict[int, str]:
    """How a verbose dump names each section, by index. A repeated name gets its index too."""
    uses = Counter(names)
    return {
        index: f' "{name}" [{index}]' if uses[name] > 1 else f' "{name}"' for index, name in enumerate(names)
    }
