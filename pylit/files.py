"""Replace a file so that a reader sees the old content or the new, never a part."""

import os
import stat

# These may lead to a log file, whose earlier lines must stay.
_OPEN_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def replace_file(path: str, data: bytes) -> None:
    """Write `data` to `path` atomically. An existing file keeps its mode, and a symlink its target."""
    mode = os.stat(path).st_mode if os.path.exists(path) else None
    if path.startswith(_OPEN_STREAMS) or (mode is not None and not stat.S_ISREG(mode)):
        with open(path, "ab") as stream:
            stream.write(data)
        return
    path = os.path.realpath(path)
    partial = os.path.join(os.path.dirname(path), f".pylit-{os.urandom(8).hex()}.partial")
    try:
        with open(partial, "xb") as file:
            file.write(data)
        if mode is not None:
            os.chmod(partial, stat.S_IMODE(mode))
        os.replace(partial, path)
    finally:
        if os.path.exists(partial):
            os.remove(partial)
