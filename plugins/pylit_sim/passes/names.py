"""The names of a function's arguments, blocks and instructions."""

from __future__ import annotations

from pylit_sim.ir.module import LONGEST_LOCAL_NAME, Function


class LocalNames:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._taken = {value.name for value in (*function.args, *function.blocks, *function.instructions())}

    def claim(self, stem: str) -> str:
        """The name itself if it is free, or else with the next of the function's numbers."""
        name = stem[:LONGEST_LOCAL_NAME]
        while name and name in self._taken:
            self._function.last_name_number += 1
            number = str(self._function.last_name_number)
            name = stem[: LONGEST_LOCAL_NAME - len(number)] + number
        self._taken.add(name)
        return name

    def release(self, name: str) -> None:
        self._taken.discard(name)
