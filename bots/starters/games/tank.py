LAST_RESORT = "FORWARD"

HEADINGS = [
    Step("LEFT", -1, 0),
    Step("UP", 0, -1),
    Step("RIGHT", 1, 0),
    Step("DOWN", 0, 1),
]

# Where each move takes a tank that is heading right.
TURNS = [
    Step("FORWARD", 1, 0),
    Step("LEFT", 0, -1),
    Step("RIGHT", 0, 1),
]


def heading_of(name: str) -> Step:
    """Returns the step in a direction."""
    for heading in HEADINGS:
        if heading.name == name:
            return heading
    return HEADINGS[0]


def is_deadly(position: Position, x: int, y: int) -> bool:
    """Tells whether a cell is in a bullet's way or outside the border."""
    # A bullet is its x, y and direction. It hits its own cell and the next two.
    for bullet in position.lines("BULLET"):
        heading = heading_of(bullet[2])
        for distance in range(0, 3):
            bullet_x = int(bullet[0]) + distance * heading.dx
            bullet_y = int(bullet[1]) + distance * heading.dy
            if bullet_x == x and bullet_y == y:
                return True
    first = int(position.line("BORDER")[0])
    last = 19 - first
    return x < first or x > last or y < first or y > last


def safe_moves(position: Position) -> list[str]:
    """Lists the moves that dodge the bullets in flight and stay inside the border."""
    moves: list[str] = []
    # Your x, y, direction and lives.
    me = position.line("PLAYER " + position.seat)
    heading = heading_of(me[2])
    for turn in TURNS:
        x = int(me[0]) + heading.dx * turn.dx - heading.dy * turn.dy
        y = int(me[1]) + heading.dy * turn.dx + heading.dx * turn.dy
        if not is_deadly(position, x, y):
            moves.append(turn.name)
    return moves
