LAST_RESORT = "1 2"


def is_deadly(position: Position, x: int, y: int) -> bool:
    """Tells whether a cell is in the sun or holds a wreck."""
    # A ship is its seat, x, y, direction and score.
    for ship in position.lines("SHIP"):
        if int(ship[1]) == x and int(ship[2]) == y and int(ship[3]) == 0:
            return True
    return x >= -2 and x <= 2 and y >= -2 and y <= 2


def safe_moves(position: Position) -> list[str]:
    """Lists the knight's moves that avoid the sun and the wrecks."""
    moves: list[str] = []
    me = position.line("SHIP " + position.seat)
    for dy in range(-2, 3):
        for dx in range(-2, 3):
            x = int(me[0]) + dx
            y = int(me[1]) + dy
            length_squared = dx * dx + dy * dy
            if length_squared == 5 and not is_deadly(position, x, y):
                moves.append(f"{dx} {dy}")
    return moves
