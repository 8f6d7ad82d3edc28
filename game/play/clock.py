"""The time of day."""

from pydantic import BaseModel, Field

MORNING = 9.0
DAY_SECONDS = 20 * 60
NAMED_HOURS = {
    "sunrise": 6.2,
    "day": MORNING,
    "noon": 12,
    "sunset": 17.8,
    "night": 20,
    "midnight": 0,
}


class Clock(BaseModel):
    hour: float = Field(default=MORNING, ge=0, le=24)
    running: bool = True

    def advance(self, seconds: float) -> None:
        if self.running:
            self.hour = (self.hour + 24 * seconds / DAY_SECONDS) % 24

    def __str__(self) -> str:
        hours, minutes = divmod(round(self.hour * 60) % (24 * 60), 60)
        return f"{hours}:{minutes:02}"
