LAST_RESORT = "0 0"


def trapper_moves(position: Position) -> list[str]:
    """Lists the empty cells."""
    moves: list[str] = []
    for y in range(0, 15):
        for x in range(0, 15):
            if position.holds(x, y, "."):
                moves.append(f"{x} {y}")
    return moves


def scotty_moves(position: Position) -> list[str]:
    """Lists the steps that meet no barrier. One off the board wins."""
    moves: list[str] = []
    me = position.find("S")
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            x = me.x + dx
            y = me.y + dy
            if not position.holds(x, y, "#x"):
                moves.append(f"{dx} {dy}")
    return moves


def safe_moves(position: Position) -> list[str]:
    """Lists the legal moves of whichever side you play."""
    if position.seat == "TRAPPER":
        return trapper_moves(position)
    return scotty_moves(position)
