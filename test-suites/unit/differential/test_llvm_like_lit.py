"""`lit.llvm`, behaviour by behaviour. One config tries many settings, and prints what came of each."""

import pytest

LINKERS = ["ld.lld", "lld-link", "ld64.lld", "wasm-ld"]
BUILD = {
    "a.t": "RUN: true",
    **{f"{folder}/{name}": "" for folder in ("bin", "own", "lld") for name in LINKERS},
    **{f"{folder}/clang": "#!/bin/sh\necho /resource/include\n" for folder in ("bin", "own", "cfe", "more")},
    **{f"bin/{name}": "" for name in ("opt", "llc", "FileCheck", "count", "not", "a.out")},
    "bin/llvm-config": "#!/bin/sh\necho ON\necho X86 ARM\n",
    "bin/apple": "#!/bin/sh\necho $VERSION\n",
    "bin/open": "#!/bin/sh\necho clang version 22.1.0\n",
    "bin/failing": "#!/bin/sh\necho out\necho err >&2\nexit 3\n",
    "bin/driver": '#!/bin/sh\ntest "$*" = "-target x -fbounds-safety -###"\n',
    "some/ld.lld": "",
    "some/wasm-ld": "",
}

PRELUDE = r"""
import copy, re
from lit.llvm.config import LLVMConfig
from lit.llvm.subst import FindTool, ToolSubst
here = os.path.dirname(__file__)
at = lambda name: os.path.join(here, name)
LINES = '''opt -opt opt-x x/opt opt.ll <opt ^opt %opt (opt) opt++ llc | count 1 | not x not a.out aXout
    clang++ %clang++ %clang %clang_cl %clangxx %clang_cc1 %clang-cl  clang -cc1 x %clang_analyze_cc1
    ld.lld ldxlld -fuse-ld=lld-link -flavor ld.lld /ld64.lld wasm-ld wasm-ld.exe FileCheck %FileCheck'''

def show(call="None", **settings):
    own = copy.deepcopy(config)
    own.llvm_tools_dir = at("bin")
    own.host_triple = own.target_triple = "x86_64-pc-linux-gnu"
    vars(own).update(settings)
    print("==", call, settings)
    try:
        llvm = LLVMConfig(lit_config, own)
        print(repr(eval(call, globals(), {"llvm": llvm})), llvm.use_lit_shell)
    except SystemExit:
        print("fatal")
    text = LINES
    for pattern, replacement in own.substitutions:
        text = re.sub(pattern, replacement, text)
    print(sorted(own.available_features), sorted(own.environment.items()), getattr(own, "clang", "unset"))
    print(text, [value if "(" in key else (key, value) for key, value in own.substitutions])
"""

TRIPLES = """
    x86_64-unknown-linux-gnu x86_64-linux-gnu x86_64-pc-windows-msvc x86_64-w64-windows-gnu
    x86_64-w64-mingw32 x86_64-apple-darwin23.1.0 x86_64h-apple-macosx14 x86_64-unknown-freebsd14.0
    x86_64-pc-windows-cygnus x86_64-scei-ps4 x86_64-sie-ps5 x86_64-pc-win32 x86_64-PC-Windows-MSVC
    amd64-unknown-openbsd x86-pc-linux i386-pc-solaris2.11 i486-pc-linux i686-pc-windows-msvc19.30
    i686-pc-win32 i786-pc-linux-gnu i686-apple-darwin aarch64-unknown-linux-gnu aarch64_be-none-elf
    aarch64-pc-windows-msvc arm64-apple-darwin arm64e-apple-ios arm64_32-apple-watchos
    arm64ec-pc-windows-msvc arm-none-eabi armv7a-unknown-linux-gnueabihf armeb-none-eabi
    thumbv7-pc-windows-msvc thumbv7m-none-eabi riscv32-unknown-elf riscv32-unknown-elfx
    riscv32-unknown-linux-gnu riscv32-none-unknown-elf riscv64-unknown-elf riscv64-unknown-elfx
    riscv64-unknown-linux-gnu riscv64be-none-elf riscv64-none-none-elf riscv32be-unknown-elf
    ppc64le-redhat-linux powerpc64le-unknown-linux-gnu ppc64le-unknown-freebsd powerpc64-ibm-aix7.2.0.0
    powerpc-ibm-aix s390x-ibm-zos s390x-ibm-linux loongarch64-unknown-linux-gnu loongarch32-unknown-elf
    mips64el-unknown-linux-gnuabi64 sparcv9-sun-solaris2.11 wasm32-unknown-wasi hexagon-unknown-elf
    amdgcn-amd-amdhsa nvptx64-nvidia-cuda x86_64-a-b-c-d x86_64-unknown-windows-itanium x86_64-unknown-uefi
"""


def agree(compare, body, command=".", env=None):
    assert "== " in compare(BUILD, command, config=PRELUDE + body, env=env)


def test_triples(compare):
    agree(
        compare,
        f"""
for triple in {TRIPLES.split()}:
    show(target_triple=triple)
    show("llvm.clang_setup()", host_triple=triple, target_triple=triple)
    for name in ("normalize_triple", "make_itanium_abi_triple", "make_msabi_triple"):
        show(f"llvm.{{name}}({{triple!r}})")
for odd in ("x86_64--", "x86.1-b-c", "wasm32-wasi", "bpf"):
    show(f"llvm.make_itanium_abi_triple({{odd!r}})", target_triple=odd)
    show(f"llvm.make_msabi_triple({{odd!r}})")
for nothing in ("", None):
    show("llvm.clang_setup()", target_triple=nothing)
    show("llvm.clang_setup()", host_triple=nothing, target_triple=nothing)
""",
    )


def test_features_of_a_build(compare):
    agree(
        compare,
        """
names = "Address HWAddress Memory MemoryWithOrigins Thread Undefined Leaks DataFlow Type Realtime".split()
for value in ["", "Address;Undefined", "Undefined, Address", "Address; Thread", *names]:
    for spelling in (value, value.lower(), value.upper()):
        show(llvm_use_sanitizer=spelling)
for value in (0, 1, "", "0", "1", "OFF", "ON", True, False, None):
    show(have_zlib=value, have_zstd=value, reverse_iteration=value)
""",
    )


@pytest.mark.parametrize(
    ("flags", "env"),
    [
        ("--update-tests", {}),
        ("-Drun_long_tests=1 -Duse_gmalloc=1", {"LIT_USE_INTERNAL_SHELL": "1"}),
        ("-Drun_long_tests=no -Duse_gmalloc", {"LIT_USE_INTERNAL_SHELL": "", "ASAN_OPTIONS": "a=1"}),
        ("-Duse_gmalloc=on -Dgmalloc_path=/g -Dllc=mine", {"LLVM_ENABLE_MACHINE_VERIFIER": "1"}),
        ("-Dopt= -Dclang=mine -DFileCheck=other", {"CLANG": "/bin/echo", "LIBRARY_PATH": "/lib"}),
    ],
)
def test_parameters_and_variables(compare, flags, env):
    body = """
show(environment={})
show(target_triple="x86_64-apple-darwin", host_triple="x86_64-apple-darwin")
show("llvm.add_tool_substitutions(['opt', 'llc']), llvm.use_clang(), llvm.use_default_substitutions()")
"""
    agree(compare, body, f"{flags} .", env)


def test_where_clang_and_lld_are_found(compare):
    agree(
        compare,
        """
folders = dict(mine_tools_dir=at("own"), clang_tools_dir=at("cfe"), lld_tools_dir=at("lld"))
libraries = {f"{x}_dir": f"/{x}" for x in "mine_libs clang_libs lld_libs llvm_shlib llvm_libs".split()}
for tool in ("use_clang", "use_lld"):
    for name in ("Mine", "other", "clang", "LLD", "llvm"):
        show(f"llvm.{tool}()", name=name, **folders, **libraries, llvm_plugin_ext=".so")
    show(f"llvm.{tool}([at('more'), at('some')])", name="mine", **folders)
    show(f"llvm.{tool}()", name="mine", mine_tools_dir="", mine_libs_dir=None)
    for arguments in ("", "required=False", "required=False, use_installed=True"):
        for folder in (at("some"), at("absent"), ""):
            show(f"llvm.{tool}({arguments})", llvm_tools_dir=folder, environment={"PATH": at("own")})
show("llvm.use_clang(additional_flags=['-w', '-g'])", environment={"PATH": "", "CPATH": "x", "INCLUDE": "y"})
""",
    )


def test_other_calls(compare):
    calls = """
        add_err_msg_substitutions()
        feature_config([('-a', {'ON': 'asserts', 'OFF': 'no', 'N$': 'end'}), ('-t', str.split)])
        with_environment('PATH', ['/a/', '/bin', '/b/../a'], True)
        with_environment('NEW', '/a:/b', append_path=True)
        with_environment('NEW', [], append_path=True)
        with_environment('NEW', '', append_path=True)
        with_system_environment(['HOME', 'ABSENT'])
        with_system_environment('PATH', append_path=True)
        clear_environment(['PATH', 'ABSENT'])
        get_process_output([at('bin/failing')])
        get_process_output([at('absent')])
        check_process_success([at('bin/failing')])
        get_clang_builtin_include_dir(at('bin/clang'))
        get_clang_has_lsan(at('bin/open'), 'x86_64-apple-darwin')
        get_clang_has_lsan(at('bin/open'), 'arm64-apple-darwin')
        get_clang_has_lsan(at('bin/open'), 'aarch64-unknown-linux-gnu')
        get_clang_has_lsan(at('bin/open'), 'x86_64-unknown-freebsd')
        get_clang_has_lsan('', 'x86_64-unknown-linux-gnu')
        add_tool_substitutions(['opt', 'llc', 'gone', 'a.out', ToolSubst('x', unresolved='ignore')])
        add_tool_substitutions(['opt', ToolSubst('gone', unresolved='break')])
        add_tool_substitutions([ToolSubst('missing', unresolved='fatal')])
        add_tool_substitutions([ToolSubst('%opt', FindTool('opt'), post='.', extra_args=['-S'])])
        add_tool_substitutions([ToolSubst('opt', launcher='time')])
        add_tool_substitutions([ToolSubst('%opt', FindTool('gone'))])
        add_tool_substitutions([ToolSubst('opt', pre=None, post=None)])
        add_tool_substitutions([ToolSubst('llc', '', unresolved='ignore')])
        add_tool_substitutions([ToolSubst(r'\\bopt\\b', 'x', verbatim=True)])
        add_tool_substitutions(['wasm-ld', 'opt', 'gone'], [at('some'), at('bin')])
        add_tool_substitutions(['wasm-ld', 'opt'], at('some'))
        use_llvm_tool('missing', search_env='MISSING', required=True)
        use_llvm_tool('missing')
        use_llvm_tool('opt', quiet=True)
        use_llvm_tool('opt', search_env='HOME')
        use_llvm_tool('wasm-ld', search_paths=[at('some')])
        use_llvm_tool('sh', use_installed=True)
        use_default_substitutions()
    """
    body = "".join(f"show({'llvm.' + call.strip()!r})\n" for call in calls.strip().split("\n"))
    body += """
show("llvm.add_err_msg_substitutions()", errc_messages="a;b c;d;e")
for version in ("Apple LLVM version 9.1.0 clang", "Apple clang version 15.0.0", "gcc 12"):
    show("llvm.get_clang_has_lsan(at('bin/apple'), 'x86_64-apple-darwin')", environment={"VERSION": version})
"""
    agree(compare, body)


def test_leak_checks_of_an_address_sanitizer_build(compare):
    agree(
        compare,
        """
versions = ("clang version 22.1.0 /Users/Apple/bin", "Apple clang version 15.0.0", "gcc 12")
for triple in ("x86_64-apple-darwin", "arm64-apple-darwin", "x86_64-pc-linux-gnu"):
    for sanitizer in ("Address", "Undefined;address", "HWAddress", ""):
        build = dict(target_triple=triple, llvm_use_sanitizer=sanitizer)
        show(**build)
        show(**build, host_cxx=at("bin/open "), environment={"ASAN_OPTIONS": "a=1"})
        for version in versions:
            show(**build, host_cxx=at("bin/apple"), environment={"VERSION": version})
""",
    )


def test_with_no_tools_folder_the_systems_default_path_is_searched(compare):
    agree(
        compare,
        """
os.defpath = at("lld") + os.pathsep + at("cfe")
for call in ("use_llvm_tool('clang')", "use_llvm_tool('clang', search_paths=[])", "use_clang()", "use_lld()"):
    show(f"llvm.{call}", llvm_tools_dir="")
show("llvm.use_clang(use_installed=True)", llvm_tools_dir="", environment={"PATH": at("own")})
""",
    )


def test_normalized_slashes_in_a_tools_path(compare):
    body = r"""
show("llvm.use_llvm_tool('opt', 'OPT')", environment={"OPT": r"C:\build\opt"})
"""
    for value in ("1", "0"):
        agree(compare, body, f"-Duse_normalized_slashes={value} .")


def test_bounds_safety(compare):
    agree(
        compare,
        """
for clang in (None, at("bin/failing"), at("bin/driver")):
    show("llvm.clang_has_bounds_safety(), llvm.clang_has_bounds_safety(['-target', 'x'])", clang=clang)
""",
    )


def test_an_unknown_word_for_unresolved_is_harmless_if_the_tool_is_found(compare):
    agree(compare, """show("llvm.add_tool_substitutions([ToolSubst('opt', unresolved='error')])")""")
