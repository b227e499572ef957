"""Examples as token ids, in the sequence that Cutline's own runtime builds when it drafts."""

import json
from dataclasses import dataclass
from pathlib import Path

from transformers import AutoTokenizer

from .job import TrainerError

END_OF_TURN = "<end_of_utterance>"


@dataclass(frozen=True)
class Example:
    prompt: str
    target: str
    image: Path | None


@dataclass(frozen=True)
class Encoded:
    prompt: list[int]
    answer: list[int]


def read_examples(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    if not rows:
        raise TrainerError(f"{path} holds no examples.")
    return [Example(row["prompt"], row["target"], Path(row["image"]) if row.get("image") else None) for row in rows]


class Encoder:
    def __init__(self, checkpoint: Path, image_tokens: int) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(checkpoint)
        self._image = f"<fake_token_around_image><global-img>{'<image>' * image_tokens}<fake_token_around_image>"

    def encode(self, example: Example) -> Encoded:
        if example.image:
            turn = self._ids(f"<|im_start|>User:{self._image}") + self._text_ids(example.prompt)
        else:
            turn = self._ids("<|im_start|>User:") + self._text_ids(f" {example.prompt}")
        return Encoded(
            prompt=turn + self._ids(f"{END_OF_TURN}\nAssistant:"),
            answer=self._text_ids(f" {example.target}") + self._ids(END_OF_TURN),
        )

    def _ids(self, template: str) -> list[int]:
        return list(self._tokenizer.encode(template, add_special_tokens=False))

    def _text_ids(self, text: str) -> list[int]:
        """A special token that a paper spells out stays text."""
        return list(self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))
