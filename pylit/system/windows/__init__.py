"""Windows. It is type-checked by `mypy --platform win32 -m pylit.system`."""
