"""`llvm_config`: an LLVM suite's features, and its set-up for clang and lld."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pylit import system
from pylit.suite.lit_config import LitConfig

from .. import util
from . import _features
from ._environment import Environment
from .subst import ToolSubst, as_word

# These would change what clang does in a test.
_CLANG_VARIABLES = """
    CINDEXTEST_PREAMBLE_FILE COMPILER_PATH CPATH CPLUS_INCLUDE_PATH C_INCLUDE_PATH LIBCLANG_BGPRIO_EDIT
    LIBCLANG_BGPRIO_INDEX LIBCLANG_CODE_COMPLETION_LOGGING LIBCLANG_LOGGING LIBCLANG_NOTHREADS
    LIBCLANG_OBJTRACKING LIBCLANG_RESOURCE_USAGE LIBCLANG_TIMING LIBRARY_PATH OBJCPLUS_INCLUDE_PATH
    OBJC_INCLUDE_PATH RC_DEBUG_OPTIONS
"""
_SANITIZER_VARIABLES = """
    ASAN_OPTIONS HWASAN_OPTIONS MSAN_OPTIONS RTSAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS ASAN_SYMBOLIZER_PATH
    HWASAN_SYMBOLIZER_PATH MSAN_SYMBOLIZER_PATH TSAN_SYMBOLIZER_PATH UBSAN_SYMBOLIZER_PATH
"""
_DRIVER_MODES = {"%clang_cpp": "cpp", "%clang_cl": "cl", "%clang_dxc": "dxc", "%clangxx": "g++"}
_BARE_CLANGS = {
    "clang": "%clang",
    "clang++": "%clangxx",
    "clang-cc": "%clang_cc1",
    "clang-cl": "%clang_cl",
    "clang -cc1 -analyze": "%clang_analyze_cc1",
    "clang -cc1": "%clang_cc1",
}
_STANDARDS = ("98", "11", "14", "17", "20", "23")
_STANDARD_RANGES = ("98-14", "98-", "11-14", "11-", "14-", "17-20", "17-", "20-", "23-")
_UNIX_TOOLS = ("cmp.exe", "diff.exe", "echo.exe", "grep.exe", "sed.exe")
_LINKERS = ("ld.lld", "lld-link", "ld64.lld", "wasm-ld")


class LLVMConfig(Environment):
    def __init__(self, lit_config: LitConfig, config: Any) -> None:
        super().__init__(lit_config, config)
        prefers_lit_shell = not system.HAS_POSIX_SHELL or lit_config.update_tests
        self.use_lit_shell = util.pythonize_bool(
            os.environ.get("LIT_USE_INTERNAL_SHELL") or prefers_lit_shell
        )
        self.with_system_environment(_SANITIZER_VARIABLES.split())
        config.give_shell_feature()
        of_build = set(_features.of_build(config))
        config.available_features.update(system.host_features(), of_build)
        if {"asan", "x86_64-apple"} <= of_build:
            self._turn_on_leak_checks()
        if util.pythonize_bool(lit_config.params.get("run_long_tests")):
            config.available_features.add("long_tests")
        if util.pythonize_bool(lit_config.params.get("use_gmalloc")):
            library = lit_config.params.get("gmalloc_path", "/usr/lib/libgmalloc.dylib")
            self.with_environment("DYLD_INSERT_LIBRARIES", library)
        if not system.HAS_POSIX_SHELL:
            self._add_unix_tools()

    def _turn_on_leak_checks(self) -> None:
        """AddressSanitizer makes them unasked on Linux, but not on macOS."""
        if self.get_clang_has_lsan(getattr(self.config, "host_cxx", ""), self.config.target_triple):
            self.with_environment("ASAN_OPTIONS", "detect_leaks=1", append_path=True)

    def _add_unix_tools(self) -> None:
        """Those of the site config, of PATH, or of Git, and the bash that goes with them."""
        given, path = getattr(self.config, "lit_tools_dir", None), self.config.environment["PATH"]
        folder = self.lit_config.getToolsPath(given, path, _UNIX_TOOLS) or system.folder_of_unix_tools(
            _UNIX_TOOLS
        )
        if folder:
            self.lit_config.note(f"using lit tools: {folder}")
            self.with_environment("PATH", folder, append_path=True)
            self.lit_config.bashPath = util.which("bash", folder) or self.lit_config.bashPath

    # Triples

    def normalize_triple(self, triple: str) -> str:
        return triple + "-unknown" * (3 - triple.count("-"))

    def make_itanium_abi_triple(self, triple: str) -> str:
        architecture, vendor, kernel = self._split_triple(triple, "Itanium")
        return f"{architecture}-{vendor}-{kernel}-gnu" if kernel.lower() == "windows" else triple

    def make_msabi_triple(self, triple: str) -> str:
        architecture, vendor, kernel = (part.lower() for part in self._split_triple(triple, "MS"))
        if kernel == "windows" and triple.lower().endswith("-msvc"):
            return triple.lower()
        if re.match(r"i\d86|x86|amd64$", architecture):
            return f"{architecture}-{vendor}-windows-msvc"
        return "i686-pc-windows-msvc"

    def _split_triple(self, triple: str, abi: str) -> Sequence[str]:
        if not (parts := re.match(r"(\w+)-(\w+)-(\w+)", triple)):
            self.lit_config.fatal(f"Could not turn '{triple}' into {abi} ABI triple")
        return parts.groups()

    # Clang

    def get_clang_builtin_include_dir(self, clang: str) -> str:
        folder = self.get_process_output([clang, "-print-file-name=include"])[0].strip()
        if not folder:
            self.lit_config.fatal(f"Couldn't find the include dir for Clang ('{clang}')")
        return folder.replace(os.sep, "/")

    def get_clang_has_lsan(self, clang: str, triple: str) -> bool:
        purpose = "but test suite is configured to use sanitizers."
        if not clang:
            self.lit_config.warning(f"config.host_cxx is unset {purpose}")
            return False
        version, _ = self.get_process_output([*clang.split(), "--version"])
        if "clang" not in version:
            self.lit_config.warning(f"compiler '{clang}' does not appear to be clang, {purpose}")
            return False
        # Apple's builds leave the leak checker out.
        is_apples = re.search("Apple (LLVM|clang)", version)
        return "-linux" in triple or (bool(re.match("x86_64.*-apple", triple)) and not is_apples)

    def clang_has_bounds_safety(self, additional_flags: Sequence[str] | None = None) -> bool:
        flags = [*(additional_flags or ()), "-fbounds-safety", "-###"]
        return bool(self.config.clang) and self.check_process_success([self.config.clang, *flags])

    def clang_setup(self, additional_tool_dirs: Sequence[str] = ()) -> None:
        """What `use_clang` does that needs no clang."""
        names = [*_CLANG_VARIABLES.split(), "INCLUDE"]
        self.clear_environment(name for name in names if name not in system.INHERITED_VARIABLES)
        self._use_build_folders("clang", additional_tool_dirs)
        self.config.substitutions.extend([*self._build_substitutions(), *_standard_substitutions()])

    def use_clang(
        self,
        additional_tool_dirs: Sequence[str] = (),
        additional_flags: Sequence[str] = (),
        required: bool = True,
        use_installed: bool = False,
    ) -> None:
        self.clang_setup(additional_tool_dirs)
        folders = self._tool_folders("clang", additional_tool_dirs)
        clang = self.use_llvm_tool("clang", "CLANG", required, False, folders, use_installed)
        self.config.clang = clang
        if clang:
            self.config.available_features.add("clang")
            includes = self.get_clang_builtin_include_dir(clang)
            driver = as_word(clang)
            commands = {
                "%clang": driver,
                "%clang_analyze_cc1": "%clang_cc1 -analyze -setup-static-analyzer",
                "%clang_cc1": f"{driver} -cc1 -internal-isystem {as_word(includes)} -nostdsysteminc",
                **{key: f"{driver} --driver-mode={mode}" for key, mode in _DRIVER_MODES.items()},
            }
            tools = [
                ToolSubst(key, command, extra_args=additional_flags) for key, command in commands.items()
            ]
            self.add_tool_substitutions(tools, folders)
            self.config.substitutions.append(("%resource_dir", includes))
        self.config.substitutions.extend(_misspelling_substitutions())

    def _build_substitutions(self) -> Iterator[tuple[str, str]]:
        for key, setting in (("%llvmshlibdir", "llvm_shlib_dir"), ("%pluginext", "llvm_plugin_ext")):
            if value := getattr(self.config, setting, None):
                yield key, value
        target, host = getattr(self.config, "target_triple", ""), getattr(self.config, "host_triple", "")
        if not target:
            self.lit_config.note("No default target triple was found, some tests may fail as a result.")
        yield (
            "%itanium_abi_triple",
            self.normalize_triple(self.make_itanium_abi_triple(target)) if target else "",
        )
        yield "%ms_abi_triple", self.make_msabi_triple(target) if target else ""
        yield (
            "%target_itanium_abi_host_triple",
            f"--target={self.make_itanium_abi_triple(host)}" if host else "",
        )

    # lld

    def use_lld(
        self, additional_tool_dirs: Sequence[str] = (), required: bool = True, use_installed: bool = False
    ) -> str | None:
        """The last linker's path if all four are found."""
        self._use_build_folders("lld", additional_tool_dirs)
        folders = self._tool_folders("lld", additional_tool_dirs)
        paths = [self.use_llvm_tool(name, None, required, False, folders, use_installed) for name in _LINKERS]
        for name, path in zip(_LINKERS, paths, strict=True):
            if path:
                self.config.available_features.add(name)
                # As a command only: not in `-fuse-ld=lld-link`, `-flavor ld.lld` or a path.
                regex = rf"\b(?<![-.^/\\<=])(?<!-flavor\s){re.escape(name)}\b(?![-.])"
                self.config.substitutions.append((regex, as_word(path)))
        return paths[-1] if all(paths) else None

    @property
    def _suite(self) -> str:
        """How the names of the suite's own settings start."""
        return str(self.config.name).lower()

    def _tool_folders(self, project: str, additional: Sequence[str]) -> list[str]:
        return [
            *additional,
            *self._settings(f"{self._suite}_tools_dir", f"{project}_tools_dir", "llvm_tools_dir"),
        ]

    def _use_build_folders(self, project: str, additional: Sequence[str]) -> None:
        self.with_environment("PATH", self._tool_folders(project, additional), append_path=True)
        own = ["lld_libs_dir"] if project == "lld" else []
        libraries = self._settings(f"{self._suite}_libs_dir", *own, "llvm_shlib_dir", "llvm_libs_dir")
        self.with_environment(system.LIBRARY_PATH_VARIABLE, libraries, True)

    def _settings(self, *names: str) -> list[str]:
        """Those that the site config has filled in."""
        return [value for name in names if (value := getattr(self.config, name, None))]


def _standard_substitutions() -> Iterator[tuple[str, str]]:
    """`%std_cxx11-14` is the range's newest standard; LIT_CLANG_STD_GROUP counts back from there."""
    group = int(os.environ.get("LIT_CLANG_STD_GROUP", 0))
    for span in _STANDARD_RANGES:
        first, last = span.split("-")
        choices = _STANDARDS[_STANDARDS.index(first) : _STANDARDS.index(last or _STANDARDS[-1]) + 1]
        yield f"%std_cxx{span}", "-std=c++" + choices[-1 - group % len(choices)].replace("23", "2b")


def _misspelling_substitutions() -> Iterator[tuple[str, str]]:
    """Commands that fail and name the right spelling, since a bare `clang` may be any build."""
    for wrong, right in _BARE_CLANGS.items():
        yield (
            " " + wrong.replace("+", r"\+") + " ",
            f"\"*** Do not use '{wrong}' in tests, use '{right}'. ***\"",
        )
    for mode in ("cc1", "cpp", "cl"):
        yield f" %clang-{mode} ", f"\"*** invalid substitution, use '%clang_{mode}'. ***\""
