"""Runs inside gdb. It lets the read that the bot is waiting in return, as far as the bot's own code."""

import os

import gdb


def is_own(frame: gdb.Frame) -> bool:
    table = frame.find_sal().symtab
    return bool(table) and os.path.exists(table.fullname()) and not table.fullname().startswith(("/usr/", "/lib"))


inner, outer = None, gdb.newest_frame()
while outer and not is_own(outer):
    inner, outer = outer, outer.older()
if inner and outer:
    inner.select()
    gdb.execute("finish", to_string=True)
