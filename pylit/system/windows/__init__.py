"""Windows."""

from pylit.system.windows.pipes import PipeReader
from pylit.system.windows.processes import (
    TIME_IS_UP,
    can_fork,
    heed_children,
    isolate,
    kill_descendants,
    kill_trees,
    most_workers,
    reap_orphans,
    start_worker,
    usable_cpus,
    watch_parent,
)
from pylit.system.windows.programs import (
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

IS_WINDOWS = True
NAME = "windows"
