"""What a guesser is asked: a tile, and whether to stay in."""

from engine.yeahnope.state import Phase
from engine.yeahnope.views import GuesserView
from tgbot.screens.hand import Prompt
from tgbot.screens.message import Rows, escape, lines
from tgbot.screens.names import tidy_name
from tgbot.screens.scene import Scene
from tgbot.screens.yeahnope import pieces


def key(story: int, step: int, *, outvoted: bool = False) -> str:
    return f"{'stay' if outvoted else 'pick'}.{story}.{step}"


def key_of(view: GuesserView) -> str:
    return key(view.layout.number, view.step, outvoted=view.outvoted_at_step == view.step)


def prompt(view: GuesserView, scene: Scene) -> Prompt:
    t, layout = scene.t, view.layout
    if view.phase is not Phase.PICKING:
        task = t("This tile was chosen. <b>Stay in, or go OUT?</b>")
        text, lesson = lines(pieces.in_question(layout, scene), task), _stake(view, scene)
    elif view.step:
        task = t("<b>Pick another tile</b> to stay in, or go OUT.")
        text = lines(pieces.so_far(layout, scene), _backers(view, scene), task)
        lesson = f"{_stake(view, scene)} {t('Each tile counts by itself.')}"
    else:
        task = t("<b>Pick a tile:</b> where, when or how?")
        text = lines(pieces.so_far(layout, scene), _backers(view, scene), task)
        lesson = t(
            "The majority decides, and you may talk it over in the group. Each YEAH from {name} is "
            "worth a point, if you get OUT before a NOPE.",
            name=scene.name(layout.storyteller),
        )
    return Prompt(key_of(view), text, _buttons(view, scene), view.move, lesson)


def second_thoughts(view: GuesserView, scene: Scene) -> Prompt | None:
    """Until the reveal, a pick can be changed, and anybody may go OUT."""
    t, layout = scene.t, view.layout
    name = escape(tidy_name(pieces.plain_name(layout.storyteller, scene), 12))
    if view.phase is Phase.PICKING:
        text = lines(pieces.so_far(layout, scene), _backers(view, scene))
        label = t("✏️ Change pick: {name}", name=name)
    elif view.step:
        still = t("You are in. You can still go OUT until the answer is revealed.")
        text = lines(pieces.in_question(layout, scene), still)
        label = t("🚪 Go OUT: {name}", name=name)
    else:
        return None
    return Prompt(key_of(view), text, _buttons(view, scene), label=label)


def done(view: GuesserView, scene: Scene) -> str:
    t, layout = scene.t, view.layout
    whose = pieces.whose(layout.storyteller, scene)
    if layout.tile is not None:
        return f"🟢 {whose}: {pieces.face(layout, layout.tile, scene)} → ❓"
    pick = pieces.face(layout, view.pick, scene) if view.pick is not None else "…"
    return t("✔️ {story}: you picked {tile}", story=whose, tile=pick)


def _buttons(view: GuesserView, scene: Scene) -> Rows:
    layout = view.layout
    out = pieces.out_row(layout, scene, view.leaving)
    if view.phase is Phase.PICKING:
        return [*pieces.tile_buttons(layout, scene, view.pick), *out]
    return [[pieces.stay_button(layout, scene)], *out] if view.move else out


def _backers(view: GuesserView, scene: Scene) -> str | None:
    return pieces.backers(view.layout, view.picks, scene)


def _stake(view: GuesserView, scene: Scene) -> str:
    return scene.t.plural(
        "You have {n} point at stake: a YEAH makes it {more}, a NOPE leaves you none.",
        "You have {n} points at stake: a YEAH makes it {more}, a NOPE leaves you none.",
        view.step,
        more=view.step + 1,
    )
