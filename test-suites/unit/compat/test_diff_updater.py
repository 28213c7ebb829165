"""`--update-tests` for `diff`."""

import pytest

SPLIT = "RUN: split-file %s %t\nRUN: echo {} > %t/out\nRUN: diff %t/ref %t/out\n#--- ref\n{}#--- last\nkept"


def test_a_relative_reference_is_found_where_diff_ran(run, tmp_path):
    test = "RUN: echo new > %t\nRUN: pushd %S/data\nRUN: diff -u ref %t\n"
    run("", {"a.t": test, "data/ref": "old\n"}, "--update-tests", status=1)
    assert (tmp_path / "data/ref").read_text() == "new\n"
    run("", {})


def test_only_the_slice_changes(run, tmp_path):
    run("", {"a.t": SPLIT.format("new", "old\n")}, "--update-tests", status=1)
    assert (tmp_path / "a.t").read_text() == SPLIT.format("new", "new\n")


@pytest.mark.parametrize("output", ["-n unfinished", "'#--- other'"])
def test_content_that_would_damage_other_slices_is_not_written(run, tmp_path, output):
    test = SPLIT.format(output, "old\n")
    assert "could not copy" in run("", {"a.t": test}, "--update-tests", status=1)
    assert (tmp_path / "a.t").read_text() == test


@pytest.mark.parametrize(
    "line",
    [
        "diff %S/ref %S/other",
        "echo new | diff %S/ref -",
        "diff %S/ref %t.missing",
        "echo new > %t && diff %S/ref %t || false",
        "echo new > %t && diff -U x %S/ref %t",
    ],
)
def test_a_reference_is_kept_unless_diff_found_it_outdated(run, tmp_path, line):
    run("", {"a.t": f"RUN: {line}", "ref": "old\n", "other": "new\n"}, "--update-tests", status=1)
    assert (tmp_path / "ref").read_text() == "old\n"
