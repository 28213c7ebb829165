"""A worker gets tests in advance. None may wait behind a slow one, be lost, or run twice."""

import random

import pytest

WAIT = """
    import os, sys, time
    while not all(map(os.path.exists, sys.argv[1:])):
        time.sleep(0.01)
"""


@pytest.mark.parametrize("place", [20, 21, 22])
def test_no_test_waits_behind_a_slow_one(project, place):
    """The slow one ends only when all its followers have run."""
    names = [f"{number:03}" for number in range(80)]
    tests = {f"{name}.test": f"RUN: echo > %S/{name}.done" for name in names}
    followers = " ".join(f"%S/{name}.done" for name in names[place + 1 :])
    tests[f"{names[place]}.test"] = f"RUN: %python %S/wait.py {followers}"
    project.lit_suite({"wait.py": WAIT, **tests})

    run = project.pylit("-j2", "--order=lexical", "--timeout=30")

    assert run.statuses == dict.fromkeys(tests, "PASS")


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_each_test_runs_once_and_keeps_its_own_verdict(project, workers):
    choose = random.Random(workers)
    tests, expected = {}, {}
    for number in range(300):
        name = f"{number:03}.test"
        expected[name] = choose.choice(["PASS", "FAIL"])
        lines = [f"RUN: echo {name} >> %S/{name}.runs"]
        if choose.random() < 0.015:
            lines.append('RUN: %python -c "import time; time.sleep(0.25)"')
        if expected[name] == "FAIL":
            lines.append("RUN: echo one | count 2")
        tests[name] = "\n".join(lines)
    project.lit_suite(tests)

    run = project.pylit(f"-j{workers}", "--order=lexical")

    assert run.statuses == expected
    assert [(project.root / f"{name}.runs").read_text().strip() for name in tests] == list(tests)
