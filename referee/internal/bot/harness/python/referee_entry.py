"""Gives an entry the Python of its contest."""

import os
import random
import sys
from collections.abc import Set
from types import TracebackType
from typing import Any, Optional

HOST_FOLDER = os.path.dirname(os.path.abspath(__file__))
SEED = int(os.environ.get("REFEREE_SEED", "1"))


def prepare(path: str) -> None:
    """Make the file at path the program, and restore what later versions of Python refuse."""
    sys.argv = sys.argv[1:]
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    sys.excepthook = print_own_frames
    random.seed(SEED)
    sample, randrange = random.sample, random.randrange

    def sample_any(population: Any, k: int, **options: Any) -> Any:
        return sample(tuple(population) if isinstance(population, Set) else population, k, **options)

    def randrange_any(*bounds: Any, **options: Any) -> int:
        return randrange(*(int(n) if isinstance(n, float) and n.is_integer() else n for n in bounds), **options)

    vars(random).update(sample=sample_any, randrange=randrange_any, randint=lambda a, b: randrange_any(a, b + 1))


def print_own_frames(kind: "type[BaseException]", error: BaseException, frames: Optional[TracebackType]) -> None:
    """Print a traceback from where the entry's own code begins."""
    own = frames
    while own and own.tb_frame.f_code.co_filename.startswith((HOST_FOLDER, "<frozen")):
        own = own.tb_next
    sys.__excepthook__(kind, error.with_traceback(own), own)
