// A library that does whatever the variable CASE names, and keeps the outcome for the tool to print.
// Its constructor does so, unless IN_MAIN is set.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <x86intrin.h>

long kept, unique;     // The first is the same in two equal calls, and the second is not.
char *text = "";
char **words;
long *counter;         // Each call adds one.
pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;

struct { char **envp; long number; } table[4];

static void *idle(void *unused) { for (;;) pause(); }
static void ignore(int number) {}
static void bye(void) { puts("bye"); }
static void show(void) { for (int i = 0; i < 4; i++) printf("%d %ld\n", table[i].envp == environ, table[i].number); }
static void *map(int flags) { return mmap(0, 8, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | flags, -1, 0); }

#define CASE(name) else if (!strcmp(which, name))

void start(int argc, char **argv, char **envp) {
  const char *which = getenv("CASE");
  struct stat status;
  struct timespec now;
  counter = calloc(1, sizeof *counter);
  if (!which) {}
  // Each step waits for a multiplication, so this takes over 20 ms even at 5 GHz. It may not read a clock.
  CASE("slow") for (volatile unsigned long i = 0, n = 3; i < 30000000; i++) n = n * n + 1;
  CASE("keeps argc and argv") kept = argc, words = argv;
  CASE("keeps envp") words = envp;
  CASE("keeps envp in a table") { for (int i = 0; i < 4; i++) table[i].envp = envp, table[i].number = i + 1; atexit(show); }
  CASE("keeps its name") text = argv[0];
  CASE("keeps its path") text = strdup((char *)getauxval(AT_EXECFN));
  CASE("keeps a variable") text = getenv("MODE") ?: "none";
  CASE("reads a variable") kept = atoi(getenv("MODE") ?: "7");
  CASE("points to the test's name") text = getenv("LIT_CURRENT_TESTCASE");
  CASE("maps private memory") counter = map(MAP_PRIVATE);
  CASE("registers an exit handler") atexit(bye);
  CASE("flushes to zero") _mm_setcsr(_mm_getcsr() | 0x8040);
  CASE("asks where stderr is") kept = lseek(2, 0, SEEK_CUR);
  CASE("asks what stderr is") fstat(2, &status), kept = status.st_mode + status.st_size;

  CASE("asks for many arguments") kept = argc > 2;
  CASE("asks for one count") kept = argc == 4;
  CASE("counts its arguments") while (argv[kept]) text = ++kept > 2 ? "many" : "few";
  CASE("looks for a flag") for (int i = 1; i < argc; i++) kept |= !strcmp(argv[i], "--flag");
  CASE("looks for a lone flag") kept = argc == 2 && !strcmp(argv[1], "--flag");
  CASE("keeps an argument") text = argc > 1 ? argv[1] : "";
  CASE("changes an argument") argv[argc - 1] = "changed";
  CASE("reads the test's name") kept = !!strchr(getenv("LIT_CURRENT_TESTCASE"), '3');
  CASE("reads PWD") kept = strlen(getenv("PWD"));
  CASE("sets a variable") setenv("ADDED", "1", 1);
  CASE("removes a variable") unsetenv("PWD");
  CASE("asks for its folder") text = getcwd(0, 0);
  CASE("looks for a file") kept = access("marker", F_OK);
  CASE("opens a file") kept = open("/dev/null", O_RDONLY);
  CASE("writes") kept = write(1, "hello\n", 6);
  CASE("prints") puts("hello");
  CASE("asks about stdout") fstat(1, &status), kept = status.st_mode;
  CASE("asks which stderr") fstat(2, &status), unique = status.st_ino;
  CASE("asks for its umask") umask(kept = umask(0));
  CASE("maps shared memory") counter = map(MAP_SHARED);
  CASE("maps memory that a fork wipes") madvise(counter = map(MAP_PRIVATE), 8, MADV_WIPEONFORK), *counter = 5;
  CASE("holds a lock") pthread_mutex_lock(&lock);
  CASE("starts a thread") pthread_create(malloc(sizeof(pthread_t)), 0, idle, 0);
  CASE("handles a signal") signal(SIGTRAP, SIG_IGN), signal(SIGUSR1, ignore);
  CASE("sets an alarm") alarm(1000);
  CASE("opens a library") kept = !!dlopen("libm.so.6", RTLD_LAZY);
  CASE("asks for its id") unique = getpid();
  CASE("reads the clock") clock_gettime(CLOCK_MONOTONIC, &now), unique = now.tv_nsec;
  CASE("reads the time") kept = time(0) > 0;
  CASE("counts cycles") unique = __rdtsc();
  CASE("draws random bytes") kept = getrandom(&unique, 8, GRND_NONBLOCK);
  CASE("takes the kernel's random bytes") unique = *(long *)getauxval(AT_RANDOM);
  CASE("exits") _exit(9);
  CASE("crashes") *(volatile int *)0 = 0;
  else abort();
}

__attribute__((constructor)) static void construct(int argc, char **argv, char **envp) {
  if (!getenv("IN_MAIN")) start(argc, argv, envp);
}
