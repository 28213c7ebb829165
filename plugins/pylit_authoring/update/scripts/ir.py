"""The checks of update_test_checks.py and update_cc_test_checks.py: LLVM IR."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pylit_authoring.update.checks import Check
from pylit_authoring.update.compiler_styles import LlvmIr
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.scripts.script import Body, Known, Script
from pylit_authoring.update.scripts.variables import Draft, Mention, with_variables
from pylit_authoring.update.style import HEAD, TAIL

_SYMBOL = r'@(?P<name>"[^"]*"|(?:\{\{.*?\}\}|[-\w.$])+)'
_DEFINITION = re.compile(rf"(?P<result>define [^@]*){_SYMBOL}(?P<rest>\(.*)")
_LABEL = re.compile(r"([-\w.$]+):$")
_TRAILING_ATTRIBUTES = re.compile(r"(?: #\d+)+$")
_TOKEN = re.compile(
    r"^(?P<label>[-\w.$]+):$|(?P<keyword>\blabel )?%(?P<local>[-\w.$]+)(?=[,\s()}]|$)"
    r"|(?:!(?P<kind>[\w.]+) )?!(?P<node>\d+)\b|(?<= )#(?P<group>\d+)\b|@(?P<symbol>\d+)\b"
)
_NODE_VARIABLES = {
    "dbg": "DBG",
    "DIAssignID": "DIASSIGNID",
    "llvm.access.group": "ACC_GRP",
    "llvm.loop": "LOOP",
    "prof": "PROF",
    "range": "RNG",
    "tbaa": "TBAA",
    "tbaa.struct": "TBAA_STRUCT",
}
_CLASHING = re.compile(rf"(?:TMP|ATTR|GLOB|META|{'|'.join(_NODE_VARIABLES.values())})\d+")
_GLOBALS = (
    (HEAD, re.compile(r"@\S+ = ")),
    (TAIL, re.compile(r"attributes #")),
    (TAIL, re.compile(r"!\d+ = ")),
)
_MACHINE_SPECIFIC = (
    (re.compile(r'"[^"]*?(\w+ version )[\d.]+[^"]*"'), r'"{{.*}}\1{{.*}}"'),
    (re.compile(r'(!DIFile\(filename: ")[^"]*/'), r"\1{{.*}}"),
    (re.compile(r'(!DIFile\(filename: "[^"]*", directory: )"[^"].*\)'), r"\1{{.*}})"),
)


class Ir(Script):
    style = LlvmIr()
    name_in_label = re.compile(rf"(?<!\[\^){_SYMBOL}")
    preamble = re.compile(r";? ?Function Attrs:")
    own_regexes = re.compile(r"\[\^@\]\+|%\.\*")

    @property
    def _checks_signature(self) -> bool:
        return self.settings.function_signature or self.settings.version >= 2

    @property
    def _checked_globals(self) -> str:
        return self.settings.check_globals or ("smart" if self.settings.version >= 4 else "none")

    def bodies(self, lines: Sequence[str]) -> Iterator[Body]:
        variables, *others = (self._globals(name, regex, lines) for name, regex in _GLOBALS)
        yield variables
        before = 0
        for name, start, head, end, _ in self.style.functions(lines):
            is_called = any(f"@{name}(" in line for line in lines[before:head])
            before = head + 1
            definition = self.escaped(lines[head])
            if found := _DEFINITION.match(definition):
                attributes = lines[start:head] if self.settings.check_attributes else []
                signature = self._signature(found, is_called)
                heading = [*(self.escaped(line.removeprefix("; ")) for line in attributes), signature]
                patterns = self.filtered([self._scrubbed(line) for line in lines[head + 1 : end]])
                yield Body(found["name"], lines[start : end + 1], heading, patterns)
        yield from others

    def _signature(self, definition: re.Match[str], is_called: bool) -> str:
        """As much of a function's first line as is checked."""
        result, name, rest = definition.groups()
        if self._checks_signature:
            return definition[0] if self.settings.version >= 2 else f"define @{name}{rest}"
        # The script's own label would match a call that comes first, and the test would fail.
        return f"{result}@{name}(" if is_called else f"@{name}("

    def _scrubbed(self, line: str) -> str:
        pattern = self.escaped(line.partition(";")[0])
        return _TRAILING_ATTRIBUTES.sub("", pattern) if self.settings.scrub_attributes else pattern

    def _globals(self, name: str, regex: re.Pattern[str], lines: Sequence[str]) -> Body:
        own = [line for line in lines if regex.match(line)]
        patterns = [self.escaped(line) for line in own]
        if wanted := self.settings.global_value_regex:
            patterns = [x for x in patterns if any(each.match(x.partition(" = ")[0], 1) for each in wanted)]
        for specific, neutral in _MACHINE_SPECIFIC:
            patterns = [specific.sub(neutral, pattern) for pattern in patterns]
        # The script shares globals only among runs that print them after equally much text.
        offset = sum(map(len, lines[: lines.index(own[0])])) if own else 0
        return Body(name, own, [str(offset)], patterns)

    def agreed(self, bodies: Sequence[Body]) -> Body | None:
        """Arguments that are not used may differ in name."""
        if body := super().agreed(bodies):
            return body
        used = {name for pattern in bodies[0].patterns for name in re.findall(r"%[-\w.$]+", pattern)}

        def unnamed(line: str) -> str:
            return re.sub(r"%[-\w.$]+(?=[,)])", lambda x: x[0] if x[0] in used else "{{%.*}}", line)

        return super().agreed([body._replace(head=[*map(unnamed, body.head)]) for body in bodies])

    def checks(self, body: Body, known: Known) -> list[Check]:
        if body.name in (HEAD, TAIL):
            checks = [Check("", pattern) for pattern in self._checked(body, known)]
        else:
            checks = [*self._heading(body), *self.consecutive(body.patterns)]
        if self.settings.preserve_names:
            return checks
        uses = Counter(x["local"] for check in checks for x in _TOKEN.finditer(check.pattern))
        labels = {found[1]: uses[found[1]] for found in map(_LABEL.match, body.patterns) if found}
        drafts = []
        for check in checks:
            mentions = [] if check.suffix == "-LABEL" else list(self._mentions(check.pattern, labels))
            if body.name in (HEAD, TAIL):
                mentions = [mention for mention in mentions if not mention.identity.startswith("%")]
            drafts.append(Draft(check, mentions))
        checks = with_variables(drafts, known)
        if self.settings.version >= 6 and any(re.search(r"\[\[TBAA\d+:", x.pattern) for x in checks):
            raise NotUpdated("pylit cannot name new TBAA metadata as --version 6 does; run the script")
        return checks

    def _heading(self, body: Body) -> list[Check]:
        *attributes, definition = body.head
        checks = [Check("", pattern) for pattern in attributes]
        found = _DEFINITION.match(definition)
        if found is None or not self._checks_signature:
            return [*checks, Check("-LABEL", definition)]
        result, name, rest = found.groups()
        label = f"{result}@{name}" if self.settings.version >= 2 else f"define {{{{[^@]+}}}}@{name}"
        if self.settings.preserve_names or not _TOKEN.search(rest):
            return [*checks, Check("-LABEL", label + rest)]
        if self.settings.version >= 3:
            label, rest = label + "(", rest[1:]
        return [*checks, Check("-LABEL", label), Check("-SAME", rest)]

    def _checked(self, body: Body, known: Known) -> Sequence[str]:
        """All the globals, or the metadata that the checks so far lead to, or none."""
        if self._checked_globals != "smart":
            return body.patterns if self._checked_globals == "all" else []
        nodes = {pattern.partition(" ")[0]: pattern for pattern in body.patterns if pattern[0] == "!"}
        reached, waiting = set(), [name for name in known.globals if name in nodes]
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += re.findall(r"!\d+\b", nodes.get(name, ""))
        return [pattern for name, pattern in nodes.items() if name in reached]

    def _mentions(self, pattern: str, labels: dict[str, int]) -> Iterator[Mention]:
        """`labels` has the blocks that are checked, with the number of their uses."""
        knows_blocks = self.settings.version >= 5
        for found in _TOKEN.finditer(pattern):
            end = found.end()
            if name := found["node"]:
                variable = _NODE_VARIABLES.get(found["kind"], "META") + name
                yield Mention(end - len(name) - 1, end, f"!{name}", variable, "![0-9]+")
            elif name := found["group"]:
                yield Mention(found.start() + 1, end, f"#{name}", f"ATTR{name}", "[0-9]+")
            elif name := found["symbol"]:
                yield Mention(found.start() + 1, end, f"@{name}", f"GLOB{name}", "[0-9]+")
            elif name := found["label"]:
                if knows_blocks and labels[name]:
                    yield Mention(0, end - 1, f"%{name}", self._variable(name, "BB"), ".*")
                elif knows_blocks:
                    yield Mention(0, end, f"%{name}", self._variable(name, "BB"), ".*:")
            elif knows_blocks and (name := found["local"]) in labels:
                yield Mention(end - len(name), end, f"%{name}", self._variable(name, "BB"), ".*")
            elif knows_blocks and found["keyword"]:
                yield Mention(found.start(), end, f"label %{name}", self._variable(name, "BB"), "label %.*")
            else:
                name = found["local"]
                yield Mention(end - len(name) - 1, end, f"%{name}", self._variable(name, "TMP"), "%.*")

    def _variable(self, name: str, anonymous: str) -> str:
        if name.isdigit():
            return anonymous + name
        variable = re.sub(r"\W", "_", re.sub(r"^\.", "dot", name), flags=re.ASCII).upper()
        return (
            self.settings.prefix_filecheck_ir_name + variable if _CLASHING.fullmatch(variable) else variable
        )
