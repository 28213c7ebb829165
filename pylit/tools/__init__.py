"""The harness's own tools. They come through the same hook as a plugin's."""

from pylit.hookspec import hookimpl
from pylit.tools.context import ToolSpec

_TOOLS = [
    ToolSpec("!", "pylit.tools.wrappers:run_wrapped", on_path=False),
    ToolSpec(":", "pylit.tools.state:do_nothing", on_path=False),
    ToolSpec("FileCheck", "pylit.tools.filecheck:filecheck", reads_all_input=True),
    ToolSpec("cat", "pylit.tools.files:cat", reads_all_input=True, on_path=False),
    ToolSpec("cd", "pylit.tools.state:cd", on_path=False),
    ToolSpec("count", "pylit.tools.count:count", reads_all_input=True),
    ToolSpec("diff", "pylit.tools.diff:diff", reads_all_input=True, on_path=False),
    ToolSpec("echo", "pylit.tools.echo:echo", on_path=False),
    ToolSpec("env", "pylit.tools.wrappers:run_wrapped", on_path=False),
    ToolSpec("export", "pylit.tools.state:export", on_path=False),
    ToolSpec("mkdir", "pylit.tools.files:mkdir", on_path=False),
    ToolSpec("not", "pylit.tools.wrappers:run_wrapped"),
    ToolSpec("popd", "pylit.tools.state:popd", on_path=False),
    ToolSpec("pushd", "pylit.tools.state:pushd", on_path=False),
    ToolSpec("rm", "pylit.tools.files:rm", on_path=False),
    ToolSpec("split-file", "pylit.tools.split_file:split_file", reads_all_input=True),
    ToolSpec("ulimit", "pylit.tools.state:ulimit", on_path=False),
    ToolSpec("umask", "pylit.tools.state:umask", on_path=False),
]

SHELL_BUILTINS = frozenset({":", "cd", "echo", "export", "mkdir", "popd", "pushd", "rm", "ulimit", "umask"})
"""Those that are part of lit's shell and not programs: they cannot crash, and need no working directory."""


@hookimpl
def pylit_tools() -> list[ToolSpec]:
    return _TOOLS
