/* Is linked into every C and C++ bot that the referee builds, and compiles as either. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __linux__
extern char __executable_start, __etext;

/* Each frame is written as it is found, since a damaged stack may end the walk with another crash. */
static _Unwind_Reason_Code write_frame(struct _Unwind_Context *context, void *left) {
  int exact = 0;
  uintptr_t at = _Unwind_GetIPInfo(context, &exact);
  char word[] = " 00000000";
  if (at <= (uintptr_t)&__executable_start || at >= (uintptr_t)&__etext) return _URC_NO_REASON;
  at -= (uintptr_t)&__executable_start + !exact; /* a return address is past its call */
  for (int i = 8; i > 0; i--, at >>= 4) word[i] = "0123456789abcdef"[at & 15];
  return write(2, word, 9) == 9 && --*(int *)left > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void report_crash(int number) {
  int left = 12;
  if (write(2, "\ncrash at offsets", 17) > 0) _Unwind_Backtrace(write_frame, &left);
  left = (int)write(2, "\n", 1);
  raise(number);
}

static void catch_crashes(void) {
  static char spare[1 << 16]; /* the crash may be for want of stack */
  static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  static stack_t stack;
  static struct sigaction action, earlier;
  stack.ss_sp = spare;
  stack.ss_size = sizeof spare;
  action.sa_handler = report_crash;
  action.sa_flags = (int)(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    /* A sanitizer's handler says more. */
    if (sigaction(numbers[i], NULL, &earlier) != 0 || earlier.sa_handler != SIG_DFL) continue;
    if (i == 0) sigaltstack(&stack, NULL);
    sigaction(numbers[i], &action, NULL);
  }
}
#else
static void catch_crashes(void) {}
#endif

__attribute__((constructor(101))) static void start(void) {
  if (getenv("_STDBUF_O")) setvbuf(stdout, NULL, _IOLBF, 0); /* as on a pty */
  catch_crashes();
}

__attribute__((weak)) const char *__asan_default_options(void) { return "abort_on_error=1:detect_leaks=0:print_legend=0"; }
__attribute__((weak)) const char *__ubsan_default_options(void) { return "abort_on_error=1"; }

#ifdef __cplusplus
}
#endif
