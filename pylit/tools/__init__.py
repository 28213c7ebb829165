"""The harness's own tools. They come through the same hook as a plugin's."""

from pylit.markers import hookimpl
from pylit.tools.context import ToolSpec

_TOOLS = [
    ToolSpec("!", "pylit.tools.state:lacks_command", on_path=False),
    ToolSpec(":", "pylit.tools.state:do_nothing", on_path=False),
    ToolSpec("FileCheck", "pylit.tools.filecheck:filecheck", reads_all_input=True),
    ToolSpec("cat", "pylit.tools.files:cat", reads_all_input=True, on_path=False),
    ToolSpec("cd", "pylit.tools.state:cd", on_path=False),
    ToolSpec("count", "pylit.tools.count:count", reads_all_input=True),
    ToolSpec("diff", "pylit.tools.diff:diff", reads_all_input=True, on_path=False),
    ToolSpec("echo", "pylit.tools.echo:echo", on_path=False),
    ToolSpec("env", "pylit.tools.state:print_environment", on_path=False),
    ToolSpec("export", "pylit.tools.state:export", on_path=False),
    ToolSpec("mkdir", "pylit.tools.files:mkdir", on_path=False),
    ToolSpec("not", "pylit.tools.state:lacks_command"),
    ToolSpec("popd", "pylit.tools.state:popd", on_path=False),
    ToolSpec("pushd", "pylit.tools.state:pushd", on_path=False),
    ToolSpec("rm", "pylit.tools.files:rm", on_path=False),
    ToolSpec("split-file", "pylit.tools.split_file:split_file", reads_all_input=True),
    ToolSpec("ulimit", "pylit.tools.state:ulimit", on_path=False),
    ToolSpec("umask", "pylit.tools.state:umask", on_path=False),
]

OWN_TOOLS = {spec.name: spec for spec in _TOOLS}

LLVM_TOOLS = ("FileCheck", "count", "not", "split-file")
"""Those that stand in for a program of LLVM's."""

SHELL_BUILTINS = frozenset({":", "cd", "echo", "export", "mkdir", "popd", "pushd", "rm", "ulimit", "umask"})
"""Those that are part of lit's shell and not programs: they cannot crash, and need no working directory."""


def is_own(spec: ToolSpec) -> bool:
    """False for a plugin's tool, even where it takes the place of one of these."""
    return OWN_TOOLS.get(spec.name) is spec


@hookimpl
def pylit_tools() -> list[ToolSpec]:
    return _TOOLS
