"""--vendor: write a copy of pylit and its dependencies that runs with no installation."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from pylit.files import replace_file, require_writable

LAUNCHER = "run-pylit.py"
MANIFEST = "pylit-vendor.json"
_STAGE = ".pylit-update.partial"

_OUR_PACKAGES = ("pylit", "pyfilecheck", "pylit_sim", "pylit_authoring", "pytest_pylit")
# `regex` is compiled code, and is left out.
_DEPENDENCIES = {
    "cloudpickle": "cloudpickle",
    "colorama": "colorama",
    "pluggy": "pluggy",
    "pyelftools": "elftools",
    "pyyaml": "yaml",
}
_COMPILED = (".pyc", ".so", ".pyd", ".dylib")

_LAUNCHER_TEXT = '''\
#!/usr/bin/env python3
"""Runs the copy of pylit beside this file. `pylit --vendor` wrote it, and replaces it on an update."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 10):
        sys.exit("pylit needs Python 3.10 or newer")
    sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(__file__)), "lib"))
    import pylit

    pylit.main()
'''
# The usual .gitignore of a Python project has `lib/`, and would leave only the launcher to commit.
_GITIGNORE = b"!/lib/\n!/lib/**\n__pycache__/\n"


class VendorError(Exception):
    pass


def write_copy(folder: str) -> str:
    """Write or update the copy, and return its launcher's path. Only an earlier copy is replaced."""
    root = Path(folder).resolve()  # The working directory may be in the `lib` that is moved aside.
    old = _files_of_earlier_copy(root)
    new = dict(_contents())
    for name in sorted(old):
        require_writable(str(root / name))
    stage = root / _STAGE
    shutil.rmtree(stage, ignore_errors=True)  # left by an update that was killed
    try:
        # Until all is written the old copy stays whole, whatever goes wrong.
        for name, content in new.items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).write_bytes(content)
        (stage / LAUNCHER).chmod(0o755)
        # The manifest owns each file before it exists, so that an interrupted update can be run again.
        _write_manifest(root, old | set(new))
        _swap_folder(root / "lib", stage / "lib", stage / "old")
        for name in (name for name in old | set(new) if not name.startswith("lib/")):
            if name in new:
                (stage / name).replace(root / name)
            else:
                (root / name).unlink()
        _write_manifest(root, set(new))
    finally:
        shutil.rmtree(stage, ignore_errors=True)
    return str(Path(folder, LAUNCHER))


def _swap_folder(folder: Path, new: Path, aside: Path) -> None:
    try:
        if folder.exists():
            folder.rename(aside)
        new.rename(folder)
    finally:
        if aside.exists() and not folder.exists():
            aside.rename(folder)


def _files_of_earlier_copy(root: Path) -> set[str]:
    if root.exists() and not root.is_dir():
        raise VendorError(f"{root} is not a folder")
    paths = [
        path
        for path in _files_under(root)
        if not (path.match(".pylit-*.partial") or path.is_relative_to(root / _STAGE))
    ]
    present = {path.relative_to(root).as_posix() for path in paths} - {MANIFEST}
    try:
        owned = (
            set(json.loads((root / MANIFEST).read_bytes())["files"]) if (root / MANIFEST).exists() else set()
        )
    except (ValueError, KeyError, TypeError):
        raise VendorError(f"{root / MANIFEST} is damaged; remove {root} and write the copy again") from None
    # Writing through a symlink would change a file somewhere else.
    links = {path.relative_to(root).as_posix() for path in paths if path.is_symlink()}
    if foreign := sorted(present - owned | links):
        more = f" and {len(foreign) - 1} more" if len(foreign) > 1 else ""
        raise VendorError(
            f"{root} holds what pylit did not write ({foreign[0]}{more}); choose an empty folder"
        )
    return present


def _write_manifest(root: Path, names: set[str]) -> None:
    replace_file(str(root / MANIFEST), json.dumps({"files": sorted(names)}, indent=1).encode() + b"\n")


def _files_under(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if (path.is_symlink() or not path.is_dir()) and not path.match("__pycache__/*.pyc*"):
            yield path


def _contents() -> Iterator[tuple[str, bytes]]:
    yield LAUNCHER, _LAUNCHER_TEXT.encode()
    yield ".gitignore", _GITIGNORE
    for package in (*_OUR_PACKAGES, *_DEPENDENCIES.values()):
        spec = find_spec(package)
        if spec is None or spec.origin is None:
            raise VendorError(f"the package {package!r} is not installed")
        source = Path(os.path.dirname(spec.origin))
        for path in _files_under(source):
            if not path.name.endswith(_COMPILED):
                yield f"lib/{package}/{path.relative_to(source).as_posix()}", path.read_bytes()
    for name in _DEPENDENCIES:
        yield from _licences(name)


def _licences(name: str) -> Iterator[tuple[str, bytes]]:
    """Laid out as an installation's are, so that a copy can write another."""
    distribution = metadata.distribution(name)
    info = f"{name}-{distribution.version}.dist-info"
    prefixes = ("LICEN", "COPYING", "NOTICE")
    licences = [
        f for f in distribution.files or () if f.name.upper().startswith(prefixes) and "-info" in f.parts[0]
    ]
    if not licences:
        raise VendorError(f"the installed {name} has no licence file to copy; install it with pip")
    files = {f"{info}/licenses/{PurePosixPath(file).name}": file.read_binary() for file in licences}
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: {name}\nVersion: {distribution.version}\n".encode()
    )
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in sorted(files)).encode()
    return ((f"lib/{path}", content) for path, content in files.items())
