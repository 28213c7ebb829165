"""`config`: the settings of a suite or of one of its folders, and loading a lit config into them."""

from __future__ import annotations

import copy
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, Any

from pylit import system

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig

OWN_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep
"""Diagnostics name lines of the user's code, and none in here."""

# Tests see only these of the runner's variables, so that a verdict does not depend on who runs them.
_INHERITED = """
    ADB ADB_SERVER_SOCKET ANDROID_SERIAL AVRLIT_BOARD AVRLIT_PORT CLANG CLANG_TOOLCHAIN_PROGRAM_TIMEOUT
    DFLTCC FILECHECK_OPTS GTEST_FILTER HOME LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH LLDB LLVM_PROFILE_FILE
    QEMU_CPU QEMU_LD_PREFIX SANITIZER_IGNORE_CVE_2016_2143 SOURCE_DATE_EPOCH SSH_AUTH_SOCK SYSTEMROOT TEMP
    TEMPDIR TERM TMP TMPDIR VCINSTALLDIR VCToolsinstallDir VSINSTALLDIR WindowsSDKLibVersion WindowsSdkDir
    ASAN_OPTIONS HWASAN_OPTIONS LSAN_OPTIONS MSAN_OPTIONS RTSAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS
    ASAN_SYMBOLIZER_PATH HWASAN_SYMBOLIZER_PATH LLVM_SYMBOLIZER_PATH LSAN_SYMBOLIZER_PATH
    MSAN_SYMBOLIZER_PATH TSAN_SYMBOLIZER_PATH UBSAN_SYMBOLIZER_PATH
"""
_POSITIONAL = """
    suffixes test_format environment substitutions unsupported test_exec_root test_source_root excludes
    available_features pipefail limit_to_features is_early parallelism_group standalone_tests
"""
_IMMUTABLE = {str, bool, int, float, type(None)}


class Names(set[str]):
    """`suffixes` and `excludes`. Versions of lit differ in when they are lists, so these serve as both."""

    append = set.add
    extend = set.update

    def __add__(self, others: Iterable[str]) -> Names:
        return Names((*self, *others))

    __radd__ = __add__


class SubstituteCaptures:
    r"""A replacement whose backslashes, as in `\1`, are not plain text."""

    def __init__(self, substitution: str) -> None:
        self.substitution = substitution

    def replace(self, pattern: str, replacement: str) -> str:
        return self.substitution

    def __str__(self) -> str:
        return self.substitution

    def __len__(self) -> int:
        return len(self.substitution)

    def __getitem__(self, item: int | slice) -> str:
        return self.substitution[item]


class TestingConfig:
    """A config may set any further attribute."""

    __test__ = False  # for pytest, which goes by the name

    def __init__(
        self, parent: TestingConfig | None = None, name: str = "<unnamed>", *values: Any, **settings: Any
    ) -> None:
        self.parent = parent
        self.name = name
        self.suffixes: Any = Names()
        self.excludes: Any = Names()
        self._test_format: Any = None
        self._gives_shell_feature = False
        self.environment: dict[str, str] = {}
        self.substitutions: list[tuple[str, Any]] = []
        self.available_features: set[str] = set()
        self.limit_to_features: set[str] = set()
        self.unsupported = False
        self.test_source_root: str | None = None
        self.test_exec_root: str | None = None
        self.pipefail = True
        self.standalone_tests = False
        self.parallelism_group: Any = None
        self.maxIndividualTestTime: float = 0
        self.recursiveExpansionLimit = None
        # pylit's own settings. Existing suites have their own use for a plain `toolchain` or `plugins`.
        self.pylit_toolchain: str | None = None
        self.pylit_plugins: list[str] = []
        self.pylit_preload: list[str] = []
        self.pylit_no_preload = False
        self.pylit_places: dict[str, str] = {}
        """`FILE:LINE: ` for each key of a `pylit.yaml`, to begin a message about its value."""
        for key, value in (*zip(_POSITIONAL.split(), values, strict=False), *settings.items()):
            setattr(self, key, value)

    @staticmethod
    def fromdefaults(litConfig: LitConfig) -> TestingConfig:
        names = [*_INHERITED.split(), *system.INHERITED_VARIABLES]
        environment = {
            "PATH": os.pathsep.join([*litConfig.path, os.environ.get("PATH", "")]),
            "LLVM_DISABLE_CRASH_REPORT": "1",
            **system.FIXED_VARIABLES,
            **{
                name: os.environ[name]
                for name in (*names, *litConfig.options.pass_env)
                if os.environ.get(name)
            },
        }
        config = TestingConfig(environment=environment)
        vars(config).update((key, []) for key in litConfig.plugin_keys)
        if litConfig.useValgrind:
            config.available_features.add("valgrind")
            if litConfig.valgrindLeakCheck:
                config.available_features.add("vg_leak")
        return config

    @property
    def root(self) -> TestingConfig:
        return self if self.parent is None else self.parent.root

    @property
    def test_format(self) -> Any:
        return self._test_format

    @test_format.setter
    def test_format(self, value: Any) -> None:
        self._test_format = value
        if self._gives_shell_feature and getattr(value, "is_legacy_external", False):
            self.available_features.add("shell")

    def give_shell_feature(self) -> None:
        """Add the feature `shell` as soon as the format is bash, as the `lit.llvm` of older suites did."""
        self._gives_shell_feature = True
        self.test_format = self.test_format

    @property
    def recursiveExpansionLimit(self) -> int | None:
        return self._recursiveExpansionLimit

    @recursiveExpansionLimit.setter
    def recursiveExpansionLimit(self, value: int | None) -> None:
        if value is not None and not isinstance(value, int):
            raise ValueError(f"recursiveExpansionLimit must be either None or an integer (got <{value}>)")
        if value is not None and value < 0:
            raise ValueError(f"recursiveExpansionLimit must be a non-negative integer (got <{value}>)")
        self._recursiveExpansionLimit = value

    def copy_for_changes(self, litConfig: LitConfig) -> TestingConfig:
        """A copy that a local config or a custom format may change, without touching other tests."""
        other = copy.copy(self)
        copies = {id(self): other, id(self.parent): self.parent, id(litConfig): litConfig}
        for name, value in vars(self).items():
            if type(value) in _IMMUTABLE:
                continue
            if id(value) not in copies and _is_flat(value):
                copies[id(value)] = copy.copy(value)
            try:
                vars(other)[name] = copy.deepcopy(value, copies)
            except Exception:  # A module, a lock or an open file is shared.
                copies.pop(id(value), None)
        return other

    def load_from_path(self, path: str, litConfig: LitConfig) -> None:
        """Execute a lit config. A fault in it ends the run with its file and line."""
        install_lit_names()
        path = os.fspath(path)
        litConfig.config_files.add(os.path.realpath(path))
        try:
            with open(path, "rb") as file:
                source = file.read()
        except OSError as error:
            litConfig.stop(f"unable to load config file: {path!r}: {error.strerror}")
        # The module must exist: `dataclasses` looks up the one in which a class says it is defined.
        module = import_module("lit.TestingConfig")
        scope = {"config": self, "lit_config": litConfig, "__file__": path, "__name__": module.__name__}
        # Configs use these without importing them, since some version of lit lets them.
        scope |= {"os": os, "sys": sys, "lit": __import__("lit"), "__package__": "lit"}
        scope |= {"SubstituteCaptures": SubstituteCaptures, "TestingConfig": TestingConfig}
        with faults_reported(litConfig, f"unable to parse config file {path!r}"):
            try:
                exec(compile(source, path, "exec", dont_inherit=True), scope)
            except SystemExit as request:
                if request.code:
                    raise
            self.suffixes, self.excludes = _names(self.suffixes), _names(self.excludes)
        litConfig.trace(f"... loaded config {path!r}")

    def finish(self, litConfig: LitConfig) -> None:
        """Settle the values that configs give in several forms, such as `pathlib.Path` for a string."""
        self.name = str(self.name)
        self.suffixes, self.excludes = _names(self.suffixes), _names(self.excludes)
        self.environment = {name: _variable(name, value) for name, value in self.environment.items()}
        self.substitutions = list(self.substitutions)
        self.pylit_plugins, self.pylit_preload = _listed(self.pylit_plugins), _listed(self.pylit_preload)
        if not isinstance(self.maxIndividualTestTime or 0, int | float):
            raise TypeError(f"config.maxIndividualTestTime is {self.maxIndividualTestTime!r}, not a number")
        self.maxIndividualTestTime = max(0, self.maxIndividualTestTime or 0)
        if litConfig.maxRetriesPerTest is not None and getattr(self, "test_retry_attempts", None) is None:
            self.test_retry_attempts = litConfig.maxRetriesPerTest
        if self.test_source_root is not None:
            self.test_source_root = str(self.test_source_root)
        if self.test_exec_root is not None:
            self.test_exec_root = str(self.test_exec_root)


def _is_flat(value: Any) -> bool:
    """Whether a shallow copy will do. A deep one takes a millisecond for the substitutions of LLVM."""
    if type(value) is dict:
        items: Iterable[object] = value.values()
    elif type(value) is list and set(map(type, value)) == {tuple}:
        items = chain.from_iterable(value)
    elif type(value) in (list, set, Names):
        items = value
    else:
        return False
    return _IMMUTABLE.issuperset(map(type, items))


def _listed(value: str | Iterable[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())


def _names(value: str | Iterable[str] | None) -> Names:
    return value if isinstance(value, Names) else Names(_listed(value))


def _variable(name: str, value: object) -> str:
    if not isinstance(value, str | bytes | os.PathLike):
        raise TypeError(f"config.environment[{name!r}] is {value!r}, not a string")
    return os.fsdecode(value)


@contextmanager
def faults_reported(lit_config: LitConfig, problem: str) -> Iterator[None]:
    """Around a suite's own code: an exception ends the run with the lines that led to it."""
    try:
        yield
    except Exception as error:
        lit_config.stop(f"{problem}\n{describe_fault(error)}")


def install_lit_names() -> None:
    from pylit import compat

    compat.install()


def describe_fault(error: Exception) -> str:
    """The lines of the user's own code that led to the error, and the error."""
    import importlib
    import traceback

    import pluggy

    callers = (os.path.dirname(module.__file__ or "") + os.sep for module in (importlib, pluggy))
    ours = (OWN_FOLDER, contextmanager.__code__.co_filename, "<frozen importlib", *callers)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(ours)]
    places = [f"{frame.filename}:{frame.lineno}: {frame.line}\n" for frame in frames]
    if isinstance(error, SyntaxError):
        places.append(f"{error.filename}:{error.lineno}: {(error.text or '').strip()}\n")
    return "".join(places) + traceback.format_exception_only(error)[-1].rstrip()
