from engine.computer import PAUSE_MS
from engine.yesss.sprint.state import SPRINT_MS
from tests.support.page.wire import until


async def test_a_sprint_alone_is_played_on_the_page_and_again(stack, open_wire):
    ada = stack.telegram.user("Ada")
    await ada.say("/sprint")
    await stack.settle()
    page = await open_wire(ada)
    await until(lambda: page.view["stage"] == "running")
    await page.ask("write", text="12 xqzzy")
    await stack.advance(3 * PAUSE_MS)
    (told,) = await until(lambda: [each["text"] for each in page.received if each["is"] == "tell"])
    assert told.startswith("🤖 Robo is not sure about xqzzy")

    asked = await until(lambda: page.view.get("asked"))
    (match,) = await stack.documents("match")
    assert asked["says"] == "🤖 Robo says"
    await page.answer(asked["word"], match["state"]["clues"][asked["clue"]]["pair"])
    await stack.advance(SPRINT_MS)
    await until(lambda: page.view["stage"] == "over")
    assert (page.view["score"], page.view["detail"]) == (
        1,
        "That is your first score: the one to beat.",
    )

    messages = len(ada.chat.messages)
    assert await page.ask("again") is None
    await stack.advance(PAUSE_MS)
    await until(lambda: page.view["stage"] == "running")
    await stack.advance(SPRINT_MS)
    await until(lambda: page.view["stage"] == "over")
    assert page.view["detail"] == "Your best is 1."
    assert len(ada.chat.messages) == messages + 1
