"""TRON-41's names for cells and power-ups."""


class CellType:
    WALL = "#"
    BARRIER = "x"
    SPACE = " "
    TRAP = "*"
    SPEED = "^"
    BOMB = "!"
    ARMOR = "@"

    powerup_list = [TRAP, SPEED, BOMB, ARMOR]

    @staticmethod
    def is_powerup(cell: str) -> bool:
        return cell in CellType.powerup_list


class PowerupType:
    SPEED = "SPEED"
    ARMOR = "ARMOR"
