"""The attributes that apply to a function, or a call, as a whole."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from pylit_sim.ir.attributes import AttributeList, Attributes
from pylit_sim.ir.module import Function
from pylit_sim.ir.types import FunctionType, IntType
from pylit_sim.ir.values import Value
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.queries import is_power_of_two
from pylit_sim.verifier.report import require

_INCOMPATIBLE = (
    ("noinline", "alwaysinline"), ("optsize", "optnone"), ("minsize", "optnone"), ("optdebug", "optnone"),
    ("sanitize_realtime", "sanitize_realtime_blocking"), ("optsize", "optdebug"), ("minsize", "optdebug"),
    ('"aarch64_pstate_sm_enabled"', '"aarch64_pstate_sm_compatible"'),
)  # fmt: skip
_BOOLEAN_STRINGS = (
    "less-precise-fpmad", "no-infs-fp-math", "no-inline-line-tables", "no-jump-tables", "no-nans-fp-math",
    "no-signed-zeros-fp-math", "profile-sample-accurate", "use-sample-profile",
)  # fmt: skip
_DENORMAL_MODE = "(ieee|preserve-sign|positive-zero|dynamic|)"
_STRING_VALUES = {
    "frame-pointer": "all|non-leaf|non-leaf-no-reserve|none|reserved",
    "sign-return-address": "none|all|non-leaf",
    "sign-return-address-key": "a_key|b_key",
    "branch-target-enforcement": "|true|false",
    "branch-protection-pauth-lr": "|true|false",
    "guarded-control-stack": "|true|false",
    "denormal-fp-math": f"{_DENORMAL_MODE}(,{_DENORMAL_MODE})?",
    "denormal-fp-math-f32": f"{_DENORMAL_MODE}(,{_DENORMAL_MODE})?",
}
# The instruction set, the mask, the number of lanes, a letter for each parameter, and the names.
_VECTOR_VARIANT = re.compile(
    r"_ZGV(?:_LLVM_(?=.*\(.+\)$)|[^_])[MN](?:[1-9]\d*|x)((?:[vulRLU](?:s\d+|n?\d*)(?:a\d+)?)+)_.+"
)


def check_function_attributes(
    context: Context, type_: FunctionType, attributes: AttributeList, owner: Value
) -> None:
    own = attributes.function
    context.run_once(id(own), _check_alone, context, own, owner)
    if "memory" in own and not own["memory"].argmem & 2:
        message = "Attribute writable and memory without argmem: write are incompatible!"
        require(not any("writable" in param for param in attributes.params), message, owner)
    if "jumptable" in own:
        is_unnamed = isinstance(owner, Function) and owner.unnamed_addr == "unnamed_addr"
        require(is_unnamed, "Attribute 'jumptable' requires 'unnamed_addr'", owner)
    for name, rule in _RULES_WITH_SIGNATURE.items():
        if name in own:
            context.run(rule, type_, own[name], owner)
    if '"alloc-variant-zeroed"' in own:
        _check_zeroed_variant(context, type_, own)


def _check_alone(context: Context, own: Attributes, owner: Value) -> None:
    """What holds for a set of attributes whatever it is attached to."""
    for name in _BOOLEAN_STRINGS:
        if own.get(f'"{name}"', "") not in ("", "true", "false"):
            context.fail(f"invalid value for '{name}' attribute: " + own[f'"{name}"'])
    _check_combinations(own, owner)
    for name, rule in _RULES.items():
        if name in own:
            context.run(rule, own[name], owner)
    for name, pattern in _STRING_VALUES.items():
        value = own.get(f'"{name}"')
        if value is not None and not re.fullmatch(pattern, value):
            context.fail(f"invalid value for '{name}' attribute: {value}", owner)
    for name in ("patchable-function-prefix", "patchable-function-entry", "warn-stack-size"):
        value = own.get(f'"{name}"')
        if value is not None and _unsigned(value) is None:
            context.fail(f'"{name}" takes an unsigned integer: {value}', owner)
    if '"sign-return-address-key"' in own and '"sign-return-address"' not in own:
        context.fail("'sign-return-address-key' present without `sign-return-address`")


def _unsigned(text: str) -> int | None:
    digits = text.lstrip("0") or text[:1]
    return int(digits) if re.fullmatch("[0-9]{1,10}", digits) and int(digits) < 1 << 32 else None


def _check_combinations(own: Attributes, owner: Value) -> None:
    require("optnone" not in own or "noinline" in own, "Attribute 'optnone' requires 'noinline'!", owner)
    for pair in _INCOMPATIBLE:
        names = " and ".join(name.strip('"') for name in pair)
        require(not own.keys() >= set(pair), f"Attributes '{names}' are incompatible!", owner)
    for register in ("za", "zt0"):
        states = [f"aarch64_{use}_{register}" for use in ("new", "in", "out", "inout", "preserves")]
        listed = ", ".join(f"'{state}'" for state in states)
        require(
            sum(f'"{state}"' in own for state in (*states, "aarch64_za_state_agnostic")) <= 1,
            f"Attributes {listed} and 'aarch64_za_state_agnostic' are mutually exclusive",
            owner,
        )


def _check_allocsize(type_: FunctionType, indices: tuple[int, int | None], owner: Value) -> None:
    for noun, index in zip(("element size", "number of elements"), indices, strict=True):
        if index is not None:
            require(index < len(type_.params), f"'allocsize' {noun} argument is out of bounds", owner)
            message = f"'allocsize' {noun} argument must refer to an integer parameter"
            require(isinstance(type_.params[index], IntType), message, owner)


def _check_allockind(words: tuple[str, ...], owner: Value) -> None:
    kinds = set(words)
    message = "'allockind()' requires exactly one of alloc, realloc, and free"
    require(len(kinds & {"alloc", "realloc", "free"}) == 1, message)
    message = "'allockind(\"free\")' doesn't allow uninitialized, zeroed, or aligned modifiers."
    require("free" not in kinds or len(kinds) == 1, message)
    require(not kinds >= {"zeroed", "uninitialized"}, "'allockind()' can't be both zeroed and uninitialized")


def _check_vscale_range(bounds: tuple[int, int], owner: Value) -> None:
    least, most = bounds
    require(least, "'vscale_range' minimum must be greater than 0", owner)
    require(is_power_of_two(least), "'vscale_range' minimum must be power-of-two value", owner)
    if most:
        require(least <= most, "'vscale_range' minimum cannot be greater than maximum", owner)
        require(is_power_of_two(most), "'vscale_range' maximum must be power-of-two value", owner)


def _check_entry_section(section: str, owner: Value) -> None:
    require(section, '"patchable-function-entry-section" must not be empty')


def _check_vector_variant(type_: FunctionType, name: str, owner: Value) -> None:
    found = _VECTOR_VARIANT.fullmatch(name)
    count = len(re.findall("[vulRLU]", found[1])) if found else None
    require(count == len(type_.params), f"invalid name for a VFABI variant: {name}", owner)


def _check_modular_format(type_: FunctionType, text: str, owner: Value) -> None:
    words = text.split(",")
    require(len(words) >= 5, "modular-format attribute requires at least 5 arguments", owner)
    index = _unsigned(words[2])
    require(index is not None, "modular-format attribute first arg index is not an integer", owner)
    last = len(type_.params) + 1 if type_.vararg else len(type_.params)
    is_in_bounds = index is not None and index <= last
    require(is_in_bounds, "modular-format attribute first arg index is out of bounds", owner)


def _check_target_features(text: str, owner: Value) -> None:
    for feature in text.split(",") if text else ():
        require(feature, "target-features attribute should not contain an empty string")
        require(feature[0] in "+-", f"target feature '{feature}' must start with a '+' or '-'", owner)


def _check_zeroed_variant(context: Context, type_: FunctionType, own: Attributes) -> None:
    name = own['"alloc-variant-zeroed"']
    require(name, "'alloc-variant-zeroed' must not be empty")
    variant = context.functions_by_name.get(name)
    if variant is None:
        return
    theirs, must = variant.attributes.function, "'alloc-variant-zeroed' must name a function"
    family = own.get('"alloc-family"')
    require(family in (None, theirs.get('"alloc-family"')), f"{must} belonging to the same 'alloc-family'")
    require("zeroed" in theirs.get("allockind", ()), f"{must} with 'allockind(\"zeroed\")'")
    require(variant.value_type is type_, f"{must} with the same signature")


_RULES: dict[str, Callable[[Any, Value], None]] = {
    "allockind": _check_allockind,
    "vscale_range": _check_vscale_range,
    '"patchable-function-entry-section"': _check_entry_section,
    '"target-features"': _check_target_features,
}
_RULES_WITH_SIGNATURE: dict[str, Callable[[FunctionType, Any, Value], None]] = {
    "allocsize": _check_allocsize,
    '"vector-function-abi-variant"': _check_vector_variant,
    '"modular-format"': _check_modular_format,
}
