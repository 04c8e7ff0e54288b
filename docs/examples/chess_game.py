"""Chess, by the rules of the python-chess library. A view is a FEN, and a move is UCI, as in e2e4."""

import json
import sys
from typing import Any

import chess

SEATS = {chess.WHITE: "white", chess.BLACK: "black"}
LEGEND = {
    chess.Piece(kind, side).symbol(): {"seat": seat, "colour": seat, "text": "♟♞♝♜♛♚"[kind - 1]}
    for side, seat in SEATS.items()
    for kind in chess.PIECE_TYPES
}
DESCRIPTION = {"name": "chess", "title": "Chess", "seats": list(SEATS.values())}


def position(board: chess.Board, pictures: bool) -> dict[str, Any]:
    reply: dict[str, Any] = {}
    if pictures:
        reply["picture"] = {"rows": str(board).replace(" ", "").split(), "legend": LEGEND}
    outcome = board.outcome()
    if outcome is None:
        choices = [move.uci() for move in board.legal_moves]
        ask = {"seat": SEATS[board.turn], "view": "FEN " + board.fen(), "choices": choices, **reply}
        return {"ask": [ask], **reply}
    scores = {seat: 0.5 if outcome.winner is None else int(outcome.winner == side) for side, seat in SEATS.items()}
    return {"scores": scores, "reason": outcome.termination.name.lower().replace("_", " "), **reply}


for line in sys.stdin:
    request = json.loads(line)
    if request["do"] == "start":
        board, pictures = chess.Board(), request["pictures"]
    elif request["do"] == "play":
        board.push_uci(request["moves"][SEATS[board.turn]])
    print(json.dumps(DESCRIPTION if request["do"] == "describe" else position(board, pictures)), flush=True)
