"""The simulation's faults. Each kind is dealt from a shuffled deck, so none can fail to come."""

from collections import Counter
from itertools import count
from random import Random

from redis import Redis

from tests.support.faults.front import Mishap
from tgbot.playground.telegram import errors
from tgbot.playground.telegram.faults import Lost
from tgbot.store.wakeups import Wakeups
from workers.queue import wake_queue

CALL_FAULTS = {
    "429s": errors.flood(3),
    "500s": errors.INTERNAL_ERROR,
    "502s": errors.BAD_GATEWAY,
    "connections cut after sending": Lost.CONNECTION_DROPS,
    "time-outs after sending": Lost.REPLY_HANGS,
}
JOBS_LOST, JOBS_REPEATED = "jobs lost", "jobs run early or twice"
KINDS = {*CALL_FAULTS, *(mishap.value for mishap in Mishap), JOBS_LOST, JOBS_REPEATED}
LONGEST_DELAY_S = 0.03


class Storm:
    """The seed sets how often each fault strikes."""

    def __init__(self, evening):
        self.counts = Counter()
        self._evening = evening
        self._chance = chance = Random(evening.chance.random())
        self._redis = Redis.from_url(evening.cluster.redis_url)
        calls = {name: chance.randint(1, 4) for name in CALL_FAULTS}
        # Each takes real time.
        self._calls = self._deck(calls | {"time-outs after sending": 1}, 120)
        self._mishaps = self._deck({mishap: chance.randint(1, 3) for mishap in Mishap}, 30)

    def __enter__(self):
        evening = self._evening
        evening.fault_for = self._strike_call
        evening.front.mishap = self._strike_update
        evening.pacemaker.on_jump = self._strike_jobs
        evening.telegram.faults.update_delay_s = lambda: self._chance.uniform(0, LONGEST_DELAY_S)
        return self

    def __exit__(self, *_):
        evening = self._evening
        evening.fault_for = lambda call: None
        evening.front.mishap = evening.pacemaker.on_jump = lambda: None
        evening.telegram.faults.update_delay_s = None
        self._redis.close()

    def _deck(self, cards, size):
        chance, deck = Random(self._chance.random()), list(Counter(cards).elements())
        deck += [None] * (size - len(deck))
        return (card for _ in count() for card in chance.sample(deck, size))

    def _strike_call(self, call):
        if call.chat_id and (name := next(self._calls)):
            self.counts[name] += 1
            return CALL_FAULTS[name]
        return None

    def _strike_update(self):
        if mishap := next(self._mishaps):
            self.counts[mishap.value] += 1
        return mishap

    def _strike_jobs(self):
        """Time has just passed, and the workers' clocks have yet to notice."""
        if self._chance.random() < 0.5:
            # As a worker does that dies with the job in its hands.
            self.counts[JOBS_LOST] += len(Wakeups(self._redis).lease_due(100))
        positions = list(self._evening.referee.positions.values())
        if positions and self._chance.random() < 0.2:
            match = self._chance.choice(positions).match
            for _ in range(2):
                wake_queue(self._redis).enqueue(
                    "workers.jobs.wake", [(match.name, 0)], result_ttl=0
                )
                self.counts[JOBS_REPEATED] += 1
