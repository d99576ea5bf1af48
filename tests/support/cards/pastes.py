"""Long texts, cut into messages as Telegram's apps cut them."""

LONGEST_MESSAGE = 4096


def in_messages(text, cut_after):
    """Each is cut after the last of these characters that fits, or else where it is full."""
    while len(text) > LONGEST_MESSAGE:
        end = max((text.rfind(c, 0, LONGEST_MESSAGE) + 1 for c in cut_after), default=0)
        yield text[: end or LONGEST_MESSAGE].strip()
        text = text[end or LONGEST_MESSAGE :]
    yield text.strip()
