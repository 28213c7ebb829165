"""All that differs between operating systems, as facts and functions that say what is meant.

`IS_WINDOWS` and `NAME` are only for where lit itself tells a config which system it is on.
"""

import sys

from pylit.system.interpreter import PythonCall, python_command
from pylit.system.launch import Launch, Process, Starter

if sys.platform == "win32":
    from pylit.system.windows.files import (
        HeldFolder,
        as_text,
        is_link,
        long_path,
        real_path,
        remove,
        without_root,
    )
    from pylit.system.windows.host import (
        CAN_CLONE_PROGRAMS,
        FIXED_VARIABLES,
        HAS_POSIX_SHELL,
        INHERITED_VARIABLES,
        IS_WINDOWS,
        LIBRARY_PATH_VARIABLE,
        NAME,
        host_features,
        prepare_terminal,
    )
    from pylit.system.windows.launchers import has_launcher_comment, launcher_file
    from pylit.system.windows.pipes import PipeReader, pipe, pipe_stream, unread_after
    from pylit.system.windows.processes import (
        exit_as,
        heed_children,
        isolate,
        kill_descendants,
        kill_marked,
        kill_trees,
        parents_command,
        reap_orphans,
        start_tree,
        watch_parent,
    )
    from pylit.system.windows.programs import (
        PROGRAM_SUFFIX,
        find_program,
        folder_of_unix_tools,
        is_crash,
        libraries_of,
        no_core_limits,
        program_name,
        program_suffixes,
        quoted_command,
        sees_our_paths,
        spawn,
    )
    from pylit.system.windows.workers import (
        TIME_IS_UP,
        call_time,
        can_fork,
        most_workers,
        start_worker,
        usable_cpus,
    )
else:
    from pylit.system.posix.files import (
        HeldFolder,
        as_text,
        is_link,
        long_path,
        real_path,
        remove,
        without_root,
    )
    from pylit.system.posix.host import (
        CAN_CLONE_PROGRAMS,
        FIXED_VARIABLES,
        HAS_POSIX_SHELL,
        INHERITED_VARIABLES,
        IS_WINDOWS,
        LIBRARY_PATH_VARIABLE,
        NAME,
        host_features,
        prepare_terminal,
    )
    from pylit.system.posix.launchers import has_launcher_comment, launcher_file
    from pylit.system.posix.pipes import PipeReader, pipe, pipe_stream, unread_after
    from pylit.system.posix.processes import (
        exit_as,
        heed_children,
        isolate,
        kill_descendants,
        kill_marked,
        kill_trees,
        parents_command,
        reap_orphans,
        start_tree,
        watch_parent,
    )
    from pylit.system.posix.programs import (
        PROGRAM_SUFFIX,
        find_program,
        folder_of_unix_tools,
        is_crash,
        libraries_of,
        no_core_limits,
        program_name,
        program_suffixes,
        quoted_command,
        sees_our_paths,
        spawn,
    )
    from pylit.system.posix.workers import (
        TIME_IS_UP,
        call_time,
        can_fork,
        most_workers,
        start_worker,
        usable_cpus,
    )

__all__ = [
    "CAN_CLONE_PROGRAMS",
    "FIXED_VARIABLES",
    "HAS_POSIX_SHELL",
    "INHERITED_VARIABLES",
    "IS_WINDOWS",
    "LIBRARY_PATH_VARIABLE",
    "NAME",
    "PROGRAM_SUFFIX",
    "TIME_IS_UP",
    "HeldFolder",
    "Launch",
    "PipeReader",
    "Process",
    "PythonCall",
    "Starter",
    "as_text",
    "call_time",
    "can_fork",
    "exit_as",
    "find_program",
    "folder_of_unix_tools",
    "has_launcher_comment",
    "heed_children",
    "host_features",
    "is_crash",
    "is_link",
    "isolate",
    "kill_descendants",
    "kill_marked",
    "kill_trees",
    "launcher_file",
    "libraries_of",
    "long_path",
    "most_workers",
    "no_core_limits",
    "parents_command",
    "pipe",
    "pipe_stream",
    "prepare_terminal",
    "program_name",
    "program_suffixes",
    "python_command",
    "quoted_command",
    "real_path",
    "reap_orphans",
    "remove",
    "sees_our_paths",
    "spawn",
    "start_tree",
    "start_worker",
    "unread_after",
    "usable_cpus",
    "watch_parent",
    "without_root",
]
