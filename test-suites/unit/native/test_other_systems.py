"""What other kernels and other versions of glibc do. An indirect function acts it out inside the loader."""

import pytest

SOURCE = """
    #define _GNU_SOURCE
    #include <pthread.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <sys/prctl.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    static __thread int beside_the_threads_record;
    static long own;
    static void ask(long call, void *address, long size) {
      __asm__ volatile("syscall" : "+a"(call) : "D"(address), "S"(size), "d"(0) : "rcx", "r11", "memory");
    }
    static int nothing(void) { return 0; }
    static void *choose(void) { IN_LOADER; return nothing; }
    static int chosen(void) __attribute__((ifunc("choose")));
    int main(void) {
      pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
      char *cleared;
      pthread_mutex_lock(&lock);
      prctl(PR_GET_TID_ADDRESS, &cleared);
      printf("owner %d, word %d\\n", lock.__data.__owner == getpid(), beside_the_threads_record);
      printf("cleared at %td\\n!own %ld\\n", cleared - (char *)pthread_self(), own);
      return chosen();
    }
"""


def calls_after(bench, in_loader):
    bench.build({"tool.c": SOURCE.replace("IN_LOADER", in_loader)}, "cc -w -pthread tool.c -o tool")
    bench.tool = str(bench.folder / "tool")
    bench.preload("tool")
    return [bench.same_as_afresh(bench.launch(test=test)) for test in range(4)]


def test_the_word_that_is_cleared_at_exit_need_not_be_the_thread_id(bench):
    calls_after(bench, "ask(SYS_set_tid_address, &beside_the_threads_record, 0)")
    assert bench.was_copy


def test_libc_may_draw_mallocs_mark_in_the_loader(bench):
    calls_after(bench, "ask(SYS_getrandom, stdin->_unused2 + 4, 8)")
    assert bench.was_copy


def test_a_program_may_not_draw_random_bytes_in_the_loader(bench):
    assert len({call["own"] for call in calls_after(bench, "ask(SYS_getrandom, &own, 8)")}) == 4
    assert bench.said("makes getrandom while it is loaded")


def test_a_kernel_whose_vdso_is_full(bench, monkeypatch):
    monkeypatch.setattr("pylit.preload.native.runner._HOSTS", ["/ld-linux"])
    calls_after(bench, "")
    if bench.said("room to spare"):
        pytest.skip("this loader is full too")
    assert bench.was_copy
