"""Names of globals, locals and blocks, which may all be used before they are defined."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import compress, count
from typing import TypeVar

from pylit_sim.ir.module import BasicBlock, Function, GlobalAlias, GlobalValue, GlobalVariable
from pylit_sim.ir.parser.state import Key, Parser, Placeholder, Scope
from pylit_sim.ir.parser.tokens import ParseError
from pylit_sim.ir.parser.types import described
from pylit_sim.ir.spelling import unescaped
from pylit_sim.ir.types import I8, LABEL, VOID, PointerType, Type, function_type, is_first_class
from pylit_sim.ir.values import Value

_DEFINING_KEYWORDS = frozenset(("define", "declare", "alias", "ifunc"))
_Global = TypeVar("_Global", bound=GlobalValue)


def read_global(parser: Parser, type_: Type) -> GlobalValue:
    start = parser.at
    key = parser.name(start)
    if not isinstance(type_, PointerType):
        raise parser.error("global variable reference must have pointer type")
    parser.at += 1
    value = parser.globals.by_key.get(key)
    if value is None:
        kind = _kind_to_come(parser, key)
        value_type = function_type(VOID, ()) if kind is Function else I8  # until the definition
        value = parser.globals.by_key[key] = kind("", value_type, type_.address_space)
        parser.globals.undefined[key] = start
    if parser.peek() != "(":
        parser.globals.not_only_called.add(key)
    if value.type is not type_:
        raise parser.error(
            f"'@{key}' defined with type {described(value.type)} but expected {described(type_)}", start
        )
    return value


def global_key(parser: Parser, at: int, noun: str) -> Key:
    """The name that a global is being defined with, or its number."""
    key = parser.name(at) if parser.tokens[at][0] == "@" else ""
    if isinstance(key, str) and key:
        return key
    number = parser.globals.next_number if isinstance(key, str) else key
    if number < parser.globals.next_number:
        raise parser.error(f"{noun} expected to be numbered '@{parser.globals.next_number}' or greater", at)
    parser.globals.next_number = number + 1
    return number


def _kind_to_come(parser: Parser, key: Key) -> type[GlobalValue]:
    """Look ahead for what a global will be defined as, so that its users can hold the very object."""
    if parser.globals.kinds is None:
        parser.globals.kinds = dict(_functions_and_aliases(parser))
    return parser.globals.kinds.get(key, GlobalVariable)


def _functions_and_aliases(parser: Parser) -> Iterator[tuple[Key, type[GlobalValue]]]:
    tokens = parser.tokens
    for keyword_at in compress(count(), map(_DEFINING_KEYWORDS.__contains__, tokens)):
        is_function = tokens[keyword_at] in ("define", "declare")
        places = range(keyword_at + 1, len(tokens) - 1) if is_function else range(keyword_at - 1, -1, -1)
        for at in places:
            if tokens[at] in _DEFINING_KEYWORDS:
                break
            if tokens[at][0] == "@" and tokens[at + 1] == ("(" if is_function else "="):
                with suppress(ParseError):  # A faulty name is reported in its turn.
                    yield parser.name(at), Function if is_function else GlobalAlias
                break


def define_global(
    parser: Parser, key: Key, kind: type[_Global], value_type: Type, address_space: int
) -> _Global:
    """The global for a definition, which is the one that earlier uses hold."""
    name = key if isinstance(key, str) else ""
    if parser.globals.undefined.pop(key, None) is None:
        value = parser.globals.by_key[key] = kind(name, value_type, address_space)
        return value
    earlier = parser.globals.by_key[key]
    if not isinstance(earlier, kind):
        raise parser.refusal(f"using '@{key}' before it is defined twice, or with an empty name,")
    earlier.name = name
    earlier.set_value_type(value_type)
    return earlier


def read_local(parser: Parser, type_: Type) -> Value:
    start, scope = parser.at, parser.scope
    if scope is None:
        raise parser.error("invalid use of function-local name")
    key = parser.name(start)
    value = scope.values.get(key)
    if value is None:
        if not is_first_class(type_):
            raise parser.error("functions are not values, refer to them as pointers")
        value = scope.values[key] = BasicBlock("", scope.function) if type_ is LABEL else Placeholder(type_)
        scope.undefined[key] = start
        _check_length(parser, key, start)
    if value.type is not type_:
        if type_ is LABEL:
            raise parser.error(f"'%{key}' is not a basic block")
        raise parser.error(
            f"'%{key}' defined with type {described(value.type)} but expected {described(type_)}"
        )
    if isinstance(value, Placeholder):
        scope.used_placeholder = True
    else:
        scope.by_token[parser.tokens[start]] = value
    parser.at += 1
    return value


def local_key(parser: Parser, scope: Scope, key: Key, at: int, noun: str) -> Key:
    """The name that a local is being defined with, or its number; an empty name gets the next."""
    if isinstance(key, str) and key:
        _check_length(parser, key, at)
        return key
    number = scope.next_number if isinstance(key, str) else key
    if number < scope.next_number:
        sigil = "" if noun == "label" else "%"
        raise parser.error(f"{noun} expected to be numbered '{sigil}{scope.next_number}' or greater", at)
    scope.next_number = number + 1
    return number


def _check_length(parser: Parser, key: Key, at: int) -> None:
    if isinstance(key, str) and len(key) > parser.options.longest_local_name:
        raise parser.error(
            "name is too long which can result in name collisions, consider making the name smaller or "
            "increasing -non-global-value-max-name-size",
            at,
        )


def define_local(parser: Parser, scope: Scope, value: Value, name_at: int, at: int, noun: str) -> None:
    """Give an argument or an instruction the name at `name_at`, or else the next number."""
    token = parser.tokens[name_at]
    is_named = token[0] == "%"
    key = local_key(parser, scope, parser.name(name_at) if is_named else "", at, noun)
    earlier = scope.values.get(key)
    if earlier is not None:
        if key not in scope.undefined:
            if noun == "argument":
                raise parser.error(f"redefinition of argument '%{key}'", at)
            raise parser.error(f"multiple definition of local value named '{key}'", at)
        if not isinstance(earlier, Placeholder) or earlier.type is not value.type:
            raise parser.error(f"instruction forward referenced with type {described(earlier.type)}", at)
        earlier.definition = value
        del scope.undefined[key]
    scope.values[key] = value
    if isinstance(key, str):
        value.name = key
    if is_named and token != '%""':
        scope.by_token[token] = value


def define_block(parser: Parser, scope: Scope) -> BasicBlock:
    start, token = parser.at, parser.peek()
    written: Key = ""
    if token[-1] == ":" and len(token) > 1:
        if token[0] == '"':
            written = unescaped(token[1:-2])
            if "\0" in written:
                raise parser.error("NUL character is not allowed in names")
        else:
            written = int(token[:-1]) if token[:-1].isdigit() else token[:-1]
        parser.at += 1
    key = local_key(parser, scope, written, start, "label")
    is_new = key not in scope.values
    block = scope.values.setdefault(key, BasicBlock("", scope.function))
    if not isinstance(block, BasicBlock) or (not is_new and scope.undefined.pop(key, None) is None):
        how = "named" if isinstance(key, str) else "numbered"
        raise parser.error(f"unable to create block {how} '{key}'", start)
    block.name = key if isinstance(key, str) else ""
    scope.function.blocks.append(block)
    return block


def first_key(undefined: dict[Key, int]) -> Key:
    """The one that an error reports: names come before numbers, and each in order."""
    return min(undefined, key=lambda key: (isinstance(key, int), key))
