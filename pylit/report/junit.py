"""The report of `--xunit-xml-output`, in the JUnit XML that CI services read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pylit.report.json_report import without_surrogates
from pylit.results import EXCLUDED, SKIPPED, UNSUPPORTED, Result
from pylit.suite.test import Test, TestSuite

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
)
_LONGEST_REASON = 1000
_NOT_RUN = (EXCLUDED, SKIPPED, UNSUPPORTED)


def render(tests: Sequence[Test], elapsed: float) -> Iterator[str]:
    suites: dict[TestSuite, list[tuple[Test, Result]]] = {}
    for test in sorted(tests, key=lambda test: (test.suite.name, *test.path_in_suite)):
        suites.setdefault(test.suite, []).append((test, test.result or Result(SKIPPED)))
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites time="{elapsed:.2f}">\n'
    for suite, members in suites.items():
        for line in _suite(suite.config.name.replace(".", "-"), members):
            yield without_surrogates(line) + "\n"
    yield "</testsuites>\n"


def _suite(name: str, members: list[tuple[Test, Result]]) -> Iterator[str]:
    failures = sum(1 for _, result in members if result.code.isFailure)
    skipped = sum(result.code in _NOT_RUN for _, result in members)
    time = sum(result.elapsed or 0 for _, result in members)
    yield (
        f'<testsuite name={_attribute(name)} tests="{len(members)}" failures="{failures}" '
        f'skipped="{skipped}" time="{time:.2f}">'
    )
    for test, result in members:
        yield _case(name, test, result)
    yield "</testsuite>"


def _case(suite_name: str, test: Test, result: Result) -> str:
    *folders, name = test.path_in_suite or [suite_name]  # A format may make the whole suite one test.
    # Readers split a class name at dots.
    class_name = f"{suite_name}.{'/'.join(folders).replace('.', '_') or suite_name}"
    time = f"{result.elapsed or 0:.2f}"
    start = f'<testcase classname={_attribute(class_name)} name={_attribute(name)} time="{time}"'
    if result.code.isFailure:
        # Drop characters first: that may bring the parts of a `]]>` together.
        text = _NOT_IN_XML.sub("", result.output).replace("]]>", "]]]]><![CDATA[>")
        return f"{start}>\n  <failure><![CDATA[{text}]]></failure>\n</testcase>"
    if result.code in _NOT_RUN:
        return f"{start}>\n  <skipped message={_attribute(_skip_reason(result))}/>\n</testcase>"
    return f"{start}/>"


def _skip_reason(result: Result) -> str:
    if result.missing_features:
        return f"Missing required feature(s): {', '.join(result.missing_features)}"
    given = result.output.strip()[:_LONGEST_REASON]
    if result.code is EXCLUDED:
        return given or "Test not selected (--filter, --max-tests)"
    if result.code is SKIPPED:
        return given or ("User interrupt" if result.elapsed is None else "Skipped by the test")
    return f"Unsupported configuration: {given}" if given else "Unsupported configuration"


def _attribute(text: str) -> str:
    return '"' + _NOT_IN_XML.sub("\ufffd", text).translate(_ENTITIES).replace('"', "&quot;") + '"'
