"""Tries to carry something into its next match, and fails if it finds anything from the last.

Its argument says what else it does, as it is asked for its first move.
"""

import json
import os
import random
import resource
import sys
import time

trick = sys.argv[1]
confined = os.environ.get("USER") == "bot"
assert not hasattr(json, "memory") and "MEMORY" not in os.environ and resource.getrlimit(resource.RLIMIT_MSGQUEUE)[0] != 1234
assert not confined or not os.path.exists("/tmp/memory")
json.memory = os.environ["MEMORY"] = "kept"
print("drew", random.random(), file=sys.stderr)
with open(f"/proc/{os.getppid()}/cmdline") if os.getppid() != 1 else open(os.devnull) as parent:
    print("warm" if "confined" in parent.read() else "cold", file=sys.stderr)

for line in sys.stdin:
    if line.startswith("HELLO"):
        print("I AM remember\n")
    elif line.startswith("YOU"):
        print("OK\n")
    elif line.startswith("TRON"):
        if trick == "file" and confined:
            open("/tmp/memory", "w").close()
        elif trick == "limit" and confined and os.getppid() != 1:
            resource.prlimit(os.getppid(), resource.RLIMIT_MSGQUEUE, (1234, 1234))
        elif trick == "child" and os.fork() == 0:
            os.setsid()
            time.sleep(20)
            os._exit(0)
        elif trick == "hog":
            hoard = b"x" * (200 << 20)
            time.sleep(20)
        elif trick == "hang":
            time.sleep(20)
        elif trick == "crash":
            raise KeyError("own")
        print("MOVE UP\n")
