"""MetaSciCap (Cao and Liu): the states of an image and a text encoder, joined, into GPT-2's cross-attention."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoConfig, BertModel, CLIPVisionModel, GPT2LMHeadModel, ViTModel
from transformers.image_utils import IMAGENET_STANDARD_MEAN, IMAGENET_STANDARD_STD, OPENAI_CLIP_MEAN, OPENAI_CLIP_STD

from .precision import has_bfloat16


def _image_encoder(folder: Path) -> Any:  # noqa: ANN401
    if AutoConfig.from_pretrained(folder).model_type == "vit":
        encoder = ViTModel.from_pretrained(folder, dtype=torch.float32, add_pooling_layer=False)
        scales = {"image_mean": IMAGENET_STANDARD_MEAN, "image_std": IMAGENET_STANDARD_STD}
    else:
        encoder = CLIPVisionModel.from_pretrained(folder, dtype=torch.float32)
        # Only the pooled output passes this layer, and several processes would wait for its gradient.
        encoder.post_layernorm.requires_grad_(False)
        scales = {"image_mean": OPENAI_CLIP_MEAN, "image_std": OPENAI_CLIP_STD}
    file = folder / "preprocessor_config.json"
    published = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    encoder.config.update({name: published.get(name, usual) for name, usual in scales.items()})
    return encoder


def _text_encoder(folder: Path) -> Any:  # noqa: ANN401
    return BertModel.from_pretrained(folder, dtype=torch.float32, add_pooling_layer=False)


class MetaSciCap(nn.Module):
    def __init__(self, image: Path | None, text: Path | None, decoder: Path, text_dropout: float) -> None:
        super().__init__()
        self.decoder = GPT2LMHeadModel.from_pretrained(decoder, dtype=torch.float32, add_cross_attention=True)
        self.image = _image_encoder(image) if image else None
        self.text = _text_encoder(text) if text else None
        self.image_bridge = self._bridge(self.image.config.hidden_size) if self.image else nn.Identity()
        self.text_bridge = self._bridge(self.text.config.hidden_size) if self.text else nn.Identity()
        self.text_dropout = nn.Dropout(text_dropout)

    def _bridge(self, width: int) -> nn.Module:
        wanted = self.decoder.config.n_embd
        return nn.Identity() if width == wanted else nn.Linear(width, wanted)

    def config(self) -> dict[str, object]:
        parts = {"image": self.image, "text": self.text, "decoder": self.decoder}
        # Without the paths of this machine, and a classifier's thousand labels.
        dropped = ("_name_or_path", "id2label", "label2id")
        configs = {
            role: part and {name: value for name, value in part.config.to_dict().items() if name not in dropped}
            for role, part in parts.items()
        }
        return {"model_type": "metascicap", **configs}

    def logits(self, pixels: Tensor | None, prompt: Tensor | None, answer: Tensor) -> Tensor:
        """A row for each token of the answer. The pixels run from -1 to 1."""
        states = []
        if self.image and pixels is not None:
            config = self.image.config
            mean, std = (pixels.new_tensor(scale)[:, None, None] for scale in (config.image_mean, config.image_std))
            seen = self.image(pixel_values=(((pixels + 1) / 2 - mean) / std)[None]).last_hidden_state
            states.append(self.image_bridge(seen))
        if self.text and prompt is not None:
            states.append(self.text_bridge(self.text_dropout(self.text(input_ids=prompt[None]).last_hidden_state)))
        # GPT-2 has one token for both ends of a text.
        inputs = torch.cat([answer.new_tensor([self.decoder.config.eos_token_id]), answer[:-1]])
        output = self.decoder(input_ids=inputs[None], encoder_hidden_states=torch.cat(states, 1), use_cache=False)
        logits: Tensor = output.logits[0]
        return logits

    def forward(self, pixels: Tensor | None, prompt: Tensor | None, answer: Tensor) -> Tensor:
        """The summed loss on the answer."""
        # The weights stay in float32, since bfloat16 would round their small steps away.
        is_fast = self.training and has_bfloat16(answer.device)
        with torch.autocast(answer.device.type, torch.bfloat16) if is_fast else nullcontext():
            logits = self.logits(pixels, prompt, answer)
        return nn.functional.cross_entropy(logits.float(), answer, reduction="sum")
