LAST_RESORT = "4"


def safe_moves(position: Position) -> list[str]:
    """Lists the columns whose top cell is open."""
    moves: list[str] = []
    for x in range(0, 7):
        column = x + 1
        if position.holds(x, 0, "O"):
            moves.append(f"{column}")
    return moves
