"""The faulty modules in cases/: each `;--- name` in a .ll file starts one. The .txt file has the reports."""

import re
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    source: bytes
    report: str


def sections(path):
    parts = re.split(r"(?m)^;--- (.*)\n", path.read_text())
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        cases = {}
        for path in sorted(Path(__file__).with_name("cases").glob("*.ll")):
            reports = sections(path.with_suffix(".txt"))
            for name, source in sections(path).items():
                cases[f"{path.stem}:{name}"] = Case(source.encode(), reports[name])
        metafunc.parametrize("case", cases.values(), ids=cases)
