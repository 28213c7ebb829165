"""An example of a pylit plugin: a tool, a substitution and a reporter."""

import pylit


def shout(context):
    """`shout [FILE]` prints its input in capitals."""
    for argument in context.argv[1:]:
        if argument.startswith("--"):
            raise pylit.Refusal(f"shout has no flag {argument}")
    name = context.argv[1] if len(context.argv) > 1 else "-"
    try:
        context.stdout.write(context.read(name).upper())
    except OSError as error:
        return context.fail(f"shout: {name}: {error.strerror}")
    return 0


class Slowest(pylit.Reporter):
    def finish(self, selected, discovered, elapsed):
        slowest = max(selected, key=lambda test: test.result.elapsed or 0)
        print(f"Slowest test: {slowest.getFullName()}")


@pylit.hookimpl
def pylit_tools():
    return [pylit.ToolSpec("shout", shout, reads_all_input=True)]


@pylit.hookimpl
def pylit_substitutions(test):
    return [("%suite_name", test.suite.name)]


@pylit.hookimpl
def pylit_add_options(parser):
    parser.add_argument("--slowest", action="store_true", help="name the slowest test")


@pylit.hookimpl
def pylit_reporters(lit_config):
    return [Slowest()] if lit_config.options.slowest else []
