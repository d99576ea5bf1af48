# /// script
# dependencies = [
#     "natasha==1.6.0", "numpy>=2", "pystemmer==3.1.0", "regex", "sentence-transformers~=6.3",
#     "spacy~=3.8.0", "threadpoolctl",
# ]
# ///
"""Remake the computer player's word vectors.

    PYTHONPATH=. .venv/bin/uv run scripts/make_word_vectors.py DIR

spaCy's models are fetched into DIR with micromamba, unless they are there already (2 GB), and
sentence-transformers fetches `ENCODER`. It takes a quarter of an hour on one core. The result is
committed and large, so this is run only to add a language or to take better vectors.
engine/yesss/computer/lexicon.py describes the files.
"""

import gzip
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import regex
import Stemmer
from natasha import NewsEmbedding
from sentence_transformers import SentenceTransformer
from spacy.vocab import Vocab

from engine.yesss.computer.lexicon import DIMENSIONS, FOLDER, MIDDLE, Floats, unit
from engine.yesss.computer.spelling import fold, unaccented
from engine.yesss.computer.tables import associations, name_parts, strengths
from engine.yesss.objects import object_ids

# The largest that conda-forge has. An `md` model keeps 20,000 vectors, and gives each rarer word
# the nearest of those.
MODELS = {
    "en": ("en_core_web_lg", "3.8.0", "english"),
    "fr": ("fr_core_news_md", "3.8.0", "french"),
    "de": ("de_core_news_lg", "3.8.0", "german"),
    "es": ("es_core_news_md", "3.8.0", "spanish"),
    "ru": ("ru_core_news_lg", "3.4.0", "russian"),
}
ENCODER = "sentence-transformers/sentence-t5-base"
ENCODER_REVISION = "fc5d4628481afbbaaacd7af6bb07cf9d3865f781"
ENCODER_AXES = 380
# Debian's copy. The encoder names its licence and comes without the text.
APACHE_LICENCE = Path("/usr/share/common-licenses/Apache-2.0")
WORDS = 40_000
FORMS_READ = 300_000
# A rare word is kept before one that is e times as common if it lies this much nearer to an object.
# That drops surnames, towns and jargon first.
NEARNESS_FOR_RARITY = 0.1
# Two spellings with one stem are forms of one word if their vectors are this alike. Words that the
# table lists apart must be more so: `glasses` is not the plural of `glass`.
ALIKE_AS_FORMS = 0.3
ALIKE_AS_LISTED_FORMS = 0.6
# Translations are looked for among the table's words and this many of the commonest.
TRANSLATED = 12_000
ALIKE_AS_TRANSLATIONS = 0.4
TRANSLATION_WEIGHT = 0.5
# The best step for 16 levels, in standard deviations of a normal distribution.
STEP = 0.335
SPELT_OUT_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@dataclass
class Space:
    """One language. Arrays have a row for each word."""

    rows: dict[str, int]
    vectors: Floats
    profiles: Floats  # the word's strength for each object


def main() -> None:
    models = Path(sys.argv[1])
    spaces = {language: make_space(language, models) for language in MODELS}
    for language, space in spaces.items():
        if language != "en":
            turn_towards(space, spaces["en"])
    blended = {language: blend(space, list(spaces.values())) for language, space in spaces.items()}
    everything = np.vstack([vectors[:TRANSLATED] for vectors in blended.values()])
    axes = np.linalg.eigh(everything.T @ everything)[1][:, -DIMENSIONS:]
    FOLDER.mkdir(exist_ok=True)
    for language, space in spaces.items():
        space.vectors = unit(blended[language] @ axes)
        if language == "en":
            # This comes last, or the translations would drown it.
            add_encoder(space)
        write(language, space.rows, space.vectors)
        print(f"{language}: {len(space.vectors)} words, {len(space.rows)} spellings")
    write_licences(models)


def model_folder(language: str, models: Path) -> Path:
    name, version, _ = MODELS[language]
    prefix = models / language
    if not prefix.exists():
        create = ["micromamba", "create", "--yes", "--no-deps", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", prefix, f"spacy-model-{name}={version}"], check=True)
    return next(prefix.rglob(f"{name}-{version}/vocab")).parent


def read_model(language: str, models: Path) -> tuple[dict[str, int], Floats]:
    """The row of each spelling, the commonest first, and the vectors."""
    vocab = Vocab().from_disk(model_folder(language, models) / "vocab")
    keys = vocab.vectors.key2row.items()
    rows = {vocab.strings[key]: row for key, row in keys if key in vocab.strings}
    if language == "ru":
        # This model is in alphabetical order. Its makers' news vectors come with counts.
        news = NewsEmbedding().vocab
        counts = dict(zip(news.words, news.counts, strict=True))
        rows = dict(sorted(rows.items(), key=lambda item: -int(counts.get(item[0], 0))))
    is_word = regex.compile(r"\p{Cyrillic}+" if language == "ru" else r"\p{Latin}+").fullmatch
    return {word: row for word, row in rows.items() if is_word(word)}, vocab.vectors.data


def make_space(language: str, models: Path) -> Space:
    source_rows, source = read_model(language, models)
    names = [part for object_id in object_ids() for part in name_parts(object_id, language)]
    listed = [word for object_id in object_ids() for word in associations(object_id, language)]
    rows: dict[str, int] = {}
    for spelling, row in source_rows.items():
        rows.setdefault(fold(spelling), row)
    # The table's capitals tell which word is meant: German `Fliege` is a fly, and `fliege` flies.
    rows |= {fold(word): source_rows[word] for word in listed if word in source_rows}
    wanted = {word for word in (*names, *map(fold, listed)) if word in rows}
    vectors = dict(zip(rows, whiten(source[list(rows.values())]), strict=True))
    families = gather_forms(by_use(vectors, wanted, language), vectors, wanted, language)
    space = Space(
        rows={form: row for row, family in enumerate(families) for form in family},
        vectors=unit(np.array([family_vector(family, vectors) for family in families])),
        profiles=np.zeros((len(families), len(object_ids())), np.float32),
    )
    for column, object_id in enumerate(object_ids()):
        for word, strength in strengths(object_id, language).items():
            if word in space.rows:
                space.profiles[space.rows[word], column] = strength
    for form in sorted(wanted) + [family[0] for family in families[:TRANSLATED]]:
        spelt_out = form.translate(SPELT_OUT_UMLAUTS) if language == "de" else form
        for spelling in (unaccented(form), spelt_out):
            space.rows.setdefault(spelling, space.rows[form])
    return space


def whiten(vectors: Floats) -> Floats:
    """Damp the directions in which all words vary most: they hold grammar more than meaning."""
    vectors = unit(vectors)
    vectors -= vectors[:20_000].mean(axis=0)
    variances, axes = np.linalg.eigh(vectors[:20_000].T @ vectors[:20_000])
    return unit(vectors @ (axes * variances**-0.25))


def by_use(vectors: dict[str, Floats], wanted: set[str], language: str) -> list[str]:
    """The table's spellings, and then the others from the likeliest to be a clue."""
    lines = [strengths(object_id, language) for object_id in object_ids()]
    centres = unit(np.array([sum(vectors[w] for w in line if w in vectors) for line in lines]))
    nearness = (np.array(list(vectors.values())) @ centres.T).max(axis=1)
    uses = nearness - NEARNESS_FOR_RARITY * np.log(np.arange(len(vectors)) + 1)
    use = dict(zip(vectors, uses.tolist(), strict=True))
    return sorted(vectors, key=lambda form: (form not in wanted, -use[form]))[:FORMS_READ]


def gather_forms(
    forms: list[str], vectors: dict[str, Floats], wanted: set[str], language: str
) -> list[list[str]]:
    """The forms of each word that is kept, the commonest word first. The table's form leads."""
    stem = Stemmer.Stemmer(MODELS[language][2]).stemWord
    by_stem: dict[str, list[list[str]]] = defaultdict(list)
    families: list[list[str]] = []
    for form in forms:
        kin = by_stem[unaccented(stem(form))]
        likeness = [float(vectors[family[0]] @ vectors[form]) for family in kin]
        if kin and max(likeness) >= (ALIKE_AS_LISTED_FORMS if form in wanted else ALIKE_AS_FORMS):
            kin[int(np.argmax(likeness))].append(form)
        elif len(families) < WORDS:
            kin.append([form])
            families.append(kin[-1])
    ranks = {form: rank for rank, form in enumerate(vectors)}
    return sorted(families, key=lambda family: min(ranks[form] for form in family))


def family_vector(family: list[str], vectors: dict[str, Floats]) -> Floats:
    return vectors[family[0]] + np.mean([vectors[form] for form in family[:6]], axis=0)


def add_encoder(english: Space) -> None:
    """Average each word's vector with a sentence encoder's, which knows other things about it."""
    # A word's leading form is the first that has its row.
    leading = {row: form for form, row in reversed(english.rows.items())}
    encoded = unit(encode([leading[row] for row in range(len(leading))]))
    listed = english.profiles.any(axis=1)
    # As in `whiten`, but only along the directions in which the table's words differ most.
    encoded -= encoded[listed].mean(axis=0)
    variances, axes = np.linalg.eigh(encoded[listed].T @ encoded[listed])
    encoded = unit(encoded @ (axes[:, -ENCODER_AXES:] * variances[-ENCODER_AXES:] ** -0.25))
    turned = unit(encoded @ rotation(encoded[listed], english.vectors[listed]))
    english.vectors = unit(english.vectors + turned)


def encode(words: list[str]) -> Floats:
    return SentenceTransformer(ENCODER, revision=ENCODER_REVISION).float().encode(words)


def rotation(source: Floats, target: Floats) -> Floats:
    """The one that brings each row of the source nearest to that row of the target."""
    left, _, right = np.linalg.svd(source.T @ target, full_matrices=False)
    return left @ right


def turn_towards(space: Space, english: Space) -> None:
    """Rotate a language so that its words lie by their English translations.

    No dictionary is needed: two words that are listed for the same objects are likely to mean the
    same. Each rotation then finds better translations for the next.
    """
    ours, theirs = (np.flatnonzero(each.profiles.any(axis=1)) for each in (space, english))
    source, target = space.vectors[ours], english.vectors[theirs]
    by_table = unit(space.profiles[ours]) @ unit(english.profiles[theirs]).T
    likeness = by_table
    for _ in range(4):
        rows, columns = mutual_best(likeness)
        turn = rotation(source[rows], target[columns])
        likeness = source @ turn @ target.T + 0.4 * by_table
    space.vectors = space.vectors @ turn


def mutual_best(likeness: Floats) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns that are each other's best match."""
    columns = likeness.argmax(axis=1)
    rows = np.flatnonzero(likeness.argmax(axis=0)[columns] == np.arange(len(columns)))
    return rows, columns[rows]


def blend(space: Space, spaces: list[Space]) -> Floats:
    """Move each word towards its translations, which evens out the flaws of any one source."""
    blended = space.vectors.copy()
    ours = translatable(space)
    for other in spaces:
        if other is not space:
            theirs = translatable(other)
            likeness = with_profile(space, ours) @ with_profile(other, theirs).T
            rows, columns = mutual_best(likeness)
            sure = likeness[rows, columns] >= ALIKE_AS_TRANSLATIONS
            blended[ours[rows[sure]]] += TRANSLATION_WEIGHT * other.vectors[theirs[columns[sure]]]
    return unit(blended)


def translatable(space: Space) -> np.ndarray:
    return np.union1d(np.arange(TRANSLATED), np.flatnonzero(space.profiles.any(axis=1)))


def with_profile(space: Space, rows: np.ndarray) -> Floats:
    return np.hstack((space.vectors[rows], 0.6 * unit(space.profiles[rows])))


def write(language: str, rows: dict[str, int], vectors: Floats) -> None:
    levels = np.clip(np.rint(vectors / (STEP * vectors.std()) + MIDDLE), 0, 15).astype(np.uint8)
    high, low = np.hsplit(levels, 2)
    np.save(FOLDER / f"{language}.npy", high << 4 | low)
    lines = sorted(f"{spelling}\t{row}\n".encode() for spelling, row in rows.items())
    (FOLDER / f"{language}.tsv.gz").write_bytes(gzip.compress(b"".join(lines), mtime=0))


def write_licences(models: Path) -> None:
    credit = (
        "These files are made from the word vectors in spaCy's models, from no other part of\n"
        "those models, and from a sentence encoder's vectors for English words. They are changed:\n"
        "cut to fewer words, rotated, blended and rounded.\n\n"
        "English, French, German and Spanish: Explosion's vectors, under CC0.\n"
        "Russian: Navec, by Alexander Kukushkin, under the MIT licence.\n"
        "The encoder: Sentence-T5, by Google, under the Apache License 2.0.\n\n"
        "The entries for spaCy's models are from their own lists of sources.\n"
    )
    entries: dict[str, list[str]] = defaultdict(list)
    for language in MODELS:
        sources = (model_folder(language, models) / "LICENSES_SOURCES").read_text("utf-8")
        [entry] = regex.findall(r"(?ms)^# (?:Explosion [^\n]*Vectors|Navec).*?```.*?```", sources)
        entries[entry].append(MODELS[language][0])
    texts = [f"{', '.join(names)}\n\n{entry}\n" for entry, names in entries.items()]
    texts.append(f"{ENCODER}\n{APACHE_LICENCE.read_text('utf-8')}")
    (FOLDER / "LICENSE").write_text(f"\n{'-' * 71}\n\n".join([credit, *texts]), encoding="utf-8")


if __name__ == "__main__":
    main()
