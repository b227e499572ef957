"""What the loop needs of a recipe: a model, its inputs and its files."""

from abc import ABC, abstractmethod
from pathlib import Path

import torch
from torch import nn
from torch.optim import Optimizer

from .examples import Example

WARM_UP_SHARE = 0.03
DECAY_SHARE = 0.6


class Recipe(ABC):
    model: nn.Module
    """Gives the summed loss on one example's answer. The weights that require a gradient are trained."""

    @abstractmethod
    def answer_length(self, example: Example) -> int:
        """The number of tokens that the loss is summed over."""

    @abstractmethod
    def inputs(self, example: Example) -> tuple[object, ...]:
        """The arguments of `model`."""

    @abstractmethod
    def save(self, folder: Path, dtype: torch.dtype) -> None:
        """Writes the files of a trained model, but for its cutline.json."""

    @abstractmethod
    def restore(self, folder: Path) -> None:
        """Takes back the weights that `save` wrote."""

    def trained_weights(self) -> list[nn.Parameter]:
        return [weight for weight in self.model.parameters() if weight.requires_grad]

    def optimizer(self) -> Optimizer:
        return torch.optim.AdamW(self.trained_weights(), betas=(0.9, 0.98), weight_decay=0.0, fused=True)

    def rate_factor(self, step: int, steps: int) -> float:
        """Rises, holds, then falls in a line towards zero."""
        return min(1.0, (step + 1) / (WARM_UP_SHARE * steps), (steps - step) / (DECAY_SHARE * steps))
