"""`replace_file` changes a file's content and nothing else."""

import os
import sys

import pytest

from pylit import replace_file


@pytest.fixture
def file(tmp_path):
    (tmp_path / "file").write_text("old content")
    return tmp_path / "file"


@pytest.mark.parametrize("data", [b"", b"new", b"much longer than the old content"])
@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.posix("links, which Wine lacks")
def test_each_name_of_a_file_has_the_new_content(file, link, data):
    file.chmod(0o640)
    os.utime(file, (1, 1))
    link(file, twin := file.with_name("twin"))
    replace_file(str(twin), data)
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (data, 0o640)
    assert twin.samefile(file) and file.stat().st_mtime > 1
    assert sorted(os.listdir(file.parent)) == ["file", "twin"]


@pytest.mark.skipif(sys.platform == "win32" or os.getuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("owner", [(1234, 0), (0, 1234)])
def test_the_owner_stays(file, owner):
    os.chown(file, *owner)
    replace_file(str(file), [b"n", b"ew"])
    assert (file.read_text(), file.stat().st_uid, file.stat().st_gid) == ("new", *owner)
    assert os.listdir(file.parent) == ["file"]


def test_a_read_only_file_is_refused(file):
    file.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        replace_file(str(file), b"new")
    assert file.read_text() == "old content"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_write_that_fails_leaves_the_old_content(project, file, is_linked):
    if is_linked:
        os.link(file, file.with_name("twin"))
    code = "import pylit, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
    done = project.call(sys.executable, "-Bc", code + "pylit.replace_file(sys.argv[1], b'x' * 200)", file)
    assert "File too large" in done.stderr
    assert file.read_text() == "old content"
    assert not list(file.parent.glob(".*"))


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        replace_file(str(tmp_path / "absent/file"), b"")


def test_a_report_keeps_its_links_and_never_replaces_a_read_only_file(project, file):
    os.link(file, project.lit_suite({"a.test": "RUN: :"}).root / "r.xml")
    assert project.pylit("--xunit-xml-output=r.xml").code == 0
    assert (report := file.read_text()).startswith("<?xml")
    file.chmod(0o444)
    run = project.write({"a.test": "RUN: false"}).pylit("--xunit-xml-output=r.xml")
    assert (run.code, file.read_text()) == (2, report)
    assert "cannot write the report 'r.xml': The file is read-only" in run.stderr


def test_a_report_replaces_a_report_but_never_a_test(project):
    project.lit_suite({"a.test": "RUN: true", "b.test": "RUN: false"})
    done = project.call("pylit", "-o", "a.test", "b.test")
    assert (done.returncode, (project.root / "a.test").read_text()) == (2, "RUN: true")
    assert "that file is a test" in done.stderr
    for flag in ("-o", "--xunit-xml-output", "--html-report", "-o"):
        assert project.call("pylit", flag, "report", "b.test").returncode == 1


def test_a_vendored_copy_with_a_read_only_file_is_left_as_it_is(project):
    assert project.call("pylit", "--vendor", "copy").returncode == 0
    launcher, locked = project.root / "copy/run-pylit.py", project.root / "copy/lib/pylit/version.py"
    launcher.write_text("old")
    locked.chmod(0o444)
    done = project.call("pylit", "--vendor", "copy")
    assert (done.returncode, launcher.read_text()) == (2, "old")
    assert "read-only" in done.stderr and "version.py" in done.stderr
