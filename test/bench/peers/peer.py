"""Captions figures with PyTorch or llama.cpp, for test/bench/captions.ts.

    peer.py merge CHECKPOINT ADAPTER|- FOLDER     writes the checkpoint with the adapter merged in
    peer.py pytorch|llama.cpp FOLDER THREADS      answers each JSON line of the standard input with one

Each peer imports only its own libraries, so that its start and its memory are its own.
"""

import base64
import ctypes
import json
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image
from tokenizers import Tokenizer

TILE = 512
CONTEXT = 2048

# Takes the prompt's tokens, its tile, the most tokens to write, and a function that is told each of them.
Writer = Callable[[list[int], Image.Image | None, int, Callable[[int], None]], None]


def merge(checkpoint: Path, adapter: str, folder: Path) -> None:
    import torch
    from peft import PeftModel
    from transformers import AutoModelForImageTextToText

    model = AutoModelForImageTextToText.from_pretrained(checkpoint, dtype=torch.float32)
    if adapter != "-":
        model = PeftModel.from_pretrained(model, adapter).merge_and_unload()
    model.half().save_pretrained(folder)
    for file in checkpoint.glob("*.json"):
        shutil.copy(file, folder)
    # Otherwise llama.cpp enlarges the picture to cut it into sixteen tiles.
    preprocessor = folder / "preprocessor_config.json"
    preprocessor.write_text(json.dumps(json.loads(preprocessor.read_text()) | {"size": {"longest_edge": TILE}}))


def fastest_dtype() -> Any:
    """Times the products of a usual caption: one pass of 256 rows to 32 passes of one."""
    import torch

    def seconds(dtype: Any) -> float:
        weights = [torch.ones(2560, 960, dtype=dtype) for _ in range(32)]
        prompt, token = torch.ones(256, 960, dtype=dtype), torch.ones(1, 960, dtype=dtype)
        start = time.perf_counter()
        torch.nn.functional.linear(prompt, weights[0])
        for weight in weights:
            torch.nn.functional.linear(token, weight)
        return time.perf_counter() - start

    return min((torch.float32, torch.bfloat16, torch.float16), key=lambda dtype: min(seconds(dtype), seconds(dtype)))


def pytorch(folder: Path, threads: int, _image_token: int) -> tuple[dict[str, Any], Writer]:
    import numpy as np
    import torch
    from transformers import AutoModelForImageTextToText

    torch.set_num_threads(threads)
    start = time.perf_counter()
    dtype = fastest_dtype()
    choosing = time.perf_counter() - start
    model = AutoModelForImageTextToText.from_pretrained(folder, dtype=dtype).eval()

    @torch.inference_mode()
    def write(prompt: list[int], tile: Image.Image | None, most: int, tell: Callable[[int], None]) -> None:
        def never_stop(tokens: Any, _scores: Any, **_: Any) -> Any:
            tell(int(tokens[0, -1]))
            return torch.tensor([False])

        inputs = {"input_ids": torch.tensor([prompt])}
        if tile:
            pixels = torch.tensor(np.array(tile)).permute(2, 0, 1) / 127.5 - 1
            inputs["pixel_values"] = pixels[None, None].to(dtype)
        model.generate(**inputs, max_new_tokens=most, do_sample=False, stopping_criteria=[never_stop])

    return {"weights": str(dtype).removeprefix("torch."), "choosingSeconds": choosing}, write


def llama(folder: Path, threads: int, image_token: int) -> tuple[dict[str, Any], Writer]:
    import llama_cpp
    import numpy as np
    from llama_cpp import mtmd_cpp as mtmd

    options = {"n_ctx": CONTEXT, "n_threads": threads, "n_threads_batch": threads, "flash_attn": True}
    model = llama_cpp.Llama(str(folder / "text.gguf"), verbose=False, **options)
    parameters = mtmd.mtmd_context_params_default()
    parameters.use_gpu, parameters.print_timings, parameters.n_threads = False, False, threads
    vision = mtmd.mtmd_init_from_file(str(folder / "vision.gguf").encode(), model.model, parameters)
    end = json.loads((folder / "generation_config.json").read_text())["eos_token_id"]

    def look(tile: Image.Image) -> None:
        bitmap = mtmd.mtmd_bitmap_init(TILE, TILE, (ctypes.c_uint8 * (3 * TILE**2)).from_buffer_copy(tile.tobytes()))
        marker = mtmd.mtmd_default_marker()
        text = mtmd.mtmd_input_text(text=marker, text_len=len(marker), parse_special=True)
        chunks = mtmd.mtmd_input_chunks_init()
        mtmd.mtmd_tokenize(vision, chunks, ctypes.byref(text), (mtmd.mtmd_bitmap_p_ctypes * 1)(bitmap), 1)
        # llama.cpp adds a slice and marks of its own. One tile alone is read, as the other engines do.
        parts = (mtmd.mtmd_input_chunks_get(chunks, index) for index in range(mtmd.mtmd_input_chunks_size(chunks)))
        part = next(one for one in parts if mtmd.mtmd_input_chunk_get_type(one) == mtmd.MTMD_INPUT_CHUNK_TYPE_IMAGE)
        done = llama_cpp.llama_pos()
        place = (model.n_tokens, 0, model.n_batch, False, ctypes.byref(done))
        if mtmd.mtmd_helper_eval_chunk_single(vision, model.ctx, part, *place) != 0:
            raise RuntimeError("llama.cpp could not read the image")
        model.n_tokens = done.value
        mtmd.mtmd_input_chunks_free(chunks)
        mtmd.mtmd_bitmap_free(bitmap)

    def write(prompt: list[int], tile: Image.Image | None, most: int, tell: Callable[[int], None]) -> None:
        model.reset()
        if tile:
            model.eval(prompt[: prompt.index(image_token)])
            look(tile)
        unread = prompt[model.n_tokens :]
        for _ in range(most):
            model.eval(unread)
            logits = np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(model.ctx, -1), (model.n_vocab(),))
            unread = [int(logits.argmax())]
            tell(unread[0])
            if unread == [end]:
                break

    return {"weights": "Q8_0"}, write


def answer(request: dict[str, Any], write: Writer, tokenizer: Tokenizer) -> dict[str, Any]:
    start = time.perf_counter()
    tokens: list[int] = []
    times: list[float] = []

    def tell(token: int) -> None:
        tokens.append(token)
        times.append(time.perf_counter() - start)

    tile = None
    if image := request.get("image"):
        picture = Image.frombytes("RGB", (image["width"], image["height"]), base64.b64decode(image["rgb"]))
        tile = picture.resize((TILE, TILE), Image.Resampling.LANCZOS)
    write(request["tokens"], tile, request["maxTokens"], tell)
    return {"text": tokenizer.decode(tokens).strip(), "firstWord": times[0], "seconds": times[-1]}


def serve(name: str, folder: Path, threads: int) -> None:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    greeting, write = {"pytorch": pytorch, "llama.cpp": llama}[name](folder, threads, tokenizer.token_to_id("<image>"))
    print(json.dumps(greeting), flush=True)
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line), write, tokenizer)), flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "merge":
        merge(Path(sys.argv[2]), sys.argv[3], Path(sys.argv[4]))
    else:
        serve(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
