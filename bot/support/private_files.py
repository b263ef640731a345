"""Files that only their owner can read. Ours hold players' names and the seeds of ranked deals."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

FILE_MODE = 0o600
FOLDER_MODE = 0o700
_OWN_FILES = ("spider.sqlite3*", "pictures/*.png", "pictures/*.gif")
"""What we put in the data folder."""


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a private file. What was at the path stays until the new file is whole and on disk."""
    path = path.resolve()  # A link stays a link.
    handle, name = tempfile.mkstemp(".tmp", f"{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def make_private_folder(path: Path) -> None:
    path.mkdir(FOLDER_MODE, parents=True, exist_ok=True)


def protect_data_folder(folder: Path) -> None:
    """Close our files to other users, and each folder that holds nothing else.

    A host may name a folder such as /tmp, which is not ours to close.
    """
    own: set[Path] = set()
    with contextlib.suppress(OSError):  # With Redis, the bot needs no access to the folder.
        own.update(path for pattern in _OWN_FILES for path in folder.glob(pattern))
        for place in (folder / "pictures", folder):
            if place.is_dir() and own.issuperset(place.glob("*")):
                own.add(place)
    for path in own:
        with contextlib.suppress(OSError):  # It is gone, is another user's, or has no modes.
            path.chmod(FOLDER_MODE if path.is_dir() else FILE_MODE)
