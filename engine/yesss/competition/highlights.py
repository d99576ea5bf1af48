"""The best moments of a game, kept as its turns are forgotten."""

from collections.abc import Iterable, Iterator

from engine.yesss.competition.state import Ending, Feat, Highlight, Proposition, State


def highlights_with(state: State, propositions: Iterable[Proposition]) -> tuple[Highlight, ...]:
    """The best of each feat, among the state's highlights and these propositions."""
    candidates = [*state.highlights, *(h for p in propositions for h in _feats(state, p))]
    # At a small table many tie, and the longer word tends to be the more inventive.
    candidates.sort(key=lambda h: (h.count, -h.votes, len(h.word)))
    best = {highlight.feat: highlight for highlight in candidates}
    return tuple(best[feat] for feat in Feat if feat in best)


def _feats(state: State, proposition: Proposition) -> Iterator[Highlight]:
    reveal, word = proposition.reveal, proposition.word
    if not (reveal and reveal.ending is Ending.VOTED and reveal.pair and word):
        return
    spoken = Feat.BEST_COMEBACK if proposition.returned else Feat.CLEAREST_WORD
    for feat, player in ((spoken, proposition.speaker), (Feat.HARDEST_PAIR, proposition.selector)):
        # Whoever returned a pair did not pick it.
        if player in reveal.gains and not (feat is Feat.HARDEST_PAIR and proposition.returned):
            yield Highlight(
                feat=feat,
                player=player,
                objects=state.board(proposition.turn),
                pair=reveal.pair,
                word=word,
                count=reveal.gains[player],
                votes=len(reveal.votes),
            )
