"""When somebody sleeps and looks at their phone, worked out apart from the product's own pacing."""

from datetime import datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

HOUR_MS = 3_600_000
CITIES = {
    "Los Angeles": "America/Los_Angeles",
    "London": "Europe/London",
    "Tokyo": "Asia/Tokyo",
}
WAKES_AT, SLEEPS_AT = 8, 23
WAKING_MS = (SLEEPS_AT - WAKES_AT) * HOUR_MS


class Routine:
    """The waking day is cut into equal parts, and the middle half of each holds one look."""

    def __init__(self, city, looks_a_day, from_ms, chance):
        self.city, self.zone = city, ZoneInfo(CITIES[city])
        self.longest_gap_ms = 0
        """In waking time, up to the coming look."""
        looks = self._looks(looks_a_day, self.local(from_ms).date(), chance)
        self._coming = (look for look in looks if look[0] > from_ms)
        self.next_ms, self._awake_ms = next(self._coming)

    def move_on(self):
        before_ms = self._awake_ms
        self.next_ms, self._awake_ms = next(self._coming)
        self.longest_gap_ms = max(self.longest_gap_ms, self._awake_ms - before_ms)

    def local(self, at_ms):
        return datetime.fromtimestamp(at_ms / 1000, self.zone)

    def sleeps(self, at_ms):
        return not WAKES_AT <= self.local(at_ms).hour < SLEEPS_AT

    def _looks(self, looks_a_day, first_day, chance):
        """Each as an instant, and as the waking time since the first morning."""
        for day in count():
            morning = datetime.combine(first_day + timedelta(day), time(WAKES_AT), self.zone)
            for part in range(looks_a_day):
                up_ms = round((part + chance.uniform(0.25, 0.75)) * WAKING_MS / looks_a_day)
                yield int(morning.timestamp() * 1000) + up_ms, day * WAKING_MS + up_ms
