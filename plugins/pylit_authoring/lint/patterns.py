"""Faults inside the directives that FileCheck does read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import pyfilecheck
from pyfilecheck import Directive, Options
from pylit_authoring.findings import Finding
from pylit_authoring.lint.regexes import blind_not, perl_escapes
from pylit_authoring.lint.spelling import nearest

_MOST_GUESSES = 100  # Each compares a name with all the others.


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
        if b"\\" in checks:
            yield from perl_escapes(directives)
        yield from filter(None, (blind_not(each) for each in directives if each.kind == "not"))


def _predefined(options: Options) -> frozenset[str]:
    return frozenset(define.partition("=")[0].rpartition(",")[2].strip("# ") for define in options.defines)


def _undefined_variables(directives: Sequence[Directive], options: Options) -> Iterator[Finding]:
    names = [directive.names() for directive in directives]
    defined = {name for own, _ in names for name in own}
    defined |= {"@LINE", *_predefined(options)}
    suspects = (
        each for each, (_, used) in zip(directives, names, strict=True) if not defined.issuperset(used)
    )
    guesses: dict[str, str | None] = {}
    for name, _, span in (variable for directive in suspects for variable in directive.uses):
        if name not in defined:
            if name not in guesses and len(guesses) < _MOST_GUESSES:
                guesses[name] = nearest(name, defined)
            fix = f"capture it first, as in [[{name}:.*]], pass -D{name}=VALUE, or add {{LITERAL}}"
            if meant := guesses.get(name):
                fix = f"write '{meant}'"
            message = f"the variable '{name}' is never defined"
            yield Finding(span.line, span.column, "undefined-variable", message, fix)
