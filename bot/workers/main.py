"""A worker process: it takes tasks on standard input until that closes."""

import contextlib
import os
import pickle
import signal
import sys
import traceback

MEMORY_LIMIT = 300 * 2**20
COMPILING, READY = "compiling", "ready"
"""What a worker says before its first task. It says the first only if it is true."""


def main() -> None:
    # Ctrl-C, Heroku and systemd signal every process. The bot finishes its work, and then stops us.
    for request_to_stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request_to_stop, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr

    def answer(failure: str, result: object) -> None:
        answers.write(pickle.dumps((failure, result)))
        answers.flush()

    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    from engine.search.loading import load_searches

    load_searches(on_compiling=lambda: answer("", COMPILING))
    answer("", READY)
    _limit_memory()
    while True:
        task = pickle.load(sys.stdin.buffer)
        try:
            answer("", task())
        except Exception:
            answer(traceback.format_exc(), None)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(OSError, ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))


if __name__ == "__main__":
    try:
        main()
    except (EOFError, BrokenPipeError):
        os._exit(0)  # The bot has gone.
