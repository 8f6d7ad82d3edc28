"""The typed commands that edit at scale."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from game.blocks.properties import EMPTY
from game.errors import InvalidValueError
from game.exchange.kinds import EXPORTS, IMPORTS
from game.play.game import Game
from game.play.surroundings import cell_of
from game.scripting import words as read
from game.scripting.command import Command, UsageError
from game.scripting.editor import Editor
from game.scripting.jobs import Reply
from game.space import HEIGHT, Blocks, Cell
from game.world import brushes
from game.world.boxes import WORLD, Box, told_size
from game.world.file_names import FileKind

LARGEST_RADIUS = 127
# A block's name and its settings may have spaces in them.
_ANY = range(1, 32)


class EditCommands:
    def __init__(
        self, game: Game, editor: Editor, builds: Path, pack: Callable[[], Path | None]
    ) -> None:
        """`builds` is the folder for imports and exports."""
        self._game, self._editor, self._builds, self._pack = game, editor, builds, pack
        self._registry = game.world.registry
        blocks = sorted({state.type_name for state in self._registry.states})

        def block_at(*positions: int) -> Callable[[int], list[str]]:
            return lambda position: blocks if position in positions else ["~"]

        self.table = {
            "select": Command(self._select, "[X Y Z X Y Z]", "choose a box, or none", (0, 6)),
            "fill": Command(
                self._fill,
                "[X Y Z X Y Z] BLOCK",
                "set a box, or the selection",
                _ANY,
                block_at(1, 7),
            ),
            "setblock": Command(
                lambda *words: self._fill(*words[:3], *words),
                "X Y Z BLOCK",
                "set one",
                _ANY[3:],
                block_at(4),
            ),
            "replace": Command(
                self._replace, "OLD NEW", "in the selection", _ANY[1:], block_at(1, 2)
            ),
            "hollow": Command(
                self._hollow,
                "[BLOCK]",
                "empty what is selected, or make it a room",
                range(32),
                block_at(1),
            ),
            "sphere": Command(
                self._sphere,
                "BLOCK [RADIUS]",
                "in the selection, or where you aim",
                _ANY,
                block_at(1),
            ),
            "cylinder": Command(
                self._cylinder, "BLOCK [RADIUS HEIGHT]", "likewise", _ANY, block_at(1)
            ),
            "copy": Command(editor.copy, "", "the selection"),
            "rotate": Command(self._rotate, "[90 | 180 | 270]", "the copy, clockwise", (0, 1)),
            "mirror": Command(
                lambda *axis: editor.mirror(*map(str.lower, axis)), "[x | z]", "the copy", (0, 1)
            ),
            "paste": Command(self._paste, "[X Y Z]", "aim it, or give its lowest corner", (0, 3)),
            "import": Command(
                self._import, "FILE", " ".join(IMPORTS), range(32), lambda _: self._files()
            ),
            "export": Command(self._export, "NAME[.glb]", "save the selection as a file", _ANY),
            "undo": Command(editor.undo, "", "take back the last edit"),
            "redo": Command(editor.redo, "", "make it again"),
        }

    def _cell(self, words: Sequence[str]) -> Cell:
        return cell_of(read.point(words, self._game.player.body.feet, (0, HEIGHT - 1)))

    def _block(self, words: Sequence[str]) -> int:
        if not words:
            raise UsageError
        return self._registry.id_of(" ".join(words))

    def _select(self, *words: str) -> str:
        self._editor.corners = [self._cell(words[:3]), self._cell(words[3:])] if words else []
        box = self._editor.selection
        return f"Selected {told_size(box.shape)}" if box else "Nothing is selected"

    def _fill(self, *words: str) -> Reply:
        if read.is_coordinate(words[0]):
            block = self._block(words[6:])
            box = Box.between(self._cell(words[:3]), self._cell(words[3:6]))
        else:
            block, box = self._block(words), self._editor.selected()
        ids: int | Blocks = block
        if self._registry.states[block].shape == "door":  # one row of whole doors
            box = Box.at(box.start, (box.shape[0], 2, box.shape[2])).within(WORLD)
            halves = [self._registry.changed(block, half=half) for half in ("lower", "upper")]
            ids = np.array(halves[: box.shape[1]], np.uint16)[:, None]
        return self._editor.apply(brushes.filling(box, ids), self._set_to(block))

    def _set_to(self, block: int) -> str:
        return f"Set {{}} to {self._registry.states[block].name}."

    def _replace(self, *words: str) -> Reply:
        """A name with no settings stands for all its states, and those carry over if they can."""
        names = re.findall(r"[^\s\[]+\s*\[[^]]*]|\S+", " ".join(words))
        if len(names) != 2:
            raise UsageError
        registry, (old, new) = self._registry, map(self._registry.id_of, names)
        table = np.arange(len(registry.names), dtype=np.uint16)
        keeps = (
            "[" not in names[1]
            and registry.states[old].type.shape == registry.states[new].type.shape
        )
        for block, state in enumerate(registry.states):
            if block == old or ("[" not in names[0] and state.type is registry.states[old].type):
                table[block] = registry.changed(new, **state.settings) if keeps else new
        brush = brushes.replacing(self._editor.selected(), table)
        return self._editor.apply(brush, "Replaced {}.")

    def _hollow(self, *words: str) -> Reply:
        box, properties = self._editor.selected(), self._registry.properties
        if words:
            return self._editor.apply(brushes.walling(box, self._block(words)), "Changed {}.")
        is_full = properties["solid"] & (properties["cover"] != EMPTY)
        brush = brushes.hollowing(box, self._game.world.read, is_full)
        return self._editor.apply(brush, "Emptied {}.")

    def _sphere(self, *words: str) -> Reply:
        if not read.is_coordinate(words[-1]):
            return self._round(self._editor.selected(), words, (0, 1, 2))
        box = Box.of_cell(self._editor.aimed_cell()).grown(_radius(words[-1]))
        return self._round(box, words[:-1], (0, 1, 2))

    def _cylinder(self, *words: str) -> Reply:
        if not read.is_coordinate(words[-1]):
            return self._round(self._editor.selected(), words, (0, 2))
        if len(words) < 3:
            raise UsageError
        radius, height = _radius(words[-2]), round(read.number(words[-1], 1, HEIGHT, "The height"))
        x, y, z = self._editor.aimed_cell(in_front=True)
        box = Box.at((x - radius, y, z - radius), (2 * radius + 1, height, 2 * radius + 1))
        return self._round(box, words[:-2], (0, 2))

    def _round(self, box: Box, words: Sequence[str], axes: tuple[int, ...]) -> Reply:
        block = self._block(words)
        return self._editor.apply(brushes.rounding(box, block, axes), self._set_to(block))

    def _rotate(self, degrees: str = "90") -> Reply:
        return self._editor.rotate(round(read.number(degrees, -360, 360, "The angle")))

    def _paste(self, *words: str) -> Reply:
        return self._editor.paste(self._cell(words)) if words else self._editor.toggle_pasting()

    def _files(self) -> list[str]:
        return sorted(
            path.name for path in self._builds.glob("*") if path.suffix.lower() in IMPORTS
        )

    def _import(self, *words: str) -> Reply:
        """A path, or a name in the folder of builds. There, case and suffix may be left out."""
        name, files = " ".join(words).strip("\"'"), self._files()
        if not name:
            with suppress(OSError):
                self._builds.mkdir(parents=True, exist_ok=True)
            listed = f"It has {', '.join(files[:40])}." if files else "It has none yet."
            return f"Put builds in {self._builds}, or give a whole path. {listed}"
        spellings = ((" ".join(file.casefold().split()), file) for file in files)
        same = (file for tidy, file in spellings if name.casefold() in (tidy, Path(tidy).stem))
        found = name if name in files else next(same, name)
        return self._editor.import_file(self._builds / os.path.expanduser(found))  # noqa: PTH111

    def _export(self, *words: str) -> Reply:
        """It never replaces a file."""
        name = " ".join(words)
        suffix = next((end for end in EXPORTS if name.lower().endswith(end)), "")
        if not suffix and name.lower().endswith(IMPORTS):
            raise InvalidValueError(f"A build is exported as {' or '.join(EXPORTS)}.")
        kind, stem = FileKind("build", suffix or EXPORTS[0]), name[: len(name) - len(suffix)]
        kind.check(stem)
        return self._editor.export_file(kind.unused(self._builds, stem), self._pack())


def _radius(word: str) -> int:
    return round(read.number(word, 0, LARGEST_RADIUS, "The radius"))
