import pytest


@pytest.fixture
async def stack(make_stack):
    """The `olga` fixture starts its bot."""
    return await make_stack(bot=False)


@pytest.fixture
def variables():
    return {}


@pytest.fixture
async def olga(stack, variables):
    """She owns the bot, and has pressed Start."""
    olga = stack.telegram.user("Olga")
    stack.settings = stack.settings.model_copy(update={"owner_ids": (olga.id,), **variables})
    await stack.start_bot()
    await olga.say("/start")
    await stack.settle()
    return olga
