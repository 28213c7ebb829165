"""What tests and configs may count on."""

IS_WINDOWS = True
NAME = "windows"

HAS_POSIX_SHELL = False
"""Whether bash and the tools of Unix are part of the system, with `umask` and `ulimit`."""
CAN_CLONE_PROGRAMS = False
LIBRARY_PATH_VARIABLE = "LD_LIBRARY_PATH"  # as lit has it

INHERITED_VARIABLES: tuple[str, ...] = ("COMSPEC", "INCLUDE", "LIB", "PATHEXT", "SystemDrive", "USERPROFILE")
"""Those that tests get from the runner on this system alone."""
# Without the first, a program with "install" or "update" in its name asks for an administrator's rights.
FIXED_VARIABLES: dict[str, str] = {"__COMPAT_LAYER": "RunAsInvoker", "PYTHONBUFFERED": "1"}


def host_features() -> list[str]:
    """As `lit.llvm` names them."""
    return ["system-windows", "non-root-user"]


def prepare_terminal() -> None:
    """Have it understand escape sequences."""
    import colorama

    colorama.just_fix_windows_console()
