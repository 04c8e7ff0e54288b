// A bot of the 2010 Google AI Challenge. It takes the first free cell, and stops at anything strange.
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    static char rows[64][128];
    int width, height;
    (void)argv;
    while (argc == 1 && scanf("%d %d\n", &width, &height) == 2) {
        int x = 0, y = 0, move = 0;
        for (int row = 0; row < height; row++) {
            if (!fgets(rows[row], sizeof rows[row], stdin) || (int)strspn(rows[row], "# 12") != width) return 3;
            if (strchr(rows[row], '1')) y = row, x = (int)(strchr(rows[row], '1') - rows[row]);
        }
        const int dx[] = {0, 1, 0, -1}, dy[] = {-1, 0, 1, 0};
        while (move < 3 && rows[y + dy[move]][x + dx[move]] != ' ') move++;
        printf("%d\n", move + 1);
        fflush(stdout);
    }
}
