"""Always moves down, and never flushes."""

import sys

ANSWERS: dict[str, str] = {"HELLO": "I AM python", "YOU": "OK", "TRON": "MOVE DOWN"}

answer = ""
for line in sys.stdin:
    if words := line.split():
        answer = ANSWERS.get(words[0], answer)
    else:
        print(answer + "\n")
