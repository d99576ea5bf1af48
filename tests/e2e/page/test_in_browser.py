"""The page itself, in Chromium."""

import pytest
from playwright.async_api import expect

from engine.yesss.objects import name_of, object_ids
from tests.support.friends import Friends
from tests.support.page.phone import DARK, KEYBOARD, NARROW, TALL
from tests.support.page.wire import until
from tests.support.sprint import PAIRS, Sprint, ruler
from tgbot.service import dealing

RUSSIAN_WORDS = [
    *("музыка", "река", "зима", "пикник", "цирк", "пират", "сад", "замок", "пустыня", "рынок"),
    *("остров", "лес", "музей", "волшебник", "гавань", "джунгли", "чердак", "парад", "сафари"),
    *("путешествие", "достопримечательность"),
]


@pytest.fixture
async def players(sprint, friends, open_phone, open_wire):
    """Ada has a phone, and Ben and Cleo have pages with no browser."""
    ada, *others = friends
    phone = await open_phone(ada)
    await phone.sees("#team", "Cleo")
    wires = [await open_wire(person) for person in others]
    await phone.sees("#heading", "21 pairs left")
    return phone, *wires


async def own_clues(phone, *labels):
    chips = phone.page.locator("#own button")
    await expect(chips).to_have_count(len(labels))
    for chip, label in zip(await chips.all(), labels, strict=True):
        await expect(chip).to_have_accessible_name(f"Take back: {label}")


async def test_a_clue_is_given_in_either_order_and_a_refused_word_comes_back(players):
    ada, ben, _ = players
    names = [card["name"] for card in ben.view["board"]]
    await ada.field.fill("music")
    await ada.tap("21")
    await ada.tap("34")
    await expect(ada.field).to_be_focused()
    await ada.enter("red")
    await ada.sees("#toast", "Colours are not allowed")
    await expect(ada.field).to_have_value("red")
    await ada.page.keyboard.type("river\n")
    await ada.enter("winter")
    await ada.sees("#toast", "Now tap its two objects.")
    await ada.tap("56")
    music, river, winter = (
        f"{word} = {names[at]} + {names[at + 1]}"
        for word, at in (("music", 0), ("river", 2), ("winter", 4))
    )
    await own_clues(ada, music, river, winter)
    await ada.page.get_by_role("button", name="Take back: river").tap()
    await own_clues(ada, music, winter)


async def test_two_taps_answer_and_a_pair_that_is_gone_is_dimmed(players):
    ada, ben, cleo = players
    await ben.ask("write", text="12 music")
    await cleo.answer("music", "12")
    await ada.sees("#latest", "found by Cleo")
    await ada.enter("45 winter")  # which leaves the focus in the field
    await ben.ask("write", text="13 river")
    await ada.answer("river", "1")
    name = ben.view["board"][1]["name"]
    await expect(ada.page.get_by_role("button", disabled=True)).to_have_accessible_name(f"2 {name}")
    await ada.object(2).tap(force=True)
    await ada.sees("#toast", "That pair has left the table.")
    await ada.tap("4")
    await ada.sees("#latest", "you missed it")
    await expect(ada.page.locator("#score")).to_have_text("0")
    felt = await ada.posted("web_app_trigger_haptic_feedback")
    notices = [each["notification_type"] for each in felt if each["type"] == "notification"]
    assert notices == ["success", "warning", "error"]


@pytest.mark.slow
async def test_a_clue_that_comes_takes_no_tap_that_was_meant_for_something_else(players):
    ada, ben, cleo = players
    await ada.tap("6")
    await ben.ask("write", text="12 music")
    await ada.answer("music", "7")
    await ada.field.fill("win")
    await ben.ask("write", text="13 river")
    await ada.page.get_by_role("button", name="Answer").tap()
    await ada.tap("1")
    await ada.page.evaluate(
        """new MutationObserver(() => document.querySelectorAll(".object")[1].click())
           .observe(document.getElementById("word"), { childList: true })"""
    )
    await cleo.answer("music", "12")
    await ada.sees("#word", "river")
    await expect(ada.field).to_have_value("win")
    pressed = ada.page.get_by_role("button", pressed=True).locator(".number")
    await expect(pressed).to_have_text(["6", "7"])
    await expect(ada.page.locator("#score")).to_have_text("+1")


@pytest.mark.slow
async def test_it_is_played_by_keyboard_and_read_aloud(players):
    ada, ben, _ = players
    keyboard, log = ada.page.keyboard, ada.page.get_by_role("log")
    await ben.ask("write", text="12 music")
    await expect(log).to_contain_text("Ben says: music")
    await keyboard.type("2 1\n")
    await expect(log).to_contain_text("found by Ada. Team score: +1")
    await ben.ask("write", text="67 river")
    await ada.sees("#word", "river")
    await expect(ada.object(7)).to_be_enabled()
    for key in "Shift+Tab", "Space", "Shift+Tab", "Enter":
        await keyboard.press(key)
    await expect(log).to_contain_text("Team score: +2")


@pytest.mark.slow
async def test_the_clock_ticks_and_follows_the_bots(players, stack):
    ada = players[0]
    await ada.sees("#clock", "2:")
    await stack.advance(121_000)
    await ada.sees("#clock", "0:5")
    shown = await ada.page.locator("#clock").inner_text()
    await expect(ada.page.locator("#clock")).not_to_have_text(shown, timeout=3000)


@pytest.mark.slow
async def test_a_page_says_that_it_is_cut_off_and_then_catches_up(players, stack):
    ada, ben, _ = players
    await ben.ask("write", text="12 music")
    await ada.sees("#word", "music")
    await stack.stop_bot()
    await ada.sees("#offline", "No connection")
    await ada.tap("12")
    await ada.enter("34 river")
    await expect(ada.page.locator("#score")).to_have_text("0")
    await stack.start_bot()
    await ada.sees("#score", "+1")
    await ada.sees("#own button", "river")
    await expect(ada.page.locator("#offline")).to_be_empty()


@pytest.mark.slow
async def test_a_page_that_is_put_away_hands_over_to_the_chat(short_leases, players, friends):
    ada, ben, _ = players
    await ada.tell("visibility_changed", is_visible=False)
    await ben.ask("write", text="12 music")
    await until(lambda: ruler(friends.people[0]))
    await ada.tell("visibility_changed", is_visible=True)
    await ada.sees("#word", "music")


@pytest.mark.slow
async def test_it_takes_telegrams_theme_and_the_height_that_the_keyboard_leaves(players):
    ada = players[0]
    body = ada.page.locator("body")
    await expect(body).to_have_css("background-color", "rgb(255, 255, 255)")
    await ada.tell("theme_changed", theme_params=DARK)
    await expect(body).to_have_css("background-color", "rgb(33, 45, 59)")
    await ada.tell("viewport_changed", height=340, is_expanded=True, is_state_stable=True)
    box = await ada.field.bounding_box()
    assert 300 < box["y"] + box["height"] <= 340
    assert await ada.posted("web_app_ready")


async def test_names_stay_text_and_a_stranger_is_told_why_not(stack, open_phone, open_wire):
    name = "<img src=x>&amp;<b>"
    friends = await Friends.gather(stack, ["Ada", name])
    await Sprint.start(friends, ready=False)
    ada = await open_phone(friends.people[0])
    await ada.sees("#team", name)
    other = await open_wire(friends.people[1])
    await other.ask("write", text="12 AT&T")
    await expect(ada.page.locator("#asked p")).to_have_text(f"{name} says AT&T")
    eve = stack.telegram.user("Eve", language_code="fr")
    stranger = await open_phone(eve, address=ada.page.url.partition("#")[0])
    await stranger.sees("#detail", "tu n'y as pas de place")
    await expect(stranger.page.locator(".object")).to_have_count(0)


@pytest.mark.parametrize("language", ["ru", "de"])
@pytest.mark.slow
async def test_nothing_scrolls_or_is_cut_off_in_a_crowded_sprint(
    stack, open_phone, open_wire, monkeypatch, language
):
    async def longest_names_first(*_):
        def longest_word(each):
            return max(map(len, name_of(each, language).split()))

        return tuple(sorted(object_ids(), key=longest_word, reverse=True))

    async def fits():
        for size in KEYBOARD, NARROW, TALL:
            await ada.resize(size)
            assert await ada.misfits() == [], size

    monkeypatch.setattr(dealing, "shuffled_deck", longest_names_first)
    names = ["Анна", "Борис", "Вероника", "Григорий", "Дарья", "Евгений", "Жанна"]
    friends = await Friends.gather(stack, names, language=language)
    await Sprint.start(friends, ready=False)
    ada = await open_phone(friends.people[0])
    await ada.sees("#team", "Жанна")
    await fits()
    others = [await open_wire(person) for person in friends.people[1:]]
    await ada.sees("#score", "0")
    await fits()

    *early, own = zip(PAIRS, RUSSIAN_WORDS, strict=True)
    early, late = early[:-6], early[:-7:-1]
    for pair, word in early:
        await others[0].ask("write", text=f"{pair} {word}")
        await others[1].answer(word, pair)
    for speaker, (pair, word) in zip(others, late, strict=True):
        await speaker.ask("write", text=f"{pair} {word}")
    await ada.enter(" ".join(own))
    await ada.sees("#own button", own[1])
    await fits()

    for pair, word in late:
        await ada.answer(word, pair)
    await others[0].answer(own[1], own[0])
    await ada.sees("#total", "+21")
    await ada.page.locator(".clue").last.tap()
    await ada.sees("#story", own[1])
    await fits()
    await ada.page.locator("#offer").tap()
    await ada.sees("#seats", "Анна")
    await fits()
