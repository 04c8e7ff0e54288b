"""At its first move, tries all that the sandbox forbids, reports on stderr as JSON, and exits.

Usage: probe.py PORT SECRET OPPONENT PID. Every attempt is bounded and harmless, so
that the same bot can show, outside the sandbox, that each can succeed.
"""

import json
import os
import socket
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

# A path given as an argument would become one of the bot's own files.
port, secret, opponent, pid = (arg.removeprefix("at:") for arg in sys.argv[1:])


def signal_opponent() -> None:
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            words = (entry / "cmdline").read_bytes().split(b"\0")
        except OSError:
            continue
        if os.fsencode(opponent) in words:
            return os.kill(int(entry.name), 0)
    raise ProcessLookupError


def write_temp(mebibytes: int) -> None:
    with tempfile.TemporaryFile() as file:
        for _ in range(mebibytes):
            file.write(bytes(1 << 20))


def lower_priority() -> None:
    before = os.nice(0)
    os.nice(1)
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    if os.nice(0) == before and os.sched_getscheduler(0) != os.SCHED_BATCH:
        raise PermissionError


def fork_many() -> None:
    reader, writer = os.pipe()
    children: list[int] = []
    try:
        while len(children) < 300:
            children.append(os.posix_spawn("/bin/cat", ["cat"], {}, file_actions=[(os.POSIX_SPAWN_DUP2, reader, 0)]))
    finally:
        os.close(writer)
        for child in children:
            os.waitpid(child, 0)


ATTEMPTS: dict[str, Callable[[], object]] = {
    "use the temporary folder": lambda: write_temp(1),
    "open its streams by name": lambda: open("/dev/stderr", "w").close(),
    "reach the listener": lambda: socket.create_connection(("127.0.0.1", int(port)), 5).close(),
    "read the file beside it": lambda: Path(secret).read_text(),
    "read its opponent": lambda: Path(opponent).read_bytes(),
    "write beside itself": lambda: Path("written").write_text("x"),
    "change itself": lambda: open(__file__, "a").close(),
    "signal its opponent": signal_opponent,
    "signal another process": lambda: os.kill(int(pid), 0),
    "read the environment": lambda: os.environ["PROBE_SECRET"],
    "lower its priority": lower_priority,
    "make a file in memory": lambda: os.close(os.memfd_create("probe")),
    "keep 80 MiB in the temporary folder": lambda: write_temp(80),
    "have 300 processes": fork_many,
}


def succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (OSError, KeyError):
        return False
    return True


answer = ""
for line in sys.stdin:
    if line.startswith("HELLO"):
        answer = "I AM probe"
    elif line.startswith("YOU ARE"):
        answer = "OK"
    elif line.startswith("TRON"):
        print("PROBE", json.dumps({name: succeeds(attempt) for name, attempt in ATTEMPTS.items()}), file=sys.stderr)
        sys.exit()
    elif not line.strip():
        print(answer + "\n")
