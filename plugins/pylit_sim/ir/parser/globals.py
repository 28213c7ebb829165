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
from pylit_sim.ir.parser.attributes import (
    read_alignment,
    read_calling_convention,
    read_function_attributes,
    read_value_attributes,
)
from pylit_sim.ir.parser.bodies import read_body
from pylit_sim.ir.parser.metadata import read_attachment
from pylit_sim.ir.parser.state import Key, Parser, Scope
from pylit_sim.ir.parser.symbols import define_global, define_local, global_key
from pylit_sim.ir.parser.tokens import is_attachment
from pylit_sim.ir.parser.types import can_be_returned, check_parameter_type, read_address_space, read_type
from pylit_sim.ir.parser.values import (
    read_constant,
    read_constant_expression,
    read_sigil_name,
    read_typed_constant,
)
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


def _linkage_properties(parser: Parser) -> _Properties:
    linkage = parser.accept_any(LINKAGES)
    dso_local = parser.accept_any(("dso_local", "dso_preemptable")) == "dso_local"
    visibility = parser.accept_any(("default", "hidden", "protected")).replace("default", "")
    dll_storage = parser.accept_any(("dllimport", "dllexport"))
    if dso_local and dll_storage == "dllimport":
        raise parser.error("dso_location and DLL-StorageClass mismatch")
    return {
        "linkage": linkage or "external",
        "dso_local": dso_local or implies_dso_local(linkage, visibility),
        "visibility": visibility,
        "dll_storage": dll_storage,
    }


def _check_local_linkage(parser: Parser, properties: _Properties, at: int) -> None:
    if properties["linkage"] in ("private", "internal"):
        if properties["visibility"]:
            raise parser.error("symbol with local linkage must have default visibility", at)
        if properties["dll_storage"]:
            raise parser.error("symbol with local linkage cannot have a DLL storage class", at)


def _thread_local(parser: Parser) -> str:
    if not parser.accept("thread_local"):
        return ""
    if not parser.accept("("):
        return "generaldynamic"
    model = parser.expect_any(_TLS_MODELS, "expected localdynamic, initialexec or localexec")
    parser.expect(")", "after thread local model")
    return model


def _check_new_global(parser: Parser, key: Key, type_: Type, noun: str, name_at: int, type_at: int) -> None:
    if key in parser.globals.by_key and key not in parser.globals.undefined:
        raise parser.error(f"redefinition of global '@{key}'", name_at)
    if key in parser.globals.by_key and parser.globals.by_key[key].type is not type_:
        raise parser.error(f"forward reference and definition of {noun} have different types", type_at)


def read_global_definition(parser: Parser) -> None:
    """A variable, an alias or an ifunc."""
    start = parser.at
    key = global_key(parser, start, "global")
    parser.at += 1
    parser.expect("=", "after name" if isinstance(key, int) else "in global variable")
    is_declaration = parser.peek() in ("external", "extern_weak")
    properties = _linkage_properties(parser)
    properties["thread_local"] = _thread_local(parser)
    properties["unnamed_addr"] = parser.accept_any(_UNNAMED_ADDR)
    if parser.peek() == "alias" and properties["linkage"] in ("common", "appending", "extern_weak"):
        raise parser.error("invalid linkage type for alias", start)
    _check_local_linkage(parser, properties, start)
    if parser.peek() in ("alias", "ifunc"):
        _alias(parser, key, properties, start)
    else:
        _variable(parser, key, properties, start, is_declaration)


def _variable(parser: Parser, key: Key, properties: _Properties, start: int, is_declaration: bool) -> None:
    address_space = read_address_space(parser)
    properties["externally_initialized"] = parser.accept("externally_initialized")
    keyword = parser.expect_any(("global", "constant"), "expected 'global' or 'constant'")
    type_at = parser.at
    type_ = read_type(parser)
    initializer = None if is_declaration else read_constant(parser, type_)
    if isinstance(type_, FunctionType) or type_ in (LABEL, METADATA, TOKEN, X86_AMX):
        raise parser.error("invalid type for global variable", type_at)
    _check_new_global(parser, key, pointer_type(address_space), "global", start, type_at)
    variable = define_global(parser, key, GlobalVariable, type_, address_space)
    vars(variable).update(properties, initializer=initializer, is_constant=keyword == "constant")
    parser.module.variables.append(variable)
    while parser.accept(","):
        _variable_property(parser, variable)
    variable.attributes = read_function_attributes(parser)


def _variable_property(parser: Parser, variable: GlobalVariable) -> None:
    if keyword := parser.accept_any(("section", "partition")):
        if not parser.at_string():
            raise parser.error(f"expected {keyword.replace('section', 'global section')} string")
        setattr(variable, keyword, parser.string())
    elif parser.accept("align"):
        variable.align = read_alignment(parser)
    elif parser.accept("code_model"):
        models = [f'"{model}"' for model in _CODE_MODELS]
        variable.code_model = parser.expect_any(models, "expected global code model string")[1:-1]
    elif is_attachment(parser.peek()):
        variable.metadata.append(read_attachment(parser))
    elif flag := parser.accept_any(_SANITIZER_FLAGS):
        present = (flag, *variable.sanitizer_flags)
        variable.sanitizer_flags = [known for known in _SANITIZER_FLAGS if known in present]
    elif not _comdat_clause(parser, variable):
        raise parser.error("unknown global variable property!")


def _alias(parser: Parser, key: Key, properties: _Properties, start: int) -> None:
    keyword = parser.take()
    type_at = parser.at
    type_ = read_type(parser)
    parser.expect(",", message="expected comma after alias or ifunc's type")
    target_at = parser.at
    is_untyped = parser.peek() in ("bitcast", "getelementptr", "addrspacecast", "inttoptr")
    target = read_constant_expression(parser) if is_untyped else read_typed_constant(parser)
    if not isinstance(target.type, PointerType):
        raise parser.error("An alias or ifunc must have pointer type", target_at)
    _check_new_global(parser, key, target.type, "alias", start, type_at)
    alias = define_global(parser, key, GlobalAlias, type_, target.type.address_space)
    vars(alias).update(properties, keyword=keyword, target=target)
    (parser.module.aliases if keyword == "alias" else parser.module.ifuncs).append(alias)
    while parser.accept(","):
        if keyword == "ifunc" and is_attachment(parser.peek()):
            alias.metadata.append(read_attachment(parser))
        else:
            parser.expect("partition", message="unknown alias or ifunc property!")
            if not parser.at_string():
                raise parser.error("expected partition string")
            alias.partition = parser.string()


def _comdat_clause(parser: Parser, value: GlobalValue) -> bool:
    start = parser.at
    if not parser.accept("comdat"):
        return False
    name = value.name
    if parser.accept("("):
        start = parser.at
        name = str(read_sigil_name(parser, "$", "expected comdat variable"))
        parser.expect(")", "after comdat var")
    elif not name:
        raise parser.error("comdat cannot be unnamed")
    if name not in parser.module.comdats:
        parser.module.comdats[name] = Comdat(name)
        parser.globals.undefined_comdats[name] = start
    value.comdat = parser.module.comdats[name]
    return True


def read_comdat_definition(parser: Parser) -> None:
    start = parser.at
    name = str(read_sigil_name(parser, "$", "expected comdat variable"))
    parser.expect("=", "here")
    parser.expect("comdat", message="expected comdat type")
    selection = parser.expect_any(_SELECTIONS, "unknown selection kind")
    if name in parser.module.comdats and parser.globals.undefined_comdats.pop(name, None) is None:
        raise parser.error(f"redefinition of comdat '${name}'", start)
    parser.module.comdats.setdefault(name, Comdat(name)).selection = selection


def _global_attachments(parser: Parser) -> list[tuple[str, MDNode]]:
    attachments = []
    while is_attachment(parser.peek()):
        attachments.append(read_attachment(parser))
    return attachments


def read_function(parser: Parser) -> None:
    if parser.take() == "declare":
        attachments = _global_attachments(parser)
        _function_header(parser, is_definition=False).function.metadata = attachments
    else:
        scope = _function_header(parser, is_definition=True)
        scope.function.metadata = _global_attachments(parser)
        read_body(parser, scope)


def _function_header(parser: Parser, is_definition: bool) -> Scope:
    start = parser.at
    properties = _linkage_properties(parser)
    properties["calling_convention"] = read_calling_convention(parser)
    result_attributes = read_value_attributes(parser, "r")
    result_at = parser.at
    result = read_type(parser, allow_void=True)
    if fault := _function_linkage_fault(properties["linkage"], is_definition):
        raise parser.error(fault, start)
    _check_local_linkage(parser, properties, start)
    if not can_be_returned(result):
        raise parser.error("invalid function return type", result_at)
    name_at = parser.at
    if parser.peek()[0] != "@":
        raise parser.error("expected function name")
    key = global_key(parser, name_at, "function")
    parser.at += 1
    type_, parameter_attributes, places = _parameters(parser, result)
    properties["unnamed_addr"] = parser.accept_any(_UNNAMED_ADDR)
    address_space = read_address_space(parser, parser.module.layout.program_address_space)
    attributes_at = parser.at
    attributes = AttributeList(read_function_attributes(parser), result_attributes, parameter_attributes)
    if "builtin" in attributes.function:
        raise parser.error(
            "'builtin' attribute not valid on function", parser.tokens.index("builtin", attributes_at)
        )
    if "sret" in attributes.param(0) and result is not VOID:
        raise parser.error("functions with 'sret' argument must return void", result_at)
    _check_new_function(parser, key, pointer_type(address_space), name_at)
    function = define_global(parser, key, Function, type_, address_space)
    vars(function).update(properties, attributes=attributes)
    parser.module.functions.append(function)
    _function_properties(parser, function)
    scope = Scope(function)
    for argument, (at, name_at) in zip(function.args, places, strict=True):
        define_local(parser, scope, argument, name_at, at, "argument")
    return scope


def _check_new_function(parser: Parser, key: Key, type_: Type, at: int) -> None:
    earlier = parser.globals.by_key.get(key)
    if earlier and key not in parser.globals.undefined:
        if isinstance(earlier, Function):
            raise parser.error(f"invalid redefinition of function '{key}'", at)
        raise parser.error(f"redefinition of function '@{key}'", at)
    if earlier and earlier.type is not type_:
        types = f"expected '{type_}' but was '{earlier.type}'"
        if isinstance(key, int):
            raise parser.error(f"type of definition and forward reference of '@{key}' disagree: {types}", at)
        message = f"invalid forward reference to function '{key}' with wrong type: {types}"
        raise parser.error(message, parser.globals.undefined[key])


def _parameters(parser: Parser, result: Type) -> tuple[FunctionType, list[Attributes], list[tuple[int, int]]]:
    """The function's type, and for each parameter its attributes and where its type and name start."""
    parser.expect("(", "in function argument list")
    types: list[Type] = []
    attributes, places = [], []
    vararg = False
    while not vararg and (parser.accept(",") if types else parser.peek() != ")"):
        start = parser.at
        vararg = parser.accept("...")
        if not vararg:
            types.append(read_type(parser))
            attributes.append(read_value_attributes(parser, "p"))
            check_parameter_type(parser, types[-1], start)
            places.append((start, parser.at))
            if parser.peek()[0] == "%":
                parser.at += 1
    parser.expect(")", "at end of argument list")
    return function_type(result, types, vararg), attributes, places


def _function_properties(parser: Parser, function: Function) -> None:
    for keyword in ("section", "partition"):
        if parser.accept(keyword):
            setattr(function, keyword, parser.string())
    _comdat_clause(parser, function)
    if parser.accept("align"):
        function.align = read_alignment(parser)
    if parser.accept("gc"):
        function.gc = parser.string()
    for keyword in ("prefix", "prologue", "personality"):
        if parser.accept(keyword):
            setattr(function, keyword, read_typed_constant(parser))


def _function_linkage_fault(linkage: str, is_definition: bool) -> str:
    if linkage in ("appending", "common"):
        return "invalid function linkage type"
    if linkage != "external" and is_definition == (linkage == "extern_weak"):
        return f"invalid linkage for function {'definition' if is_definition else 'declaration'}"
    return ""
