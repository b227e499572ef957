"""The vision tower is frozen, so each picture goes through it once and the result is kept."""

import hashlib
import os
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from safetensors.torch import load_file, save_file
from torch import Tensor

from .captioner import Captioner


def tile_pixels(path: Path, edge: int) -> Tensor:
    with Image.open(path) as image:
        tile = np.array(image.convert("RGB").resize((edge, edge), Image.Resampling.LANCZOS))
    return torch.from_numpy(tile).permute(2, 0, 1) / 127.5 - 1


def image_features(captioner: Captioner, path: Path, cache: Path) -> Tensor:
    kept = cache / f"{hashlib.sha256(path.read_bytes()).hexdigest()}.safetensors"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}.partial")
        features = captioner.see(tile_pixels(path, captioner.image_edge))
        save_file({"features": features.cpu().contiguous()}, partial)
        partial.replace(kept)
    return load_file(kept)["features"]
