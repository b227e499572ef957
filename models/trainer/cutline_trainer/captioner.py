"""An Idefics3 checkpoint with a LoRA adapter on its language model, and the loss on one caption."""

from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from torch import Tensor, nn
from transformers import AutoModelForImageTextToText

from .examples import Encoded
from .precision import frozen_dtype, place

RANK = 16
ALPHA = 32
PROJECTIONS = ("q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj")


def _new_adapter(layers: int) -> LoraConfig:
    # The lowest third has no adapter, so the backward pass stops above it.
    adapted = "|".join(str(layer) for layer in range(layers // 3, layers))
    targets = rf"model\.text_model\.layers\.({adapted})\.\w+\.({'|'.join(PROJECTIONS)})"
    return LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=targets)


class Captioner(nn.Module):
    def __init__(self, checkpoint: Path, adapter: Path | None, device: torch.device) -> None:
        super().__init__()
        self.base = AutoModelForImageTextToText.from_pretrained(checkpoint, dtype=frozen_dtype(device))
        self.adapted = (
            PeftModel.from_pretrained(self.base, str(adapter), is_trainable=True)
            if adapter
            else get_peft_model(self.base, _new_adapter(self.base.config.text_config.num_hidden_layers))
        )
        place(self, self.base.model, device)

    @property
    def image_edge(self) -> int:
        return int(self.base.config.vision_config.image_size)

    @property
    def image_tokens(self) -> int:
        config = self.base.config
        return int(self.image_edge // config.vision_config.patch_size // config.scale_factor) ** 2

    @torch.no_grad()
    def see(self, pixels: Tensor) -> Tensor:
        """The embeddings that stand in for one tile's image tokens."""
        model = self.base.model
        states = model.vision_model(pixel_values=pixels[None].to(self.base.device, self.base.dtype)).last_hidden_state
        features: Tensor = model.connector(states)[0]
        return features

    def forward(self, example: Encoded, image: Tensor | None) -> Tensor:
        """The summed loss on the answer."""
        ids = torch.tensor(example.prompt + example.answer, device=self.base.device)
        inputs, answer = ids[:-1], ids[len(example.prompt) :]
        embeddings = self.base.get_input_embeddings()(inputs)
        if image is not None:
            embeddings[inputs == self.base.config.image_token_id] = image.to(embeddings)
        states = self.base.model.text_model(inputs_embeds=embeddings[None], use_cache=False).last_hidden_state
        logits = self.base.lm_head(states[0, -len(answer) :])
        return nn.functional.cross_entropy(logits.float(), answer, reduction="sum")
