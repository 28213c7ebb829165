"""Names of globals, locals and blocks, which may all be used before they are defined."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from pylit_sim.ir.module import BasicBlock, Function, GlobalValue
from pylit_sim.ir.parser.attributes import AttributeParser
from pylit_sim.ir.parser.types import described
from pylit_sim.ir.spelling import unescaped
from pylit_sim.ir.types import I8, LABEL, PointerType, Type, is_first_class
from pylit_sim.ir.values import Value

Key = str | int  # a name or a number
_Global = TypeVar("_Global", bound=GlobalValue)


class Options(NamedTuple):
    """What a tool's flags change about parsing."""

    triple: str = ""
    data_layout: str = ""
    infer_layout: bool = False  # from the triple, when the module has none
    merge_types: bool = False  # composite types with one identifier become one distinct node
    allow_incomplete: bool = False
    skip_summaries: bool = False
    longest_local_name: int = 1024


class Placeholder(Value):
    """Stands for a local until the end of the function, when `definition` takes its place."""

    __slots__ = ("definition",)
    definition: Value


class Scope:
    """The locals of the function being read."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.values: dict[Key, Value] = {}
        self.by_token: dict[str, Value] = {}  # defined values only
        self.undefined: dict[Key, int] = {}  # with the token that first named each
        self.next_number = 0
        self.used_placeholder = False


class SymbolParser(AttributeParser):
    def __init__(self, text: str, filename: str, options: Options) -> None:
        super().__init__(text, filename)
        self.options = options
        self.scope: Scope | None = None
        self.globals: dict[Key, GlobalValue] = {}
        self.undefined_globals: dict[Key, int] = {}
        self.not_only_called: set[Key] = set()
        self._next_global_number = 0

    def global_reference(self, type_: Type) -> GlobalValue:
        start = self.at
        key = self.name(start)
        if not isinstance(type_, PointerType):
            raise self.error("global variable reference must have pointer type")
        self.at += 1
        value = self.globals.get(key)
        if value is None:
            value = self.globals[key] = GlobalValue("", I8, type_.address_space)
            self.undefined_globals[key] = start
        if self.peek() != "(":
            self.not_only_called.add(key)
        if value.type is not type_:
            raise self.error(
                f"'@{key}' defined with type {described(value.type)} but expected {described(type_)}", start
            )
        return value

    def global_key(self, at: int, noun: str) -> Key:
        """The name that a global is being defined with, or its number."""
        key = self.name(at) if self.tokens[at][0] == "@" else ""
        if isinstance(key, str) and key:
            return key
        number = self._next_global_number if isinstance(key, str) else key
        if number < self._next_global_number:
            raise self.error(f"{noun} expected to be numbered '@{self._next_global_number}' or greater", at)
        self._next_global_number = number + 1
        return number

    def define_global(self, key: Key, kind: type[_Global], value_type: Type, address_space: int) -> _Global:
        """The global for a definition. One that was named before becomes it, so its users need no change."""
        value = kind.__new__(kind)
        if self.undefined_globals.pop(key, None) is not None:
            earlier = self.globals[key]
            earlier.__class__ = kind
            assert isinstance(earlier, kind)
            value = earlier
        kind.__init__(value, key if isinstance(key, str) else "", value_type, address_space)
        self.globals[key] = value
        return value

    def local_reference(self, type_: Type) -> Value:
        start, scope = self.at, self.scope
        if scope is None:
            raise self.error("invalid use of function-local name")
        key = self.name(start)
        value = scope.values.get(key)
        if value is None:
            if not is_first_class(type_):
                raise self.error("invalid use of a non-first-class type")
            value = scope.values[key] = (
                BasicBlock("", scope.function) if type_ is LABEL else Placeholder(type_)
            )
            scope.undefined[key] = start
            self._check_length(key, start)
        if value.type is not type_:
            if type_ is LABEL:
                raise self.error(f"'%{key}' is not a basic block")
            raise self.error(
                f"'%{key}' defined with type {described(value.type)} but expected {described(type_)}"
            )
        if isinstance(value, Placeholder):
            scope.used_placeholder = True
        else:
            scope.by_token[self.tokens[start]] = value
        self.at += 1
        return value

    def local_key(self, scope: Scope, key: Key, at: int, noun: str) -> Key:
        """The name that a local is being defined with, or its number; an empty name gets the next."""
        if isinstance(key, str) and key:
            self._check_length(key, at)
            return key
        number = scope.next_number if isinstance(key, str) else key
        if number < scope.next_number:
            sigil = "" if noun == "label" else "%"
            raise self.error(f"{noun} expected to be numbered '{sigil}{scope.next_number}' or greater", at)
        scope.next_number = number + 1
        return number

    def _check_length(self, key: Key, at: int) -> None:
        if isinstance(key, str) and len(key) > self.options.longest_local_name:
            raise self.error(
                "name is too long which can result in name collisions, consider making the name smaller or "
                "increasing -non-global-value-max-name-size",
                at,
            )

    def define_local(self, scope: Scope, value: Value, name_at: int, at: int, noun: str) -> None:
        """Give an argument or an instruction the name at `name_at`, or else the next number."""
        token = self.tokens[name_at]
        is_named = token[0] == "%"
        key = self.local_key(scope, self.name(name_at) if is_named else "", at, noun)
        earlier = scope.values.get(key)
        if earlier is not None:
            if key not in scope.undefined:
                twice = "redefinition of argument '%{}'", "multiple definition of local value named '{}'"
                raise self.error(twice[noun != "argument"].format(key), at)
            if not isinstance(earlier, Placeholder) or earlier.type is not value.type:
                raise self.error(f"instruction forward referenced with type {described(earlier.type)}", at)
            earlier.definition = value
            del scope.undefined[key]
        scope.values[key] = value
        if isinstance(key, str):
            value.name = key
        if is_named and token != '%""':
            scope.by_token[token] = value

    def define_block(self, scope: Scope) -> BasicBlock:
        start, token = self.at, self.peek()
        written: Key = ""
        if token[-1] == ":" and len(token) > 1:
            if token[0] == '"':
                written = unescaped(token[1:-2])
                if "\0" in written:
                    raise self.error("NUL character is not allowed in names")
            else:
                written = int(token[:-1]) if token[:-1].isdigit() else token[:-1]
            self.at += 1
        key = self.local_key(scope, written, start, "label")
        is_new = key not in scope.values
        block = scope.values.setdefault(key, BasicBlock("", scope.function))
        if not isinstance(block, BasicBlock) or (not is_new and scope.undefined.pop(key, None) is None):
            how = "named" if isinstance(key, str) else "numbered"
            raise self.error(f"unable to create block {how} '{key}'", start)
        block.name = key if isinstance(key, str) else ""
        scope.function.blocks.append(block)
        return block


def first_key(undefined: dict[Key, int]) -> Key:
    """The one that an error reports: names come before numbers, and each in order."""
    return min(undefined, key=lambda key: (isinstance(key, int), key))
