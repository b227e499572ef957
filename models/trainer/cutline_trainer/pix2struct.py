"""A Pix2Struct checkpoint with a LoRA adapter, and the loss on what it writes for one picture."""

import json
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from PIL import Image
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import Pix2StructForConditionalGeneration
from transformers.models.pix2struct.image_processing_pil_pix2struct import Pix2StructImageProcessorPil

from .captioner import ALPHA, RANK
from .precision import frozen_dtype, place

PROJECTIONS = ["query", "key", "value", "output", "wi_0", "wi_1", "wo"]


def _open_tokenizer(checkpoint: Path) -> Tokenizer:
    # The published file has a token for each byte, as SentencePiece had, but does not ask for them.
    settings = json.loads((checkpoint / "tokenizer.json").read_text(encoding="utf-8"))
    settings["model"]["byte_fallback"] = True
    return Tokenizer.from_str(json.dumps(settings))


class Derenderer(nn.Module):
    def __init__(self, checkpoint: Path, adapter: Path | None, device: torch.device) -> None:
        super().__init__()
        self.base = Pix2StructForConditionalGeneration.from_pretrained(checkpoint, dtype=frozen_dtype(device))
        self.adapted = (
            PeftModel.from_pretrained(self.base, str(adapter), is_trainable=True)
            if adapter
            else get_peft_model(self.base, LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=PROJECTIONS))
        )
        place(self, self.base, device)
        # Cutline has drawn the header already, as it does when the model runs.
        self._processor = Pix2StructImageProcessorPil.from_pretrained(checkpoint, is_vqa=False)
        self._tokenizer = _open_tokenizer(checkpoint)

    def patches(self, path: Path) -> Tensor:
        """Each begins with its row and its column. The padding is left out."""
        with Image.open(path) as image:
            padded: Tensor = self._processor(image.convert("RGB"), return_tensors="pt")["flattened_patches"][0]
        return padded[padded[:, 0] > 0]

    def answer(self, target: str) -> list[int]:
        """DePlot sets a line break between spaces."""
        ids = self._tokenizer.encode(target.replace("\n", " \n "), add_special_tokens=False).ids
        return [*ids, self.base.config.text_config.eos_token_id]

    def forward(self, patches: Tensor, answer: list[int]) -> Tensor:
        """The summed loss on the answer."""
        base = self.base
        seen = base.encoder(flattened_patches=patches[None].to(base.device, base.dtype)).last_hidden_state
        ids = torch.tensor([base.config.text_config.decoder_start_token_id, *answer], device=base.device)
        logits = base.decoder(input_ids=ids[None, :-1], encoder_hidden_states=seen, use_cache=False).logits
        return nn.functional.cross_entropy(logits[0].float(), ids[1:], reduction="sum")
