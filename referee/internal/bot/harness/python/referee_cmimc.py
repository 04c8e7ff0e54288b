"""Runs a CMIMC entry, which holds the conversation itself."""

import sys
from types import ModuleType

import referee_entry

path = sys.argv[1]
referee_entry.prepare(path)
host, entry = sys.modules["__main__"], ModuleType("__main__")
entry.__file__ = path
sys.modules["__main__"] = entry
with open(path, "rb") as source:
    code = compile(source.read(), path, "exec")
try:
    exec(code, vars(entry))
except EOFError:  # how such an entry learns that the match is over
    sys.exit(0)
