"""The recipes, by the name that a job gives."""

from collections.abc import Callable

import torch

from .caption_recipe import CaptionRecipe
from .job import Job, TrainerError
from .matcha_recipe import matcha_recipe
from .metascicap_recipe import MetaSciCapRecipe
from .recipe import Recipe

RECIPES: dict[str, Callable[[Job, torch.device], Recipe]] = {
    "caption": CaptionRecipe,
    "matcha": matcha_recipe,
    "metascicap": MetaSciCapRecipe,
}


def open_recipe(job: Job, device: torch.device) -> Recipe:
    if job.recipe not in RECIPES:
        raise TrainerError(f"The trainer has no recipe named {job.recipe}.")
    return RECIPES[job.recipe](job, device)
