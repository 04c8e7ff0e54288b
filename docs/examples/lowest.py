"""Lowest: three to eight players move at once, and the match goes on without a bot that fails."""

import json
import sys
from typing import Any

SEATS = list("ABCDEFGH")
NUMBERS = list("123456")
DESCRIPTION = {
    "name": "lowest",
    "title": "Lowest",
    "summary": "all name a number at once; the lowest that only one has named wins that many points",
    "seats": SEATS,
    "min_players": 3,
    "points": True,
    "plays_on": True,
    "timeout_ms": 500,
    "options": {"rounds": {"default": 12, "help": "how many are played"}},
}


class Match:
    def __init__(self, start: dict[str, Any]) -> None:
        self.rounds = start["options"]["rounds"]
        self.scores = dict.fromkeys(SEATS[: start["players"]], 0)
        self.named = dict.fromkeys(self.scores, "")  # a character a round
        self.out: list[str] = []
        self.round = 1

    def play(self, request: dict[str, Any]) -> None:
        moves = request["moves"]  # None for a bot that was late, illegal or killed
        self.out = request.get("out", [])
        alone = [seat for seat, number in moves.items() if number and list(moves.values()).count(number) == 1]
        if alone:
            winner = min(alone, key=moves.get)
            self.scores[winner] += int(moves[winner])
        for seat in self.named:
            self.named[seat] += moves.get(seat) or "."
        self.round += 1

    def reply(self) -> dict[str, Any]:
        rows = [seat + numbers.ljust(self.rounds) for seat, numbers in self.named.items()]
        reply: dict[str, Any] = {"scores": self.scores, "picture": {"rows": rows}}
        if self.round > self.rounds:
            return {**reply, "reason": "the last round is over"}
        view = "\n".join(f"PLAYER {seat} {self.scores[seat]} {numbers}" for seat, numbers in self.named.items())
        asks = [{"seat": seat, "view": view, "choices": NUMBERS} for seat in self.scores if seat not in self.out]
        return {**reply, "ask": asks}


for line in sys.stdin:
    request = json.loads(line)
    if request["do"] == "start":
        match = Match(request)
    elif request["do"] == "play":
        match.play(request)
    print(json.dumps(DESCRIPTION if request["do"] == "describe" else match.reply()), flush=True)
