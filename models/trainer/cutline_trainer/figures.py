"""`python -m cutline_trainer.figures FIGURES.jsonl`: draws each line's pyplot calls, and prints how many are done."""

import json
import sys
from typing import Any

import matplotlib
from matplotlib import pyplot


def draw(figure: dict[str, Any]) -> None:
    with pyplot.style.context(["default", figure["theme"], figure["style"]]):
        pyplot.figure()
        for name, arguments, options in figure["calls"]:
            getattr(pyplot, name)(*arguments, **options)
        pyplot.savefig(figure["file"], pil_kwargs={"compress_level": 1})
        pyplot.close()


if __name__ == "__main__":
    matplotlib.use("agg")
    with open(sys.argv[1], encoding="utf-8") as lines:
        for done, line in enumerate(lines, 1):
            draw(json.loads(line))
            print(done, flush=True)
