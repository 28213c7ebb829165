"""The checks of update_analyze_test_checks.py: what an analysis prints about each function."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pylit_authoring.update.checks import Check
from pylit_authoring.update.compiler_styles import Analysis
from pylit_authoring.update.scripts.script import Body, Known, Script, indented
from pylit_authoring.update.scripts.variables import Draft, Mention, with_variables

_GROUP_ADDRESS = re.compile(r"(?:(?<=[Gg]roup \()|(?<=Group ))0x[0-9a-f]+")


class _Headings(Analysis):
    function = re.compile(
        r"(?:Printing analysis .* for function|LV: Checking a loop in) (?P<label>'(?P<name>[^']+)')"
    )


class Analyze(Script):
    style = _Headings()
    name_in_label = style.name_in_label

    def bodies(self, lines: Sequence[str]) -> Iterator[Body]:
        for name, _, head, end, _ in self.style.functions(lines):
            patterns = [self.escaped(line) for line in lines[head + 1 : end]]
            yield Body(name, lines[head:end], [f"'{name}'"], self.filtered(patterns))

    def checks(self, body: Body, known: Known) -> list[Check]:
        checks = [Check("-LABEL", body.head[0])]
        if self.settings.filters:
            checks += self.consecutive(body.patterns)
        else:
            patterns = "\n".join(body.patterns).rstrip().splitlines()
            checks += [indented("-NEXT", 2, x) if x else Check("-EMPTY", "", margin="") for x in patterns]
        return with_variables([Draft(check, _addresses(check.pattern)) for check in checks], known)


def _addresses(pattern: str) -> list[Mention]:
    return [
        Mention(*found.span(), found[0], "GRP1", "0x[0-9a-f]+") for found in _GROUP_ADDRESS.finditer(pattern)
    ]
