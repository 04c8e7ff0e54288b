"""TRON-41's abstract game."""

from abc import ABC, abstractmethod
from typing import Any


class GameState(ABC):
    @abstractmethod
    def player_to_move(self) -> int:
        """Count the players from 0."""


class AdversarialSearchProblem(ABC):
    _start_state: Any

    def get_start_state(self) -> Any:
        return self._start_state

    def set_start_state(self, state: Any) -> None:
        self._start_state = state

    @abstractmethod
    def get_available_actions(self, state: Any) -> "set[str]":
        """List every action, safe or not."""

    @abstractmethod
    def transition(self, state: Any, action: str) -> Any:
        """Return the state after an action, and leave the given one as it was."""

    @abstractmethod
    def is_terminal_state(self, state: Any) -> bool:
        """Report whether the game is over."""

    @abstractmethod
    def evaluate_state(self, state: Any) -> "list[float]":
        """Score a terminal state, by player."""
