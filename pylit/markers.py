"""The decorators of pylit's hooks."""

import pluggy

hookimpl = pluggy.HookimplMarker("pylit")
hookspec = pluggy.HookspecMarker("pylit")
