"""What in a tool's output depends on the folder, the run or the compiler's build, and must not be pinned."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

_HEX, _NUMBER = "[0-9a-f]+", "[0-9]+"

# In each of these the groups are the volatile text.
_HASH = re.compile(
    r"17h([0-9a-f]{16})E"  # Rust's symbols, in both manglings
    r"|(?<=[\w$])Cs([0-9A-Za-z]{8,11})_(?=\d)"
    r"|(?:alloc_|anon\.|/rustc/|checksum: \"|md5 0x|[Bb]uild ID: )([0-9a-f]{16,})\b"
    r"|\.([0-9a-f]{12,16})-cgu\."
    r"|__omp_offloading_([0-9a-f]+)_([0-9a-f]+)_"  # a device and an inode
    r"|\w-([0-9a-f]{6})\.(?:o|s|bc)\b"  # a temporary file of clang's
)
# Where Linux puts heaps and stacks on x86-64 and AArch64. A long run of 0 or f tells of a constant.
_ADDRESS = re.compile(r"\b0x(?!\w*(?:0{6}|f{6}))([4-7][0-9a-f]{11}|(?:aaaa|ffff)[0-9a-f]{8})\b")
_NODE_ADDRESS = re.compile(r"(?<![\"\w])0x([0-9a-f]{6,})\b")
_SYNTAX_TREE = re.compile(r"[|` -]*\w+Decl 0x")
_VERSION = re.compile(
    r"(?:producer: |\.ident\s+)\"([^\"]*)\""
    r"|\"([^\"]*\b(?:clang|rustc|LLVM|LLD|flang) version \d[^\"]*)\""
    r"|((?:\w+ )?(?:clang|rustc|LLVM|flang) version \d.*|Linker: .*LLD \d.*|GCC: \(.*)"
)
_DIRECTORY = re.compile(r"!DIFile\(filename: \"([^\"]*/|)[^\"/]*\", directory: \"([^\"]*)\"")
# The length of the path, then a line and a column.
_RUST_LOCATION = re.compile(
    r"ptr @(?:alloc_|anon\.)[\w.]+, \[1[26] x i8\] c\"((?:\\\\|\\\w\w|[^\\]){2})\\00\\00"
)
# Where the length of a string shows. It is volatile if a path has that length.
_LENGTH = re.compile(
    r"\[(\d+) x i8\]|char ?\[(\d+)\]|DISubrange\(count: (\d+)|\.size\s.*, (\d+)$|ptr @[\w.]+, i\d\d (\d+)"
    r"|%struct\.ident_t \{.* i32 (\d+), ptr @"
)
_LINE_NUMBER = re.compile(r":(\d+):\d+: (?:error|warning|note): ")
_BITS = re.compile(r"DW_TAG_array_type.* size: (\d+)")


class Hole(NamedTuple):
    start: int
    end: int
    regex: str


def without_hashes(symbol: str) -> str:
    for start, end, _ in reversed(list(_groups(_HASH, symbol, ""))):
        symbol = symbol[:start] + symbol[end:]
    return symbol


class Volatile:
    def __init__(self, lines: Sequence[str], folders: Collection[str], lines_move: bool) -> None:
        """With `lines_move`, the checks stand among the lines of the test that diagnostics tell of.

        The paths themselves are the business of `Escaper`.
        """
        self._lines_move, self._now = lines_move, _now()
        quoted = (text for line in lines if '"' in line for text in re.findall(r'"([^"]*)"', line))
        paths = {text for text in quoted if any(len(x) > 1 and x in text for x in folders)}
        lengths = {
            len(re.sub(r"\\\w\w", ".", path.removesuffix("\\00")).encode(errors="replace")) for path in paths
        }
        self._lengths = lengths | {length + 1 for length in lengths}
        self._address = _NODE_ADDRESS if any(map(_SYNTAX_TREE.match, lines)) else _ADDRESS

    def holes(self, line: str) -> list[Hole]:
        """They may overlap."""
        holes = [*_groups(_HASH, line, "[0-9A-Za-z]+" if "Cs" in line else _HEX)]
        holes += _groups(self._address, line, _HEX)
        holes += _groups(self._now, line, ".+")
        holes += _groups(_VERSION, line, ".*")
        holes += _groups(_DIRECTORY, line, ".*")
        holes += _groups(_RUST_LOCATION, line, ".+")
        if self._lines_move:
            holes += _groups(_LINE_NUMBER, line, _NUMBER)
        if self._lengths:
            holes += (
                x for x in _groups(_LENGTH, line, _NUMBER) if int(line[x.start : x.end]) in self._lengths
            )
            holes += (
                x for x in _groups(_BITS, line, _NUMBER) if int(line[x.start : x.end]) / 8 in self._lengths
            )
        return holes


def _now() -> re.Pattern[str]:
    """Finds today's date and the time of this minute or the last, as `__DATE__` and `__TIME__` give them."""
    now = datetime.now()
    minutes = "|".join(f"{moment:%H:%M}" for moment in (now, now - timedelta(minutes=1)))
    return re.compile(rf"\b({now:%b} +{now.day} {now.year}|{now:%Y-%m-%d}|(?:{minutes}):\d\d(?:\.\d+)?)\b")


def _groups(regex: re.Pattern[str], line: str, stand_in: str) -> Iterator[Hole]:
    for found in regex.finditer(line):
        yield from (
            Hole(*found.span(n), stand_in) for n, text in enumerate(found.groups(), 1) if text is not None
        )
