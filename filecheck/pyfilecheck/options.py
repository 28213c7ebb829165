"""What a run of FileCheck is asked to do."""

from __future__ import annotations

from .errors import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

DUMP_MODES = ("help", "always", "fail", "never")
DUMP_FILTERS = ("all", "annotation-full", "annotation", "error")


class Options:
    """FileCheck's flags. Each keyword is the name of a flag; a list takes one string or several."""

    def __init__(
        self,
        *,
        prefixes: str | Iterable[str] = (),
        comment_prefixes: str | Iterable[str] = (),
        defines: str | Iterable[str] = (),
        implicit_check_not: str | Iterable[str] = (),
        allow_deprecated_dag_overlap: bool = False,
        allow_empty: bool = False,
        allow_unused_prefixes: bool = False,
        enable_var_scope: bool = False,
        ignore_case: bool = False,
        match_full_lines: bool = False,
        strict_whitespace: bool = False,
        verbosity: int = 0,
        color: bool | None = None,
        dump_input: str = "fail",
        dump_input_filter: str | None = None,
        dump_input_context: int = 5,
        check_file: str = "",
        input_file: str = "-",
    ) -> None:
        self.prefixes = _strings(prefixes)
        self.comment_prefixes = _strings(comment_prefixes)
        self.defines = _strings(defines)
        self.implicit_check_not = _strings(implicit_check_not)
        self.allow_deprecated_dag_overlap = allow_deprecated_dag_overlap
        self.allow_empty = allow_empty
        self.allow_unused_prefixes = allow_unused_prefixes
        self.enable_var_scope = enable_var_scope
        self.ignore_case = ignore_case
        self.match_full_lines = match_full_lines
        self.strict_whitespace = strict_whitespace
        self.verbosity = verbosity
        self.color = color
        self.dump_input = dump_input
        self.dump_input_filter = dump_input_filter
        self.dump_input_context = dump_input_context
        self.check_file = check_file
        self.input_file = input_file

    @property
    def active_prefixes(self) -> tuple[str, ...]:
        return self.prefixes or ("CHECK",)

    @property
    def active_comment_prefixes(self) -> tuple[str, ...]:
        return self.comment_prefixes or ("COM", "RUN")

    def validate(self) -> None:
        """Raise UsageError for a value that FileCheck would not take."""
        if self.dump_input not in DUMP_MODES:
            raise UsageError(f"dump_input must be one of {DUMP_MODES}, not {self.dump_input!r}")
        if self.dump_input_filter not in (None, *DUMP_FILTERS):
            raise UsageError(
                f"dump_input_filter must be one of {DUMP_FILTERS}, not {self.dump_input_filter!r}"
            )
        if faults := [fault for define in self.defines if (fault := _define_fault(define))]:
            raise UsageError("\n".join(faults))
        taken = set(() if self.prefixes else self.active_prefixes)
        taken.update(() if self.comment_prefixes else self.active_comment_prefixes)
        for role, prefixes in (("check", self.prefixes), ("comment", self.comment_prefixes)):
            for prefix in prefixes:
                if fault := _prefix_fault(prefix, taken):
                    raise UsageError(f"error: supplied {role} prefix must {fault}")
                taken.add(prefix)


def _strings(value: str | Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _define_fault(define: str) -> str | None:
    if "=" not in define:
        return f"Missing equal sign in command-line definition '-D{define}'"
    if define.startswith("="):
        return f"Missing variable name in command-line definition '-D{define}'"
    return None


def _prefix_fault(prefix: str, taken: set[str]) -> str | None:
    if not prefix:
        return "not be the empty string"
    if not (prefix.isascii() and prefix.replace("-", "a").replace("_", "a").isalnum()):
        allowed = "alphanumeric characters, hyphens, and underscores"
        return f"start with a letter and contain only {allowed}: '{prefix}'"
    if prefix in taken:
        return f"be unique among check and comment prefixes: '{prefix}'"
    return None
