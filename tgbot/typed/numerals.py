"""The numbers that people spell out in a time or a date, in the bot's five languages."""

from typing import Final

import regex

from tgbot.typed.folding import fold

# Russian counts the half hour with an ordinal: "полвосьмого" is half of the eighth hour.
_SPELLINGS: Final = {
    1: "one un une premier primero ein eine einer einem eins una uno один одну первого",
    2: "two deux zwei dos два две двух второго",
    3: "three trois drei tres три трёх третьего",
    4: "four quatre vier cuatro четыре четырёх четвёртого",
    5: "five cinq fünf fuenf cinco пять пяти пятого",
    6: "six sechs seis шесть шести шестого",
    7: "seven sept sieben siete семь семи седьмого",
    8: "eight huit acht ocho восемь восьми восьмого",
    9: "nine neuf neun nueve девять девяти девятого",
    10: "ten dix zehn diez десять десяти десятого",
    11: "eleven onze elf once одиннадцать одиннадцати одиннадцатого",
    12: "twelve douze zwölf zwoelf doce двенадцать двенадцати двенадцатого",
    15: "fifteen quinze fünfzehn quince пятнадцать",
    30: "thirty trente dreißig treinta тридцать",
}
_NUMBERS: Final = {
    fold(word): str(number) for number, words in _SPELLINGS.items() for word in words.split()
}


def with_digits(text: str) -> str:
    """The text with "seven" as "7"."""
    return regex.sub(
        r"(?i)(пол)?([\p{L}\p{M}]+)",
        lambda found: (
            f"{found[1] or ''}{_NUMBERS[word]}"
            if (word := fold(found[2])) in _NUMBERS
            else found[0]
        ),
        text,
    )
