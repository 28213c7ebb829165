"""What a config gets from `import lit`."""

from importlib import import_module
from types import ModuleType

from pylit.version import LIT_VERSION

__version__ = LIT_VERSION
__versioninfo__ = tuple(map(int, LIT_VERSION.split(".")))


def __getattr__(name: str) -> ModuleType:
    """Configs write `lit.util.which` after importing only `lit.formats`. Such a module is imported on use."""
    return submodule(__name__, name)


def submodule(package: str, name: str) -> ModuleType:
    try:
        return import_module(f"{package}.{name}")
    except ModuleNotFoundError as error:
        if error.name != f"{package}.{name}":
            raise
        raise AttributeError(f"module {package!r} has no attribute {name!r}") from None
