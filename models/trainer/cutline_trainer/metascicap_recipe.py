"""Trains every weight of a MetaSciCap model, on the tokens that Cutline's own runtime builds when it drafts."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.optim import Optimizer
from transformers import AutoTokenizer

from .examples import Example
from .images import tile_pixels
from .job import Job
from .metascicap_model import MetaSciCap
from .recipe import Recipe

WEIGHTS = "model.safetensors"
SEPARATOR = "[SEP]"
LONGEST_ANSWER = 128


class MetaSciCapRecipe(Recipe):
    model: MetaSciCap

    def __init__(self, job: Job, device: torch.device) -> None:
        image, text = (Path(job.settings[role]) if job.settings[role] else None for role in ("image", "text"))
        self.model = MetaSciCap(image, text, job.base, job.settings["textDropout"]).to(device).train()
        self._device = device
        self._decoder_tokenizer = AutoTokenizer.from_pretrained(job.base)
        self._text_tokenizer = AutoTokenizer.from_pretrained(text) if text else None

    def answer_length(self, example: Example) -> int:
        return len(self._answer(example.target))

    def inputs(self, example: Example) -> tuple[Tensor | None, Tensor | None, Tensor]:
        image = self.model.image
        pixels = tile_pixels(example.image, image.config.image_size) if image and example.image else None
        return None if pixels is None else pixels.to(self._device), self._prompt(example), self._answer(example.target)

    def save(self, folder: Path, dtype: torch.dtype) -> None:
        # Parameters, unlike the state dict, name the tied embeddings once.
        weights = {
            name: weight.detach().to("cpu", dtype).contiguous() for name, weight in self.model.named_parameters()
        }
        save_file(weights, folder / WEIGHTS)
        (folder / "config.json").write_text(json.dumps(self.model.config(), indent=2), encoding="utf-8")
        for name, tokenizer in (("tokenizer", self._decoder_tokenizer), ("text_tokenizer", self._text_tokenizer)):
            if tokenizer is not None:
                (folder / f"{name}.json").write_text(tokenizer.backend_tokenizer.to_str(), encoding="utf-8")

    @torch.no_grad()
    def restore(self, folder: Path) -> None:
        saved = load_file(folder / WEIGHTS)
        for name, weight in self.model.named_parameters():
            weight.copy_(saved[name])

    def optimizer(self) -> Optimizer:
        return torch.optim.AdamW(self.trained_weights(), weight_decay=0.0, fused=True)

    def rate_factor(self, step: int, steps: int) -> float:
        return (steps - step) / steps

    def _prompt(self, example: Example) -> Tensor | None:
        tokenizer = self._text_tokenizer
        if tokenizer is None or self.model.text is None:
            return None
        ids = [tokenizer.cls_token_id]
        for part in example.prompt.split(SEPARATOR):
            ids += [
                *tokenizer.encode(part, add_special_tokens=False, split_special_tokens=True),
                tokenizer.sep_token_id,
            ]
        kept = ids[: self.model.text.config.max_position_embeddings][:-1]
        return torch.tensor([*kept, tokenizer.sep_token_id], device=self._device)

    def _answer(self, target: str) -> Tensor:
        config = self.model.decoder.config
        ids = self._decoder_tokenizer.encode(f" {target}", add_special_tokens=False, split_special_tokens=True)
        return torch.tensor([*ids, config.eos_token_id][: min(LONGEST_ANSWER, config.n_positions)], device=self._device)
