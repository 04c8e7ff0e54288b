/* A maze bot that takes no time: it steps to a free neighbour and back, for ever. */
#include <string.h>
#include <unistd.h>

static char message[1 << 16];

static int receive(void) {
  size_t size = 0;
  while (size < 2 || message[size - 1] != '\n' || message[size - 2] != '\n') {
    ssize_t n = read(0, message + size, sizeof message - 1 - size);
    if (n <= 0) return 0;
    size += (size_t)n;
  }
  message[size] = 0;
  return 1;
}

static int answer(const char *text) { return write(1, text, strlen(text)) > 0; }

int main(void) {
  if (!receive() || !answer("I AM instant\n\n") || !receive() || !answer("OK\n\n") || !receive()) return 1;
  const char *moves[] = {"MOVE LEFT\n\n", "MOVE RIGHT\n\n"};
  int next = strchr(message + strlen("MAZE"), 'A')[-1] == '#';
  while (answer(moves[next]) && receive()) next = !next;
  return 0;
}
