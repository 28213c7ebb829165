"""What the command line may say about code generation."""

from __future__ import annotations

from typing import NamedTuple


class Options(NamedTuple):
    optimize: bool = True
    fast_selection: bool = False  # if neither this nor `optimize`, even a jump to the next block is kept
    frame_pointer: str = "none"  # for functions with no "frame-pointer" attribute
    function_sections: bool = False
    data_sections: bool = False
    block_sections: bool = False
    relocation_model: str = "static"
    force_debug_frame: bool = False
    trap_unreachable: bool = False
    unknown_locations: str = "Default"  # or Enable, Disable: when code with no location gets line 0
    key_instructions: bool = True
    extended_loc: bool = True  # whether .loc directives carry flags
    verify: bool = False
    print_before: frozenset[str] = frozenset()
    print_after: frozenset[str] = frozenset()

    @property
    def separates_functions(self) -> bool:
        return self.function_sections or self.block_sections
