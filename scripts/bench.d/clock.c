/* A Tron bot for measuring the clock. It walks along its wall, and before each move does what its argument says:
 *
 *   work MS       use that much processor time
 *   count N       N threads count for 50 ms, and the total goes to stderr
 *   sleep, spin, sleep-spin, sleep-threads, crowd, children
 *                 never answer
 *   idle, ponder, ponder-child
 *                 answer at once; the last two spin eight threads out of turn
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double ms(clockid_t clock) {
  struct timespec t;
  clock_gettime(clock, &t);
  return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

static double until;

static void *count(void *total) {
  long n = 0;
  while (ms(CLOCK_MONOTONIC) < until) n++;
  if (total) *(long *)total = n;
  return NULL;
}

static void spin_threads(int n) {
  pthread_t thread;
  until = ms(CLOCK_MONOTONIC) + 30e3;
  while (n--) pthread_create(&thread, NULL, count, NULL);
}

static void count_in_threads(int n) {
  pthread_t threads[8];
  long totals[8], sum = 0;
  until = ms(CLOCK_MONOTONIC) + 50;
  for (int i = 0; i < n; i++) pthread_create(&threads[i], NULL, count, &totals[i]);
  for (int i = 0; i < n; i++) pthread_join(threads[i], NULL), sum += totals[i];
  fprintf(stderr, "%ld\n", sum);
}

static void work(double amount) {
  for (double end = ms(CLOCK_PROCESS_CPUTIME_ID) + amount; ms(CLOCK_PROCESS_CPUTIME_ID) < end;) continue;
}

static void overrun(const char *how) {
  if (!strncmp(how, "sleep", 5)) usleep(how[5] ? 200e3 : 5000e3);
  if (!strcmp(how, "sleep-threads")) spin_threads(3);
  if (!strcmp(how, "crowd")) spin_threads(63);
  for (;;) {
    if (strcmp(how, "children")) work(2);
    else if (fork() == 0) work(2), _exit(0);
    else wait(NULL);
  }
}

int main(int argc, char **argv) {
  if (argc < 2) return 2;
  alarm(30);
  const char *how = argv[1];
  int number = argc > 2 ? atoi(argv[2]) : 0, messages = 0, first = 0;
  if (!strcmp(how, "ponder-child") && fork() == 0) setsid(), alarm(30), spin_threads(8), pause();
  if (!strcmp(how, "ponder")) spin_threads(8);
  for (char line[256]; fgets(line, sizeof line, stdin);) {
    first |= !strcmp(line, "YOU ARE 1\n");
    if (line[0] != '\n') continue;
    if (++messages <= 2) printf("%s\n\n", messages == 1 ? "I AM clock" : "OK");
    else {
      if (!strcmp(how, "work")) work(number);
      else if (!strcmp(how, "count")) count_in_threads(number);
      else if (strcmp(how, "idle") && strncmp(how, "ponder", 6)) overrun(how);
      printf("MOVE %s\n\n", first ? "RIGHT" : "LEFT");
    }
  }
  return 0;
}
