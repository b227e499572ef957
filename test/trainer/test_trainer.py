import json
import shutil
import tempfile
import unittest
from pathlib import Path

import torch
from cutline_trainer import int8
from cutline_trainer.caption_recipe import WEIGHTS, CaptionRecipe
from cutline_trainer.checkpoints import MOMENTS, resume, save_checkpoint
from cutline_trainer.examples import Encoder, Example
from cutline_trainer.job import Job, TrainerError
from safetensors.torch import load_file

TINY = Path(__file__).parents[1] / "fixtures" / "model" / "tiny"


def trainable(seed):
    torch.manual_seed(seed)
    job = Job("caption", TINY, None, Path(), Path(), Path(), 1, 1, 1e-3, seed, False, {})
    recipe = CaptionRecipe(job, torch.device("cpu"))
    return recipe, torch.optim.AdamW(recipe.trained_weights())


def step(recipe, optimizer):
    loss = recipe.model(*recipe.inputs(Example("Caption this.", "A kettle.", None)))
    loss.backward()
    optimizer.step()
    optimizer.zero_grad()
    return loss.item()


class TrainerTest(unittest.TestCase):
    def setUp(self):
        self.work = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.work)

    @unittest.skipUnless(int8.is_available(), "needs AVX2")
    def test_integer_layers_keep_outputs_and_gradients_despite_an_outlying_channel(self):
        torch.manual_seed(0)
        layer = torch.nn.Linear(256, 128).requires_grad_(False)
        rows, push = torch.randn(2, 5, 256), torch.randn(2, 5, 128)
        rows[..., 3] *= 200

        def through():
            inputs = rows.clone().requires_grad_()
            outputs = layer(inputs)
            outputs.backward(push)
            return outputs.detach(), inputs.grad

        exact = through()
        int8.speed_up_frozen_layers(layer)
        for wanted, got in zip(exact, through(), strict=True):
            self.assertTrue(0 < (got - wanted).norm() / wanted.norm() < 0.03)

    def test_a_resumed_run_goes_on_exactly_as_the_first_would(self):
        first, second = trainable(1), trainable(2)
        step(*first)
        save_checkpoint(*first, self.work, 1)
        self.assertEqual(resume(*second, self.work), 1)
        self.assertEqual([step(*first) for _ in range(3)], [step(*second) for _ in range(3)])

    def test_a_checkpoint_of_format_1_opens_whole(self):
        kept = TINY.parents[1] / "training" / "checkpoint-format-1"
        run = trainable(2)
        self.assertEqual(resume(*run, kept), 1)
        saved = save_checkpoint(*run, self.work, 1)
        for name in (WEIGHTS, MOMENTS):
            torch.testing.assert_close(load_file(saved / name), load_file(kept / saved.name / name), rtol=0, atol=0)

    def test_a_newer_checkpoint_is_refused(self):
        run = trainable(1)
        folder = save_checkpoint(*run, self.work, 1)
        (folder / "progress.json").write_text(json.dumps({"format": 99, "step": 1}))
        with self.assertRaisesRegex(TrainerError, "newer Cutline"):
            resume(*run, self.work)

    def test_a_special_token_in_a_caption_stays_text(self):
        answer = Encoder(TINY, 64).encode(Example("p", "It ends with <end_of_utterance>", None)).answer
        self.assertEqual(answer.count(answer[-1]), 1)

    def test_the_rate_rises_holds_and_falls_but_never_to_zero(self):
        recipe, _ = trainable(1)
        rates = [recipe.rate_factor(at, 100) for at in range(100)]
        self.assertLess(rates[0], 0.5)
        self.assertEqual(rates[20], 1)
        self.assertTrue(0 < rates[-1] < 0.02)
