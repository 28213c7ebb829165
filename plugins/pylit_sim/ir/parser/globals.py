"""Global variables, aliases, function headers and comdats."""

from __future__ import annotations

from typing import Any

from pylit_sim.ir.attributes import AttributeList, Attributes
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import (
    LINKAGES,
    Comdat,
    Function,
    GlobalAlias,
    GlobalValue,
    GlobalVariable,
    implies_dso_local,
)
from pylit_sim.ir.parser.bodies import BodyParser
from pylit_sim.ir.parser.symbols import Key, Options, Scope
from pylit_sim.ir.parser.tokens import is_attachment
from pylit_sim.ir.parser.types import can_be_returned
from pylit_sim.ir.types import (
    LABEL,
    METADATA,
    TOKEN,
    VOID,
    X86_AMX,
    FunctionType,
    PointerType,
    Type,
    function_type,
    pointer_type,
)

_UNNAMED_ADDR = ("unnamed_addr", "local_unnamed_addr")
_SANITIZER_FLAGS = (
    "no_sanitize_address",
    "no_sanitize_hwaddress",
    "sanitize_memtag",
    "sanitize_address_dyninit",
)
_CODE_MODELS = ("tiny", "small", "kernel", "medium", "large")
_SELECTIONS = ("any", "exactmatch", "largest", "nodeduplicate", "samesize")
_TLS_MODELS = ("localdynamic", "initialexec", "localexec")
_Properties = dict[str, Any]  # attributes of a GlobalValue, read before it can be made


class GlobalParser(BodyParser):
    def __init__(self, text: str, filename: str, options: Options) -> None:
        super().__init__(text, filename, options)
        self.undefined_comdats: dict[Key, int] = {}

    def _linkage_properties(self) -> _Properties:
        linkage = self.accept_any(LINKAGES)
        dso_local = self.accept_any(("dso_local", "dso_preemptable")) == "dso_local"
        visibility = self.accept_any(("default", "hidden", "protected")).replace("default", "")
        dll_storage = self.accept_any(("dllimport", "dllexport"))
        if dso_local and dll_storage == "dllimport":
            raise self.error("dso_location and DLL-StorageClass mismatch")
        return {
            "linkage": linkage or "external",
            "dso_local": dso_local or implies_dso_local(linkage, visibility),
            "visibility": visibility,
            "dll_storage": dll_storage,
        }

    def _check_local_linkage(self, properties: _Properties, at: int) -> None:
        if properties["linkage"] in ("private", "internal"):
            if properties["visibility"]:
                raise self.error("symbol with local linkage must have default visibility", at)
            if properties["dll_storage"]:
                raise self.error("symbol with local linkage cannot have a DLL storage class", at)

    def _thread_local(self) -> str:
        if not self.accept("thread_local"):
            return ""
        if not self.accept("("):
            return "generaldynamic"
        model = self.expect_any(_TLS_MODELS, "expected localdynamic, initialexec or localexec")
        self.expect(")", "after thread local model")
        return model

    def _check_new_global(self, key: Key, type_: Type, noun: str, name_at: int, type_at: int) -> None:
        if key in self.globals and key not in self.undefined_globals:
            raise self.error(f"redefinition of global '@{key}'", name_at)
        if key in self.globals and self.globals[key].type is not type_:
            raise self.error(f"forward reference and definition of {noun} have different types", type_at)

    def global_definition(self) -> None:
        """A variable, an alias or an ifunc."""
        start = self.at
        key = self.global_key(start, "global")
        self.at += 1
        self.expect("=", "after name" if isinstance(key, int) else "in global variable")
        is_declaration = self.peek() in ("external", "extern_weak")
        properties = self._linkage_properties()
        properties["thread_local"] = self._thread_local()
        properties["unnamed_addr"] = self.accept_any(_UNNAMED_ADDR)
        if self.peek() == "alias" and properties["linkage"] in ("common", "appending", "extern_weak"):
            raise self.error("invalid linkage type for alias", start)
        self._check_local_linkage(properties, start)
        if self.peek() in ("alias", "ifunc"):
            self._alias(key, properties, start)
        else:
            self._variable(key, properties, start, is_declaration)

    def _variable(self, key: Key, properties: _Properties, start: int, is_declaration: bool) -> None:
        address_space = self.address_space()
        properties["externally_initialized"] = self.accept("externally_initialized")
        keyword = self.expect_any(("global", "constant"), "expected 'global' or 'constant'")
        type_at = self.at
        type_ = self.type()
        initializer = None if is_declaration else self.constant(type_)
        if isinstance(type_, FunctionType) or type_ in (LABEL, METADATA, TOKEN, X86_AMX):
            raise self.error("invalid type for global variable", type_at)
        self._check_new_global(key, pointer_type(address_space), "global", start, type_at)
        variable = self.define_global(key, GlobalVariable, type_, address_space)
        vars(variable).update(properties, initializer=initializer, is_constant=keyword == "constant")
        self.module.variables.append(variable)
        while self.accept(","):
            self._variable_property(variable)
        variable.attributes = self.function_attributes()

    def _variable_property(self, variable: GlobalVariable) -> None:
        if keyword := self.accept_any(("section", "partition")):
            if not self.at_string():
                raise self.error(f"expected {keyword.replace('section', 'global section')} string")
            setattr(variable, keyword, self.string())
        elif self.accept("align"):
            variable.align = self.alignment()
        elif self.accept("code_model"):
            models = [f'"{model}"' for model in _CODE_MODELS]
            variable.code_model = self.expect_any(models, "expected global code model string")[1:-1]
        elif is_attachment(self.peek()):
            variable.metadata.append(self.attachment())
        elif flag := self.accept_any(_SANITIZER_FLAGS):
            present = (flag, *variable.sanitizer_flags)
            variable.sanitizer_flags = [known for known in _SANITIZER_FLAGS if known in present]
        elif not self._comdat_clause(variable):
            raise self.error("unknown global variable property!")

    def _alias(self, key: Key, properties: _Properties, start: int) -> None:
        keyword = self.take()
        type_at = self.at
        type_ = self.type()
        self.expect(",", message="expected comma after alias or ifunc's type")
        target_at = self.at
        is_untyped = self.peek() in ("bitcast", "getelementptr", "addrspacecast", "inttoptr")
        target = self.constant_expression() if is_untyped else self.typed_constant()
        if not isinstance(target.type, PointerType):
            raise self.error("An alias or ifunc must have pointer type", target_at)
        self._check_new_global(key, target.type, "alias", start, type_at)
        alias = self.define_global(key, GlobalAlias, type_, target.type.address_space)
        vars(alias).update(properties, keyword=keyword, target=target)
        (self.module.aliases if keyword == "alias" else self.module.ifuncs).append(alias)
        while self.accept(","):
            if keyword == "ifunc" and is_attachment(self.peek()):
                alias.metadata.append(self.attachment())
            else:
                self.expect("partition", message="unknown alias or ifunc property!")
                alias.partition = self.string()

    def _comdat_clause(self, value: GlobalValue) -> bool:
        start = self.at
        if not self.accept("comdat"):
            return False
        name = value.name
        if self.accept("("):
            start = self.at
            name = str(self.sigil_name("$", "expected comdat variable"))
            self.expect(")", "after comdat var")
        elif not name:
            raise self.error("comdat cannot be unnamed")
        if name not in self.module.comdats:
            self.module.comdats[name] = Comdat(name)
            self.undefined_comdats[name] = start
        value.comdat = self.module.comdats[name]
        return True

    def comdat_definition(self) -> None:
        start = self.at
        name = str(self.sigil_name("$", "expected comdat variable"))
        self.expect("=", "here")
        self.expect("comdat", message="expected comdat type")
        selection = self.expect_any(_SELECTIONS, "unknown selection kind")
        if name in self.module.comdats and self.undefined_comdats.pop(name, None) is None:
            raise self.error(f"redefinition of comdat '${name}'", start)
        self.module.comdats.setdefault(name, Comdat(name)).selection = selection

    def _global_attachments(self) -> list[tuple[str, MDNode]]:
        attachments = []
        while is_attachment(self.peek()):
            attachments.append(self.attachment())
        return attachments

    def function(self) -> None:
        if self.take() == "declare":
            attachments = self._global_attachments()
            self._function_header(is_definition=False).function.metadata = attachments
        else:
            scope = self._function_header(is_definition=True)
            scope.function.metadata = self._global_attachments()
            self.body(scope)

    def _function_header(self, is_definition: bool) -> Scope:
        start = self.at
        properties = self._linkage_properties()
        properties["calling_convention"] = self.calling_convention()
        result_attributes = self.value_attributes("r")
        result_at = self.at
        result = self.type(allow_void=True)
        if fault := _function_linkage_fault(properties["linkage"], is_definition):
            raise self.error(fault, start)
        self._check_local_linkage(properties, start)
        if not can_be_returned(result):
            raise self.error("invalid function return type", result_at)
        name_at = self.at
        if self.peek()[0] != "@":
            raise self.error("expected function name")
        key = self.global_key(name_at, "function")
        self.at += 1
        type_, parameter_attributes, places = self._parameters(result)
        properties["unnamed_addr"] = self.accept_any(_UNNAMED_ADDR)
        address_space = self.address_space(self.module.layout.program_address_space)
        self.builtin_at = 0
        attributes = AttributeList(self.function_attributes(), result_attributes, parameter_attributes)
        if self.builtin_at:
            raise self.error("'builtin' attribute not valid on function", self.builtin_at)
        if "sret" in attributes.param(0) and result is not VOID:
            raise self.error("functions with 'sret' argument must return void", result_at)
        self._check_new_function(key, pointer_type(address_space), name_at)
        function = self.define_global(key, Function, type_, address_space)
        vars(function).update(properties, attributes=attributes)
        self.module.functions.append(function)
        self._function_properties(function)
        scope = Scope(function)
        for argument, (at, name_at) in zip(function.args, places, strict=True):
            self.define_local(scope, argument, name_at, at, "argument")
        return scope

    def _check_new_function(self, key: Key, type_: Type, at: int) -> None:
        earlier = self.globals.get(key)
        if isinstance(earlier, Function):
            raise self.error(f"invalid redefinition of function '{key}'", at)
        if earlier and key not in self.undefined_globals:
            raise self.error(f"redefinition of function '@{key}'", at)
        if earlier and earlier.type is not type_:
            types = f"expected '{type_}' but was '{earlier.type}'"
            if isinstance(key, int):
                raise self.error(
                    f"type of definition and forward reference of '@{key}' disagree: {types}", at
                )
            message = f"invalid forward reference to function '{key}' with wrong type: {types}"
            raise self.error(message, self.undefined_globals[key])

    def _parameters(self, result: Type) -> tuple[FunctionType, list[Attributes], list[tuple[int, int]]]:
        """The function's type, and for each parameter its attributes and where its type and name start."""
        self.expect("(", "in function argument list")
        types: list[Type] = []
        attributes, places = [], []
        vararg = False
        while not vararg and (self.accept(",") if types else self.peek() != ")"):
            start = self.at
            vararg = self.accept("...")
            if not vararg:
                types.append(self.type())
                attributes.append(self.value_attributes("p"))
                self.check_parameter_type(types[-1], start)
                places.append((start, self.at))
                self.at += self.peek()[0] == "%"
        self.expect(")", "at end of argument list")
        return function_type(result, types, vararg), attributes, places

    def _function_properties(self, function: Function) -> None:
        for keyword in ("section", "partition"):
            if self.accept(keyword):
                setattr(function, keyword, self.string())
        self._comdat_clause(function)
        if self.accept("align"):
            function.align = self.alignment()
        if self.accept("gc"):
            function.gc = self.string()
        for keyword in ("prefix", "prologue", "personality"):
            if self.accept(keyword):
                setattr(function, keyword, self.typed_constant())


def _function_linkage_fault(linkage: str, is_definition: bool) -> str:
    if linkage in ("appending", "common"):
        return "invalid function linkage type"
    if linkage != "external" and is_definition == (linkage == "extern_weak"):
        return f"invalid linkage for function {'definition' if is_definition else 'declaration'}"
    return ""
