"""`python -m cutline_trainer JOB.json`: progress goes to standard output, a JSON object a line."""

import os
import signal
import sys
from pathlib import Path
from threading import Event, Thread

from .job import TrainerError, read_job, report

BAD_INPUT = 2


def _stop_when_stdin_closes(stop: Event) -> None:
    # Windows has no SIGTERM, and a parent that was killed sends none.
    while os.read(sys.stdin.fileno(), 1):
        pass
    stop.set()


def main() -> int:
    os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_PROGRESS_BARS="1")
    stop = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())

    # transformers reads those variables as it is imported.
    import torch
    from safetensors import SafetensorError

    from .loop import Run

    try:
        job = read_job(Path(sys.argv[1]))
        run = Run(job)
        if job.watch_stdin:
            Thread(target=_stop_when_stdin_closes, args=(stop,), daemon=True).start()
        run.train(stop)
    except (TrainerError, OSError, SafetensorError, MemoryError, torch.OutOfMemoryError) as error:
        report("error", message=str(error) or "The machine ran out of memory.")
        return BAD_INPUT
    return 0


if __name__ == "__main__":
    sys.exit(main())
