"""MatCha's mixture, as a LoRA adapter on a Pix2Struct checkpoint or on an Idefics3 one."""

import json

import torch

from .caption_recipe import AdapterRecipe, CaptionRecipe
from .examples import Example
from .job import Job, TrainerError
from .pix2struct import Derenderer
from .recipe import Recipe


class Pix2StructRecipe(AdapterRecipe):
    model: Derenderer

    def __init__(self, job: Job, device: torch.device) -> None:
        self.model = Derenderer(job.base, job.adapter, device)

    def answer_length(self, example: Example) -> int:
        return len(self.model.answer(example.target))

    def inputs(self, example: Example) -> tuple[object, ...]:
        if example.image is None:
            raise TrainerError("Pix2Struct needs a picture in every example.")
        return self.model.patches(example.image), self.model.answer(example.target)


def matcha_recipe(job: Job, device: torch.device) -> Recipe:
    family = json.loads((job.base / "config.json").read_text(encoding="utf-8-sig")).get("model_type")
    if family == "pix2struct":
        return Pix2StructRecipe(job, device)
    if family in ("idefics3", "smolvlm"):
        return CaptionRecipe(job, device)
    raise TrainerError(f"The matcha recipe trains Pix2Struct and SmolVLM checkpoints, and {job.base} is {family}.")
