"""Starts a Python bot again and again from one interpreter, which never runs the bot's code itself.

The arguments are "confined" or "free", the libraries to load first, and the bot's own. Stdin is a
socket to the referee: see warm_linux.go in package proc. To exit is always safe, since the referee
then kills all that is left and starts the bot the slow way.
"""

import sys

del sys.path[0]
PRESENT = set(sys.modules)

import gc  # noqa: E402
import os  # noqa: E402
from types import CodeType, ModuleType  # noqa: E402

CONFINED, LIBRARIES, sys.argv = sys.argv[1] == "confined", sys.argv[2].split(), sys.argv[3:]
PATH = os.path.join(os.getcwd(), sys.argv[0])
FOLDER = os.path.dirname(os.path.realpath(PATH))
STARTED, EXITED, CLEARED, READY, SPENT = 1, 2, 3, 4, 5
SET_DEATH_SIGNAL, SET_DUMPABLE, ADOPT_ORPHANS = 1, 4, 36
OPEN_PIDFD = 434  # conda's Python has no os.pidfd_open


def load_libraries() -> None:
    for name in LIBRARIES:
        try:
            __import__(name)
        except ImportError:
            continue  # as the bot will find
    own = {entry.partition(".")[0] for entry in os.listdir(FOLDER)}
    if own & (set(sys.modules) - PRESENT):
        sys.exit("a file of the bot's has the name of a library")


def version() -> "tuple[int, int]":
    status = os.stat(PATH)
    return status.st_mtime_ns, status.st_size


def compile_bot() -> CodeType:
    with open(PATH, "rb") as source:
        return compile(source.read(), PATH, "exec", dont_inherit=True)


def serve() -> "CodeType | None":
    """Return in each bot's process, with its code if that is ready."""
    loaded = set(sys.modules)
    import _signal
    import _socket
    import ctypes
    import resource
    import warnings

    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        compiled, code = version(), compile_bot()
    for name in set(sys.modules) - loaded:
        del sys.modules[name]
    libc = ctypes.CDLL(None)
    prctl = libc.prctl
    referee = _socket.socket(fileno=os.dup(0))
    if prctl(ADOPT_ORPHANS, 1, 0, 0, 0) or prctl(SET_DUMPABLE, 0, 0, 0, 0):
        sys.exit(1)
    mask = _signal.pthread_sigmask(_signal.SIG_BLOCK, _signal.valid_signals())

    def report(kind: int, value: int, *descriptors: int) -> None:
        rights = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, fd.to_bytes(4, sys.byteorder)) for fd in descriptors]
        referee.sendmsg([kind.to_bytes(8, sys.byteorder) + value.to_bytes(8, sys.byteorder)], rights)

    def surroundings() -> object:
        """All that a bot could change for the next."""
        limits = [resource.getrlimit(limit) for limit in range(16)]
        return limits, CONFINED and (os.stat("/tmp").st_ctime_ns, os.listdir("/tmp"))

    fresh = surroundings()
    gc.freeze()  # so that no collection copies the pages that are shared
    os.close(libc.syscall(OPEN_PIDFD, os.getpid(), 0))
    report(READY, os.getuid())
    while True:
        order, rights, _, _ = referee.recvmsg(1 << 16, _socket.CMSG_SPACE(12))
        if not order:
            os._exit(0)
        streams = memoryview(rights[0][2]).cast("i")
        pid = os.fork()
        if pid == 0:
            break
        for fd in streams:
            os.close(fd)
        handle = libc.syscall(OPEN_PIDFD, pid, 0)
        report(STARTED, 0, handle)
        os.close(handle)
        _, status, used = os.wait4(pid, 0)
        spent = int((used.ru_utime + used.ru_stime) * 1e9)
        report(SPENT, spent)
        report(EXITED, status)
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            if surroundings() == fresh:
                report(CLEARED, spent)
                continue
        os._exit(0)
    os.setsid()
    referee.close()
    prctl(SET_DEATH_SIGNAL, _signal.SIGKILL, 0, 0, 0)
    prctl(SET_DUMPABLE, 1, 0, 0, 0)
    for number, fd in enumerate(streams):
        os.dup2(fd, number)
        os.close(fd)
    _signal.pthread_sigmask(_signal.SIG_SETMASK, mask)
    for variable in os.fsdecode(order[4:]).split("\0"):
        name, _, os.environ[name] = variable.partition("=")
    if "numpy.random" in sys.modules:  # the module random does this by itself
        sys.modules["numpy.random"].seed()
    return code if not warned and version() == compiled else None


load_libraries()
ready = serve()
sys.path.insert(0, FOLDER)
launcher, bot = sys.modules["__main__"], ModuleType("__main__")
vars(bot).update(__file__=PATH, __builtins__=sys.modules["builtins"], __annotations__={}, __cached__=None)
sys.modules["__main__"] = bot
try:
    exec(ready or compile_bot(), vars(bot))
except Exception as error:
    frames = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(frames), frames)
    sys.exit(1)
finally:
    del sys.modules["__main__"]  # so that the bot's globals go before this module's
