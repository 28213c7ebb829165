"""Attributes of functions, results and parameters.

A set of attributes is a dict, which is shared and must not be changed in place. A string attribute's key
keeps its quotes: `'"frame-pointer"': "all"`. The values of the others:

| Attribute | Value |
|---|---|
| one with no argument | True |
| byval, sret and the rest of `TYPE_ATTRIBUTES` | a Type |
| align, alignstack, dereferenceable, dereferenceable_or_null | bytes |
| nofpclass | a mask of `FLOAT_CLASSES` |
| allockind | a tuple of words from `ALLOC_KINDS` |
| allocsize | (size argument, count argument or None) |
| vscale_range | (least, most or 0) |
| uwtable | "sync" or "async" |
| memory | `Memory` |
| captures | (words for every way but the result, words for the result), as they print |
| range | (IntType, lower, upper), signed |
| initializes | a tuple of (start, end) |
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Attributes = Mapping[str, Any]
NO_ATTRIBUTES: Attributes = {}


class AttributeList(NamedTuple):
    """The attributes of a function or a call. `params` may be shorter than the list of arguments."""

    function: Attributes = NO_ATTRIBUTES
    result: Attributes = NO_ATTRIBUTES
    params: Sequence[Attributes] = ()

    def param(self, index: int) -> Attributes:
        return self.params[index] if index < len(self.params) else NO_ATTRIBUTES


EMPTY_ATTRIBUTE_LIST = AttributeList()
ACCESSES = ("none", "read", "write", "readwrite")


class Memory(NamedTuple):
    """What a call may do to each kind of memory, as an index into `ACCESSES`: 1 reads, 2 writes."""

    argmem: int
    inaccessiblemem: int
    errnomem: int
    other: int
    target_mem0: int
    target_mem1: int

    @classmethod
    def everywhere(cls, access: int) -> Memory:
        return cls(*[access] * len(cls._fields))


# In the order in which they print. After the colon: fits a (f)unction, a (p)arameter, a (r)esult.
_TABLE = """
    allocalign:p allocptr:p alwaysinline:f builtin:f cold:f convergent:f coro_only_destroy_when_complete:f
    coro_elide_safe:f dead_on_return:p dead_on_unwind:p disable_sanitizer_instrumentation:f
    fn_ret_thunk_extern:f hot:f hybrid_patchable:f immarg:p inreg:pr inlinehint:f jumptable:f minsize:f
    mustprogress:f naked:f nest:p noalias:pr nobuiltin:f nocallback:f nocf_check:f nocreateundeforpoison:f
    nodivergencesource:f noduplicate:f noext:pr nofree:fp noimplicitfloat:f noinline:f nomerge:f noprofile:f
    norecurse:f noredzone:f noreturn:f nosanitize_bounds:f nosanitize_coverage:f nosync:f noundef:pr
    nounwind:f nonlazybind:f nonnull:pr null_pointer_is_valid:f optforfuzzing:f optdebug:f optsize:f optnone:f
    presplitcoroutine:f readnone:p readonly:p returned:p returns_twice:f signext:pr safestack:f
    sanitize_address:f sanitize_alloc_token:f sanitize_hwaddress:f sanitize_memtag:f sanitize_memory:f
    sanitize_numerical_stability:f sanitize_realtime:f sanitize_realtime_blocking:f sanitize_thread:f
    sanitize_type:f shadowcallstack:f skipprofile:f speculatable:f speculative_load_hardening:f ssp:f sspreq:f
    sspstrong:f strictfp:f swiftasync:p swifterror:p swiftself:p willreturn:f writable:p writeonly:p
    zeroext:pr byref:p byval:p elementtype:p inalloca:p preallocated:fp sret:p align:pr allockind:f
    allocsize:f captures:p dereferenceable:pr dereferenceable_or_null:pr memory:f nofpclass:pr alignstack:fpr
    uwtable:f vscale_range:f range:pr initializes:p
"""
POSITIONS = dict(entry.split(":") for entry in _TABLE.split())
TYPE_ATTRIBUTES = frozenset(("byref", "byval", "elementtype", "inalloca", "preallocated", "sret"))
ALLOC_KINDS = ("alloc", "realloc", "free", "uninitialized", "zeroed", "aligned")
# Groups come before their members, as the printer prefers them.
FLOAT_CLASSES = {
    "all": 0x3FF, "nan": 0x3, "snan": 0x1, "qnan": 0x2, "inf": 0x204, "ninf": 0x4, "pinf": 0x200,
    "zero": 0x60, "nzero": 0x20, "pzero": 0x40, "sub": 0x90, "nsub": 0x10, "psub": 0x80,
    "norm": 0x108, "nnorm": 0x8, "pnorm": 0x100,
}  # fmt: skip
