/* The least that a referee can do: launch bots, write a fixed request, and block
 * on the answer, with everything pinned to one core. Linux only.
 *
 *   floor pipe|pty MATCHES MOVES REQUEST_FILE BOT...
 *
 * -DSESSION gives each bot a session, -DPOLL waits as a referee with a deadline
 * must, and -DKEEPER has another process start and reap each bot, as one that is
 * to outlive the referee must. They show what those cost, and are not the floor.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { max_bots = 2 };
struct bot { int in, out; };

static void start(char *path, int in, int out) {
  pid_t pid = vfork();
  if (pid < 0) err(1, "vfork");
  if (pid == 0) {
#ifdef SESSION
    setsid();
#endif
    dup2(in, 0);
    dup2(out, 1);
    execl(path, path, (char *)NULL);
    _exit(127);
  }
}

#ifdef KEEPER
static int keepers[max_bots];

/* Sends or receives a byte, with a bot's two streams. */
static int pass(int socket, int streams[2], int sending) {
  struct { struct cmsghdr header; int fds[2]; } rights = {{CMSG_LEN(sizeof rights.fds), SOL_SOCKET, SCM_RIGHTS}, {streams[0], streams[1]}};
  struct msghdr message = {.msg_iov = &(struct iovec){&(char){0}, 1}, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = sizeof rights};
  ssize_t size = sending ? sendmsg(socket, &message, 0) : recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
  memcpy(streams, rights.fds, sizeof rights.fds);
  return size == 1;
}

static void await_keeper(int seat) {
  if (read(keepers[seat], &(char){0}, 1) != 1) errx(1, "a keeper has gone");
}

static void start_keeper(int seat, char *path) {
  int pair[2], streams[2] = {0};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair)) err(1, "socketpair");
  keepers[seat] = pair[0];
  if (fork()) return;
  for (int i = 0; i <= seat; i++) close(keepers[i]);
  setsid();
  while (pass(pair[1], streams, 0)) {
    start(path, streams[0], streams[1]);
    close(streams[0]);
    close(streams[1]);
    if (write(pair[1], "s", 1) != 1 || wait(NULL) < 0 || write(pair[1], "e", 1) != 1) break;
  }
  _exit(0);
}
#endif

static struct bot launch(int seat, char *paths[], int use_pty) {
  int in[2], out[2];
  struct termios raw = {0};
  cfmakeraw(&raw);
  if (pipe2(in, O_CLOEXEC) || (use_pty ? openpty(&out[0], &out[1], NULL, &raw, NULL) : pipe(out))) err(1, "streams");
#ifdef KEEPER
  (void)paths;
  pass(keepers[seat], (int[]){in[0], out[1]}, 1);
  await_keeper(seat);
#else
  start(paths[seat], in[0], out[1]);
#endif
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
#ifdef KEEPER
  for (int i = 0; i < count; i++) start_keeper(i, argv[5 + i]);
#endif

  for (long matches = atol(argv[2]), moves = atol(argv[3]); matches > 0; matches--) {
    struct bot bots[max_bots];
    for (int i = 0; i < count; i++) {
      const char *seat = i ? "YOU ARE 2\n\n" : "YOU ARE 1\n\n";
      bots[i] = launch(i, argv + 5, strcmp(argv[1], "pty") == 0);
      exchange(bots[i], "HELLO\n\n", 7);
      exchange(bots[i], seat, strlen(seat));
    }
    for (long move = 0; move < moves; move++) exchange(bots[move % count], request, (size_t)size);
    for (int i = 0; i < count; i++) close(bots[i].in);
#ifdef KEEPER
    for (int i = 0; i < count; i++) await_keeper(i);
#else
    while (wait(NULL) > 0) continue;
#endif
    for (int i = 0; i < count; i++) close(bots[i].out);
  }
  return 0;
}
