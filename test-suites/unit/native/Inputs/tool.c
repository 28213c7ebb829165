// Prints all that it can find out about itself. Lines that start with `!` differ between two processes.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <x86intrin.h>

extern long kept, unique, *counter;
extern char *text, **words;
extern pthread_mutex_t lock;
void start(int argc, char **argv, char **envp);

static void list(const char *label, char **items) {
  while (items && *items) printf("%s %s\n", label, *items++);
}

static void show(const char *path, const char *keys) {
  char line[4096], key[64] = " ";
  FILE *file = fopen(path, "r");
  if (keys) {
    while (fgets(line, sizeof line, file))
      if (sscanf(line, "%62s", key + 1) == 1 && strstr(keys, key)) fputs(line, stdout);
  } else if (file) {
    for (int c; (c = getc(file)) != EOF;) putchar(c ?: '|');
  }
  puts("");
}

static void describe(int argc, char **argv, char **envp) {
  printf("errno %d, next descriptor %d\n", errno, dup(0));
  printf("argc %d, names %s %s\n", argc, program_invocation_name, program_invocation_short_name);
  list("argv", argv), list("environ", environ), list("words", words);
  printf("adjacent %d %d\n", envp == environ, envp == argv + argc + 1);
  printf("kept %ld, text %s, count %ld\n", kept, text, ++*counter);
  printf("unlock %d, alarm %d, mxcsr %x\n", pthread_mutex_unlock(&lock), alarm(0) > 0, _mm_getcsr());
  printf("cwd %s, exe %s, file %s\n", getcwd(0, 0), realpath("/proc/self/exe", 0), (char *)getauxval(AT_EXECFN));

  void *robust, *frames[16];
  size_t size;
  syscall(SYS_get_robust_list, 0, &robust, &size);
  pthread_mutex_lock(&lock);
  printf("robust %d, thread id %d\n", !!robust, lock.__data.__owner == gettid());
  printf("frames %d\n", backtrace(frames, 16));

  DIR *descriptors = opendir("/proc/self/fd");
  for (struct dirent *entry; (entry = readdir(descriptors));)
    printf("descriptor %s %x\n", entry->d_name, fcntl(atoi(entry->d_name), F_GETFD));
  show("/proc/self/cmdline", 0), show("/proc/self/environ", 0), show("/proc/self/timers", 0);
  show("/proc/self/status", " Name: Umask: PPid: TracerPid: Threads: SigPnd: ShdPnd: SigBlk: SigIgn: SigCgt:");
  printf("!unique %ld\n!random %lx\n", unique, *(long *)getauxval(AT_RANDOM));
  printf("!addresses %p %p %p\n", describe, printf, counter);
}

static int obey(int argc, char **argv, char **envp) {
  const char *order = argc > 1 ? argv[1] : "";
  if (!strcmp(order, "exit")) return atoi(argv[2]);
  if (!strcmp(order, "raise")) raise(atoi(argv[2]));
  if (!strcmp(order, "wait")) pause();
  if (!strcmp(order, "open")) return !dlopen(argv[2], RTLD_LAZY);
  if (!strcmp(order, "copy")) {
    for (int c; (c = getchar()) != EOF;) putchar(c);
    return 0;
  }
  describe(argc, argv, envp);
  return 0;
}

// What libc leaves in registers depends on the processor, and would decide where an image can stop.
__attribute__((zero_call_used_regs("all"))) static void begin(int argc, char **argv, char **envp) {
  if (getenv("IN_MAIN")) start(argc, argv, envp);
}

int main(int argc, char **argv, char **envp) {
  begin(argc, argv, envp);
  return obey(argc, argv, envp);
}
