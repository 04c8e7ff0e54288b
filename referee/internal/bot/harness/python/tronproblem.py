"""TRON-41's rules, for a bot to search with. Entries take all of its names with *, the imported ones too."""

import copy  # noqa: F401
import random
import typing as _typing

from adversarialsearchproblem import AdversarialSearchProblem, GameState
from boardprinter import BoardPrinter
from trontypes import CellType, PowerupType

U, D, L, R = "U", "D", "L", "R"
TRAP_QUANTITY = 3
BOMB_RADIUS = 4
SPEED_BOOST = 4

_TRAP_RADIUS = 2
_STEPS = {U: (-1, 0), D: (1, 0), L: (0, -1), R: (0, 1)}
_Board = list[list[str]]
_Loc = tuple[int, int]
_Locs = list[_typing.Optional[_Loc]]
_Powerups = dict[int, dict[str, int]]


class TronState(GameState):
    def __init__(self, board: _Board, player_locs: _Locs, ptm: int, player_powerups: _Powerups) -> None:
        self.board = board
        self.player_locs = player_locs
        self.ptm = ptm
        self.player_powerups = player_powerups

    def player_to_move(self) -> int:
        return self.ptm

    def player_has_armor(self, player: int) -> bool:
        return PowerupType.ARMOR in self.player_powerups.get(player, {})

    def get_remaining_turns_speed(self, player: int) -> int:
        return self.player_powerups.get(player, {}).get(PowerupType.SPEED, 0)


def _square(board: _Board, centre: _Loc, radius: int) -> list[_Loc]:
    rows = range(max(0, centre[0] - radius), min(len(board), centre[0] + radius + 1))
    columns = range(max(0, centre[1] - radius), min(len(board[0]), centre[1] + radius + 1))
    return [(r, c) for r in rows for c in columns]


class TronProblem(AdversarialSearchProblem):
    def __init__(self, board_file_loc: str, first_player: int) -> None:
        board = TronProblem._board_from_board_file(board_file_loc)
        self._start_state = TronState(board, TronProblem._player_locs_from_board(board), first_player, {0: {}, 1: {}})
        self._num_players = 2

    def get_available_actions(self, state: TronState) -> set[str]:
        return {U, D, L, R}

    def transition(self, state: TronState, action: str) -> TronState:
        assert not self.is_terminal_state(state)
        assert action in _STEPS
        mover, board, locs = state.ptm, [list(row) for row in state.board], list(state.player_locs)
        powerups = {player: dict(state.player_powerups.get(player, {})) for player in (0, 1)}
        here, foe, held = locs[mover], locs[1 - mover], powerups[mover]
        assert here and foe
        row, column = TronProblem.move(here, action)
        cell, board[here[0]][here[1]] = board[row][column], CellType.BARRIER
        if cell == CellType.WALL or cell.isdigit() or cell == CellType.BARRIER and not held.pop(PowerupType.ARMOR, 0):
            locs[mover] = None
            return TronState(board, locs, 1 - mover, powerups)
        TronProblem._move_player_and_update(board, state, locs, row, column)
        if cell == CellType.TRAP:
            TronProblem._add_barriers(board, foe)
        elif cell == CellType.BOMB:
            TronProblem._remove_barriers(board, (row, column))
        elif cell == CellType.ARMOR:
            held[PowerupType.ARMOR] = 1
        elif cell == CellType.SPEED:
            held[PowerupType.SPEED] = SPEED_BOOST
        if state.get_remaining_turns_speed(mover) == 0:
            return TronState(board, locs, 1 - mover, powerups)
        held[PowerupType.SPEED] -= 1
        if held[PowerupType.SPEED] == 0:
            del held[PowerupType.SPEED]
        return TronState(board, locs, mover, powerups)

    def is_terminal_state(self, state: TronState) -> bool:
        return sum(loc is not None for loc in state.player_locs) == 1

    def evaluate_state(self, state: TronState) -> list[float]:
        assert self.is_terminal_state(state)
        return [0.0 if loc is None else 1 for loc in state.player_locs]

    @staticmethod
    def move(loc: _Loc, direction: str) -> _Loc:
        if direction not in _STEPS:
            raise ValueError(f"{direction!r} is not a direction")
        down, right = _STEPS[direction]
        return loc[0] + down, loc[1] + right

    @staticmethod
    def is_cell_player(board: _Board, loc: _Loc) -> bool:
        return board[loc[0]][loc[1]].isdigit()

    @staticmethod
    def get_safe_actions(board: _Board, loc: _Loc) -> set[str]:
        cells = {action: board[loc[0] + down][loc[1] + right] for action, (down, right) in _STEPS.items()}
        return {action for action, cell in cells.items() if cell not in ("#", "x") and not cell.isdigit()}

    @staticmethod
    def visualize_state(state: TronState, colored: bool) -> None:
        print(BoardPrinter.state_to_string(state, colored))

    @staticmethod
    def _add_barriers(board: _Board, loc: _Loc) -> _Board:
        inner = _square(board, loc, _TRAP_RADIUS - 1)
        rim = [(r, c) for r, c in _square(board, loc, _TRAP_RADIUS) if (r, c) not in inner and board[r][c] == " "]
        for r, c in random.sample(rim, min(TRAP_QUANTITY, len(rim))):
            board[r][c] = CellType.BARRIER
        return board

    @staticmethod
    def _remove_barriers(board: _Board, loc: _Loc) -> _Board:
        for r, c in _square(board, loc, BOMB_RADIUS):
            if board[r][c] == CellType.BARRIER:
                board[r][c] = CellType.SPACE
        return board

    @staticmethod
    def _move_player_and_update(board: _Board, state: TronState, player_locs: _Locs, r1: int, c1: int) -> None:
        board[r1][c1] = str(state.ptm + 1)
        player_locs[state.ptm] = (r1, c1)

    @staticmethod
    def _add_powerup(player: int, player_powerups: _Powerups, powerup: str, value: int) -> None:
        player_powerups.setdefault(player, {})[powerup] = value

    @staticmethod
    def _board_from_board_file(board_file_loc: str) -> _Board:
        with open(board_file_loc, encoding="utf-8") as file:
            rows = file.read().splitlines()
        return [[random.choice(CellType.powerup_list) if cell == "?" else cell for cell in row] for row in rows if row]

    @staticmethod
    def _player_locs_from_board(board: _Board) -> _Locs:
        heads = {cell: (r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell.isdigit()}
        return [heads[digit] for digit in sorted(heads)]

    @staticmethod
    def _is_int(s: str) -> bool:
        return s.strip().lstrip("+-").isdigit()
