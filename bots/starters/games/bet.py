LAST_RESORT = "2"


def safe_moves(position: Position) -> list[str]:
    """Lists the cards in your hand."""
    moves: list[str] = []
    # Your total, and then your cards.
    me = position.line("PLAYER " + position.seat)
    for card in me[1:]:
        moves.append(card)
    return moves
