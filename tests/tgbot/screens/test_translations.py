import ast
import re
from collections import Counter
from functools import cache
from string import Formatter

import pytest
import regex

from engine.yesss.clues import check_word, read_clue
from scripts.update_translations import (
    SOURCE,
    calls_in,
    read_catalogue,
    source_files,
    texts_in_code,
    untranslated,
)
from tgbot.catalogue import catalogue as games
from tgbot.screens import guide
from tgbot.screens.language import LANGUAGES, language_of, translator
from tgbot.screens.message import plain
from tgbot.screens.names import LONGEST
from tgbot.screens.replies import Reply
from tgbot.typed.starts import read_start
from tgbot.typed.times import read_quiet
from tgbot.typed.zones import read_zone

each_language = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
NOW_MS = 1_900_000_000_000
LONGEST_TOAST, LONGEST_DESCRIPTION = 200, 256
TOAST_FILES = ("/replies.py", "/toasts.py", "/parts.py")

# What a translation has to carry over, each as often as the English has it.
KEPT = {
    "tags": r"<[^>]*>",
    "commands": r"(?<![<\w])/(?:deck remove|[a-z]+)",
    "emoji": r"\p{Extended_Pictographic}",
    "names": r"Yesss!|YeahNOPE",
}

SAME_AS_ENGLISH = {
    "fr": {"Yesss! sprint"},
    "de": {"Live", "🚩 Foul", "Team: {names}"},
    "es": {"Yesss! sprint"},
    "ru": set(),
}

WHO = r"\{(?:name|host|speaker|other)\}(?:</b>)?"
# The commonest ways to give a player a gender, and for each language some that must be caught.
GENDERED = {
    "fr": (
        r"\w(?:\(e\)|·e|\.e\b)|\b(?:joueu(?:r|se)|voisine?|narrat(?:eur|rice)|gagnante?|prête?)\b"
        rf"|(?:\btu (?:n'|t')?es|\btu as été|{WHO} (?:n'|s')?(?:est|a été)) (?:pas |déjà )?"
        r"(?:\w+ée?|(?:sort|part|inscr|ass)i[ts]?e?|(?:re)?venue?|exclue?|absente?|seule?)\b",
        ["Tu es prêt", "{name} est parti", "Tu as été exclu", "assis(e)", "un joueur"],
    ),
    "de": (
        r"\w[*:_]in(?:nen)?\b|\w\(in\)|\b(?:Mit)?spieler|\b(?:Erzähler|Gastgeber|Gewinner|Nachbar)"
        rf"|\bjeder (?:kann|darf|muss|hat)\b|\bjemande?[nm]?, der\b|{WHO},? (?:der|er)\b",
        ["Spieler*innen", "der Erzähler", "Jeder kann", "{name}, der raten muss"],
    ),
    "es": (
        r"\w(?:o/a|\(a\)|@)|\b(?:jugadora?|anfitri[oó]na?|narradora?|ganadora?|vecin[oa]|listo)\b"
        r"|\bbienvenid[oa]|\b(?:tú|ti) mism[oa]"
        rf"|(?:\bestás|\bhas sido|\bquedas|{WHO} (?:está|ha sido)) \w+[ai]d[oa]\b",
        ["¡Bienvenido!", "Estás sentado", "{name} ha sido expulsada", "listo/a", "el jugador"],
    ),
    "ru": (
        rf"\w\(л?а\)|(?:\bты|{WHO}) (?:(?:не|уже|ещё|снова) )*"
        r"(?:\w+л(?:а|ся|ась)?|готова?|долж(?:ен|на)|сама?|од(?:ин|на)|исключ[её]на?)\b",
        ["Ты вышел", "{name} уже выбрала", "Ты готов", "{name} вернулся", "выбрал(а)"],
    ),
}

code_texts, catalogue_of = cache(texts_in_code), cache(read_catalogue)


def forms_of(strings):
    return (strings,) if isinstance(strings, str) else tuple(strings)


def translations(language, files=("",)):
    """The English, and the translation, of each form of each text in files with these endings."""
    return [
        (forms_of(text.id)[-1], form)
        for text in catalogue_of(language)
        if text.id and any(file.endswith(files) for file, _ in text.locations)
        for form in forms_of(text.string)
    ]


def placeholders(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


@each_language
def test_the_catalogue_has_just_the_texts_of_the_code(language):
    catalogue = catalogue_of(language)
    listed, wanted = ({(t.context, t.id) for t in c if t.id} for c in (catalogue, code_texts()))
    assert listed == wanted, "Run scripts/update_translations.py"
    assert not catalogue.obsolete


@each_language
def test_no_translation_is_empty_or_fuzzy(language):
    assert list(untranslated(catalogue_of(language))) == []


@each_language
def test_no_translation_is_a_copy_of_the_english(language):
    copies = {
        english
        for english, form in translations(language)
        if form == english and re.search(r"[a-z]", re.sub(r"{\w+}|<.*?>|Yesss", "", english))
    }
    assert copies == SAME_AS_ENGLISH[language]


@each_language
def test_each_plural_has_all_the_forms_of_its_language(language):
    # Babel pads and trims the forms as it reads them, so they are counted in the file itself.
    written = (SOURCE / "screens" / "locales" / f"{language}.po").read_text(encoding="utf-8")
    wanted = [str(form) for form in range(catalogue_of(language).num_plurals)]
    plurals = [entry for entry in written.split("\n\n") if "\nmsgid_plural " in entry]
    assert len(plurals) == sum(text.pluralizable for text in code_texts())
    assert [e for e in plurals if re.findall(r"(?m)^msgstr\[(\d)\]", e) != wanted] == []


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("fr", ["0 partie", "1 partie", "2 parties", "21 parties"]),
        ("de", ["0 Spiele", "1 Spiel", "2 Spiele", "21 Spiele"]),
        ("es", ["0 partidas", "1 partida", "2 partidas", "21 partidas"]),
        ("ru", ["0 игр", "1 игра", "2 игры", "5 игр", "11 игр", "12 игр", "21 игра", "22 игры"]),
    ],
)
def test_a_count_takes_the_right_form(language, counts):
    t = translator(language)
    assert [t.plural("{n} game", "{n} games", int(each.split()[0])) for each in counts] == counts


@each_language
def test_placeholders_match_the_english(language):
    pairs = translations(language)
    assert [form for english, form in pairs if placeholders(form) != placeholders(english)] == []


@each_language
@pytest.mark.parametrize("kind", KEPT)
def test_markup_matches_the_english(language, kind):
    def found(text):
        return Counter(regex.findall(KEPT[kind], text))

    assert [form for english, form in translations(language) if found(form) != found(english)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reply_fits_a_toast_with_the_longest_name(language):
    for reply in Reply:
        values = {name: "x" * LONGEST for name, *_ in placeholders(reply.value)}
        said = plain(reply.say(translator(language), **values))
        assert len(said.encode("utf-16-le")) // 2 <= LONGEST_TOAST, said


@each_language
def test_every_answer_to_a_move_fits_a_toast(language):
    toasts = [re.sub(r"{\w+}", "x" * 32, form) for _, form in translations(language, TOAST_FILES)]
    assert len(toasts) > len(Reply)
    assert [toast for toast in toasts if len(toast) > LONGEST_TOAST] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("menu", guide.Menu)
def test_telegram_would_take_every_description_of_a_command(language, menu):
    for _, description in guide.commands(menu, games(), translator(language)):
        assert 0 < len(description) <= LONGEST_DESCRIPTION
        assert description == plain(description)


@each_language
def test_a_quoted_button_is_called_as_its_label_is(language):
    t = translator(language)
    labels = {
        r"[Pp]ress Join": t("🙋 Join"),
        r"^Next game gets": t("⏭ Next game"),
        r"[Tt]ap Ready": t("✋ Ready"),
        r"Use Foul|<b>Foul</b>": t("🚩 Foul"),
        r"<b>Change seat</b>": t("🪑 Change seat"),
        r"<b>Return to sender</b>": t("↩️ Return to sender"),
        r"\bPass ends": t.context("declining to answer", "Pass"),
        r"<b>Bold</b>": t("Bold"),
        r"<b>Friendly</b>": t("Friendly"),
    }
    for quote, label in labels.items():
        quoting = [form for english, form in translations(language) if re.search(quote, english)]
        assert quoting, quote
        assert [form for form in quoting if re.sub(r"^\W+", "", label) not in form] == []


@each_language
def test_no_text_gives_a_player_a_gender(language):
    pattern, examples = GENDERED[language]
    gendered = re.compile(pattern, re.IGNORECASE).search
    assert all(map(gendered, examples))
    assert [form for _, form in translations(language) if gendered(form)] == []


def examples_in(reply, language):
    """What follows "Try" in the last sentence."""
    listed = reply.say(translator(language)).rpartition(". ")[2].removesuffix(".")
    listed = re.sub(r"^(?:Prueba con|\w+) ", "", listed)
    return [each.strip("«»„“\xa0") for each in re.split(r",? (?:or|ou|oder|o|или) |, ", listed)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_of_times_and_places_can_be_typed(language):
    times = examples_in(Reply.TIME_UNREADABLE, language)
    assert [len(read_start(each, NOW_MS, "UTC")) for each in times] == [1, 1, 1]
    hours = [read_quiet(each) for each in examples_in(Reply.QUIET_UNREADABLE, language)]
    assert hours == [(23 * 60, 8 * 60), (23 * 60, 7 * 60), (0, 0)]
    [shorter] = examples_in(Reply.QUIET_TOO_LONG, language)
    assert read_quiet(shorter) == (22 * 60, 9 * 60)
    zones = re.findall(r"\((.*?)\)", Reply.ZONE_UNREADABLE.say(translator(language)))
    assert [len(read_zone(each, NOW_MS)) > 0 for each in zones] == [True] * 3


@each_language
def test_the_examples_of_clues_can_be_typed(language):
    examples = {clue for _, form in translations(language) for clue in re.findall(r"24 \w+", form)}
    [(pair, word)] = map(read_clue, examples)
    assert (pair, check_word(word, (language,))) == ((2, 4), word)
    assert word != "orchestra"


def test_every_call_of_a_translator_has_a_literal_text():
    computed = [
        (path.name, ast.unparse(call))
        for path in source_files()
        for call, texts in calls_in(path.read_text(encoding="utf-8"))
        if texts is None
    ]
    # The texts of replies are marked where they are defined.
    assert computed == [("replies.py", "t(self.value, **values)")]


def test_a_translator_is_called_by_no_other_name():
    aliased = r"translator\([^()]*\)(?:\(|\.plural|\.context)|(?<![\w.])(?!t\b)\w+: Translator"
    assert [path for path in source_files() if re.search(aliased, path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("scene.t('Hi {name}', name=name)", {"text": "Hi {name}"}),
        ("""f"<b>{t.plural('one', 'many', n)}</b>" """, {"text": "one", "plural": "many"}),
        ("self.scene.t.context('a story', 'Skip')", {"context": "a story", "text": "Skip"}),
        ("t(f'Hi {name}')", None),
        ("t('Yes' if sure else 'No')", None),
    ],
)
def test_extraction_finds_a_call_wherever_it_stands(code, texts):
    assert [found for _, found in calls_in(code)] == [texts]


@pytest.mark.parametrize(
    ("tag", "language"),
    [
        ("fr-CA", "fr"),
        ("de_AT", "de"),
        ("es-419", "es"),
        ("RU", "ru"),
        ("pt-br", "en"),
        (None, "en"),
    ],
)
def test_a_regional_tag_is_its_language_and_an_unknown_one_is_english(tag, language):
    assert language_of(tag) == language
