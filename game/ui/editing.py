"""The keys, marks and hints of editing at scale."""

from collections.abc import Callable
from functools import partial

from panda3d.core import NodePath

from game.play.controls import Action
from game.scripting.editor import Editor
from game.scripting.jobs import Reply
from game.ui.screen import Host
from game.ui.widgets import Label, put
from game.view.scene import Scene
from game.world.boxes import told_size

_WHEEL = {Action.PREVIOUS_SLOT: 1, Action.NEXT_SLOT: -1}
WIDTH = 1.2


class Editing:
    def __init__(
        self,
        host: Host,
        parent: NodePath,
        editor: Editor,
        answer: Callable[[Callable[[], Reply]], None],
    ) -> None:
        """`answer` calls what it is given, and shows the reply."""
        self._host, self._editor, self._answer = host, editor, answer
        self._top = parent.attach_new_node("editing")
        self._hint = Label(self._top, (0, 0.185), size=0.022, wrap=WIDTH).carded((0, 0, 0, 0.55))
        self._keys: dict[Action, Callable[[], Reply]] = {
            Action.SELECT: editor.mark_corner,
            Action.COPY: editor.copy,
            Action.PASTE: editor.toggle_pasting,
            Action.ROTATE: editor.rotate,
            Action.MIRROR: editor.mirror,
            Action.UNDO: editor.undo,
            Action.REDO: editor.redo,
        }

    def press(self, action: Action) -> bool:
        """Returns whether it was for the editor."""
        editor = self._editor
        if action in self._keys:
            self._answer(self._keys[action])
        elif (box := editor.paste_box()) is None:
            return False
        elif action is Action.PLACE:
            with_air = self._host.settings.now.keys[Action.SNEAK] not in self._host.devices.held
            self._answer(partial(editor.paste, box.start, with_air))
        elif action is Action.BREAK:
            editor.is_pasting = False
        elif action in _WHEEL:
            editor.raised += _WHEEL[action]
        else:
            return False
        return True

    def mark(self, scene: Scene, bare: bool) -> None:
        """Call it after `Scene.show`, which may move the origin."""
        editor, origin, key = self._editor, scene.chunks.origin, self._host.key_for
        box = None if bare else editor.paste_box() or editor.selection
        if box is None:
            scene.marks.show(None, origin)
            self._hint.show("")
            return
        if editor.is_pasting and editor.clipboard is not None:
            scene.marks.show(box, origin, editor.clipboard.ghost, editor.clipboard.lift)
            hint = (
                f"{key(Action.PLACE)}: paste, with {key(Action.SNEAK)}: no air   Wheel: up, down   "
                f"{key(Action.ROTATE)}: turn   {key(Action.MIRROR)}: mirror   "
                f"{key(Action.BREAK)}: stop"
            )
        else:
            scene.marks.show(box, origin)
            if len(editor.corners) == 1:
                hint = f"{key(Action.SELECT)}: the opposite corner"
            else:
                hint = (
                    f"{key(Action.COPY)}: copy   {key(Action.PASTE)}: paste   "
                    f"/fill /replace /hollow /sphere /cylinder /export   {key(Action.SELECT)}: none"
                )
        self._hint.show(f"{told_size(box.shape)}   {hint}")
        put(self._top, (0, -0.5), self._host.scale_for((WIDTH + 0.05, 0.5)))
