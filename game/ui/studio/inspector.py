"""The recipe's controls, as a list that unfolds one branch at a time."""

from collections.abc import Callable

from panda3d.core import NodePath

from game.studio.controls import Address, Control, Form
from game.studio.draft import Draft
from game.ui.studio import rows
from game.ui.studio.rows import Press, Row
from game.ui.widgets import FAINT, Button, Rectangle

# Enough for the tallest window at the smallest interface scale.
MOST_ROWS = 40


def _first_opened(recipe: Control) -> Address:
    """Where the controls are that a user most likely wants."""
    if "planet" in recipe.value:
        return "planet", "layers", 0
    if "biomes" in recipe.value:
        return ()
    return next(control for control in recipe.children() if control.opens).address


class Inspector:
    """Its node's origin is the middle of its first row."""

    def __init__(self, parent: NodePath, draft: Draft, choose: Callable[[Control], None]) -> None:
        self.node = parent.attach_new_node("inspector")
        self.opened = _first_opened(draft.root)
        # The row whose value is being typed.
        self.typing: Row | None = None
        self._draft, self._choose = draft, choose
        self._rows: list[Row] = []
        self._controls: list[Control] = []
        self._first = self._room = 0
        self._shown: object = None
        self._thumb = Rectangle(self.node, (0, 0), (0, 0), (*FAINT[:3], 0.5))

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self._rows[: self._room] for button in row.buttons]

    def help_for(self, button: Button | None) -> str:
        row = next((row for row in self._rows if row.slider.is_held or button in row.buttons), None)
        if row is None or (control := row.control) is None:
            return ""
        limits = control.limits if control.form is Form.NUMBER else None
        return control.help + (" From {:g} to {:g}.".format(*limits) if limits else "")

    def scroll(self, steps: int) -> None:
        self._first += steps

    def drag(self, is_held: bool, pointer: NodePath) -> None:
        for row in self._rows:
            if row.slider.is_held:
                row.slider.is_held = is_held
                x, y, _ = pointer.get_pos(row.node)
                row.slider.drag_to((x, y))

    def finish_typing(self, keep: bool = True) -> None:
        row, self.typing, self._shown = self.typing, None, None
        if keep and row is not None and row.control and row.box.text != row.control.text:
            self._draft.set(*row.control.edit(row.control.read(row.box.text)))

    def draw(self, height: float) -> None:
        self._room = min(MOST_ROWS, int(height / rows.HEIGHT))
        while len(self._rows) < self._room:
            self._rows.append(Row(self.node, self._press, self._slide))
            self._rows[-1].node.set_y(-(len(self._rows) - 1) * rows.HEIGHT)
        wanted = (self._draft.version, self.opened, self._first, self._room)
        if wanted != self._shown and self.typing is None:
            self._fill()
            self._shown = (*wanted[:2], self._first, self._room)
        for row in self._rows[: self._room]:
            row.box.draw(row is self.typing)

    def _fill(self) -> None:
        self._controls = list(self._draft.root.unfolded(self.opened))
        total = len(self._controls)
        self._first = max(0, min(self._first, total - self._room))
        shown = self._controls[self._first : self._first + self._room]
        for index, row in enumerate(self._rows):
            (row.node.show if index < len(shown) else row.node.hide)()
            if index < len(shown):
                row.show(shown[index], self._is_open(shown[index]))
        unit = rows.HEIGHT * self._room / total
        middle = rows.HEIGHT / 2 - unit * (self._first + self._room / 2)
        width = 0.005 * (total > self._room)
        self._thumb.place((rows.WIDTH / 2 + 0.007, middle), (width, unit * self._room))

    def _is_open(self, control: Control) -> bool:
        return self.opened[: len(control.address)] == control.address

    def _open(self, address: Address) -> None:
        """And scrolls no more than it takes to show what is inside."""
        self.opened = address
        addresses = [control.address for control in self._draft.root.unfolded(address)]
        inside = [row for row, at in enumerate(addresses) if at[: len(address)] == address]
        if inside:
            self._first = min(max(self._first, inside[-1] + 1 - self._room), inside[0])

    def _slide(self, row: Row, share: float) -> None:
        if row.control is not None and (value := row.control.value_at(share)) != row.control.value:
            self._draft.set(*row.control.edit(value))

    def _press(self, row: Row, press: Press) -> None:
        if (control := row.control) is None:
            return
        address, draft = control.address, self._draft
        if press is Press.OPEN and control.opens:
            self._open(address[:-1] if self._is_open(control) else address)
        elif press is Press.SWITCH:
            draft.set(address, not control.value)
        elif press is Press.CHOOSE:
            self._choose(control)
        elif press is Press.TYPE:
            self.typing = row
            row.box.replace(control.text, selected=True)
        elif press is Press.ADD:
            # With no scrolling, which would bring another button under the pointer.
            self.opened = draft.add_to(control)
        elif press is Press.REMOVE:
            draft.remove(address)
            self.opened = address[:-1]
        elif press in (Press.UP, Press.DOWN):
            to = int(address[-1]) + (1 if press is Press.DOWN else -1)
            draft.move(address, to)
            self.opened = (*address[:-1], to) if self._is_open(control) else address[:-1]
