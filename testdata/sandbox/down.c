/* Always moves down, and never flushes. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char line[1024];
    const char *answer = "";
    while (fgets(line, sizeof line, stdin)) {
        if (!strncmp(line, "HELLO", 5)) answer = "I AM c";
        if (!strncmp(line, "YOU", 3)) answer = "OK";
        if (!strncmp(line, "TRON", 4)) answer = "MOVE DOWN";
        if (line[0] == '\n') printf("%s\n\n", answer);
    }
}
