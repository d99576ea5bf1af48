"""What a screen is told about a match beside the game's view."""

from tgbot.screens.game import AnyScreens
from tgbot.screens.language import translator
from tgbot.screens.names import group_label, labels
from tgbot.screens.scene import Deadline, Scene
from tgbot.service.match.open_match import OpenMatch, Viewer


def scene_of(
    table: OpenMatch,
    viewer: Viewer,
    screens: AnyScreens,
    bot_link: str,
    page_url: str | None = None,
) -> Scene:
    members, venue = table.roster.members, table.venue
    reader = None if viewer is None else members[viewer]
    t = translator(reader.language if reader else venue.language)
    return Scene(
        t=t,
        match_id=table.id,
        reader=viewer,
        title=screens.title(t),
        group="" if table.alone else group_label(venue.title),
        group_language=venue.language,
        names=labels({player: member.name for player, member in members.items()}, t),
        pace=table.lobby.pace,
        now_ms=table.game_ms,
        bot_link=bot_link,
        deadlines=[
            Deadline(move_id, due.player, due.kind, due.deadline_ms)
            for move_id, due in table.clock.dues.items()
            if viewer in (None, due.player)
        ],
        awake={
            player: member.user_id
            for player, member in ({} if reader else members).items()
            if member.user_id and not table.is_asleep(player)
        },
        zone=reader.hours.zone if reader else None,
        paused=table.life.paused_ms is not None,
        record=table.match.record,
        lag_ms=table.clock.lag_ms,
        page_url=page_url if reader else None,
        computers=[player for player, member in members.items() if member.computer],
        alone=table.alone,
        awaited=sorted({due.player for due in table.clock.dues.values()}),
        knows=reader.knows if reader else (),
        crowd=table.crowd,
        applause=table.match.applause_counts(),
    )
