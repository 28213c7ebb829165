"""The checks of generate-test-checks.py: MLIR."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count

from pylit_authoring.update.checks import Check
from pylit_authoring.update.compiler_styles import Mlir
from pylit_authoring.update.scripts.script import Body, Known, Script, Separator, indented
from pylit_authoring.update.scripts.variables import Draft, Mention, with_variables

_ALIAS = re.compile(r"#[\w$.]+ = ")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|%(?P<value>[-\w.$]+)|(?<![\w\]])#(?P<alias>[A-Za-z_][\w$.]*)')
_BLOCK_COMMENT = re.compile(r"(?<=:) +//.*")


class GenerateTestChecks(Script):
    style = Mlir()
    separator = Separator.NOWHERE
    name_in_label = style.name_in_label
    preamble = re.compile(r"#\[\[[^]]+\]\] = ")
    own_regexes = re.compile(r"(?:\\\[)+")

    def bodies(self, lines: Sequence[str]) -> Iterator[Body]:
        """An operation of the module that has a region, with what follows it. Aliases go with the next."""
        aliases: list[str] = []
        parts: list[tuple[list[str], list[str]]] = []
        is_open = False
        for line in lines:
            if _ALIAS.match(line):
                aliases.append(line)
            elif not line.startswith("  "):
                is_open = is_open and not line
            elif is_open and not re.match(r"  [^ }^].*\{$", line):
                parts[-1][1].append(line)
            else:
                parts.append((aliases, [line]))
                aliases, is_open = [], True
        for before, own in parts:
            name = self.name_in_label.search(own[0])
            head, patterns = ([self._scrubbed(line) for line in each] for each in (before, own))
            yield Body(name["name"] if name else own[0].split()[0], [*before, *own], head, patterns)

    def _scrubbed(self, line: str) -> str:
        return self.escaped(_BLOCK_COMMENT.sub("", line)).replace("[%", r"{{\[}}%")

    def checks(self, body: Body, known: Known) -> list[Check]:
        label, *arguments = re.split(r"(?=%)", body.patterns[0])
        checks = [Check("", pattern) for pattern in body.head]
        checks.append(indented("-LABEL", 1, label.rstrip()))
        checks += [indented("-SAME", 2 + len(label), pattern.rstrip()) for pattern in arguments]
        checks += [indented("", 7, pattern) for pattern in body.patterns[1:]]
        scopes = _Scopes(body, known)
        drafts = [Draft(x, [] if x.suffix == "-LABEL" else scopes.mentions(x.pattern)) for x in checks]
        for draft in drafts:
            # The script's `.*` would run on to a later argument of the same type, and the test would fail.
            if draft.check.suffix == "-SAME" and body.patterns[0].count(draft.filled([""])[1:]) > 1:
                draft.mentions[0] = draft.mentions[0]._replace(regex="[^:]*")
        return with_variables(drafts, known._replace(globals=scopes.inherited))


class _Scopes:
    """Regions that lie side by side use the same names for different values."""

    def __init__(self, body: Body, known: Known) -> None:
        own = {pattern.partition(" ")[0] for pattern in body.head}
        # Each part of a split input numbers its aliases from the start.
        self.inherited = {x if x not in own else f"former {x}": name for x, name in known.globals.items()}
        self._aliases = own | set(self.inherited)
        self._open: list[dict[str, str]] = [{}]
        self._numbers = count()

    def mentions(self, pattern: str) -> list[Mention]:
        if pattern.startswith("}") and len(self._open) > 1:
            self._open.pop()
        results = re.match(r"%[^=(]* = |", pattern)
        assert results is not None
        mentions = []
        inner: dict[str, str] = {}
        for found in _TOKEN.finditer(pattern):
            if found[0] in self._aliases:
                mentions.append(Mention(*found.span("alias"), found[0], "$ATTR_0", ".+"))
            elif name := found["value"]:
                is_inner = pattern.endswith("{") and found.start() >= results.end()
                scope = next((x for x in self._open if name in x), inner if is_inner else self._open[-1])
                if name not in scope:
                    scope[name] = f"VAL_{next(self._numbers)}"
                mentions.append(Mention(*found.span("value"), scope[name], scope[name], ".*"))
        if pattern.endswith("{"):
            self._open.append(inner)
        return mentions
