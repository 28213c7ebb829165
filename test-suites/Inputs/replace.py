"""usage: replace.py REGEX TEXT FILE. It stands for `sed`, which Windows lacks."""

import re
import sys

pattern, text, name = sys.argv[1:]
with open(name, "rb") as file:
    sys.stdout.buffer.write(re.sub(pattern.encode(), text.encode(), file.read(), flags=re.MULTILINE))
