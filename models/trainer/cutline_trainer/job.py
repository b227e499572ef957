"""What Cutline asks of the trainer, and how the trainer answers."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class TrainerError(Exception):
    """A fault that the user can mend."""


@dataclass(frozen=True)
class Job:
    recipe: str
    base: Path
    adapter: Path | None
    examples: Path
    work: Path
    out: Path
    steps: int
    batch: int
    learning_rate: float
    seed: int
    watch_stdin: bool
    settings: dict[str, Any]
    """The recipe's own."""


def read_job(path: Path) -> Job:
    fields = json.loads(path.read_text(encoding="utf-8"))
    return Job(
        recipe=fields["recipe"],
        base=Path(fields["base"]),
        adapter=Path(fields["adapter"]) if fields.get("adapter") else None,
        examples=Path(fields["examples"]),
        work=Path(fields["work"]),
        out=Path(fields["out"]),
        steps=fields["steps"],
        batch=fields.get("batch", 4),
        learning_rate=fields["learningRate"],
        seed=fields["seed"],
        watch_stdin=fields.get("watchStdin", False),
        settings=fields.get("settings", {}),
    )


def report(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, **fields}), flush=True)
