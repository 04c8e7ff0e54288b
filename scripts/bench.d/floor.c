/* The least that a referee can do: launch bots, write a fixed request, and block
 * on the answer, with everything pinned to one core. Linux only.
 *
 *   floor pipe|pty MATCHES MOVES REQUEST_FILE BOT...
 *
 * -DSESSION gives each bot a session, and -DPOLL waits as a referee with a
 * deadline must. They show what those two cost, and are not the floor.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { max_bots = 2 };
struct bot { int in, out; };

static struct bot launch(char *path, int use_pty) {
  int in[2], out[2];
  struct termios raw = {0};
  cfmakeraw(&raw);
  if (pipe2(in, O_CLOEXEC) || (use_pty ? openpty(&out[0], &out[1], NULL, &raw, NULL) : pipe(out))) err(1, "streams");
  pid_t pid = vfork();
  if (pid < 0) err(1, "vfork");
  if (pid == 0) {
#ifdef SESSION
    setsid();
#endif
    dup2(in[0], 0);
    dup2(out[1], 1);
    execl(path, path, (char *)NULL);
    _exit(127);
  }
  close(in[0]);
  close(out[1]);
  return (struct bot){in[1], out[0]};
}

static void exchange(struct bot bot, const char *request, size_t size) {
  char answer[256];
  if (write(bot.in, request, size) != (ssize_t)size) errx(1, "a bot has gone");
#ifdef POLL
  poll(&(struct pollfd){bot.out, POLLIN, 0}, 1, -1);
#endif
  if (read(bot.out, answer, sizeof answer) <= 0) errx(1, "a bot has gone");
}

int main(int argc, char **argv) {
  int count = argc - 5;
  if (count < 1 || count > max_bots) errx(2, "usage: floor pipe|pty MATCHES MOVES REQUEST_FILE BOT...");
  static char request[1 << 16];
  ssize_t size = read(open(argv[4], O_RDONLY | O_CLOEXEC), request, sizeof request);
  if (size <= 0) err(1, "%s", argv[4]);
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(sched_getcpu(), &core);
  if (sched_setaffinity(0, sizeof core, &core)) err(1, "pinning");

  for (long matches = atol(argv[2]), moves = atol(argv[3]); matches > 0; matches--) {
    struct bot bots[max_bots];
    for (int i = 0; i < count; i++) {
      const char *seat = i ? "YOU ARE 2\n\n" : "YOU ARE 1\n\n";
      bots[i] = launch(argv[5 + i], strcmp(argv[1], "pty") == 0);
      exchange(bots[i], "HELLO\n\n", 7);
      exchange(bots[i], seat, strlen(seat));
    }
    for (long move = 0; move < moves; move++) exchange(bots[move % count], request, (size_t)size);
    for (int i = 0; i < count; i++) close(bots[i].in);
    while (wait(NULL) > 0) continue;
    for (int i = 0; i < count; i++) close(bots[i].out);
  }
  return 0;
}
