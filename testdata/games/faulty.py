"""A game of four turns, in which --set fault=NAME makes one thing wrong. Its argument is added to its description."""

import json
import os
import random
import sys
import time

MARKUP = "<img src onerror>"
WRONG = {
    "seat": {"ask": [{"seat": "9", "view": "x"}]},
    "type": {"ask": [{"seat": 1, "view": "x"}]},
    "gap": {"ask": [{"seat": "1", "view": "x\n\ny"}]},
    "scores": {"scores": {"1": 1}},
    "points": {"scores": {"1": 7, "2": 0}},
    "empty": {},
    "picture": {"ask": [{"seat": "1", "view": "x"}], "picture": {"rows": ["x" * 501]}},
    "flood": {"ask": [{"seat": "1", "view": "x" * 2**21}]},
    "fussy": {"refuse": [{"seat": "2", "why": "no"}]},
}
description = {"name": "faulty", "title": MARKUP, "seats": ["1", "2"], "max_turns": 50, "options": {"fault": {"default": "none"}}}
description.update(json.loads(sys.argv[1]) if sys.argv[1:] else {})
matches = 0

for line in sys.stdin:
    request = json.loads(line)
    if request["do"] == "describe":
        print(json.dumps(description))
        continue
    if request["do"] == "start":
        fault, turn, matches = request["options"]["fault"], 0, matches + 1
    turn += 1
    seat = str(2 - turn % 2)
    told = {"random": random.random(), "state": matches, "leak": request.get("moves")}.get(fault, "")
    reply = {"ask": [{"seat": seat, "view": f"SECRET of {seat} {MARKUP}{told}", "choices": ["a", "b"]}]}
    if turn > 4 and fault != "endless":
        reply = {"scores": {"1": 1, "2": 0}, "reason": f"{MARKUP}\x1b[2J in match {matches if fault == 'count' else 0}"}
    if fault == "markup":
        print("for no spectator", file=sys.stderr)
        reply["picture"] = {"rows": ["x\x1b猫", "1" * turn], "caption": MARKUP + "\x1b[2J spectator", "legend": {"x": MARKUP}}
    if turn == 3:
        if fault == "crash" or fault.startswith("needs:") or fault.startswith("third:") and matches == 3:
            assert os.path.exists(fault[6:]), "a bug"
        if fault == "hang":
            time.sleep(30)
        if fault == "chatty":
            print("debugging")
        reply = WRONG.get(fault, reply)
    print(json.dumps(reply))
    if fault == "once" and "scores" in reply:
        break
