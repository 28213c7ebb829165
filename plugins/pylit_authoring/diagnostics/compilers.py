"""The dialects of `clang -verify` and of `mlir-opt -verify-diagnostics`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from pylit_authoring.diagnostics.dialect import Dialect, Missing, Report, Seen

_SEVERITY = "error|warning|remark|note"


class Clang(Dialect):
    directive = re.compile(
        rf"(?<![-\w])(?P<prefix>[A-Za-z][-\w]*?)-(?P<severity>(?P<none>no-diagnostics)|{_SEVERITY})"
        r"(?(none)(?![-\w])|(?P<regex>-re)?\s*(?:@\s*(?P<place>[-+]?\d+(?![\w.:])|[^\s{]+))?"
        r"\s*(?P<times>\d+(?:\+|-\d+)?|\+)?(?:\s|\\\r?\n)*\{\{(?(regex)|(?P<wide>\{+)?)"
        # Braces nest, as those of a regex do, unless there are more than two.
        r"(?P<text>(?(wide).*?|(?:\{\{(?:(?!\}\}).)*\}\}|(?!\{\{).)*?))\}\}(?(wide)\}+))",
        re.DOTALL,
    )
    comment = re.compile(
        r"//(?:\\[ \t]*\r?\n|[^\r\n])*|/\*(?s:.*?)\*/"
        r"""|(?P<code>R"(?P<tag>[^\s()\\]{0,16})\((?s:.*?)\)(?P=tag)"|"(?:\\(?s:.)|[^"\\\n])*"|\b\d[\w'.]*"""
        r"""|'(?:\\.|[^'\\\n])*')"""
    )
    has_regexes = True
    anywhere = nowhere = "*:*"
    refusals = re.compile(
        r"' file not found|^module '.*' not found|^too many errors emitted|^unknown warning option"
        r"|-\w+' directive cannot follow|^cannot find (?:start|end) .* expected"
        r"|^use of undefined marker|^reference to marker|^missing or invalid line number|in expected-\w+$"
    )

    # LLVM 22 has two forms of the heading, and names each directive under the second.
    _HEADING = re.compile(
        rf"error: (?:'(?:[-\w]+-)?({_SEVERITY})' diagnostics|diagnostics with '({_SEVERITY})' severity)"
        r" (expected but not seen|seen but not expected):"
    )
    _ENTRY = re.compile(
        r"  (?:\(frontend\)|File (?P<path>.+?) Line (?P<line>\d+|\*)|Line \d+)"
        r"(?: \(directive at (?P<own_path>.+?):(?P<own_line>\d+)\))?(?: '[-\w]+')?: (?P<text>.*)"
    )

    def prefixes(self, argv: Sequence[str]) -> Sequence[str]:
        # Other tools have a `-verify` that means something else.
        if "-cc1" not in argv and "-Xclang" not in argv:
            return []
        lists = [word.partition("=")[2] or "expected" for word in argv if word.partition("=")[0] == "-verify"]
        return list(dict.fromkeys(prefix for each in lists for prefix in each.split(",")))

    def ignores(self, argv: Sequence[str], severity: str) -> bool:
        flags = (word.partition("=") for word in argv)
        return any(
            x == "-verify-ignore-unexpected" and severity in (which or severity) for x, _, which in flags
        )

    def named_places(self, source: str, origins: Sequence[int]) -> Mapping[tuple[int, str], int]:
        places, line, position = {}, 1, 0
        for comment in self.comments(source):
            for marker in re.findall(r"(?:(?<=\s)|(?<=^/[/*]))#[-\w]+", comment[0]):
                line += source.count("\n", position, comment.start())
                position = comment.start()
                places[0, marker] = line
        return places

    def report(self, stderr: str) -> Report:
        missing, seen = [], []
        heading = None
        for line in stderr.splitlines():
            heading = self._HEADING.match(line) or heading
            if not heading or not (entry := self._ENTRY.fullmatch(line)):
                continue
            severity, path = heading[1] or heading[2], entry["path"] or ""
            number = int(entry["line"]) if (entry["line"] or "").isdigit() else 0
            if heading[3].startswith("seen"):
                seen.append(Seen(path, number, severity, entry["text"]))
            else:
                own_path, own_line = entry["own_path"] or path, int(entry["own_line"] or number)
                target = number if path == own_path and number else None
                missing.append(Missing(own_path, own_line, severity, entry["text"], target))
        return Report(missing, seen, "error: no expected directives found" in stderr)


class Mlir(Dialect):
    directive = re.compile(
        rf"(?P<prefix>expected)-(?P<severity>{_SEVERITY})(?P<regex>-re)? *"
        r"(?:@(?P<place>[-+]\d+|above|below|unknown))? *\{\{(?P<text>.*)\}\}(?=\s*$)"
    )
    comment = re.compile(r'//[^\r\n]*|(?P<code>"(?:\\.|[^"\\\n])*")')
    prefers_own_line = has_regexes = True
    below, nowhere = "below", "unknown"
    refusals = re.compile(r"^Dialect `.*' not found|^custom op '.*' is unknown|unregistered dialect")

    _ENTRY = re.compile(
        r"(?:within split at (?P<whole>.+?):(?P<start>\d+) offset |(?P<path>.+?))"
        r":(?P<line>\d+)(?::\d+)?: error: "
        rf"(?:unexpected (?P<seen>{_SEVERITY}): (?P<message>.*)"
        rf'|expected (?P<missing>{_SEVERITY}) "(?P<text>.*)" was not produced'
        rf"|'(?P<given>{_SEVERITY})' diagnostic emitted when expecting a '(?P<wanted>{_SEVERITY})')"
    )

    def prefixes(self, argv: Sequence[str]) -> Sequence[str]:
        flags = (word.partition("=")[0] for word in argv)
        return ["expected"] if {"-verify-diagnostics", "--verify-diagnostics"}.intersection(flags) else []

    def ignores(self, argv: Sequence[str], severity: str) -> bool:
        return any(word.endswith("-verify-diagnostics=only-expected") for word in argv)

    def named_places(self, source: str, origins: Sequence[int]) -> Mapping[tuple[int, str], int]:
        """`above` and `below` are the nearest lines that have no directive."""
        taken = set(origins)
        places: dict[tuple[int, str], int] = {}
        for place, step, order in (("above", -1, origins), ("below", 1, origins[::-1])):
            for origin in order:
                places[origin, place] = (
                    places[origin + step, place] if origin + step in taken else origin + step
                )
        return places

    def report(self, stderr: str) -> Report:
        missing, seen, given = [], [], {}
        for entry in filter(None, map(self._ENTRY.fullmatch, stderr.splitlines())):
            path, line = entry["whole"] or entry["path"], int(entry["line"]) + int(entry["start"] or 1) - 1
            if path == "<unknown>":
                path = ""
            if entry["seen"]:
                seen.append(Seen(path, line, entry["seen"], entry["message"].rstrip()))
            elif entry["given"]:
                given[path, line] = entry["given"]
            else:
                missing.append(
                    Missing(path, line, entry["missing"], entry["text"], None, given.get((path, line), ""))
                )
        # A diagnostic that comes twice is still expected once.
        return Report(list(dict.fromkeys(missing)), list(dict.fromkeys(seen)))


DIALECTS = (Clang(), Mlir())
