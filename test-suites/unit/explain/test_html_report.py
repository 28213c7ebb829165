"""The data in the page of `--html-report`. How the page behaves is tested in `test-suites/browser`."""

import json
import re
import signal
import subprocess
import time

import pytest

MISMATCH = "RUN: echo ret i32 0 | FileCheck %s\nCHECK: ret i64 0\n"


def entries(project):
    page = (project.root / "page.html").read_text(encoding="ascii")
    data = json.loads(re.search(r'type="application/json">([^<]*)</script>', page)[1])
    statuses = [status["name"] for status in data["statuses"]]
    return {t["name"].partition(" :: ")[2]: {**t, "status": statuses[t["status"]]} for t in data["tests"]}


def test_failures_come_first_and_alone_have_details(project):
    project.write({"a.test": "RUN: true", "b.test": MISMATCH, "c.test": "RUN: true\nREQUIRES: gpu"})
    project.write({"pylit.yaml": ""})
    assert "rerun" not in project.pylit("--html-report=page.html").stdout
    tests = entries(project)
    assert [(name, test["status"], "output" in test) for name, test in tests.items()] == [
        ("b.test", "FAIL", True),
        ("a.test", "PASS", False),
        ("c.test", "UNSUPPORTED", False),
    ]
    assert tests["b.test"]["listing"][3] == [[1, "ret i32 0"]]
    assert tests["c.test"]["reason"].endswith("features: gpu")


@pytest.mark.posix("signals")
def test_an_interrupted_run_replaces_the_page(project):
    slow = "RUN: touch %S/started\nRUN: sleep 60"
    project.write({"a.test": MISMATCH, "b.test": slow, "page.html": "old"})
    command = ["pylit", "-j1", "--order=lexical", "--html-report=page.html", "."]
    with subprocess.Popen(command, cwd=project.root, env=project.env) as process:
        while not (project.root / "started").exists():
            assert process.poll() is None
            time.sleep(0.01)
        assert (project.root / "page.html").read_text() == "old"
        process.send_signal(signal.SIGINT)
    assert {name: test["status"] for name, test in entries(project).items()} == {
        "a.test": "FAIL",
        "b.test": "SKIPPED",
    }


@pytest.mark.parametrize(
    ("flag", "title"),
    [
        ("--no-execute", "0 failures in 2 tests, none run (--no-execute)"),
        ("--max-failures=1", "1 failure in 2 tests, 1 skipped"),
    ],
)
def test_the_title_does_not_take_a_test_that_never_ran_for_a_pass(project, flag, title):
    project.write({"a.test": "RUN: false", "b.test": "RUN: false"}).pylit(
        "-j1", flag, "--html-report=page.html"
    )
    assert f"<h1>{title}</h1>" in (project.root / "page.html").read_text()


def test_a_page_of_failures_only_has_the_whole_run_in_its_title(project):
    project.write({"a.test": "RUN: true", "b.test": "RUN: false", "c.test": "RUN: false"})
    project.pylit("-j1", "--max-failures=1", "--report-failures-only", "--html-report=page.html")
    assert list(entries(project)) == ["b.test"]
    assert "<h1>1 failure in 3 tests, 1 skipped</h1>" in (project.root / "page.html").read_text()


def test_a_page_that_cannot_be_written_is_an_error(project):
    run = project.write({"a.test": "RUN: true"}).pylit("--html-report=missing/page.html")
    assert run.code == 2 and "cannot write the report 'missing/page.html'" in run.stderr


@pytest.mark.posix("sh")
def test_a_replaced_worker_keeps_its_row(project):
    project.write({"a.test": "RUN: sh -c 'kill -9 $PPID'", "b.test": "RUN: true"})
    project.pylit("-j1", "--order=lexical", "--html-report=page.html")
    lost, after = entries(project).values()
    assert "worker process was killed" in lost["output"] and lost["lane"] == after["lane"] == 0


def test_a_full_page_still_names_every_failure(project):
    limits = "from pylit.report import html\nfrom pylit.report.html import page\n"
    limits += "html._LISTINGS_LIMIT, page._DETAILS_LIMIT, page._OUTPUT_LIMIT = 300, 1000, 200\n"
    project.write({"limits.py": limits, **{f"{n}.test": MISMATCH for n in range(4)}})
    project.pylit("-j1", "--order=lexical", "--plugin=limits.py", "--html-report=page.html")
    first, second, _, last = entries(project).values()
    assert first["listing"] and not first["abridged"] and "characters left out" in first["output"]
    assert second["listing"] is None and second["abridged"] and second["findings"]
    assert "findings" not in last and last["abridged"] and last["rerun"] and "not found" in last["reason"]
