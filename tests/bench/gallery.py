"""Draws the pictures in docs/gallery.md again: python -m tests.bench.gallery"""

import re
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from showbot_host.cli.main import main

DOCS = Path(__file__).parents[2] / "docs"
WIDTH = 1000
COLOURS = 64


def draw(name, arguments, made):
    if main(arguments):
        print(f"{name}: the robot did not do as it was shown.")
    with Image.open(made) as picture:
        picture.thumbnail((WIDTH, 2 * WIDTH))
        small = picture.convert("RGB").quantize(COLOURS, Image.Quantize.FASTOCTREE)
        small.save(DOCS / "images" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        draw("demo", ["demo"], "showbot-demo.png")
        for name in re.findall(r"images/([\w-]+)\.png", (DOCS / "gallery.md").read_text()):
            draw(name, ["sim", "--scenario", name, "--seed", "1", "--picture", "run.png"], "run.png")
