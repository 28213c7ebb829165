"""What `pylit.system` promises on every system."""

import os
import subprocess
import sys

import pytest

from pylit import system


def test_all_that_an_ended_writer_left_in_many_pipes_comes_with_one_read():
    reader, expected = system.PipeReader(), {}
    for number in range(100):  # One wait call of Windows takes 64.
        reading, writing = system.pipe()
        reader.add(reading)
        expected[reading] = b"\r\n\x1a%d" % number * 300
        os.write(writing, expected[reading])
        os.close(writing)
    assert dict(reader.read(0)) == expected
    assert dict(reader.read(0)) == dict.fromkeys(expected, b"")
    for descriptor in expected:
        reader.close(descriptor)


def test_a_writer_hears_that_its_reader_has_gone():
    reading, writing = system.pipe()
    reader = system.PipeReader()
    reader.add(reading)
    assert reader.read(0.01) == []
    reader.close(reading)
    with pytest.raises(BrokenPipeError), system.pipe_stream(writing, "wb") as stream:
        assert not stream.seekable()
        stream.write(b"late")


def test_the_end_of_the_parent_is_seen():
    child = """
import sys, time
from pylit import system
has_ended = system.watch_parent()
print(has_ended(), flush=True)
while not has_ended():
    time.sleep(0.02)
print("ended")
"""
    parent = "import subprocess, sys; subprocess.Popen(sys.argv[1:], stdout=sys.stdout); sys.stdin.read()"
    command = [sys.executable, "-c", parent, sys.executable, "-c", child]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "False\n"
        assert process.communicate(timeout=120)[0] == "ended\n"
