"""Which suite a folder belongs to, and which config holds there. Each config is loaded once."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from pylit import system
from pylit.suite import plain
from pylit.suite.config import TestingConfig, faults_reported
from pylit.suite.formats import PathInSuite
from pylit.suite.test import TestSuite

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig

YAML_NAME = "pylit.yaml"

_LIKE_OURS = re.compile(r"\.?py-?lit(\.ya?ml(\.in|\.txt)?|\.cfg|\.cfg\.py|\.ini|\.toml)", re.IGNORECASE)
_LIKE_LITS = re.compile(
    r"\.?lit[._-](site[._-])?(cfg|conf|config|ya?ml)(\.py|\.in|\.cmake|\.txt)*", re.IGNORECASE
)


class Loader:
    def __init__(self, lit_config: LitConfig) -> None:
        self._lit_config = lit_config
        self._lit_names = [*lit_config.site_config_names, *lit_config.config_names]
        self._suite_names = [*self._lit_names, YAML_NAME]
        self._suites: dict[str, TestSuite] = {}  # by the real path of the folder
        self._enclosing: dict[str, tuple[TestSuite, PathInSuite] | None] = {}
        self._unconfigured: dict[str, tuple[TestSuite, PathInSuite]] = {}
        self._local_configs: dict[tuple[TestSuite, PathInSuite], TestingConfig] = {}

    def locate(self, path: str) -> tuple[TestSuite, PathInSuite] | None:
        """The suite that holds `path`, and the way from its root to there."""
        # A link from outside into a suite must not run that suite's tests without their config.
        for spelling in (os.path.normpath, os.path.realpath):
            folder, name = _folder_and_file(spelling(path))
            if folder not in self._enclosing:
                self._enclosing[folder] = self._nearest_suite(folder)
            if found := self._enclosing[folder]:
                return found[0], found[1] + name
        if not os.path.lexists(path):
            return None
        folder, name = _folder_and_file(path)
        suite, way = self._suite_with_no_config(folder)
        return suite, way + name

    def suite_in(self, outer: TestSuite, path: PathInSuite) -> TestSuite | None:
        """The suite whose config lies in this subfolder of another."""
        for folder in dict.fromkeys((outer.getExecPath(path), outer.getSourcePath(path))):
            # One listing is much quicker than looking for five files that are not there.
            present = _listing(folder)
            if name := next((name for name in self._suite_names if name in present), None):
                return self._suite(folder, name, (outer, path[:-1]) if outer.has_lit_config else None)
        self._refuse_misnamed_config(folder, present, outer.has_lit_config)
        return None

    def local_config(self, suite: TestSuite, folder: PathInSuite) -> TestingConfig:
        known = len(folder)
        while known >= 0 and (suite, folder[:known]) not in self._local_configs:
            known -= 1
        config = self._local_configs[suite, folder[:known]] if known >= 0 else suite.config
        for depth in range(known + 1, len(folder) + 1):
            source = suite.getSourcePath(folder[:depth])
            if name := _first_present(source, self._lit_config.local_config_names):
                path = os.path.join(source, name)
                self._lit_config.trace(f"loading local config {path!r}")
                config = config.copy_for_changes(self._lit_config)
                config.load_from_path(path, self._lit_config)
                self._finish(config, path)
            self._local_configs[suite, folder[:depth]] = config
        return config

    def _nearest_suite(self, start: str) -> tuple[TestSuite, PathInSuite] | None:
        passed: list[str] = []
        for folder, way in _upwards(start):
            found = self._enclosing.get(folder)
            if not found and (name := _first_present(folder, self._suite_names)):
                found = self._enclosing[folder] = self._suite(folder, name), ()
            if found:
                suite, inside = found[0], found[1] + way
                for height, each in enumerate(passed):
                    self._refuse_misnamed_config(each, _listing(each), suite.has_lit_config)
                    self._enclosing[each] = suite, inside[: len(inside) - height]
                return suite, inside
            passed.append(folder)
        return None

    def _suite_with_no_config(self, start: str) -> tuple[TestSuite, PathInSuite]:
        """It starts at the outermost local config, so that no way of naming a test leaves one out."""
        if start not in self._unconfigured:
            root: tuple[str, PathInSuite] = start, ()
            for folder, way in _upwards(start):
                present = _listing(folder)
                self._refuse_misnamed_config(folder, present, is_in_lit_suite=False)
                if any(name in present for name in self._lit_config.local_config_names):
                    root = folder, way
            self._unconfigured[start] = self._suite(root[0], None), root[1]
        return self._unconfigured[start]

    def _refuse_misnamed_config(self, folder: str, present: Collection[str], is_in_lit_suite: bool) -> None:
        """Without its config a suite would skip its tests, or run them on other tools."""
        for name in sorted(name for name in present if "lit" in name[:7].lower()):
            path = os.path.join(folder, name)
            if _LIKE_OURS.fullmatch(name):
                self._lit_config.stop(f"{path!r} is not read as a config; name it {YAML_NAME}")
            if _LIKE_LITS.fullmatch(name) and not is_in_lit_suite:
                advice = f"name it {self._lit_config.config_names[0]}, or {YAML_NAME} if it is YAML"
                if ".in" in name or name.endswith(".cmake"):
                    advice = "it is a template, so run the folder in which the build has filled it in"
                self._lit_config.stop(f"{path!r} is not read as a config; {advice}")

    def _suite(
        self, folder: str, config_name: str | None, outer: tuple[TestSuite, PathInSuite] | None = None
    ) -> TestSuite:
        """`outer` is the lit suite and its folder that the walk came from."""
        path, folder = os.path.join(folder, config_name or ""), system.real_path(folder)
        if folder not in self._suites:
            if config_name is None:
                config = plain.default_config(folder, self._lit_config)
            else:
                path = self._mapped(path)
                self._lit_config.trace(f"loading suite config {path!r}")
                config = self._load(path, folder, outer)
            self._finish(config, path)
            source_root = system.real_path(config.test_source_root or folder)
            suite = TestSuite(
                config.name, source_root, system.real_path(config.test_exec_root or folder), config
            )
            suite.has_config, suite.has_lit_config = config_name is not None, config_name in self._lit_names
            self._suites[folder] = suite
        return self._suites[folder]

    def _mapped(self, path: str) -> str:
        """A build tree's launcher maps a source folder's config to the site config that belongs with it."""
        site_configs = self._lit_config.params.get("config_map") or {}
        keys = (os.path.normcase(spelling(path)) for spelling in (system.real_path, os.path.realpath))
        return next((str(site_configs[key]) for key in keys if key in site_configs), path)

    def _load(self, path: str, folder: str, outer: tuple[TestSuite, PathInSuite] | None) -> TestingConfig:
        lit_config = self._lit_config
        if os.path.basename(path) != YAML_NAME:
            config = TestingConfig.fromdefaults(lit_config)
            config.load_from_path(path, lit_config)
            return config
        from pylit.suite import yaml_config

        config = plain.default_config(folder, lit_config)
        if outer := outer or self._lit_suite_around(folder):
            plain.inherit(config, self.local_config(*outer))
        with open(path, "rb") as file:
            try:
                warnings = yaml_config.load(config, file.read(), path, folder, lit_config.plugin_keys)
            except yaml_config.ConfigError as error:
                lit_config.stop(str(error), f"{path}:{error.line}: ")
        for warning in warnings:
            lit_config.report("warning", str(warning), f"{path}:{warning.line}: ")
        return config

    def _lit_suite_around(self, folder: str) -> tuple[TestSuite, PathInSuite] | None:
        """The lit suite whose own walk would reach `folder`, and the way to the folder above that."""
        for above, way in _upwards(folder):
            if way and (name := _first_present(above, self._lit_names)):
                suite = self._suite(above, name)
                is_reached = "Output" not in way and not any(
                    step in self.local_config(suite, way[:depth]).excludes for depth, step in enumerate(way)
                )
                return (suite, way[:-1]) if is_reached else None
        return None

    def _finish(self, config: TestingConfig, path: str) -> None:
        with faults_reported(self._lit_config, f"bad setting in {path!r}"):
            config.finish(self._lit_config)


def _upwards(folder: str) -> Iterator[tuple[str, PathInSuite]]:
    """The folder and each above it, with the way from there back to it."""
    way: PathInSuite = ()
    while True:
        yield folder, way
        folder, name = os.path.split(folder)
        if not name:
            return
        way = (name, *way)


def _folder_and_file(path: str) -> tuple[str, PathInSuite]:
    return (path, ()) if os.path.isdir(path) else (os.path.dirname(path), (os.path.basename(path),))


def _first_present(folder: str, names: Sequence[str]) -> str | None:
    """A link that leads nowhere counts, so that it is reported."""
    return next((name for name in names if os.path.lexists(os.path.join(folder, name))), None)


def _listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []
