import json
import shutil
import tempfile
import unittest
from pathlib import Path

import torch
from cutline_trainer.checkpoints import resume, save_checkpoint
from cutline_trainer.examples import Example
from cutline_trainer.job import Job
from cutline_trainer.metascicap_recipe import MetaSciCapRecipe
from PIL import Image

FIXTURES = Path(__file__).parents[1] / "fixtures" / "metascicap"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text(encoding="utf-8"))


def recipe_of(image, text, dropout=0.0):
    parts = FIXTURES / "parts"
    settings = {"image": image and parts / image, "text": text and parts / text, "textDropout": dropout}
    job = Job("metascicap", parts / "gpt2", None, Path(), Path(), Path(), 1, 1, 1e-3, 1, False, settings)
    return MetaSciCapRecipe(job, torch.device("cpu"))


class MetaSciCapTest(unittest.TestCase):
    def setUp(self):
        self.work = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.work)
        Image.new("RGB", (8, 4), "teal").save(self.work / "figure.png")
        self.example = Example(EXPECTED["prompts"]["short"], EXPECTED["answer"], self.work / "figure.png")

    def test_a_model_of_format_1_gives_the_loss_that_it_gave(self):
        recipe = recipe_of(None, "bert")
        recipe.restore(FIXTURES / "text")
        loss = recipe.model.eval()(*recipe.inputs(self.example)).item()
        self.assertAlmostEqual(loss, -sum(EXPECTED["variants"]["text"]["short"]["logProbabilities"]), places=1)

    def test_every_weight_learns_and_keeps_the_name_that_the_graphs_read(self):
        for variant, image, text in (("image-text", "clip", "bert"), ("image", "vit", None)):
            recipe = recipe_of(image, text)
            recipe.restore(FIXTURES / variant)
            recipe.model(*recipe.inputs(self.example)).backward()
            self.assertTrue(all(weight.grad is not None for weight in recipe.trained_weights()))

    def test_a_resumed_run_goes_on_exactly_as_the_first_would(self):
        def step(recipe, optimizer, seed):
            torch.manual_seed(seed)
            loss = recipe.model(*recipe.inputs(self.example))
            loss.backward()
            optimizer.step()
            optimizer.zero_grad()
            return loss.item()

        first, second = [(recipe, recipe.optimizer()) for recipe in (recipe_of("clip", "bert", 0.7) for _ in "12")]
        step(*first, 0)
        save_checkpoint(*first, self.work, 1)
        self.assertEqual(resume(*second, self.work), 1)
        self.assertEqual([step(*first, seed) for seed in (1, 2)], [step(*second, seed) for seed in (1, 2)])

    def test_the_rate_falls_in_a_line(self):
        recipe = recipe_of(None, "bert")
        self.assertEqual([recipe.rate_factor(step, 4) for step in range(4)], [1, 0.75, 0.5, 0.25])
