"""All that differs between operating systems. No other module asks which one it is on.

`posix` and `windows` export the same names.
"""

import sys

from pylit.system.interpreter import python_command as python_command
from pylit.system.launch import Launch as Launch
from pylit.system.launch import Process as Process
from pylit.system.launch import Starter as Starter

if sys.platform == "win32":
    from pylit.system.windows import *  # noqa: F403
else:
    from pylit.system.posix import *  # noqa: F403
