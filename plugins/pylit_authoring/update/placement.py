"""Where in a test the first checks of each section go."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_authoring.update.pairing import rising
from pylit_authoring.update.runs import Run
from pylit_authoring.update.style import HEAD, TAIL, Place
from pylit_authoring.update.target import Setting, Target


class Placement:
    def __init__(self, target: Target, runs: Sequence[Run], setting: Setting) -> None:
        self._target, self._runs = target, runs
        self._places: dict[str, Place] = {}
        for run in runs:
            displaced = [x for x in self._add_functions(run) if x not in run.old and setting.selects(x)]
            if displaced:
                which = f"'{displaced[0]}'" + (f" and {len(displaced) - 1} more" if displaced[1:] else "")
                setting.warn(f"checks stand elsewhere for what is printed out of turn: {which}")

    def of(self, name: str) -> Place:
        if name == HEAD:
            return Place(self._top(), "")
        return self._places.get(name, Place(self._target.end, ""))

    def _add_functions(self, run: Run) -> list[str]:
        """Checks must be in the order of the output, so a function that is out of turn goes with the next.

        Returns those functions.
        """
        # Going backwards, of two that are in each other's way the one that is printed first keeps its place.
        names = [name for name in reversed(run.sections) if name not in (HEAD, TAIL)]
        lines = [(index, -run.places[name].line) for index, name in enumerate(names) if name in run.places]
        in_turn = {names[index] for index, _ in rising(lines)}
        place = None
        for name in names:
            place = run.places[name] if name in in_turn else place
            if place:
                self._places[name] = place
        return [name for name in reversed(names) if name in run.places and name not in in_turn]

    def _top(self) -> int:
        first_checks = [run.directives[0].line - 1 for run in self._runs if run.directives]
        if origins := [line for run in self._runs for line in run.origins.values()]:
            return min([min(origins) - 1, *first_checks])
        if not self._places:
            return min([self._target.end, *first_checks])
        # Above the first function, and above the comments that go with it.
        line, source = min([min(self._places.values()).line, *first_checks]), self._target.source
        while line > 1 and source[line - 1].strip() and "RUN:" not in source[line - 1]:
            line -= 1
        return line
