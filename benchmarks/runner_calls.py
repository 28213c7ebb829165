"""The `pylit` command, which also prints how much CPU time its tests' own calls of programs took. Linux only.

No runner can save that time, unless it changes how the tools run. It leaves out all of Python, and what
the images take to be loaded, vetted, forked and ended. Each worker prints its share, as `calls: SECONDS`.
"""

import os

from pylit.cli import main
from pylit.preload.native.starter import childrens_seconds
from pylit.preload.native.tracee import Tracee
from pylit.workers.worker import Work

kill, serve = Tracee.kill, Work.serve
images_seconds: list[float] = []


def kill_and_count(image: Tracee) -> None:
    before = childrens_seconds()
    kill(image)
    images_seconds.append(childrens_seconds() - before)


def serve_and_tell(*arguments: object) -> None:
    serve(*arguments)
    os.write(2, f"calls: {childrens_seconds() - sum(images_seconds)}\n".encode())


if __name__ == "__main__":
    Tracee.kill, Work.serve = kill_and_count, serve_and_tell
    main()
