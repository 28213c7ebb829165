"""Faults inside the directives that FileCheck does read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import pyfilecheck
from pyfilecheck import Directive, Options
from pylit_authoring.lint.findings import Finding
from pylit_authoring.lint.spelling import nearest

_ESCAPE = re.compile(rb"\\(.)")
_POSIX_SPELLINGS = {
    "d": "[0-9]",
    "D": "[^0-9]",
    "s": "[[:space:]]",
    "S": "[^[:space:]]",
    "w": "[[:alnum:]_]",
    "W": "[^[:alnum:]_]",
}


def pattern_faults(checks: bytes, calls: Sequence[Options]) -> Iterator[Finding]:
    distinct = {(frozenset(call.active_prefixes), _predefined(call)): call for call in calls}
    for options in distinct.values():
        try:
            directives = pyfilecheck.read_directives(checks, options)
        except pyfilecheck.CheckSyntaxError as error:
            if error.line is not None:
                fix = "mend it; FileCheck rejects the whole file"
                yield Finding(error.line, error.column or 1, "invalid-check", error.message, fix)
            continue
        yield from _undefined_variables(directives, options)
        yield from _perl_escapes(directives)


def _predefined(options: Options) -> frozenset[str]:
    return frozenset(define.partition("=")[0].rpartition(",")[2].strip("# ") for define in options.defines)


def _undefined_variables(directives: Sequence[Directive], options: Options) -> Iterator[Finding]:
    defined = {variable.name for directive in directives for variable in directive.defines}
    defined |= {"@LINE", *_predefined(options)}
    for name, _, span in (variable for directive in directives for variable in directive.uses):
        if name not in defined:
            meant = nearest(name, defined)
            fix = (
                f"write '{meant}'"
                if meant
                else f"capture it first, as in [[{name}:.*]], or pass -D{name}=VALUE"
            )
            message = f"the variable '{name}' is never defined"
            yield Finding(span.line, span.column, "undefined-variable", message, fix)


def _perl_escapes(directives: Sequence[Directive]) -> Iterator[Finding]:
    for source, span in (regex for directive in directives for regex in directive.regexes):
        for escape in _ESCAPE.finditer(source):
            letter = escape[1].decode("latin-1")
            if letter in _POSIX_SPELLINGS:
                message = f"in FileCheck's regexes '\\{letter}' is the plain letter '{letter}'"
                fix = f"write '{_POSIX_SPELLINGS[letter]}'"
                yield Finding(span.line, span.column + escape.start(), "regex-escape", message, fix)
                break
