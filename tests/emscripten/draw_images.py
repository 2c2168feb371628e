"""usage: draw_images.py FOLDER. Writes a file for each decoder, 64 by 48, whose left 16 columns are black."""

import sys
from pathlib import Path

from PIL import Image

FILES = {
    **{f"plain.{suffix}": {} for suffix in ("bmp", "dds", "gif", "jpg", "png", "qoi", "tga", "tiff", "webp")},
    "progressive.jpg": {"progressive": True},
    "lossless.webp": {"lossless": True},
    "blocks.dds": {"pixel_format": "DXT5"},
    **{f"{kind}.tiff": {"compression": kind} for kind in ("jpeg", "tiff_adobe_deflate", "tiff_lzw")},
}

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
image = Image.new("RGB", (64, 48), "white")
image.paste("black", (0, 0, 16, 48))
for name, options in FILES.items():
    image.save(folder / name, **options)
