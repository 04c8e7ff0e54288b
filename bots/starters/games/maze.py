LAST_RESORT = "UP"

STEPS = [
    Step("UP", 0, -1),
    Step("DOWN", 0, 1),
    Step("LEFT", -1, 0),
    Step("RIGHT", 1, 0),
]


def safe_moves(position: Position) -> list[str]:
    """Lists the steps onto a free cell or a coin."""
    moves: list[str] = []
    me = position.find(position.seat)
    for step in STEPS:
        x = me.x + step.dx
        y = me.y + step.dy
        if position.holds(x, y, " o!"):
            moves.append(step.name)
    return moves
