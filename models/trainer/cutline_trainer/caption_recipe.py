"""A LoRA adapter on an Idefics3 checkpoint."""

import copy
from pathlib import Path

import torch
from peft import PeftModel, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save_file

from .captioner import Captioner
from .examples import Encoder, Example
from .images import image_features
from .job import Job
from .recipe import Recipe

WEIGHTS = "adapter_model.safetensors"


class AdapterRecipe(Recipe):
    """For a model that keeps its PEFT wrapper in `adapted`."""

    def save(self, folder: Path, dtype: torch.dtype) -> None:
        weights = get_peft_model_state_dict(self._adapted, save_embedding_layers=False)
        save_file({name: tensor.to("cpu", dtype).contiguous() for name, tensor in weights.items()}, folder / WEIGHTS)
        config = copy.copy(self._adapted.peft_config["default"])
        # PEFT would record a path of this machine; cutline.json names the base.
        config.base_model_name_or_path = None
        config.save_pretrained(str(folder))

    def restore(self, folder: Path) -> None:
        set_peft_model_state_dict(self._adapted, load_file(folder / WEIGHTS))

    @property
    def _adapted(self) -> PeftModel:
        return self.model.adapted


class CaptionRecipe(AdapterRecipe):
    model: Captioner

    def __init__(self, job: Job, device: torch.device) -> None:
        self.model = Captioner(job.base, job.adapter, device)
        self._encoder = Encoder(job.base, self.model.image_tokens)
        self._image_cache = job.work / "images"

    def answer_length(self, example: Example) -> int:
        return len(self._encoder.encode(example).answer)

    def inputs(self, example: Example) -> tuple[object, ...]:
        features = image_features(self.model, example.image, self._image_cache) if example.image else None
        return self._encoder.encode(example), features
