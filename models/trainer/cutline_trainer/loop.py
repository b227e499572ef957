"""The training loop, on one process or on many."""

import math
import time
from collections import deque
from contextlib import nullcontext
from threading import Event

import torch
from accelerate import Accelerator

from .checkpoints import resume, save_checkpoint, save_model
from .examples import read_examples
from .job import Job, TrainerError, report
from .recipes import open_recipe

CHECKPOINT_EVERY_SECONDS = 60
# A whole model with its optimizer takes gigabytes, so its checkpoints lie further apart.
SECONDS_TRAINED_A_SECOND_SAVED = 30
STEPS_TIMED = 20


class Run:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._examples = read_examples(job.examples)
        self._accelerator = Accelerator()
        torch.manual_seed(job.seed)
        self._recipe = open_recipe(job, self._accelerator.device)
        self._optimizer = self._recipe.optimizer()
        self._first_step = resume(self._recipe, self._optimizer, job.work)
        self._model = self._accelerator.prepare_model(self._recipe.model)

    def train(self, stop: Event) -> None:
        job, accelerator = self._job, self._accelerator
        device = accelerator.device.type
        self._report(
            "start", device=device, processes=accelerator.num_processes, step=self._first_step, steps=job.steps
        )
        times = deque([time.monotonic()], maxlen=STEPS_TIMED)
        due_at = times[0] + CHECKPOINT_EVERY_SECONDS
        for step in range(self._first_step + 1, job.steps + 1):
            loss = self._step(step - 1)
            times.append(time.monotonic())
            seconds_left = (times[-1] - times[0]) / (len(times) - 1) * (job.steps - step)
            self._report("step", step=step, steps=job.steps, loss=loss, secondsLeft=seconds_left)
            # Every process must leave at the same step, or the others would wait for it.
            stopping = self._sum(float(stop.is_set())) > 0
            due = step == job.steps or times[-1] > due_at
            if accelerator.is_main_process and (stopping or due):
                folder = save_checkpoint(self._recipe, self._optimizer, job.work, step)
                now = time.monotonic()
                due_at = now + max(CHECKPOINT_EVERY_SECONDS, SECONDS_TRAINED_A_SECOND_SAVED * (now - times[-1]))
                report("checkpoint", step=step, adapter=str(folder))
            if stopping:
                break
        else:
            if accelerator.is_main_process:
                save_model(self._recipe, job.out, torch.float16)
                report("done")
        accelerator.end_training()

    def _step(self, step: int) -> float:
        """Goes through a batch an example at a time, which needs no padding. Gives the loss a token."""
        job, accelerator, recipe = self._job, self._accelerator, self._recipe
        processes = accelerator.num_processes
        size = math.ceil(job.batch / processes) * processes
        batch = [self._examples[(step * size + index) % len(self._examples)] for index in range(size)]
        tokens = sum(recipe.answer_length(example) for example in batch)
        own = range(accelerator.process_index, size, processes)
        total = 0.0
        for index in own:
            # Dropout then falls alike in a resumed run, and in any number of processes.
            torch.manual_seed(hash((job.seed, step, index)))
            inputs = recipe.inputs(batch[index])
            with nullcontext() if index == own[-1] else accelerator.no_sync(self._model):
                loss = self._model(*inputs) / tokens
                # Gradients are averaged over the processes, and these are shares of one sum.
                accelerator.backward(loss * processes)
            total += loss.item()
        total = self._sum(total)
        if not math.isfinite(total):
            raise TrainerError(f"The loss is not a number at step {step + 1}. Try a lower learning rate.")
        torch.nn.utils.clip_grad_norm_(recipe.trained_weights(), 1.0)
        for group in self._optimizer.param_groups:
            group["lr"] = job.learning_rate * recipe.rate_factor(step, job.steps)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return total

    def _sum(self, value: float) -> float:
        return float(self._accelerator.reduce(torch.tensor(value, device=self._accelerator.device), "sum"))

    def _report(self, event: str, **fields: object) -> None:
        if self._accelerator.is_main_process:
            report(event, **fields)
