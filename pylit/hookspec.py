"""The plugin contract."""

import pluggy

hookimpl = pluggy.HookimplMarker("pylit")
