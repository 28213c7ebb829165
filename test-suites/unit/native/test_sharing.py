"""What programs share: the images of one file under several names, and what is known of their loader."""

import os
import shutil
import time
from pathlib import Path

import pytest

ANSWER = "int answer(void) { return 3; }"
MAIN = "int answer(void); int main(void) { return answer(); }"
LINK = "-L. -lanswer '-Wl,-rpath,$ORIGIN'"


@pytest.fixture
def watched(monkeypatch):
    """The names of the programs that were loaded under watch."""
    from pylit.preload.native.loading import Loader

    names, load = [], Loader._load

    def noting(loader, cwd, course, watched):
        if watched:
            names.append(os.path.basename(loader.file))
        return load(loader, cwd, course, watched)

    monkeypatch.setattr(Loader, "_load", noting)
    return names


def call(bench, name, test=0, **settings):
    return bench.run(bench.launch(executable=str(bench.folder / name), test=test), **settings)


@pytest.mark.parametrize("case", ["keeps its path", "asks for its id"])
def test_links_share_images_and_keep_their_own_names(bench, watched, case):
    links = [bench.folder / name for name in ("a", "a-name-that-is-longer-than-the-kernel-keeps")]
    for link in links:
        link.symlink_to(bench.tool)
    bench.preload("tool", *(link.name for link in links))
    for test, path in enumerate([*links, bench.tool, *links]):
        bench.same_as_afresh(bench.launch(executable=str(path), test=test, env={"CASE": case}))
        assert bench.was_copy
    assert watched == ["tool"]


def test_a_link_that_leads_elsewhere_now(bench):
    (link := bench.folder / "link").symlink_to(bench.tool)
    assert call(bench.preload("link"), "link")[0] == 0 and bench.was_copy
    link.unlink()
    link.symlink_to(shutil.which("false"))
    assert [call(bench, "link", test)[0] for test in (1, 2)] == [1, 1]


@pytest.mark.parametrize(
    ("tool", "change"), [("current/tool", "ln -sfn new current"), ("old/tool", "mv old moved && mv new old")]
)
def test_a_path_that_now_leads_to_the_same_file_among_other_libraries(bench, tool, change):
    bench.build(
        {"answer.c": ANSWER, "other.c": ANSWER.replace("3", "4"), "main.c": MAIN},
        "mkdir old new && cc -shared -fPIC other.c -o new/libanswer.so && ln -s old current && cd old &&"
        f"cc -shared -fPIC ../answer.c -o libanswer.so && cc ../main.c -o tool {LINK} && ln tool ../new",
    )
    assert call(bench.preload("tool"), tool)[0] == 3 and bench.was_copy
    bench.build({}, change)
    assert [call(bench, tool, test)[0] for test in (1, 2)] == [4, 4]


def test_a_link_that_follows_a_program_to_another_folder(bench):
    source = '#include <dlfcn.h>\nint main(void) { return !dlopen("plugin.so", RTLD_NOW); }'
    bench.build(
        {"answer.c": ANSWER, "main.c": source},
        "mkdir old && cc -shared -fPIC answer.c -o old/plugin.so && ln -s old current &&"
        "cc main.c -o old/tool -ldl '-Wl,-rpath,$ORIGIN'",
    )
    assert call(bench.preload("tool"), "current/tool")[0] == 0 and bench.was_copy
    bench.build({}, "mv old new && ln -sfn new current")
    assert [call(bench, "current/tool", test)[0] for test in (1, 2)] == [0, 0]


def test_a_program_can_be_overwritten_through_a_link(bench, own_tool):
    (bench.folder / "link").symlink_to(own_tool)
    call(bench.preload("link"), "link")
    assert bench.run(bench.launch("/bin/false", "link", executable=shutil.which("cp")))[0] == 0


def build_pair(bench, second, library=ANSWER, flags=""):
    bench.build(
        {"answer.c": library, "first.c": MAIN, "second.c": second},
        f"cc -shared -fPIC answer.c -o libanswer.so && cc first.c -o first {LINK} &&"
        f"cc -w second.c -o second {LINK} {flags}",
    )
    return bench.preload("first", "second")


def test_kin_are_watched_once_and_are_void_together(bench, watched):
    build_pair(bench, "int answer(void); int main(void) { return answer() + 1; }")
    assert [call(bench, name)[0] for name in ("first", "second")] == [3, 4] and bench.was_copy
    assert watched == ["first"]
    bench.build({"answer.c": ANSWER.replace("3", "5")}, "cc -shared -fPIC answer.c -o libanswer.so")
    time.sleep(0.03)
    assert [call(bench, name, 1)[0] for name in ("second", "first") * 2] == [6, 5, 6, 5] and bench.was_copy


def test_a_program_with_other_libraries_is_no_kin(bench, watched):
    build_pair(bench, MAIN, flags="-Wl,--no-as-needed -lm")
    assert [call(bench, name)[0] for name in ("first", "second")] == [3, 3] and bench.was_copy
    assert watched == ["first", "second"]


def test_a_program_with_other_thread_locals_is_no_kin(bench, watched):
    build_pair(bench, MAIN + "__thread char buffer[100];")
    assert [call(bench, name)[0] for name in ("first", "second")] == [3, 3] and bench.was_copy
    assert watched == ["first", "second"]


def test_a_program_whose_own_code_runs_in_the_loader_is_no_kin(bench):
    source = """
        int answer(void), getpid(void); static long pid;
        static void *choose(void) {
          __asm__ volatile("syscall" : "=a"(pid) : "a"(39) : "rcx", "r11");
          return answer;
        }
        static int chosen(void) __attribute__((ifunc("choose")));
        int main(void) { return chosen() + (pid != getpid()); }"""
    build_pair(bench, source)
    assert [call(bench, name)[0] for name in ("first", "second")] == [3, 3]
    assert bench.said("second is not preloaded: it makes system call 39 while it is loaded")


def test_a_warning_of_the_loader_is_not_lost(bench):
    source = "extern int table[]; int answer(void); int main(void) { return answer() + table[0]; }"
    build_pair(bench, source, library=f"{ANSWER} int table[1];")
    bench.build({"answer.c": f"{ANSWER} int table[9];"}, "cc -shared -fPIC answer.c -o libanswer.so")
    time.sleep(0.03)
    call(bench, "first")
    with open(errors := bench.folder / "errors", "w") as stderr:
        assert call(bench, "second", stderr=stderr.fileno())[0] == 3
    assert "different size" in errors.read_text()


def test_shifted_code_is_mapped_so_that_huge_pages_fit(bench, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.page_cache._LEAST_BYTES", 1 << 22)
    bench.build(
        {"answer.c": f"{ANSWER} char room[1 << 22];", "main.c": MAIN},
        "cc -shared -fPIC answer.c -Wl,--section-start=.init=0x43000 -o libanswer.so &&"
        f"cc main.c -o first {LINK}",
    )
    bench.preload("first")
    assert [call(bench, "first")[0] for _layout in range(2)] == [3, 3] and bench.was_copy
    for pid in bench.starter.pids():
        lines = Path(f"/proc/{pid}/maps").read_text().splitlines()
        start, code = (
            next(x.split() for x in lines if "libanswer" in x and kind in x) for kind in ("r-", "xp")
        )
        address, offset = int(code[0].partition("-")[0], 16), int(code[2], 16)
        assert address - offset != int(start[0].partition("-")[0], 16)
        assert (address - offset) % (2 << 20) == 0


def test_the_kin_of_a_slow_program_are_preloaded_at_their_first_call(bench, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.starter._SLOW_LOADING_SECONDS", 1e-9)
    build_pair(bench, MAIN).preload("first")
    assert [call(bench, name)[0] for name in ("first", "second")] == [3, 3] and bench.was_copy
    assert bench.run(bench.launch())[0] == 0 and not bench.was_copy


def test_a_program_with_broken_section_headers_starts_normally(bench):
    build_pair(bench, MAIN)
    with open(bench.folder / "second", "r+b") as file:
        file.seek(40)  # e_shoff, which the kernel and the loader never read
        file.write(b"\xff" * 8)
    bench.preload("first")
    assert [call(bench, name)[0] for name in ("first", "second")] == [3, 3] and not bench.was_copy


@pytest.fixture
def twins(monkeypatch):
    """The argc of each twin that was made."""
    from pylit.preload.native.constructors import Constructed

    counts, twin = [], Constructed._twin
    monkeypatch.setattr(Constructed, "_twin", lambda *given: counts.append(given[-1].argc) or twin(*given))
    return counts


def next_worker(bench, *asked):
    if bench.starter:
        bench.starter.close()
    return bench.preload(*asked, shared_folder=str(bench.folder))


@pytest.mark.parametrize("case", ["keeps argc and argv", "keeps envp", "points to the test's name"])
def test_what_one_worker_has_seen_holds_for_all_layouts_and_workers(bench, watched, twins, case):
    for calls in ([["a"], ["b"], ["a", "b"]], [["a", "b"], ["c", "d"], ["e"], []]):
        next_worker(bench, "tool")
        for arguments in calls:
            bench.same_as_afresh(bench.launch(*arguments, test=len(calls), env={"CASE": case}))
            assert bench.was_copy
    assert (watched, twins) == (["tool"], [2, 3, 1]) and not bench.said("in each call")


def test_a_place_that_does_not_hold_in_another_layout_is_found_anew(bench, twins, monkeypatch):
    from pylit.preload.native import constructors, places

    def displaced(*given):
        found = places.places_of(*given)
        return tuple((place._replace(offset=place.offset + 8), *value) for place, *value in found)

    monkeypatch.setattr(constructors, "places_of", displaced)
    bench.preload("tool")
    for argument in "ab":
        bench.same_as_afresh(bench.launch(argument, env={"CASE": "keeps argc and argv"}))
    assert twins == [2, 2] and bench.was_copy


def test_what_was_seen_of_a_library_is_void_once_it_changes(bench):
    library = (
        "int n; __attribute__((constructor)) void f(int argc) { n = %s; } int answer(void) { return n; }"
    )
    build_pair(bench, MAIN, library=library % "3")
    assert call(next_worker(bench, "first"), "first")[0] == 3 and bench.said("up to main")
    bench.build({"answer.c": library % "argc == 1"}, "cc -shared -fPIC answer.c -o libanswer.so")
    assert call(next_worker(bench, "first"), "first")[0] == 1 and bench.said("in each call")
