/* A Tron bot whose argument is its skill: 0 walks at random, 1 takes any safe move, 2 goes where the most is nearer to it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 64 };
static char board[SIDE][SIDE];
static const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};

/* Counts the cells that are reached from the first place before they are from the second. */
static int territory(int row, int column, int other_row, int other_column) {
    static int queue[SIDE * SIDE][3];
    char seen[SIDE][SIDE] = {0};
    int end = 2, count = 0;
    memcpy(queue, (int[]){other_row, other_column, 0, row, column, 1}, sizeof(int[6]));
    seen[row][column] = 1;
    for (int i = 0; i < end; i++) {
        count += queue[i][2];
        for (int d = 0; d < 4; d++) {
            int r = queue[i][0] + down[d], c = queue[i][1] + right[d];
            if (!strchr("#x12", board[r][c]) && !seen[r][c]++) memcpy(queue[end++], (int[]){r, c, queue[i][2]}, sizeof(int[3]));
        }
    }
    return count;
}

int main(int count, char **args) {
    const char *moves[] = {"UP", "DOWN", "LEFT", "RIGHT"};
    int skill = count > 1 ? atoi(args[1]) : 0, me = 0, at[2][2] = {0};
    char line[SIDE];
    srand(atol(getenv("REFEREE_SEED")));
    while (fgets(line, SIDE, stdin)) {
        if (!strncmp(line, "HELLO", 5)) puts("I AM student\n");
        if (sscanf(line, "YOU ARE %d", &me) == 1) puts("OK\n");
        if (!strncmp(line, "BOARD", 5)) {
            for (int r = 0; fgets(board[r], SIDE, stdin) && board[r][0] == '#'; r++)
                for (int c = 0; board[r][c]; c++)
                    if (board[r][c] == '1' || board[r][c] == '2') memcpy(at[board[r][c] == '0' + me], (int[]){r, c}, sizeof(int[2]));
            int best = -1, choice = 0;
            for (int d = 0; d < 4; d++) {
                int r = at[1][0] + down[d], c = at[1][1] + right[d], worth = rand() % 100;
                if (skill > 0 && !strchr("#x12", board[r][c])) worth += 100 + (skill > 1 ? 100 * territory(r, c, at[0][0], at[0][1]) : 0);
                if (worth > best) best = worth, choice = d;
            }
            printf("MOVE %s\n\n", moves[choice]);
        }
        fflush(stdout);
    }
    return 0;
}
