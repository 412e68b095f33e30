"""A Crossroll adapter for your engine. Fill in OPERATIONS, then run:

crossroll run --engine 'python3 THIS_FILE'
"""

import json
import sys
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

# Only the operations that are here are declared, so you can add them one at a time.
#
# Each gets the formula's text and the whole case, whose context is in the published case
# format. When the formula has an error, return its code, as in {"error": "type-mismatch"}.
# Whatever is raised counts as a crash. The other answers are:
#   parse     {"tree": {...}, "print": "1 + 2"}
#   check     {"type": "int"}; with case["expect"], an unassignable type is a type-mismatch
#   evaluate  {"value": 0.5, "valueType": "decimal"}
#   roll      {"total": 4, "terms": [{"faces": [{"value": 4, "kept": True}]}]}
OPERATIONS: dict[str, Callable[[str, Json], Json]] = {
    # "parse": lambda text, case: ...,
    # "check": lambda text, case: ...,
    # "evaluate": lambda text, case: ...,
    # "roll": lambda text, case: ...,
}

GREETING: Json = {"name": "my-engine", "version": "0.1.0"}


def reply(line: bytes) -> str:
    request = json.loads(line)
    if "case" not in request:
        return json.dumps({**GREETING, "operations": list(OPERATIONS)})
    case = request["case"]
    try:
        operation = next(name for name in OPERATIONS if name in case)
        answer = OPERATIONS[operation](case[operation], case)
        return json.dumps({"id": request["id"], "answer": answer}, allow_nan=False)
    except Exception as error:  # noqa: BLE001 - any exception is the engine's crash
        return json.dumps({"id": request["id"], "crash": repr(error)})


def serve() -> None:
    """Speaks Crossroll's protocol on stdin and stdout."""
    replies = sys.stdout
    sys.stdout = sys.stderr  # so that a print() in the engine does no harm
    unfinished = b""
    # One write for each chunk of requests is many times faster than one for each line.
    with open(sys.stdin.fileno(), "rb", buffering=0) as requests:
        while chunk := requests.read(1 << 16):
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            replies.write("".join(reply(line) + "\n" for line in lines))
            replies.flush()


if __name__ == "__main__":
    serve()
