"""What tests and configs may count on."""

import os
import sys

IS_WINDOWS = False
NAME = sys.platform

HAS_POSIX_SHELL = True
"""Whether bash and the tools of Unix are part of the system, with `umask` and `ulimit`."""
CAN_CLONE_PROGRAMS = sys.platform == "linux"
LIBRARY_PATH_VARIABLE = "LIBPATH" if sys.platform == "aix" else "LD_LIBRARY_PATH"

INHERITED_VARIABLES: tuple[str, ...] = ()
"""Those that tests get from the runner on this system alone."""
FIXED_VARIABLES: dict[str, str] = {}

# By the start of `sys.platform`.
_SYSTEMS = {
    "linux": "linux",
    "darwin": "darwin",
    "cygwin": "cygwin",
    "freebsd": "freebsd",
    "netbsd": "netbsd",
    "openbsd": "openbsd",
    "aix": "aix",
    "sunos": "solaris",
    "zos": "zos",
}


def host_features() -> list[str]:
    """As `lit.llvm` names them."""
    features = [f"system-{name}" for start, name in _SYSTEMS.items() if sys.platform.startswith(start)]
    features.append("symlinks")
    if os.getuid() != 0:
        features.append("non-root-user")
    return features


def prepare_terminal() -> None:
    """It understands escape sequences as it is."""
