from click.testing import CliRunner

from bench.computer.__main__ import main
from bench.computer.cases import read_cases


def run(*arguments):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments])
    assert result.exit_code == 0, result.output
    return result.output


def test_a_sheet_shows_no_pair_and_its_answers_are_marked_as_people_write_them(tmp_path):
    key, answers = tmp_path / "key.tsv", tmp_path / "answers.txt"
    lines = run("sheet", "ru", key).splitlines()[3:]
    cases = read_cases(key)
    assert [line.partition(":")[0] for line in lines] == [
        f"{number}. {case.word}" for number, case in enumerate(cases, 1)
    ]
    (a, b), (c, d), (e, f), wrong = (case.pair for case in cases[:4])
    other = "1 2" if wrong != (1, 2) else "1 3"
    answers.write_text(f"\ufeff1: {a} {b}\r\n2. {d}+{c}\n\n3 {e}{f}\n4: {other}\n", "utf-8")
    *missed, total = run("mark", key, answers).splitlines()
    assert total == "3 of 100 guessed" and missed[0].startswith(f"4. {cases[3].word}: meant")


def test_each_cost_is_reported_beside_its_target():
    report = run("costs", "--boards", 1)
    assert report.count("under 50 ms") == 4 and "under 30 MB: met" in report
