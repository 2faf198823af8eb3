"""A gzip stream that keeps no compressor between messages: one takes 256 KB."""

import struct
import zlib

_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_LAST_BLOCK = b"\x03\x00"
_SHORT = 200


class GzipStream:
    __slots__ = ("_crc", "_size")

    def __init__(self) -> None:
        self._crc = self._size = 0

    def piece(self, message: bytes) -> bytes:
        """Whole blocks, so that the browser can read the message at once."""
        start = b"" if self._size else _HEADER
        self._crc, self._size = zlib.crc32(message, self._crc), self._size + len(message)
        if len(message) < _SHORT:
            return start + struct.pack("<BHH", 0, len(message), len(message) ^ 0xFFFF) + message
        deflater = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
        return start + deflater.compress(message) + deflater.flush(zlib.Z_SYNC_FLUSH)

    def end(self) -> bytes:
        start = b"" if self._size else _HEADER
        return start + _LAST_BLOCK + struct.pack("<II", self._crc, self._size % 2**32)
