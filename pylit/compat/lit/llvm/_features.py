"""The features that every LLVM suite gets, from the host and from its site config."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any

from pylit import system

# By the start of `system.NAME`.
_SYSTEMS = {
    "linux": "linux",
    "darwin": "darwin",
    "windows": "windows",
    "cygwin": "cygwin",
    "freebsd": "freebsd",
    "netbsd": "netbsd",
    "openbsd": "openbsd",
    "aix": "aix",
    "sunos": "solaris",
    "zos": "zos",
}

# By a regex for the start of the target triple.
_TARGETS = {
    "x86_64": "target-x86_64",
    "x86_64.*-linux": "x86_64-linux",
    "x86_64.*-apple": "x86_64-apple",
    "i.86": "target-x86",
    "aarch64|arm64": "target-aarch64",
    "arm(?!64)": "target-arm",
    "ppc64le.*-linux": "target=powerpc64le-linux",
    "riscv32-.*-elf.": "target-riscv32",  # As in lit, not for a triple that ends in `elf`.
    "riscv64-.*-elf": "target-riscv64",
    "loongarch64": "target-loongarch64",
}

_SANITIZERS = {
    "address": "asan",
    "hwaddress": "hwasan",
    "memory": "msan",
    "memorywithorigins": "msan",
    "thread": "tsan",
    "undefined": "ubsan",
}


def of_host() -> Iterator[str]:
    yield from (f"system-{name}" for start, name in _SYSTEMS.items() if system.NAME.startswith(start))
    if system.NAME == "darwin":
        yield "system-linker-mach-o"
    if not system.IS_WINDOWS:
        yield "symlinks"
        if os.getuid() != 0:
            yield "non-root-user"


def of_build(config: Any) -> Iterator[str]:
    host, target = getattr(config, "host_triple", None), getattr(config, "target_triple", None)
    yield f"host={host}"
    yield f"target={target}"
    if host and host == target:
        yield "native"
    yield from (feature for pattern, feature in _TARGETS.items() if re.match(pattern, target or ""))
    sanitizers = (getattr(config, "llvm_use_sanitizer", None) or "").lower().split(";")
    yield from (_SANITIZERS[name] for name in sanitizers if name in _SANITIZERS)
    yield from (library for library in ("zlib", "zstd") if getattr(config, f"have_{library}", None))
    if getattr(config, "reverse_iteration", None):
        yield "reverse_iteration"
