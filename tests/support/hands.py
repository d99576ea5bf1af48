"""A player's hand, found and leafed through by its buttons' data, and so in any language."""

MOST_PROMPTS = 20


def hand_button(message, ending):
    """`ending` is `later`, `page:more` or `page:idle`."""
    data = ((button, button.callback_data or "") for button in message.buttons)
    return next((b for b, each in data if each.startswith("h:") and f":{ending}" in each), None)


def hand_of(person, heading=""):
    """Their newest hand that has buttons, and whose first line holds these words."""
    for message in reversed(person.chat.messages):
        if hand_button(message, "page") and heading in message.text.partition("\n")[0]:
            return message
    return None


async def bring_up(friends, person, wanted, heading=""):
    """Press Later until the hand shows what is wanted. None if it never does."""
    hand, passed = hand_of(person, heading), set()
    if hand and not wanted(hand) and (back := hand_button(hand, "page:idle")):
        await friends.press(person, back, hand)
    for _ in range(MOST_PROMPTS):
        hand = hand_of(person, heading)
        if hand is None or wanted(hand):
            return hand
        later = hand_button(hand, "later")
        if later is None or later.callback_data in passed:
            return None
        passed.add(later.callback_data)
        await friends.press(person, later, hand)
    raise AssertionError(f"{person.name}'s hand has no end.")


async def open_page(friends, person, label, heading=""):
    """More, and then the page with this label. Returns the hand."""
    hand = hand_of(person, heading)
    if not any(label in button.text for button in hand.buttons):
        await friends.press(person, hand_button(hand, "page:more"), hand)
    await friends.press(person, label, hand_of(person, heading))
    return hand_of(person, heading)


async def search(friends, person, wanted, heading=""):
    """Like `bring_up`, but it goes on to the pages under More."""
    if hand := await bring_up(friends, person, wanted, heading):
        return hand
    opened = set()
    while (hand := hand_of(person, heading)) and not wanted(hand):
        if back := hand_button(hand, "page:idle"):
            await friends.press(person, back, hand)
        hand = hand_of(person, heading)
        await friends.press(person, hand_button(hand, "page:more"), hand)
        hand = hand_of(person, heading)
        page = next((b for b in hand.buttons[:-2] if b.callback_data not in opened), None)
        await friends.press(person, page or hand.buttons[-1], hand)
        if page is None:
            return None
        opened.add(page.callback_data)
    return hand
