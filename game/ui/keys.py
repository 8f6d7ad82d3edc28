"""Which key does what. Keys are named by their place on a US keyboard."""

from game.play.controls import Action
from game.play.hotbar import SLOTS

ACTIONS = {
    "w": Action.FORWARD,
    "s": Action.BACK,
    "a": Action.LEFT,
    "d": Action.RIGHT,
    "space": Action.JUMP,
    "lshift": Action.SNEAK,
    "lcontrol": Action.SPRINT,
    "arrow_left": Action.TURN_LEFT,
    "arrow_right": Action.TURN_RIGHT,
    "arrow_up": Action.TURN_UP,
    "arrow_down": Action.TURN_DOWN,
    "mouse1": Action.BREAK,
    "mouse2": Action.PICK,
    "mouse3": Action.PLACE,
    "wheel_down": Action.NEXT_SLOT,
    "wheel_up": Action.PREVIOUS_SLOT,
}
SLOT_KEYS = {str(slot + 1): slot for slot in range(SLOTS)}
PAUSE, DEBUG = "escape", "f3"
DEGREES_PER_PIXEL = 0.15
