import pytest

from engine.pacing import DAY_MS
from tests.support.competition import Competition
from tests.support.reading import rings, saying, text_of

ASKED = "Where are you?"


async def test_a_zone_is_taken_as_typed_and_confirmed_with_the_local_time(friends):
    local_times = {
        "Tokyo": "21:0",
        "new york": "07:0",
        "São Paulo": "09:0",
        "SAO  PAULO": "09:0",
        "Asia/Kolkata": "17:3",
        "UTC+5:30": "17:3",
        "GMT-3": "09:0",
        "gmt−3": "09:0",
        "+2": "14:0",
        "14:00": "14:0",
        "5:30 pm": "17:3",
    }
    for typed, local in local_times.items():
        (answer,) = await friends.say(friends.people[0], f"/timezone {typed}")
        assert f"now {local}" in answer.text, typed


async def test_an_ambiguous_zone_gets_buttons_and_never_a_guess(friends):
    ada = friends.people[0]
    (ist,) = await friends.say(ada, "/timezone IST")
    (usa,) = await friends.say(ada, "/timezone USA")
    assert len(ist.buttons) > 1 and ist.button("17:3") and usa.button("07:0")
    assert "not given" in text_of(await friends.say(ada, "/settings"))

    await friends.press(ada, "04:0", usa)
    assert "now 04:0" in usa.text and not usa.buttons


async def test_an_unreadable_zone_gets_examples_and_another_try(friends):
    ada = friends.people[0]
    assert ASKED in text_of(await friends.say(ada, "/timezone"))
    assert "UTC+5:30" in text_of(await friends.say(ada, "<b>Narnia"))
    assert "now 21:0" in text_of(await friends.say(ada, "tokyo"))


async def test_quiet_hours_are_23_to_8_until_others_of_twelve_hours_at_most_are_chosen(friends):
    ada = friends.people[0]
    assert "23:00–08:00" in text_of(await friends.say(ada, "/quiet"))
    assert "Try" in text_of(await friends.say(ada, "whenever"))
    assert "12 hours" in text_of(await friends.say(ada, "20:00-08:01"))
    chosen = text_of(await friends.say(ada, "8pm to 8am"))
    assert "20:00–08:00" in chosen and "/timezone" in chosen
    assert "none" in text_of(await friends.say(ada, "/quiet off"))


async def test_case_53_places_are_taken_as_people_write_them(friends):
    ada = friends.people[0]
    local_times = {
        "Dayton, Ohio": "07:0",
        "Dayton, Texas": "06:0",
        "Los Angeles, CA": "04:0",
        "je suis à Paris": "13:0",
        "в Москве": "15:0",
        "🇯🇵": "21:0",
    }
    for typed, local in local_times.items():
        await friends.say(ada, "/timezone")
        assert f"now {local}" in text_of(await friends.say(ada, typed)), typed

    (choices,) = await friends.say(ada, "/timezone 🇺🇸")
    await friends.press(ada, "06:0", choices)
    assert "Chicago" in choices.text


async def test_case_54_quiet_hours_are_taken_as_people_write_them(friends):
    ada = friends.people[0]
    shown = {"11p-7a": "23:00–07:00", "no quiet hours": "none", "с 23-00 до 07-00": "23:00–07:00"}
    for typed, hours in shown.items():
        await friends.say(ada, "/quiet")
        assert f"Quiet hours: {hours}" in text_of(await friends.say(ada, typed)), typed


async def test_case_54_quiet_hours_with_two_readings_get_buttons(friends):
    ada = friends.people[0]
    await friends.say(ada, "/quiet")
    (choices,) = await friends.say(ada, "11-7")
    assert choices.button("23:00–07:00") and choices.button("11:00–19:00")
    assert "23:00–08:00" in text_of(await friends.say(ada, "/settings"))

    await friends.press(ada, "11:00–19:00", choices)
    assert "Quiet hours: 11:00–19:00" in choices.text and not choices.buttons
    assert "11:00–19:00" in text_of(await friends.say(ada, "/settings"))

    (choices,) = await friends.say(ada, "/quiet 10:30 to 6")
    await friends.press(ada, "22:30–06:00", choices)
    assert "22:30–06:00" in text_of(await friends.say(ada, "/settings"))


async def test_a_made_up_button_sets_no_quiet_hours(friends):
    ada = friends.people[0]
    (choices,) = await friends.say(ada, "/quiet 11-7")
    for hours in ["", "08:00-07:00", "25:00-07:00"]:
        assert (await ada.forge(choices, f"p:-:quiet:{hours}")).toast
    assert "23:00–08:00" in text_of(await friends.say(ada, "/settings"))


async def test_the_zone_is_asked_for_once_and_play_does_not_wait_for_it(friends):
    ada, ben, cleo = friends
    await friends.say(cleo, "/timezone Tokyo")
    game = await Competition.start(friends)
    await game.pick_all()
    await friends.command(ada, "/end")
    await friends.press(ada, "End it")
    await friends.start("yeahnope")

    (question,) = saying(ben.chat, ASKED)
    assert question not in rings(ben.chat) and not saying(cleo.chat, ASKED)


async def test_live_games_do_not_ask_for_a_zone(friends):
    await friends.command(friends.people[0], "/settings live")
    await friends.start("yesss")
    await friends.lobby("sprint")
    assert not any(saying(person.chat, ASKED) for person in friends)


async def test_a_city_that_could_be_a_word_is_asked_about(friends):
    ben = friends.people[1]
    game = await Competition.start(friends)
    await game.pick_all()
    (question,) = await friends.say(ben, "Tokyo")
    assert question.button("Word for")
    await friends.press(ben, "Time zone", question)
    assert saying(ben.chat, "now 21:0") and game.words(ben)


async def test_days_later_only_a_reply_answers_the_question_about_the_zone(friends, stack):
    ben = friends.people[1]
    await friends.start("yesss", "Slow")
    await stack.advance(2 * DAY_MS)
    assert "zone" not in text_of(await friends.say(ben, "thanks"))
    await friends.say(ben, "China")
    assert "not given" in text_of(await friends.say(ben, "/settings"))

    (question,) = saying(ben.chat, ASKED)
    assert "now 21:0" in text_of(await friends.say(ben, "Tokyo", reply_to=question))


@pytest.mark.parametrize("text", ["thanks", "nice", "ok 👍", "I once lost a shoe\nI met a mayor"])
async def test_case_51_talk_after_the_zone_question_is_no_zone_and_gets_no_error(friends, text):
    ben = friends.people[1]
    await Competition.start(friends)
    assert saying(ben.chat, ASKED) and ASKED not in ben.chat.messages[-1].text
    assert "can't find" not in text_of(await friends.say(ben, text))
    assert "not given" in text_of(await friends.say(ben, "/settings"))
