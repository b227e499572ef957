import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from cutline_trainer.convert import convert
from cutline_trainer.job import TrainerError
from cutline_trainer.pix2struct import Derenderer
from PIL import Image
from safetensors.torch import load_file

FIXTURES = Path(__file__).parents[1] / "fixtures" / "model"


class MakesFolder:
    """Runs a function when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


class MatchaTest(unittest.TestCase):
    def setUp(self):
        self.work = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.work)

    def test_the_loss_is_that_of_the_tokens_which_the_runtime_scores(self):
        reference = json.loads((FIXTURES / "tiny-pix2struct.json").read_text())
        y, x, channel = np.mgrid[:400, :700, :3]
        inside = (x * 21 // 700 % 3 > 0) & (y * 9 // 400 > x // 100)
        Image.fromarray(np.where(inside, (x // 100 * 53 + channel * 97) % 256, 255).astype(np.uint8)).save(
            self.work / "a.png"
        )
        model = Derenderer(
            FIXTURES / "tiny-pix2struct", FIXTURES / "tiny-pix2struct-trained", torch.device("cpu")
        ).eval()
        loss = model(model.patches(self.work / "a.png"), model.answer(reference["answer"].replace(" <0x0A> ", "\n")))
        self.assertAlmostEqual(loss.item() / -sum(reference["adapted"]["logProbabilities"]), 1, delta=0.005)

    def test_tied_weights_in_shards_are_converted(self):
        weight = torch.randn(2, 3)
        torch.save({"a": weight, "b": weight}, self.work / "1.bin")
        torch.save({"c": weight.T}, self.work / "2.bin")
        convert(self.work / "out", [self.work / "1.bin", self.work / "2.bin"])
        torch.testing.assert_close(load_file(self.work / "out"), {"a": weight, "b": weight, "c": weight.T})

    def test_a_pickle_with_code_is_refused_and_not_run(self):
        torch.save({"a": MakesFolder(self.work / "ran")}, self.work / "1.bin")
        with self.assertRaisesRegex(TrainerError, "more than weights"):
            convert(self.work / "out", [self.work / "1.bin"])
        self.assertEqual(os.listdir(self.work), ["1.bin"])
