"""Data in a link: compressed with zlib, and written in URL-safe base64."""

import base64
import zlib

from tableside.rules.fields import InputError

MOST_BYTES = 200_000
DAMAGED = "That character link is cut short or damaged. Ask for it again."


def pack(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), level=9)).decode().rstrip("=")


def unpack(data: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        unpacked = unpacker.decompress(base64.urlsafe_b64decode(data + "=="), MOST_BYTES)
    except (ValueError, zlib.error):
        raise InputError(DAMAGED) from None
    if unpacker.unconsumed_tail:
        raise InputError(f"That link unpacks to more than {MOST_BYTES // 1000} kB.")
    if not unpacker.eof:
        raise InputError(DAMAGED)
    return unpacked
