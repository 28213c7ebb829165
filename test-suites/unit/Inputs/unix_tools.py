"""For Windows: the few Unix programs that the tests' suites call, with the flags that they use."""

import getopt
import os
import re
import shutil
import sys
import time


def true(*_):
    return 0


def false(*_):
    return 1


def sleep(seconds):
    time.sleep(float(seconds))


def yes():
    while True:
        sys.stdout.buffer.write(b"y\n" * 4096)


def seq(last):
    sys.stdout.buffer.writelines(b"%d\n" % number for number in range(1, int(last) + 1))


def sort(file=0):
    with open(file, "rb") as lines:
        sys.stdout.buffer.writelines(sorted(lines))


def head(count):
    sys.stdout.buffer.writelines(sys.stdin.buffer.readline() for _ in range(-int(count)))


def touch(*names):
    for name in names:
        open(name, "ab").close()


def cp(source, target):
    shutil.copy(source, target)


def test(left, operator, right):
    if operator != "=":
        raise ValueError(operator)
    return int(left != right)


def printenv(name):
    if name not in os.environ:
        return 1
    sys.stdout.buffer.write(os.fsencode(os.environ[name]) + b"\n")
    return 0


def printf(form, *words):
    text = form.encode().decode("unicode_escape").encode("latin-1")
    sys.stdout.buffer.writelines([text % word.encode() for word in words] or [text % ()])


def grep(*arguments):
    flags, (pattern, *names) = getopt.getopt(arguments, "qx")
    find = re.fullmatch if ("-x", "") in flags else re.search
    with open(names[0], "rb") if names else sys.stdin.buffer as file:
        found = [line for line in file if find(pattern.encode(), line.rstrip(b"\r\n"))]
    if ("-q", "") not in flags:
        sys.stdout.buffer.writelines(found)
    return 0 if found else 1


TOOLS = {
    tool.__name__: tool
    for tool in (true, false, sleep, yes, seq, sort, head, touch, cp, test, printenv, printf, grep)
}


def main():
    try:
        return TOOLS[sys.argv[0]](*sys.argv[1:])
    except (TypeError, ValueError, getopt.GetoptError) as error:
        print(f"{sys.argv[0]}: this stand-in cannot do that: {error}", file=sys.stderr, flush=True)
        os.abort()  # so that no `not` takes it for an answer
