"""Which key does what by default. Keys are named by their place on a US keyboard."""

from game.play.controls import SLOT_ACTIONS, Action

DEFAULT_KEYS = {
    Action.FORWARD: "w",
    Action.BACK: "s",
    Action.LEFT: "a",
    Action.RIGHT: "d",
    Action.JUMP: "space",
    Action.SNEAK: "lshift",
    Action.SPRINT: "lcontrol",
    Action.TURN_LEFT: "arrow_left",
    Action.TURN_RIGHT: "arrow_right",
    Action.TURN_UP: "arrow_up",
    Action.TURN_DOWN: "arrow_down",
    Action.FULLSCREEN: "f11",
    Action.BREAK: "mouse1",
    Action.PLACE: "mouse3",
    Action.PICK: "mouse2",
    Action.INVENTORY: "e",
    Action.UNDO: "z",
    Action.REDO: "y",
    Action.SELECT: "b",
    Action.COPY: "c",
    Action.PASTE: "v",
    Action.ROTATE: "r",
    Action.MIRROR: "f",
    Action.MAP: "m",
    Action.COMMAND_LINE: "t",
    Action.COMMAND: "/",
    Action.HIDE_INTERFACE: "f1",
    Action.SCREENSHOT: "f2",
    Action.DEBUG: "f3",
    **{action: str(slot) for slot, action in enumerate(SLOT_ACTIONS, 1)},
    Action.NEXT_SLOT: "wheel_down",
    Action.PREVIOUS_SLOT: "wheel_up",
}
# It always leads back, so it cannot be given another job.
BACK = "escape"
