"""Plays a TRON-41 StudentBot through the referee's protocol."""

import importlib
import importlib.util
import os
import signal
import sys
import time
from collections.abc import Iterator
from types import FrameType, ModuleType
from typing import Any, Optional, TextIO

import referee_entry
import support  # before the entry's folder is on the path: the course's copy imports its binary bots

MOVES = {"U": "UP", "D": "DOWN", "L": "LEFT", "R": "RIGHT"}
LIMIT = int(os.environ.get("REFEREE_TIMEOUT_MS", "0")) / 1000
LACKS_NUMPY = 78


class MissingNumpy(ModuleType):
    """Lets the stencil's import succeed. To use it ends the process, past any handler of the bot's."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        print(f"numpy.{name} is used, and numpy is not installed for {sys.executable}", file=sys.stderr, flush=True)
        os._exit(LACKS_NUMPY)


class Alarm:
    """Interrupts decide() at the limit. Time for which a busy machine kept it waiting is given back."""

    def __enter__(self) -> None:
        self.began = self.checked = time.process_time()
        self.armed = True
        signal.signal(signal.SIGALRM, self.ring)
        signal.setitimer(signal.ITIMER_REAL, LIMIT)

    def __exit__(self, *_: object) -> None:
        self.armed = False
        signal.setitimer(signal.ITIMER_REAL, 0)

    def ring(self, number: int, frame: Optional[FrameType]) -> None:
        now = time.process_time()
        left, asleep = LIMIT - (now - self.began), now - self.checked < 0.0005
        self.checked = now
        if self.armed and (left < 0.002 or asleep):
            support.timeout_handler(number, frame)
        elif self.armed:
            signal.setitimer(signal.ITIMER_REAL, left)


def take_streams() -> "tuple[TextIO, TextIO]":
    """Keep stdin and stdout for the protocol. What the bot prints goes to stderr."""
    requests, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers


def messages(requests: TextIO) -> "Iterator[list[str]]":
    lines: list[str] = []
    for line in requests:
        if line != "\n":
            lines.append(line.rstrip("\n"))
        elif lines:
            yield lines
            lines = []


def load_bot(path: str) -> Any:
    if importlib.util.find_spec("numpy") is None:
        sys.modules["numpy"] = MissingNumpy("numpy")
    spec = importlib.util.spec_from_file_location("bots", path)
    assert spec and spec.loader
    sys.modules["bots"] = bots = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(bots)
    numpy = sys.modules.get("numpy")
    if numpy and not isinstance(numpy, MissingNumpy):
        numpy.random.seed(referee_entry.SEED)
    return bots.StudentBot()


def read_problem(lines: "list[str]", seat: int) -> Any:
    """Build the position from the entry's own tronproblem, if it has one, whose constructor may differ."""
    course = importlib.import_module("tronproblem")
    start = lines.index("BOARD")
    facts = {key: values.split() for key, _, values in (line.partition(" ") for line in lines[1:start])}
    rows = lines[start + 1 :]
    heads = [next((r, row.index(digit)) for r, row in enumerate(rows) if digit in row) for digit in "12"]
    held = {p: {key: int(facts[key][p]) for key in ("ARMOR", "SPEED") if facts[key][p] != "0"} for p in (0, 1)}
    problem = course.TronProblem.__new__(course.TronProblem)
    problem._start_state = course.TronState([list(row) for row in rows], heads, seat, held)
    problem._num_players = 2
    return problem


def decide(bot: Any, lines: "list[str]", seat: int) -> str:
    problem = read_problem(lines, seat)
    row, column = problem._start_state.player_locs[seat]
    board = problem._start_state.board
    boxed_in = all(board[row + r][column + c] in "#x12" for r, c in ((-1, 0), (1, 0), (0, -1), (0, 1)))
    try:
        with Alarm():
            choice = bot.decide(problem)
    except support.TimeoutException:
        return "INTERRUPTED"
    if isinstance(choice, str) and choice in MOVES:
        return "MOVE " + MOVES[choice]
    return "MOVE UP" if boxed_in else " ".join(repr(choice).split())[:100] or "?"


def main() -> None:
    path = sys.argv[1]
    requests, answers = take_streams()
    referee_entry.prepare(path)
    bot, seat = load_bot(path), 0
    for lines in messages(requests):
        if lines[0] == "HELLO":
            answer = "I AM " + (" ".join(str(getattr(bot, "BOT_NAME", "")).split())[:100] or "StudentBot")
        elif lines[0].startswith("YOU ARE"):
            answer, seat = "OK", int(lines[0][-1]) - 1
        else:
            answer = decide(bot, lines, seat)
        answers.write(answer + "\n\n")
        answers.flush()


main()
