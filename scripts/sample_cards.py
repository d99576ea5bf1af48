"""Print random pairings of a YeahNOPE card and a tile face, to judge the deck by reading it.

A good pairing makes sense and would start a story. Aim for 90 in 100.
"""

import random

import click

from engine.yeahnope.cards import card_ids, card_text, tile_emoji, tile_text


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same sample.")
@click.option("--language", default="en", show_default=True)
def main(seed: int, language: str) -> None:
    rng = random.Random(seed)
    for number, card in enumerate(rng.sample(card_ids(bold=True), 100), start=1):
        tile, side = rng.randrange(12), rng.randrange(2)
        face = f"{tile_emoji(tile, side)} {tile_text(tile, side, language)}"
        click.echo(f"{number:3} {card} {card_text(card, language)} … {face}")


if __name__ == "__main__":
    main()
