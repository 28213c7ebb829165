"""Directives as custom formats see them, and parsers for keywords of their own."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import Any

from pylit.compat import UnpatchableClass
from pylit.execution import shtest
from pylit.results import UNRESOLVED, Result
from pylit.script import directives
from pylit.script.directives import Script, Step
from pylit.script.substitutions import Expander, Substitution
from pylit.suite.test import Test


def buildPdbgCommand(msg: str, cmd: str) -> str:
    """A command with the label under which the transcript shows it."""
    return f"%dbg({msg}) {cmd}"


class ExpandableScriptDirective(metaclass=UnpatchableClass):
    """A view of one of the core's steps."""

    def __init__(self, start_line_number: int, end_line_number: int, keyword: str, step: Step) -> None:
        self.keyword = keyword
        self.step = step
        step.first_line, step.last_line = start_line_number, end_line_number

    @property
    def start_line_number(self) -> int:
        return self.step.first_line

    @property
    def end_line_number(self) -> int:
        return self.step.last_line

    def add_continuation(self, line_number: int, keyword: str, line: str) -> bool:
        continues = keyword == self.keyword and self.needs_continuation()
        if continues:
            self.step.extend(line_number, line.rstrip())
        return continues

    def needs_continuation(self) -> bool:
        return self.step.is_continued

    def get_location(self) -> str:
        return self.step.location


class CommandDirective(ExpandableScriptDirective):
    def __init__(self, start_line_number: int, end_line_number: int, keyword: str, line: str) -> None:
        super().__init__(start_line_number, end_line_number, keyword, Step("RUN:", 0, line.rstrip()))

    @property
    def command(self) -> str:
        return self.step.text

    @command.setter
    def command(self, text: str) -> None:
        self.step.text = text


class SubstDirective(ExpandableScriptDirective):
    def __init__(
        self, start_line_number: int, end_line_number: int, keyword: str, new_subst: bool, line: str
    ) -> None:
        step = Step("DEFINE:" if new_subst else "REDEFINE:", 0, line.rstrip())
        super().__init__(start_line_number, end_line_number, keyword, step)
        self.new_subst = new_subst

    @property
    def name(self) -> str:
        return self.step.definition()[0]

    @property
    def value(self) -> str:
        return self.step.definition()[1]

    def adjust_substitutions(self, substitutions: list[Substitution]) -> None:
        expander = Expander(substitutions, ())
        expander.commands([self.step])
        substitutions[:] = expander.substitutions


class ParserKind(IntEnum):
    TAG = 0
    COMMAND = 1
    LIST = 2
    SPACE_LIST = 3
    BOOLEAN_EXPR = 4
    INTEGER = 5
    CUSTOM = 6
    DEFINE = 7
    REDEFINE = 8


_STEP_KEYWORDS = {ParserKind.COMMAND: "RUN:", ParserKind.DEFINE: "DEFINE:", ParserKind.REDEFINE: "REDEFINE:"}


class IntegratedTestKeywordParser(metaclass=UnpatchableClass):
    """Gathers the lines of one keyword into a value. A list given as `initial_value` is filled in place."""

    def __init__(
        self,
        keyword: str,
        kind: ParserKind,
        parser: Callable[[int, str, Any], Any] | None = None,
        initial_value: Any = None,
    ) -> None:
        endings = {ParserKind.TAG: (".",), ParserKind.CUSTOM: (":", ".")}.get(kind, (":",))
        if not keyword.endswith(endings):
            raise ValueError(f"Keyword '{keyword}' of kind '{kind.name}' must end in {' or '.join(endings)}")
        if (parser is None) == (kind == ParserKind.CUSTOM):
            raise ValueError("ParserKind.CUSTOM needs a custom parser, and no other kind takes one")
        self.keyword = keyword
        self.kind = kind
        self.parser = parser or self._parse
        self.value = initial_value
        self.parsed_lines: list[tuple[int, str]] = []

    def parseLine(self, line_number: int, line: str) -> None:
        self.parsed_lines.append((line_number, line))
        try:
            self.value = self.parser(line_number, line, self.value)
        except ValueError as error:
            raise ValueError(f"{error}\nin {self.keyword} directive on test line {line_number}") from None

    def getValue(self) -> Any:
        return self.value

    def _parse(self, number: int, text: str, value: Any) -> Any:
        text = text.rstrip()
        if self.kind == ParserKind.TAG:
            return value or not text
        items = [] if value is None else value
        if self.kind == ParserKind.LIST:
            items.extend(item.strip() for item in text.split(","))
        elif self.kind == ParserKind.SPACE_LIST:
            items.extend(text.split())
        elif self.kind == ParserKind.INTEGER:
            items.append(directives.parse_integer(text))
        elif self.kind == ParserKind.BOOLEAN_EXPR:
            directives.add_conditions(
                items, text, allow_star=self.keyword not in ("REQUIRES:", "UNSUPPORTED:")
            )
        else:
            self._add_step(items, number, text)
        return items

    def _add_step(self, items: list[ExpandableScriptDirective], number: int, text: str) -> None:
        continued = [
            last.step for last in items[-1:] if last.keyword == self.keyword and last.step.is_continued
        ]
        steps = list(continued)
        directives.add_step(steps, number, _STEP_KEYWORDS[self.kind], text)
        if continued:
            return
        if self.kind == ParserKind.COMMAND:
            command = buildPdbgCommand(f"{self.keyword} at line {number}", steps[0].text)
            items.append(CommandDirective(number, number, self.keyword, command))
        else:
            items.append(
                SubstDirective(number, number, self.keyword, self.kind == ParserKind.DEFINE, steps[0].text)
            )


def parseIntegratedTestScriptCommands(
    source_path: str, keywords: Sequence[str]
) -> Iterator[tuple[int, str, str]]:
    """Blanks at the end of a line are kept: to a format's own keyword they may be expected output."""
    return directives.scan(directives.read_source(source_path), list(keywords), trim="\r")


def _parseKeywords(
    sourcepath: str,
    additional_parsers: Sequence[IntegratedTestKeywordParser] = (),
    require_script: bool = True,
) -> dict[str, Any]:
    """Each keyword's value. Raises ValueError if the file is malformed."""
    parsers = _standard_parsers()
    for parser in additional_parsers:
        if not isinstance(parser, IntegratedTestKeywordParser):
            raise ValueError("Additional parser must be an instance of IntegratedTestKeywordParser")
        if parsers.setdefault(parser.keyword, parser) is not parser:
            raise ValueError(f"Parser for keyword '{parser.keyword}' already exists")
    for number, keyword, text in parseIntegratedTestScriptCommands(sourcepath, list(parsers)):
        parsers[keyword].parseLine(number, text)
        if parsers["END."].value:
            break
    values = {keyword: parser.value for keyword, parser in parsers.items()}
    script = _as_script(values)
    script.conditions |= {p.keyword: p.value for p in additional_parsers if p.kind == ParserKind.BOOLEAN_EXPR}
    script.validate(require_script)
    return values


def parseIntegratedTestScript(
    test: Test, additional_parsers: Sequence[IntegratedTestKeywordParser] = (), require_script: bool = True
) -> list[ExpandableScriptDirective] | Result:
    """The test's RUN, DEFINE and REDEFINE directives, or the result if it is not to be run."""
    try:
        values = _parseKeywords(test.getSourcePath(), additional_parsers, require_script)
    except ValueError as error:
        return Result(UNRESOLVED, str(error))
    return shtest.apply_conditions(test, _as_script(values)) or list(values["RUN:"])


def _standard_parsers() -> dict[str, IntegratedTestKeywordParser]:
    steps: list[ExpandableScriptDirective] = []
    parsers = [
        *(
            IntegratedTestKeywordParser(keyword, kind, initial_value=steps)
            for kind, keyword in _STEP_KEYWORDS.items()
        ),
        *(IntegratedTestKeywordParser(keyword, ParserKind.BOOLEAN_EXPR) for keyword in Script().conditions),
        IntegratedTestKeywordParser("ALLOW_RETRIES:", ParserKind.INTEGER),
        IntegratedTestKeywordParser("END.", ParserKind.TAG),
    ]
    return {parser.keyword: parser for parser in parsers}


def _as_script(values: dict[str, Any]) -> Script:
    script = Script()
    script.steps = [directive.step for directive in values["RUN:"]]
    script.conditions = {keyword: values[keyword] or [] for keyword in script.conditions}
    script.retries = values["ALLOW_RETRIES:"] or []
    return script
