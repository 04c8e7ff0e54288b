"""Runs a bot, and starts pdb in it on SIGUSR1. The arguments are the socket to the person, and the bot's own."""

import os
import pdb
import signal
import socket
import sys
import traceback
from types import FrameType, ModuleType
from typing import Optional

connection = socket.socket(socket.AF_UNIX)
keys, screen = connection.makefile("r"), connection.makefile("w")
held: "list[bool]" = []


class Debugger(pdb.Pdb):
    def set_quit(self) -> None:
        screen.flush()
        os._exit(0)


def hold(_: int, frame: Optional[FrameType]) -> None:
    """Stop at the next line of the bot's own code."""
    while frame and frame.f_back and frame.f_code.co_filename.startswith((sys.base_prefix + "/lib", "<")):
        frame = frame.f_back
    held.append(True)
    connection.sendall(b"\0")
    debugger.set_trace(frame)


debugger = Debugger(stdin=keys, stdout=screen, skip=["codecs", "encodings.*", "__debugger__"])
signal.signal(signal.SIGUSR1, hold)
connection.connect(sys.argv[1])
sys.argv = sys.argv[2:]
path = os.path.abspath(sys.argv[0])
sys.path[0], __name__ = os.path.dirname(path), "__debugger__"
launcher, bot = sys.modules["__main__"], ModuleType("__main__")
bot.__file__, sys.modules["__main__"] = path, bot
try:
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    exec(code, vars(bot))
except Exception as error:
    sys.settrace(None)
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    traceback.print_exception(type(error), error, frames, file=screen if held else sys.stderr)
    if held:
        debugger.reset()
        debugger.interaction(None, frames)
    sys.exit(1)
