"""TRON-41's boards as text."""

from typing import Any


class TextColors:
    RED = "\033[91m"
    BLUE = "\033[94m"
    END = "\033[0m"


class BoardPrinter:
    @staticmethod
    def state_to_string(state: Any, colored: bool) -> str:
        text = "".join("".join(row) + "\n" for row in state.board)
        if not colored:
            return text
        colors = {"1": TextColors.RED, "2": TextColors.BLUE}
        return "".join(colors[cell] + cell + TextColors.END if cell in colors else cell for cell in text)
