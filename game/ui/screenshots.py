"""Pictures that the player keeps."""

from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

from PIL.Image import Image


def _write(picture: Image, folder: Path) -> str:
    path = folder / f"{datetime.now():%Y-%m-%d_%H.%M.%S.%f}"[:-3]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        picture.save(f"{path}.png")
    except OSError as error:
        return f"The screenshot cannot be saved: {error}."
    return f"Saved {path}.png"


class Screenshots:
    """Writes them on another thread, because compressing one takes several frames."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="screenshots")
        self._writing: list[Future[str]] = []

    def keep(self, picture: Image) -> None:
        self._writing.append(self._writer.submit(_write, picture, self._folder))

    def take_message(self) -> str | None:
        return self._writing.pop(0).result() if self._writing and self._writing[0].done() else None

    def close(self) -> None:
        self._writer.shutdown()
