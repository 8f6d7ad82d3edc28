"""The pages on which settings and keys are changed. Every change applies at once."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from game.paths import PACKS
from game.play.controls import Action
from game.streaming.distances import DISTANCES, HORIZONS
from game.ui import keys
from game.ui.choice_page import ChoicePage
from game.ui.packs import installed_packs
from game.ui.pages import ROW_HEIGHT, Page
from game.ui.screen import Host
from game.ui.settings import FIELDS_OF_VIEW, PERCENT, SENSITIVITIES, Settings
from game.ui.slider import Slider
from game.ui.widgets import ACCENT, FAINT, PLAIN, RIGHT, WARNING, Button, Label, Place
from game.view.devices import Event, Kind


class Control(NamedTuple):
    title: str
    # A range makes a slider. A button goes through the others in turn.
    values: range | tuple[int, ...] = (False, True)
    unit: str = ""


def _steps(limits: tuple[int, int], step: int) -> range:
    return range(limits[0], limits[1] + 1, step)


CONTROLS = {
    "view_distance": Control("Full detail", _steps(DISTANCES, 16), " blocks"),
    "horizon": Control("Horizon", HORIZONS, " blocks"),
    "field_of_view": Control("Field of view", _steps(FIELDS_OF_VIEW, 1), "°"),
    "brightness": Control("Brightness", _steps(PERCENT, 5), "%"),
    "volume": Control("Volume", _steps(PERCENT, 5), "%"),
    "mouse_sensitivity": Control("Mouse sensitivity", _steps(SENSITIVITIES, 5), "%"),
    "invert_mouse": Control("Invert mouse"),
    "fullscreen": Control("Fullscreen"),
    "interface_scale": Control("Interface scale", (75, 100, 125, 150), "%"),
    "vsync": Control("Vsync"),
    "frame_cap": Control("Frame cap", (0, 30, 60, 90, 120, 144, 240), " a second"),
    "fast_mode": Control("Fast mode, for weak graphics"),
}
OWN_TEXTURES = "Overhang's own"
CONTROL_SIZE = (0.46, 0.06)
KEYS_PER_COLUMN = 14
SETTINGS_DONE_AT, KEYS_DONE_AT = (0.24, -0.285), (0.24, -0.385)


def control_place(name: str) -> Place:
    """After the last control come the buttons `keys` and `textures`."""
    row, column = divmod([*CONTROLS, "keys", "textures"].index(name), 2)
    return 0.48 * column - 0.24, 0.222 - 0.07 * row


def title_of(action: Action) -> str:
    return "Command with /" if action is Action.COMMAND else action.replace("_", " ").capitalize()


def key_place(action: Action) -> Place:
    column, row = divmod(list(keys.DEFAULT_KEYS).index(action), KEYS_PER_COLUMN)
    return 0.42 * column - 0.33, 0.325 - 0.049 * row


class SettingsPage(Page):
    def __init__(self, host: Host) -> None:
        super().__init__(host, (1.0, 0.7))
        self.add_panel("Settings")
        self._controls = {name: self._make(name, control) for name, control in CONTROLS.items()}
        self._sliders = [button for button in self._controls.values() if isinstance(button, Slider)]
        show_keys = self.opener(partial(KeysPage, host))
        at, show_packs = control_place("textures"), self.opener(self._packs_page)
        self._textures = Button(self.node, at, CONTROL_SIZE, "", show_packs, PLAIN, 0.025)
        self.buttons += [
            *self._controls.values(),
            self._textures,
            Button(
                self.node, control_place("keys"), CONTROL_SIZE, "Keys…", show_keys, PLAIN, 0.025
            ),
            Button(self.node, (-0.24, SETTINGS_DONE_AT[1]), CONTROL_SIZE, "Reset", self._reset),
            Button(self.node, SETTINGS_DONE_AT, CONTROL_SIZE, "Done", self.dismiss, ACCENT),
        ]

    def draw(self) -> None:
        super().draw()
        pack, label = self.host.settings.now.pack_path, self._textures.label
        label.show(label.shortened(f"Textures: {pack.name if pack else OWN_TEXTURES}", 0.43))
        for slider in self._sliders:
            if slider.is_held:
                slider.drag_to(self.pointer)
                slider.is_held = "mouse1" in self.host.devices.held
        for name, button in self._controls.items():
            value, (title, _, unit) = getattr(self.host.settings.now, name), CONTROLS[name]
            told = "on" if value is True else f"{value}{unit}" if value or unit == "%" else "off"
            button.label.show(f"{title}: {told}")
            if isinstance(button, Slider):
                button.show(value)

    def _packs_page(self) -> Page:
        with suppress(OSError):
            PACKS.mkdir(parents=True, exist_ok=True)
        choices = {OWN_TEXTURES: "", **{name: name for name in installed_packs()}}
        page = ChoicePage(
            self.host,
            "Textures",
            choices,
            lambda name: self.host.settings.change(resource_pack=name),
        )
        page.note = f"Put Minecraft resource packs in {PACKS}"
        return page

    def _make(self, name: str, control: Control) -> Button:
        at = control_place(name)
        if isinstance(control.values, range):
            return Slider(self.node, at, CONTROL_SIZE, control.values, partial(self._set, name))
        return Button(self.node, at, CONTROL_SIZE, "", partial(self._step, name), text_size=0.025)

    def _set(self, name: str, value: int) -> None:
        self.host.settings.change(**{name: value})

    def _step(self, name: str) -> None:
        now, values = getattr(self.host.settings.now, name), CONTROLS[name].values
        self._set(name, next((value for value in values if value > now), values[0]))

    def _reset(self) -> None:
        self.host.settings.change(**Settings().model_dump(include=set(CONTROLS)))


class KeysPage(Page):
    def __init__(self, host: Host) -> None:
        super().__init__(host, (1.28, 0.88))
        self.add_panel("Keys")
        self.waiting_for: Action | None = None
        self._note = Label(self.node, (0, 0.39), colour=WARNING, size=0.025)
        self._buttons = {}
        for action in keys.DEFAULT_KEYS:
            x, y = key_place(action)
            title = title_of(action)
            Label(self.node, (x - 0.108, y), title, RIGHT, FAINT, 0.024)
            ask = partial(setattr, self, "waiting_for", action)
            self._buttons[action] = Button(self.node, (x, y), (0.19, 0.043), "", ask, PLAIN, 0.023)
        reset, size = partial(host.settings.change, keys=keys.DEFAULT_KEYS), (0.46, ROW_HEIGHT)
        self.buttons += [
            *self._buttons.values(),
            Button(self.node, (-0.24, KEYS_DONE_AT[1]), size, "Reset", reset),
            Button(self.node, KEYS_DONE_AT, size, "Done", self.dismiss, ACCENT),
        ]

    def handle(self, event: Event) -> None:
        if self.waiting_for is None:
            super().handle(event)
        elif event.kind is Kind.DOWN:
            if event.name != keys.BACK:
                settings = self.host.settings
                loser = settings.now.action_of(event.name)
                settings.change(keys=settings.now.rebound(self.waiting_for, event.name))
                self._note.show("")
                if loser is not None and loser is not self.waiting_for:
                    self._note.show(f"{title_of(loser)} is now on {self.host.key_for(loser)}.")
            self.waiting_for = None

    def draw(self) -> None:
        for action, button in self._buttons.items():
            is_asked = action is self.waiting_for
            button.label.show("Press a key" if is_asked else self.host.key_for(action))
            button.recolour(ACCENT if is_asked else PLAIN)
        super().draw()
