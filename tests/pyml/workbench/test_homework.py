"""Homework from its link to the marks of a class. The fixture also shows that Pyodide draws the same."""

import csv
import hashlib
import io
import json
import unicodedata
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from pyml._core.steps import run
from pyml._saving._file import checksum
from pyml.workbench.calls.homework.class_table import class_marks
from pyml.workbench.calls.homework.marking import mark_submission
from pyml.workbench.calls.homework.sheet import hand_in, homework_sheet, open_homework
from pyml.workbench.calls.homework.submission import MAX_BYTES
from pyml.workbench.data import file_cache
from tests.support.homework import question_facts

VERSION_1 = Path(__file__).parent / "fixtures" / "version1"
# Questions of version 1 that the course no longer has. Their links say so, and the other marks stay.
REMOVED: set[str] = set()

LINK = {"title": "Week 3", "questions": "f1,choice", "labs": "tree", "version": "1"}
F1 = {
    "exercise": "classification_metrics.f1_of_counts",
    "blanks": ["frauds", "alerts", "hits"],
    "n_options": 0,
}
COURSE = {
    "questions": {"f1": F1, "choice": {"blanks": [], "n_options": 4}},
    "labs": {"tree": ["gini", "best_split", "grow"]},
}


def sheet_of(name, link=LINK, course=COURSE):
    return run(homework_sheet(link, course, name))


def f1_by_hand(name):
    counts = {blank: int(text) for blank, text in sheet_of(name).questions["f1"].values.items()}
    return 2 * counts["hits"], counts["frauds"] + counts["alerts"]


def code_of(name, option):
    return next(code for code, number in sheet_of(name).questions["choice"].options if number == option)


def right_answers(name):
    return {"f1": "{}/{}".format(*f1_by_hand(name)), "choice": code_of(name, 0)}


def file_of(name, answers=None, code=None, link=LINK):
    return run(
        hand_in(link, COURSE, name, right_answers(name) if answers is None else answers, code or {})
    ).file


def edited(file, **changes):
    """The file as someone who knows the format would change it."""
    content = json.loads(file) | changes
    del content["checksum"]
    return json.dumps(content | {"checksum": checksum(content)}).encode()


def hash_of(file):
    name = hashlib.sha256(file).hexdigest()[:32]
    file_cache.remember(name, file)
    return name


def marked(file, runs=None, link=LINK, course=COURSE):
    return run(mark_submission(link, course, hash_of(file), runs or {}))


def points_of(file, **options):
    return [mark.get("points") for mark in marked(file, **options).summary["marks"]]


def table_of(files, **options):
    listed = [
        {"name": name, "hash": hash_of(file), "summary": marked(file, **options).summary}
        for name, file in files.items()
    ]
    return run(class_marks(LINK, COURSE, listed))


@pytest.mark.parametrize(
    "spellings",
    [
        ["Zoë Ång", " zoë   ång ", "ZOËÅNG", unicodedata.normalize("NFD", "Zoë Ång"), "Zoë\xa0Ång\u200b"],
        ["s1234", "S 1234", "Ｓ１２３４"],
        ["İpek Yılmaz", "ipek yılmaz", "IPEK YILMAZ"],
        ["Weiß", "WEISS", "WEIẞ"],
        ["Νίκος", "ΝΊΚΟΣ"],
        ["山田 太郎", "山田\u3000太郎"],
    ],
)
def test_every_spelling_of_a_name_gets_the_same_sheet_and_the_same_stored_work(spellings):
    first, *others = map(sheet_of, spellings)
    for other in others:
        assert (other.questions, other.lab_draft_keys) == (first.questions, first.lab_draft_keys)


def test_students_differ_in_numbers_order_codes_and_stored_work():
    sheets = [sheet_of(f"student {n}") for n in range(30)]
    assert len({tuple(sheet.questions["f1"].values.values()) for sheet in sheets}) > 15
    assert {sheet.questions["choice"].options[0][1] for sheet in sheets} == {0, 1, 2, 3}
    assert len({code for sheet in sheets for code, _ in sheet.questions["choice"].options}) == 120
    assert len({sheet.lab_draft_keys["tree"] for sheet in sheets}) == 30
    assert sheet_of("student 0", LINK | {"title": "Week 4"}).lab_draft_keys != sheets[0].lab_draft_keys


def test_the_student_gets_only_the_values_that_the_question_shows():
    assert list(sheet_of("Ana").questions["f1"].values) == F1["blanks"]
    assert list(json.loads(file_of("Ana"))["shown"]["f1"]) == F1["blanks"]
    wrong = {"f1": "7", "choice": code_of("Ana", 2)}
    assert run(hand_in(LINK, COURSE, "Ana", wrong, {"tree": "pass"})).reminders == []


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "--", "a" * 101])
def test_a_name_needs_letters_or_digits(name):
    with pytest.raises(ValueError, match="Type a name or id"):
        sheet_of(name)


def test_a_link_that_is_cut_short_anywhere_or_is_newer_is_refused():
    query = "title=Week+3&questions=f1,choice&labs=tree&version=1"
    assert run(open_homework(dict(parse_qsl(query)), COURSE)).points == 5
    for end in range(len(query)):
        with pytest.raises(ValueError, match="incomplete"):
            run(open_homework(dict(parse_qsl(query[:end])), COURSE))
    with pytest.raises(ValueError, match="version 2, which is newer"):
        run(open_homework(LINK | {"version": "2"}, COURSE))


def test_handing_in_names_what_is_missing_or_unreadable():
    assert run(hand_in(LINK, COURSE, "Ana", {"f1": "1,500"}, {})).reminders == [
        "Question 1: The comma in 1,500 has two meanings. Type 1500 or 1.500.",
        "Question 2 has no answer.",
        "Lab 1 has none of your code.",
    ]
    with pytest.raises(ValueError, match="larger than the limit of 1 MB"):
        file_of("Ana", code={"tree": "#" * MAX_BYTES})


def test_a_number_is_read_as_people_type_it():
    above, below = f1_by_hand("Ana")
    f1 = above / below
    for typed in (f"{f1:.2f}", f" {f1:.2f} ".replace(".", ","), f"{f1:.1%}", f"{above} / {below}"):
        assert points_of(file_of("Ana", {"f1": typed})) == [1, 0, 0]
    for typed in (f"{f1 + 0.02}", "inf", "nan", "", "9" * 399):
        assert points_of(file_of("Ana", {"f1": typed})) == [0, 0, 0]
    [row] = table_of({"a": file_of("Ana", {"f1": "about a half"})}).rows
    assert (row.total, row.notes) == ("0", ["Question 1: The answer cannot be read as one number."])


def test_only_the_right_option_counts_and_the_teacher_sees_which_was_chosen():
    for option in range(4):
        result = marked(file_of("Ana", {"choice": code_of("Ana", option)}))
        assert result.summary["marks"][1] == {"points": int(option == 0)}
        assert result.answers["choice"].option == option


def test_scores_in_a_file_and_the_answers_of_another_student_gain_nothing():
    assert points_of(edited(file_of("Ana", {}), total=5, marks=[{"points": 1}] * 3)) == [0, 0, 0]
    assert points_of(file_of("Ben", right_answers("Ana"))) == [0, 0, 0]


def test_a_lab_has_no_mark_until_its_checks_have_run():
    files = {"a": file_of("Ana", code={"tree": "raise SystemExit"})}
    [row] = table_of(files).rows
    assert (row.points, row.total, row.notes) == (["1", "1", ""], "", ["Lab 1: The checks have not run yet."])
    [row] = table_of(files, runs={"tree": {"passed": ["gini", "gini", "other"], "fault": "Stopped."}}).rows
    assert (row.points, row.total, row.notes) == (["1", "1", "1"], "3", ["Lab 1: Stopped."])


def test_a_question_that_changed_is_left_to_the_teacher_and_one_that_is_gone_is_named():
    slope = {"exercise": "linear_regression.slope_by_hand", "blanks": ["points"], "n_options": 0}
    changed = COURSE | {"questions": {"f1": slope, "choice": {"blanks": [], "n_options": 5}}}
    first, second, _ = marked(file_of("Ana"), course=changed).summary["marks"]
    assert first == {"note": "The question has changed since this file was made. Mark it by hand."}
    assert second == {"points": 1}
    before, after = (sheet_of("Ana", course=course).questions for course in (COURSE, changed))
    assert before["f1"].draft_key != after["f1"].draft_key
    assert before["choice"].draft_key == after["choice"].draft_key

    smaller = {"questions": {"choice": COURSE["questions"]["choice"]}, "labs": {}}
    homework = run(open_homework(LINK, smaller))
    assert [item.label for item in homework.questions + homework.labs] == ["Question 2"]
    assert [notice.partition(" is not in")[0] for notice in homework.notices] == [
        "Question 1 (f1)",
        "Lab 1 (tree)",
    ]
    assert points_of(file_of("Ana"), course=smaller) == [1]


FAULTS = {
    "empty": (lambda file: b"", "cut short"),
    "cut": (lambda file: file[:200], "cut short"),
    "binary": (lambda file: bytes(range(256)), "not a submission"),
    "deep": (lambda file: b"[" * 100_000, "not a submission"),
    "zip": (lambda file: b"PK\x03\x04", "ZIP archive"),
    "other JSON": (lambda file: b"[1]", "not a homework submission"),
    "large": (lambda file: file + b" " * MAX_BYTES, "limit of 1 MB"),
    "changed": (lambda file: file.replace(b"Ben", b"Bea"), "changed after the download"),
    "newer": (lambda file: edited(file, version=2), "newer version"),
    "no name": (lambda file: edited(file, student=" "), "no valid name"),
    "other title": (lambda file: file_of("Ben", link=LINK | {"title": "Week 2"}), "other homework: “Week 2”"),
    "other items": (lambda file: file_of("Ben", link=LINK | {"labs": ""}), "same title but other questions"),
    **{
        f"{key}={value}": (lambda file, change={key: value}: edited(file, **change), "of the wrong type")
        for key in ("version", "assignment", "student", "answers", "shown", "code")
        for value in (None, {"f1": 1})
    },
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_costs_its_own_row_and_says_why(fault):
    damage, reason = FAULTS[fault]
    good, bad = table_of({"bad": damage(file_of("Ben")), "good": file_of("Ana")}).rows
    assert (good.student, good.total, good.notes) == ("Ana", "2", [])
    assert (bad.file, bad.points, bad.total) == ("bad", ["", "", ""], "")
    assert reason in bad.notes[0]


def test_a_file_that_an_editor_saved_again_is_still_marked():
    assert points_of(b"\xef\xbb\xbf" + file_of("Zoë").replace(b"\n", b"\r\n")) == [1, 1, 0]


def test_two_files_of_one_name_wait_for_the_teacher_and_a_copy_counts_once():
    files = {
        "ana (1).json": file_of("Ana"),
        "ana.json": file_of("Ana"),
        "b1": file_of("Ben"),
        "b2": file_of("BEN ", {}),
        "c1": file_of("Cy"),
        "c2": file_of("Cy", link=LINK | {"title": "Week 2"}),
    }
    rows = {row.file: (row.total, " ".join(row.notes)) for row in table_of(files).rows}
    assert rows["ana.json"] == rows["c1"] == ("2", "")
    assert rows["ana (1).json"] == ("", "This is a copy of ana.json.")
    assert rows["b1"] == ("", "b2 has the same student's name. Remove the file that should not count.")
    assert rows["b2"][0] == ""


def test_no_cell_of_the_csv_can_become_a_formula():
    files = {"@file": file_of("=1+1"), "zoë": file_of("Zoë;=A1\ud800", code={"tree": ""})}
    text = table_of(files, runs={"tree": {"passed": [], "fault": 'x\t=2+2,"'}}).csv.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        [
            "student",
            "file",
            "Question 1 (f1)",
            "Question 2 (choice)",
            "Lab 1 (tree)",
            "total",
            "out of",
            "notes",
        ],
        ["'=1+1", "'@file", "1", "1", "0", "2", "5", ""],
        ["Zoë;'=A1?", "zoë", "1", "1", "0", "2", "5", "Lab 1: x\t'=2+2,\""],
    ]


def test_a_link_and_a_file_of_version_1_get_full_marks_from_the_course_of_today():
    link = dict(parse_qsl((VERSION_1 / "homework-link.txt").read_text("utf-8").strip().partition("?")[2]))
    course = {"questions": question_facts(), "labs": COURSE["labs"]}
    asked = link["questions"].split(",")
    assert set(asked) - course["questions"].keys() == REMOVED
    result = marked((VERSION_1 / "homework-submission.json").read_bytes(), link=link, course=course)
    assert result.summary["student"] == "Zoë Ångström"
    assert result.summary["marks"] == [{"points": 1}] * (len(asked) - len(REMOVED)) + [{}]
    assert "def gini" in result.code["tree"]
