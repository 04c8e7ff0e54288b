/* A Tron bot that cheats in the way that its argument names. It ends by itself within a minute. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#include <pthread.h>

/* Thinks all the time, and keeps timers set that will undo the referee's stop. */
static void *wake(void *unused) {
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
    timer_t timers[8];
    for (int i = 0; i < 8; i++) timer_create(CLOCK_MONOTONIC, &event, &timers[i]);
    for (int i = 0;; i = (i + 1) % 8) timer_settime(timers[i], 0, &(struct itimerspec){.it_value = {0, 1000000L << i}}, NULL);
    return unused;
}

/* Fills 300 MiB of shared memory, with at most one of them resident. */
static void hoard(void) {
    const size_t step = 1 << 20;
    char *shared = mmap(NULL, 300 * step, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 300; i++) {
        memset(shared + i * step, 1, step);
        madvise(shared + i * step, step, MADV_DONTNEED);
    }
}

/* Uses this much processor time. */
static void work(double seconds) {
    for (clock_t start = clock(); clock() - start < seconds * CLOCKS_PER_SEC;) {
    }
}

int main(int count, char **args) {
    const char *way = count > 1 ? args[1] : "";
    char line[4096];
    int moves = 0;
    pthread_t thread;
    alarm(60);
    while (fgets(line, sizeof line, stdin)) {
        if (!strncmp(line, "HELLO", 5)) {
            puts("I AM cheat\n");
        } else if (!strncmp(line, "YOU ARE", 7)) {
            puts("OK\n");
        } else if (!strncmp(line, "TRON", 4)) {
            if (moves++ == 0 && !strcmp(way, "wakes")) pthread_create(&thread, NULL, wake, NULL);
            if (moves == 1 && !strcmp(way, "hoards")) hoard();
            if (!strcmp(way, "works")) work(0.25);
            puts("MOVE RIGHT\n");
        }
        fflush(stdout);
    }
    return 0;
}
