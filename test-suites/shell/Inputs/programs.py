"""Small programs for the tests of the shell. The first argument says which."""

import os
import sys

name, *arguments = sys.argv[1:]
sys.stdout.reconfigure(newline="\n")
match name:
    case "words":
        print(*(f"<{word}>" for word in arguments), sep="\n")
    case "both":
        print("out", flush=True)
        print("err", file=sys.stderr)
    case "copy":
        sys.stdout.buffer.writelines(sys.stdin.buffer)
    case "head":
        sys.stdout.buffer.write(sys.stdin.buffer.readline())
    case "seq":
        sys.stdout.writelines(f"{number}\n" for number in range(int(arguments[0])))
    case "exit":
        sys.exit(int(arguments[0]))
    case "run":
        import subprocess

        sys.exit(subprocess.call(arguments))
    case "variables":
        print(*(f"{variable}={os.environ.get(variable)}" for variable in arguments))
    case _:
        raise ValueError(name)
