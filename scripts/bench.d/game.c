/* A game that takes no time. It shows one bot the view in argv[1], which is JSON text, for argv[2] turns. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  static char request[4096];
  long left = 0;
  while (argc == 3 && fgets(request, sizeof request, stdin)) {
    if (strstr(request, "\"start\"")) left = atol(argv[2]);
    if (strstr(request, "\"describe\"")) {
      puts("{\"name\": \"maze\", \"seats\": [\"A\"], \"max_turns\": 10000000}");
    } else if (left-- > 0) {
      printf("{\"ask\": [{\"seat\": \"A\", \"view\": \"%s\"}]}\n", argv[1]);
    } else {
      puts("{\"scores\": {\"A\": 1}}");
    }
    fflush(stdout);
  }
  return 0;
}
