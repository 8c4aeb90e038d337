"""What the engine's tools share: their first argument, and writing a file whole or not at all."""

import argparse
import io
from collections.abc import Callable
from pathlib import Path

import deflate
import numpy as np
from numpy.typing import NDArray

from game.engine.data import archive
from game.rules import VARIANTS, Variant
from game.tasks import finish


def command(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("variant", type=_variant, help=", ".join(VARIANTS))
    return parser


def _variant(name: str) -> Variant:
    if name not in VARIANTS:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(VARIANTS)}, not {name!r}")
    return VARIANTS[name]


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_bytes(data)
    draft.replace(path)


def kept_array(path: Path, make: Callable[[], NDArray[np.int64]]) -> NDArray[np.int64]:
    """Made only if an earlier run has not left it."""
    if not path.exists():
        np.save(data := io.BytesIO(), make())
        write_whole(path, data.getvalue())
    return np.asarray(np.load(path))


def write_archive(path: Path, data: bytes) -> None:
    starts = range(0, len(data), archive.BLOCK_SIZE)
    # The same streams as zlib's, but a tenth smaller.
    blocks = (deflate.zlib_compress(data[start : start + archive.BLOCK_SIZE], 12) for start in starts)
    write_whole(path, archive.pack(blocks))
    print(f"{path.name}: {path.stat().st_size:,} bytes", flush=True)


def read_archive(path: Path) -> bytearray:
    return finish(finish(archive.read(path)).whole())
