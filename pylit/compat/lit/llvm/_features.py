"""The features that every LLVM suite gets from its site config."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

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
