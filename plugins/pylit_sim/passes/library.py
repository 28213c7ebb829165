"""What the standards promise about C and C++ library functions, as far as removing a call needs it."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable

from pylit_sim.ir.floats import to_float
from pylit_sim.ir.instructions import Call
from pylit_sim.ir.module import Module
from pylit_sim.ir.types import DOUBLE, FLOAT, FloatType, PointerType
from pylit_sim.ir.values import ConstantFloat, Undef, Value, is_null
from pylit_sim.passes.calls import attributes_of, called_function

_TARGETS_WITH_NO_LIBRARY = ("amdgcn", "r600", "nvptx")
_ALLOCATOR = re.compile(r"strn?dup|_Zn[wa][jm](St11align_val_t)?(RKSt9nothrow_t)?|\?\?(2|_U)@YAP.*")
_DEALLOCATOR = re.compile(r"_Zd[la]Pv[jm]?(St11align_val_t)?(RKSt9nothrow_t)?|\?\?(3|_V)@YAXP.*")

# The arguments with which a function leaves errno alone. NaN always does.
_DOMAINS: dict[str, Callable[[float], bool]] = {
    **dict.fromkeys(("log", "log2", "log10"), lambda x: x > 0),
    **dict.fromkeys(("sin", "cos", "tan"), math.isfinite),
    **dict.fromkeys(("asin", "acos"), lambda x: -1 <= x <= 1),
    "atan": lambda x: True,
    "sqrt": lambda x: x >= 0,
}
# Where that depends on the type: the bounds for a float, and for a double.
_BOUNDS = {
    "exp": {FLOAT: (-103, 88), DOUBLE: (-745, 709)},
    "exp2": {FLOAT: (-149, 127), DOUBLE: (-1074, 1023)},
    **dict.fromkeys(("sinh", "cosh"), {FLOAT: (-89, 89), DOUBLE: (-710, 710)}),  # noqa: RUF024
}


def _library_name(module: Module, call: Call) -> str:
    """The callee's name, unless something says that it need not be the library's function."""
    callee = called_function(call)
    if callee is None or callee.has_local_linkage or module.triple.startswith(_TARGETS_WITH_NO_LIBRARY):
        return ""
    attributes, caller = attributes_of(call).function, call.parent.parent.attributes.function
    if '"no-builtins"' in caller or f'"no-builtin-{callee.name}"' in caller:
        return ""
    return "" if "nobuiltin" in attributes and "builtin" not in attributes else callee.name


def only_allocates(module: Module, call: Call) -> bool:
    if "alloc" in attributes_of(call).function.get("allockind", ()):
        return True
    return isinstance(call.type, PointerType) and bool(_ALLOCATOR.fullmatch(_library_name(module, call)))


def frees_nothing(module: Module, call: Call) -> bool:
    """Whether the call frees a null or undefined pointer."""
    attributes = attributes_of(call)
    freed: list[Value] = []
    if _DEALLOCATOR.fullmatch(_library_name(module, call)):
        freed = call.args[:1]
    elif "free" in attributes.function.get("allockind", ()):
        freed = [arg for n, arg in enumerate(call.args) if "allocptr" in attributes.param(n)]
    return any(is_null(pointer) or isinstance(pointer, Undef) for pointer in freed)


def is_errorless_math(module: Module, call: Call) -> bool:
    """Whether this is a math function, with constant arguments for which it does not set errno."""
    type_ = call.type
    numbers = [to_float(arg) for arg in call.args if isinstance(arg, ConstantFloat) and arg.type is type_]
    if not isinstance(type_, FloatType) or len(numbers) != len(call.args):
        return False
    if "strictfp" in attributes_of(call).function:
        return False
    name = _library_name(module, call)
    if type_ is not DOUBLE or name.endswith("l"):
        name = name[:-1] if name.endswith("f" if type_ is FLOAT else "l") else ""
    match numbers:
        case [x] if name in _DOMAINS:
            return math.isnan(x) or _DOMAINS[name](x)
        case [x] if type_ in _BOUNDS.get(name, ()):
            least, most = _BOUNDS[name][type_]
            return math.isnan(x) or least <= x <= most
        case [x, y] if name in ("fmod", "remainder"):
            return math.isnan(x) or math.isnan(y) or (math.isfinite(x) and y != 0)
        case [x, y] if name == "atan2":
            return x != 0 or y != 0
        case [x, y] if name == "pow" and type_ in (FLOAT, DOUBLE):
            return _is_errorless_power(x, y)
    return False


def _is_errorless_power(base: float, exponent: float) -> bool:
    try:
        result = math.pow(base, exponent)
    except (ValueError, OverflowError):
        return False
    is_exact = base == 0 or not math.isfinite(base) or not math.isfinite(exponent)
    return is_exact or abs(result) >= sys.float_info.min
