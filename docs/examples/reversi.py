"""Reversi: a board game, with an option, a map, passes and a running score."""

import json
import sys
from typing import Any

SEATS = {"X": "black", "O": "white"}
LEGEND = {mark: {"seat": seat, "colour": seat} for mark, seat in SEATS.items()}
DESCRIPTION = {
    "name": "reversi",
    "title": "Reversi",
    "summary": "trap lines of the other colour to flip them; more discs win",
    "rules": "Place a disc so that it closes a line of the other colour. A move is `x y`, from 0. With none, you pass.",
    "seats": list(SEATS.values()),
    "options": {"size": {"default": 8, "help": "the side of the board, if there is no map"}},
    "takes_map": True,  # rows of . X O, and # for a blocked cell
}
Cell = tuple[int, int]


class Match:
    def __init__(self, start: dict[str, Any]) -> None:
        size = start["options"]["size"]
        if not 4 <= size <= 26 or size % 2:
            raise ValueError("size must be even, from 4 to 26")
        empty = ["." * size] * (size // 2 - 1)
        rows = (start["map"] or "").split() or [*empty, "OX".center(size, "."), "XO".center(size, "."), *empty]
        if set("".join(rows)) - set(".XO#") or len(set(map(len, rows))) > 1:
            raise ValueError("a map is a rectangle of . X O and #")
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        self.mover, self.other = "X", "O"

    def flips(self, x: int, y: int) -> list[Cell]:
        flipped = []
        for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
            far = 1
            while self.cells.get((x + far * dx, y + far * dy)) == self.other:
                far += 1
            if self.cells.get((x + far * dx, y + far * dy)) == self.mover:
                flipped += [(x + i * dx, y + i * dy) for i in range(1, far)]
        return flipped

    def choices(self) -> list[str]:
        return [f"{x} {y}" for (x, y), mark in self.cells.items() if mark == "." and self.flips(x, y)]

    def play(self, moves: dict[str, str]) -> None:
        x, y = map(int, moves[SEATS[self.mover]].split())
        self.cells.update(dict.fromkeys([(x, y), *self.flips(x, y)], self.mover))
        self.mover, self.other = self.other, self.mover

    def reply(self) -> dict[str, Any]:
        choices = self.choices()
        if not choices:  # a pass
            self.mover, self.other = self.other, self.mover
            choices = self.choices()
        rows = ["".join(self.cells[x, y] for x in range(self.width)) for y in range(self.height)]
        black, white = ("".join(rows).count(mark) for mark in SEATS)
        picture = {"rows": rows, "legend": LEGEND, "caption": f"black {black}, white {white}"}
        if choices:
            view = "\n".join([f"YOU {self.mover}", "BOARD", *rows])
            ask = {"seat": SEATS[self.mover], "view": view, "choices": choices, "picture": picture}
            return {"ask": [ask], "scores": {"black": black, "white": white}, "picture": picture}
        score = 0.5 if black == white else int(black > white)
        reason = f"the discs are {black} to {white}"
        return {"scores": {"black": score, "white": 1 - score}, "reason": reason, "picture": picture}


for line in sys.stdin:
    request = json.loads(line)
    if request["do"] == "describe":
        reply = DESCRIPTION
    elif request["do"] == "start":
        try:
            match = Match(request)
            reply = match.reply()
        except ValueError as problem:
            reply = {"error": str(problem)}
    else:
        match.play(request["moves"])
        reply = match.reply()
    print(json.dumps(reply), flush=True)
