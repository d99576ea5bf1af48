from tests.support.friends import Friends
from tests.support.site import open_site
from tests.support.yeahnope import YeahNope
from tgbot.chat.projector.matches import LAZY_MS


async def test_case_17_tiles_chips_and_the_sealed_answer_outlive_every_process(tmp_path):
    async with open_site(tmp_path) as site:
        await site.start()
        friends = await Friends.gather(site, 4)
        ada, ben, cleo, dev = friends
        game = await YeahNope.start(friends, "One at a time")
        story = await game.play_card(ada)
        await story.play(4, yeah=True)
        await story.go_out(ben)
        await story.play(9, yeah=True)
        await story.pick(cleo, 1)
        await story.pick(dev, 2)
        await story.answer(yeah=True)
        await site.advance(LAZY_MS)
        before = story.message.text.partition("⏳")[0], story.message.keyboard
        server = (await site.redis.info("server"))["process_id"]
        assert server in site.pids()

        await site.kill(site.pids())
        await site.start()

        assert (await site.redis.info("server"))["process_id"] != server
        table = (await friends.command(dev, "/status"))[-1]
        assert (table.text.partition("⏳")[0], table.keyboard) == before
        assert "🟢 In: Cleo\n🤔 Deciding: Dev\n⚪ Out: Ben +1" in table.text

        await story.go_out(dev)
        await game.reveal()
        assert f"{story.tiles[1]} → ✅ YEAH" in table.text
        unplayed = [face for tile, face in enumerate(story.tiles) if tile not in (4, 9, 1)]
        assert [button.text for button in table.buttons] == [*unplayed, "OUT with 3 points"]
        await story.play(0, yeah=False)
        assert await game.settled_scores() == {"Ada": 4, "Ben": 1, "Cleo": 0, "Dev": 2}
        assert not site.telegram.refused
        site.assert_log_is_clean()
