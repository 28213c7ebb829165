"""Linux, macOS and their kin."""

import sys

from pylit.system.posix.pipes import PipeReader
from pylit.system.posix.processes import (
    TIME_IS_UP,
    heed_children,
    isolate,
    kill_descendants,
    kill_trees,
    reap_orphans,
    watch_parent,
)
from pylit.system.posix.programs import (
    HeldFolder,
    find_program,
    is_crash,
    launcher_file,
    libraries_of,
    no_core_limits,
    program_name,
    quoted_command,
    spawn,
)
from pylit.system.posix.workers import can_fork, most_workers, start_worker, usable_cpus

__all__ = [
    "IS_WINDOWS",
    "NAME",
    "TIME_IS_UP",
    "HeldFolder",
    "PipeReader",
    "can_fork",
    "find_program",
    "heed_children",
    "is_crash",
    "isolate",
    "kill_descendants",
    "kill_trees",
    "launcher_file",
    "libraries_of",
    "most_workers",
    "no_core_limits",
    "program_name",
    "quoted_command",
    "reap_orphans",
    "spawn",
    "start_worker",
    "usable_cpus",
    "watch_parent",
]

IS_WINDOWS = False
NAME = sys.platform
