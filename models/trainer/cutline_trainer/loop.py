"""The training loop, on one process or on many."""

import math
import time
from collections import deque
from contextlib import nullcontext
from threading import Event

import torch
from accelerate import Accelerator

from .captioner import Captioner
from .checkpoints import resume, save_adapter, save_checkpoint
from .examples import Encoder, read_examples
from .images import image_features
from .job import Job, TrainerError, report

WARM_UP_SHARE = 0.03
DECAY_SHARE = 0.6
CHECKPOINT_EVERY_SECONDS = 60
STEPS_TIMED = 20


def rate_factor(step: int, steps: int) -> float:
    """Rises, holds, then falls in a line towards zero."""
    return min(1.0, (step + 1) / (WARM_UP_SHARE * steps), (steps - step) / (DECAY_SHARE * steps))


class Run:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._examples = read_examples(job.examples)
        self._accelerator = Accelerator()
        torch.manual_seed(job.seed)
        self._captioner = Captioner(job.base, job.adapter, self._accelerator.device)
        self._encoder = Encoder(job.base, self._captioner.image_tokens)
        self._trained = [weight for weight in self._captioner.parameters() if weight.requires_grad]
        self._optimizer = torch.optim.AdamW(self._trained, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
        self._first_step = resume(self._captioner, self._optimizer, job.work)
        self._model = self._accelerator.prepare_model(self._captioner)

    def train(self, stop: Event) -> None:
        job, accelerator = self._job, self._accelerator
        device = accelerator.device.type
        self._report(
            "start", device=device, processes=accelerator.num_processes, step=self._first_step, steps=job.steps
        )
        saved_at = time.monotonic()
        times = deque([saved_at], maxlen=STEPS_TIMED)
        for step in range(self._first_step + 1, job.steps + 1):
            loss = self._step(step - 1)
            times.append(time.monotonic())
            seconds_left = (times[-1] - times[0]) / (len(times) - 1) * (job.steps - step)
            self._report("step", step=step, steps=job.steps, loss=loss, secondsLeft=seconds_left)
            # Every process must leave at the same step, or the others would wait for it.
            stopping = self._sum(float(stop.is_set())) > 0
            due = step == job.steps or times[-1] - saved_at > CHECKPOINT_EVERY_SECONDS
            if accelerator.is_main_process and (stopping or due):
                folder = save_checkpoint(self._captioner, self._optimizer, job.work, step)
                saved_at = time.monotonic()
                report("checkpoint", step=step, adapter=str(folder))
            if stopping:
                break
        else:
            if accelerator.is_main_process:
                save_adapter(self._captioner, job.out, torch.float16)
                report("done")
        accelerator.end_training()

    def _step(self, step: int) -> float:
        """Goes through a batch an example at a time, which needs no padding. Gives the loss a token."""
        job, accelerator = self._job, self._accelerator
        processes = accelerator.num_processes
        size = math.ceil(job.batch / processes) * processes
        batch = [self._examples[(step * size + index) % len(self._examples)] for index in range(size)]
        encoded = [self._encoder.encode(example) for example in batch]
        tokens = sum(len(example.answer) for example in encoded)
        own = range(accelerator.process_index, size, processes)
        total = 0.0
        for index in own:
            image = batch[index].image
            features = image_features(self._captioner, image, job.work / "images") if image else None
            with nullcontext() if index == own[-1] else accelerator.no_sync(self._model):
                loss = self._model(encoded[index], features) / tokens
                # Gradients are averaged over the processes, and these are shares of one sum.
                accelerator.backward(loss * processes)
            total += loss.item()
        total = self._sum(total)
        if not math.isfinite(total):
            raise TrainerError(f"The loss is not a number at step {step + 1}. Try a lower learning rate.")
        torch.nn.utils.clip_grad_norm_(self._trained, 1.0)
        for group in self._optimizer.param_groups:
            group["lr"] = job.learning_rate * rate_factor(step, job.steps)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return total

    def _sum(self, value: float) -> float:
        return float(self._accelerator.reduce(torch.tensor(value, device=self._accelerator.device), "sum"))

    def _report(self, event: str, **fields: object) -> None:
        if self._accelerator.is_main_process:
            report(event, **fields)
