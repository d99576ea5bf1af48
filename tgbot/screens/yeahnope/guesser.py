"""A guesser's private chat: a prompt for each tile, which shrinks to its outcome once revealed."""

from engine.pacing import Pace
from engine.yeahnope.state import Phase
from engine.yeahnope.views import GuesserView
from tgbot.screens.message import Message, Rows, Slot, lines, paragraphs
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces


def slots(view: GuesserView, scene: Scene) -> list[Slot]:
    t, layout = scene.t, view.layout
    result = []
    if view.outvoted_at_step == view.step:
        # Having picked, this guesser owes a second move, which rings in a message of its own.
        text = lines(pieces.title(layout, scene), t("Another tile was chosen."))
        result.append(Slot(f"pick.{layout.number}.{view.step}", Message(text), edit_only=True))
    elif view.step:
        outcome = pieces.answered(layout, layout.yeahs[view.step - 1], True, scene)
        text = lines(pieces.title(layout, scene), outcome)
        result.append(Slot(_key(view, view.step - 1), Message(text), edit_only=True))
    return [
        *result,
        Slot(
            _key(view, view.step),
            _message(view, scene),
            move=view.move,
            edit_only=view.move is None,
            fleeting=_in_suspense(view, scene),
        ),
    ]


def _key(view: GuesserView, step: int) -> str:
    return f"{'stay' if view.outvoted_at_step == step else 'pick'}.{view.layout.number}.{step}"


def _in_suspense(view: GuesserView, scene: Scene) -> bool:
    """At the slower paces hardly anybody is watching, so it is not worth an edit in every chat."""
    return view.phase is Phase.SUSPENSE and scene.pace is Pace.LIVE and not view.out


def _message(view: GuesserView, scene: Scene) -> Message:
    t, layout = scene.t, view.layout
    if view.finale:
        return Message(pieces.ended(layout, view.finale, scene))
    if view.out:
        kept = t.plural("You are OUT with {n} point.", "You are OUT with {n} points.", view.step)
        return Message(lines(pieces.title(layout, scene), kept))
    return _picking(view, scene) if view.phase is Phase.PICKING else _answering(view, scene)


def _picking(view: GuesserView, scene: Scene) -> Message:
    t, layout = scene.t, view.layout
    if view.pick is not None:
        task = t(
            "Your pick: {tile}. You can change it until a tile is chosen. The group shows every "
            "pick.",
            tile=pieces.face(layout, view.pick, scene),
        )
    elif view.step:
        task = lines(
            t("<b>YEAH!</b> Pick another tile to stay in, or go OUT. Each tile counts by itself."),
            _stake(view, scene),
        )
    else:
        task = lines(
            pieces.first_task(layout, scene),
            t("Each YEAH is worth a point, if you get OUT before a NOPE."),
        )
    text = paragraphs(
        pieces.so_far(layout, scene),
        task,
        pieces.backers(layout, view.picks, scene),
        view.move and scene.until(view.move),
    )
    tiles = pieces.tile_buttons(layout, scene, view.pick)
    return Message(text, [*tiles, *pieces.out_row(layout, scene, view.leaving)])


def _answering(view: GuesserView, scene: Scene) -> Message:
    t, layout = scene.t, view.layout
    stay: Rows = []
    if view.move:
        stay = [[pieces.stay_button(layout, scene)]]
        task = paragraphs(
            lines(t("This tile was chosen. Stay in, or go OUT?"), _stake(view, scene)),
            scene.until(view.move),
        )
    elif _in_suspense(view, scene):
        task = pieces.suspense(scene)
    elif view.step:
        task = t("You are in. You can still go OUT until the answer is revealed.")
    else:
        task = t("The first tile is chosen. The answer will appear here.")
    text = paragraphs(pieces.in_question(layout, scene), task)
    return Message(text, [*stay, *pieces.out_row(layout, scene, view.leaving)])


def _stake(view: GuesserView, scene: Scene) -> str:
    t = scene.t
    return t.plural(
        "You have {n} point at stake: a YEAH makes it {more}, a NOPE leaves you none.",
        "You have {n} points at stake: a YEAH makes it {more}, a NOPE leaves you none.",
        view.step,
        more=view.step + 1,
    )
