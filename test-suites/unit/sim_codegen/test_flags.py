"""Each flag that shapes DWARF has its effect: the listing has a text with the flag, and lacks it without."""

import re

import pytest

MODULE = """
@g = global i32 0, !dbg !10
declare void @work(<8 x float>, double)
define void @f(<8 x float> %v, double %d) !dbg !4 {
  #dbg_value(<8 x float> %v, !DILocalVariable(name: "v", arg: 1, scope: !4), !DIExpression(), !5)
  #dbg_value(double %d, !DILocalVariable(name: "d", arg: 2, scope: !4), !DIExpression(), !5)
  call void @work(<8 x float> %v, double %d), !dbg !5
  ret void, !dbg !5
}
define void @hole() { ret void }
define void @h() !dbg !6 { ret void, !dbg !DILocation(line: 2, scope: !6) }
!5 = !DILocation(line: 1, scope: !4)
!6 = distinct !DISubprogram(name: "h", type: !DISubroutineType(types: !{}), unit: !0,
                            spFlags: DISPFlagDefinition)
!10 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g", type: !3), expr: !DIExpression())
"""
EFFECTS = [
    ("", "-no-dwarf-ranges-section", r"DW_TAG_compile_unit\n(.*DW_AT_.*\n)*.*DW_AT_high_pc"),
    ("", "-use-dwarf-ranges-base-address-specifier", r"\.Ldebug_ranges0:\n\t\.quad\t-1"),
    ("", "-dwarf-sections-as-references=Enable", r"\.debug_info +# Offset of Compilation Unit"),
    ("", "-accel-tables=Apple", r"\.apple_names"),
    ("", "-accel-tables=Dwarf", r"\.debug_names"),
    ("", "-force-dwarf-frame-section", r"\.cfi_sections \.eh_frame, \.debug_frame"),
    ("", "-dwarf64", "DWARF64 Mark"),
    ("", "-mcpu=haswell", r"f:v <- \$xmm0"),
    ("", "-mattr=+avx", r"f:v <- \$xmm0"),
    ("-mcpu=haswell", "-mattr=-avx", r"f:v <- \[DW_OP_LLVM_fragment 0 128\]"),
    ("", "-mattr=+soft-float", r"f:d <- \$r8"),
    ("-debugger-tune=sce", "-debug-entry-values", "DW_OP_GNU_entry_value"),
]


@pytest.mark.parametrize(("common", "flag", "text"), EFFECTS)
def test_a_flag_has_its_effect(llc, in_unit, common, flag, text):
    with_flag, without = (llc(in_unit(MODULE), f"{common} {each}").decode() for each in (flag, ""))
    assert re.search(text, with_flag)
    assert not re.search(text, without)
