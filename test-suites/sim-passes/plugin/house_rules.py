import pylit
from pylit_sim.ir.values import is_null, null_value
from pylit_sim.passes import FunctionPass, debug


def narrow_compare(editor, context):
    """Test a value for zero without widening it first."""
    for wide in editor.instructions():
        if wide.opcode not in ("zext", "sext"):
            continue
        narrow = wide.operands[0]
        for user in editor.users(wide):
            if user.opcode == "icmp" and user.predicate in ("eq", "ne") and is_null(user.operands[1]):
                editor.set_operand(user, 0, narrow)
                editor.set_operand(user, 1, null_value(narrow.type))
        if not editor.use_count(wide):
            debug.erase_and_salvage(editor, [wide])


def no_forged_pointers(module, reporter):
    for function in module.functions:
        for instruction in function.instructions():
            if instruction.opcode == "inttoptr":
                reporter.fail("Pointers may not be made from integers", instruction)


@pylit.hookimpl
def pylit_sim_passes():
    return [FunctionPass("narrow-compare", narrow_compare)]


@pylit.hookimpl
def pylit_sim_verifier_rules():
    return [no_forged_pointers]
