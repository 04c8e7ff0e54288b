"""TRON-41's helpers for its runner."""

import importlib
from collections.abc import Iterable
from typing import Any, NoReturn


class TimeoutException(Exception):
    """Is raised inside decide() when its time is up."""


def timeout_handler(signum: int, frame: object) -> NoReturn:
    raise TimeoutException("the time for this move is up")


def determine_bot_functions(bot_names: "Iterable[str]") -> "list[Any]":
    """Make the named bots of bots.py. The course's own, ta1 and ta2, are not there."""
    classes = {"student": "StudentBot", "random": "RandBot", "wall": "WallBot"}
    return [getattr(importlib.import_module("bots"), classes[name])() for name in bot_names]
