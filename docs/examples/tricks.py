"""Tricks: a card game with hidden hands, for two to four."""

import json
import random
import sys
from typing import Any

RANKS, SUITS = "789TJQKA", "CDHS"
DESCRIPTION = {
    "name": "tricks",
    "title": "Tricks",
    "summary": "follow suit if you can; the highest card of the suit that was led takes a point, and leads",
    "seats": ["north", "east", "south", "west"],
    "min_players": 2,
    "points": True,
}


class Match:
    def __init__(self, start: dict[str, Any]) -> None:
        deck = [rank + suit for suit in SUITS for rank in RANKS]
        random.Random(start["seed"]).shuffle(deck)
        self.seats = ["north", "east", "south", "west"][: start["players"]]
        self.hands = {seat: sorted(deck[8 * i : 8 * i + 8], key=order) for i, seat in enumerate(self.seats)}
        self.scores = dict.fromkeys(self.seats, 0)
        self.trick: dict[str, str] = {}
        self.played: list[str] = []
        self.mover = self.seats[0]

    def led(self) -> str:
        return next((card[1] for card in self.trick.values()), "")

    def play(self, moves: dict[str, str]) -> None:
        card = self.trick[self.mover] = moves[self.mover]
        self.hands[self.mover].remove(card)
        self.played.append(card)
        self.mover = self.seats[(self.seats.index(self.mover) + 1) % len(self.seats)]
        if len(self.trick) == len(self.seats):
            self.mover = max(self.trick, key=lambda seat: (self.trick[seat][1] == self.led(), order(self.trick[seat])))
            self.scores[self.mover] += 1
            self.trick = {}

    def reply(self) -> dict[str, Any]:
        hand = self.hands[self.mover]
        if not hand:
            return {"scores": self.scores, "reason": "all the cards are played"}
        # A view holds only what its seat may know. With no picture, viewers show it as text.
        view = f"HAND {' '.join(hand)}\nTRICK {' '.join(self.trick.values())}\nPLAYED {' '.join(self.played)}"
        choices = [card for card in hand if card[1] == self.led()] or hand
        return {"ask": [{"seat": self.mover, "view": view, "choices": choices}], "scores": self.scores}


def order(card: str) -> tuple[str, int]:
    return card[1], RANKS.index(card[0])


for line in sys.stdin:
    request = json.loads(line)
    if request["do"] == "start":
        match = Match(request)
    elif request["do"] == "play":
        match.play(request["moves"])
    print(json.dumps(DESCRIPTION if request["do"] == "describe" else match.reply()), flush=True)
