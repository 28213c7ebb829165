"""`--update-tests` for `diff`."""

import pytest

SPLIT = "RUN: split-file %s %t\nRUN: echo {} > %t/out\nRUN: diff %t/ref %t/out\n#--- ref\n{}#--- last\nkept"


def test_a_relative_reference_is_found_where_diff_ran(run, tmp_path):
    test = "RUN: echo new > %t\nRUN: pushd %S/data\nRUN: diff -u ref %t\n"
    run("", {"a.t": test, "data/ref": "old\n"}, "--update-tests", status=1)
    assert (tmp_path / "data/ref").read_text() == "new\n"
    run("", {})


@pytest.mark.parametrize("flag", ["--update-preview", "--function=f"])
def test_a_narrower_update_leaves_references_alone(run, tmp_path, flag):
    files = {"a.t": "RUN: echo new > %t\nRUN: diff %S/ref %t\n", "ref": "old\n"}
    run("", files, "--update-tests", flag, status=1)
    assert (tmp_path / "ref").read_text() == "old\n"


def test_only_the_slice_changes(run, tmp_path):
    run("", {"a.t": SPLIT.format("new", "old\n")}, "--update-tests", status=1)
    assert (tmp_path / "a.t").read_text() == SPLIT.format("new", "new\n")


@pytest.mark.parametrize("output", ["-n unfinished", "'#--- other'", r"-e 'a\0b'"])
def test_content_that_would_damage_other_slices_is_not_written(run, tmp_path, output):
    test = SPLIT.format(output, "old\n")
    assert "could not copy" in run("", {"a.t": test}, "--update-tests", status=1)
    assert (tmp_path / "a.t").read_text() == test


@pytest.mark.parametrize("output", ["XFAIL: *", "REQUIRES: nothing", "RUN: rm -r %S"])
@pytest.mark.parametrize("has_end", [False, True])
def test_output_never_becomes_a_directive(run, tmp_path, output, has_end):
    test = "RUN: split-file %s %t\nRUN: cp %S/printed %t/out\nRUN: diff %t/ref %t/out\n{}#--- ref\n{}\n"
    end = "END.\n" if has_end else ""
    report = run("", {"a.t": test.format(end, "old"), "printed": f"{output}\n"}, "--update-tests", status=1)
    assert ("would change the test's own directives" in report) is not has_end
    assert (tmp_path / "a.t").read_text() == test.format(end, output if has_end else "old")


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


@pytest.mark.parametrize(
    ("reference", "reason"),
    [
        ("%s", "it is the test itself"),
        ("%S/symbolic", "it is the test itself"),
        ("%S/hard", "it is the test itself"),
        ("%S/b.t", "it is another test"),
        ("%S/locked", "read-only"),
        ("%S/*.expected", "no file matches that pattern"),
        ("%S/*/a.expected", "no file matches that pattern"),
        ("/dev/null", "not a regular file"),
    ],
)
@pytest.mark.posix("links, which Wine lacks")
def test_what_is_no_reference_stays_as_it_is(project, reference, reason):
    test = f"RUN: echo new > %t\nRUN: diff {reference} %t\n"
    root = project.lit_suite(
        {"a.test": test, "b.t": "RUN: :", "locked": "old"}, "config.suffixes += ['.t']"
    ).root
    (root / "symbolic").symlink_to("a.test")
    (root / "hard").hardlink_to(root / "a.test")
    (root / "locked").chmod(0o444)
    before = {path: path.read_bytes() for path in root.iterdir()}
    assert reason in project.pylit("-v", "--update-tests", "--skip-test-time-recording", "a.test").stdout
    assert {path: path.read_bytes() for path in root.iterdir() if path.is_file()} == before


@pytest.mark.parametrize(
    ("written", "name"), [("*.expected", "a.expected"), ("Inputs/b.t", "Inputs/b.t"), ("new", "new")]
)
def test_a_reference_may_be_globbed_or_new_or_look_like_a_test(run, tmp_path, written, name):
    test = f"RUN: echo new > %t\nRUN: diff %S/{written} %t"
    files = {"a.t": test, "a.expected": "old", "Inputs/b.t": "RUN: old"}
    run("config.excludes = ['Inputs']", files, "--update-tests", status=1)
    assert (tmp_path / name).read_text() == "new\n"


@pytest.mark.parametrize("line", ["cp %S/ref %t && echo > %t", "sort %S/ref > %t", "sort < %S/ref > %t"])
def test_an_input_that_should_come_back_unchanged_is_kept(run, tmp_path, line):
    files = {"a.t": f"RUN: {line}\nRUN: diff %S/ref %t", "ref": "b\na\n"}
    assert "it is the input of" in run("", files, "--update-tests", status=1)
    assert (tmp_path / "ref").read_text() == "b\na\n"


@pytest.mark.parametrize("line", ["cp %s %S/ref", "sort -o %S/ref %s", "echo old > %S/ref"])
def test_a_reference_that_the_test_wrote_is_no_input(run, tmp_path, line):
    run("", {"a.t": f"RUN: {line}; echo new > %t\nRUN: diff %S/ref %t"}, "--update-tests", status=1)
    assert (tmp_path / "ref").read_text() == "new\n"


@pytest.mark.parametrize("word", ["--input=ref", "'cat ref | sort'"])
def test_an_input_that_is_named_inside_a_word_is_kept(run, tmp_path, word):
    files = {"a.t": f"RUN: cd %S && true {word} > %t\nRUN: diff %S/ref %t", "ref": "input\n"}
    assert "it is the input of true" in run("", files, "--update-tests", status=1)
    assert (tmp_path / "ref").read_text() == "input\n"


def test_a_slice_that_is_an_input_is_kept(run, tmp_path):
    test = "RUN: split-file %s %t\nRUN: sort %t/in > %t/out\nRUN: diff %t/in %t/out\n#--- in\nb\na\n"
    assert "it is the input of sort" in run("", {"a.t": test}, "--update-tests", status=1)
    assert (tmp_path / "a.t").read_text() == test


def test_a_reference_that_an_earlier_diff_found_right_is_kept(run, tmp_path):
    test = "".join(f"RUN: echo {text} > %t\nRUN: diff %S/ref %t\n" for text in ("right", "wrong"))
    assert "line 2 found it right" in run("", {"a.t": test, "ref": "right\n"}, "--update-tests", status=1)
    assert (tmp_path / "ref").read_text() == "right\n"


@pytest.mark.parametrize(
    ("flag", "old", "printed", "new"),
    [
        ("--strip-trailing-cr", b"old\r\n", b"a\nb\r\n", b"a\r\nb\r\n"),
        ("--strip-trailing-cr", b"old\n", b"a\r\nb\r\r\n", b"a\nb\r\r\n"),
        ("-b", b"old\r\n", b"a\n", b"a\r\n"),
        ("-w", b"", b"a\r\n", b"a\r\n"),
        ("-u", b"old\r\n", b"a\n", b"a\n"),
    ],
)
def test_a_reference_keeps_line_endings_that_are_not_compared(run, tmp_path, flag, old, printed, new):
    (tmp_path / "ref").write_bytes(old)
    (tmp_path / "printed").write_bytes(printed)
    run("", {"a.t": f"RUN: cp %S/printed %t\nRUN: diff {flag} %S/ref %t"}, "--update-tests", status=1)
    assert (tmp_path / "ref").read_bytes() == new
    run("", {})
