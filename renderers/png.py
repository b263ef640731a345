"""Palette images as PNG files, quickly.

Compression is most of the cost of a picture, and ISA-L does it about five times as fast as the
zlib inside Pillow. Pillow cannot be told to use it, so the four chunks are written here.
"""

import struct
import zlib

from PIL import Image

try:
    from isal.isal_zlib import compress as _compress
except ImportError:  # ISA-L has no wheel for some processors, such as 32-bit Arm.
    from zlib import compress as _compress

MAX_BYTES = 100_000
"""Telegram slows down repeated uploads of a larger file."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTE_COLOUR = 3


def encode_png(image: Image.Image) -> bytes:
    # Padding ends each row with a zero. One byte later, that is PNG's "no filter" for the next.
    rows = b"\0" + memoryview(image.tobytes("raw", "P", image.width + 1))[:-1]
    head = (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">2I5B", *image.size, 8, _PALETTE_COLOUR, 0, 0, 0))
        + _chunk(b"PLTE", bytes(image.getpalette() or ()))
    )
    png = head + _chunk(b"IDAT", _compress(rows, 2)) + _chunk(b"IEND", b"")
    if len(png) < MAX_BYTES:
        return png
    return head + _chunk(b"IDAT", zlib.compress(rows, 7)) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
