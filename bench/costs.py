"""What a whole game costs in Redis memory and in Bot API calls. Neither depends on the load."""

from random import Random

from bench.clones import keys_of
from bench.plan import Plan
from bench.report import section, table, target
from bench.rig import Rig, running_rig
from bench.table import TITLES, Table
from engine.pacing import DAY_MS, MINUTE_MS, Pace
from engine.yesss.sprint.state import SPRINT_MS
from tgbot.catalogue import catalogue
from tgbot.playground.telegram import Edited
from tgbot.screens.lobby import TYPICAL_WAIT_MS
from tgbot.service.match.document import Match
from tgbot.service.match.lifecycle import Phase

MOST_BYTES = 30_000
WEIGH_EVERY = 5

MESSAGES_A_SECOND = 30
PLAYERS = 5
NUDGES_A_DAY = 2
PEAK_TO_MEAN = 4
PLAYED = (
    ("yesss", PLAYERS, Pace.RELAXED),
    ("yesss", PLAYERS, Pace.LIVE),
    ("yeahnope", PLAYERS, Pace.RELAXED),
    ("yeahnope", PLAYERS, Pace.LIVE),
    ("sprint", PLAYERS, Pace.LIVE),
)


async def memory(plan: Plan) -> str:
    rows = []
    async with running_rig(plan.disk) as rig:
        for game, screens in catalogue().items():
            players = screens.game.max_players
            played = await Table.open(rig, game, players, Random(1))
            weights, updates = [], 0
            async for _ in played.play_out(rig):
                updates += 1
                match = await rig.match(played.match_id) if updates % WEIGH_EVERY == 0 else None
                if match and match.life.phase is Phase.PLAYING:
                    weights.append(await _weigh(rig, match))
            rig.take_posts()
            middle, peak = weights[len(weights) // 2], max(sum(w.values()) for w in weights)
            total = sum(middle.values())
            sizes = (f"{size / 1000:.1f}" for size in (*middle.values(), total, peak))
            verdict = target("at most 30 KB", peak <= MOST_BYTES)
            rows.append((TITLES[game], players, *sizes, verdict))
    parts = ("Its document" if part == "Game" else part for part in middle)
    return section(
        "Redis memory for an open game",
        table(("Game", "Players", *parts, "All, halfway", "All, at most", "Target"), rows),
        f"KB by `MEMORY USAGE`, after every {WEIGH_EVERY}th update of one game at the largest "
        "table. The parts are those halfway. Each update also leaves a small dedupe key, which "
        "expires and is not counted.",
    )


async def _weigh(rig: Rig, match: Match) -> dict[str, int]:
    return {
        part: sum([await rig.redis.memory_usage(key, samples=0) or 0 for key in keys])
        for part, keys in keys_of(match).items()
    }


async def calls(plan: Plan) -> str:
    rows = []
    async with running_rig(plan.disk) as rig:
        for game, players, pace in PLAYED:
            moves = sends = edits = 0
            deleted_before = rig.deletions
            for seed in range(plan.whole_games):
                played = await Table.open(rig, game, players, Random(seed), pace)
                moves += sum([step.ends_move async for step in played.play_out(rig)])
                posts = rig.take_posts()
                edits += sum(isinstance(post, Edited) for post in posts)
                sends += sum(not isinstance(post, Edited) for post in posts)
            edits += rig.deletions - deleted_before
            a_game, length_ms = (sends + edits) / plan.whole_games, _length_ms(game, players, pace)
            if pace is Pace.LIVE:
                length, a_second = f"{length_ms / MINUTE_MS:.0f} min", a_game * 1000 / length_ms
            else:
                nudges = NUDGES_A_DAY * players * length_ms / DAY_MS
                length = f"{length_ms / DAY_MS:.0f} days"
                a_second = PEAK_TO_MEAN * (a_game + nudges) * 1000 / length_ms
            groups = float(f"{MESSAGES_A_SECOND / a_second:.2g}")
            rows.append(
                (
                    *(TITLES[game], pace.title(), f"{moves / plan.whole_games:.0f}"),
                    *(f"{count / moves:.1f}" for count in (sends, edits, sends + edits)),
                    *(
                        f"{a_game:.0f}",
                        length,
                        f"{groups:,.0f}",
                    ),
                )
            )
    columns = (
        *("Game", "Pace", "Moves", "Sends a move", "Edits a move", "Calls a move"),
        *("Calls a game", "Lasts", "Groups at once"),
    )
    return section(
        "Bot API calls",
        table(columns, rows),
        f"Means of {plan.whole_games} whole games of {PLAYERS} players, from the greeting to the "
        "result, with no edit merged. A deletion counts as an edit. A move is one decision, so a "
        "vote's two taps are one. Toasts travel in the webhook's response, and are no messages.",
        f"Groups at once is how many games fit under {MESSAGES_A_SECOND} messages a second, if "
        "edits count as messages and a game lasts what its lobby says. Live games are taken to "
        "spread their calls evenly, and a sprint to play all 21 pairs. A relaxed game is taken to "
        f"add {NUDGES_A_DAY} reminders or morning messages a day for each player, and its busiest "
        f"hour to be {PEAK_TO_MEAN} times the mean.",
    )


def _length_ms(key: str, players: int, pace: Pace) -> float:
    game = catalogue()[key].game
    return (
        SPRINT_MS
        if game.policies.one_clock
        else game.waits(players, pace, {}) * TYPICAL_WAIT_MS[pace]
    )
