"""The practice questions: every variant of ours, and how any answer is marked."""

import re
from functools import cache
from itertools import islice

import nbformat
import pytest
import quickjs
from hypothesis import given
from hypothesis import strategies as st

from bookbuild import homework
from bookbuild.cells import cells_of
from helpers.widgets import Question, practice, questions
from helpers.widgets._practice import markup
from tests import practice_oracles as oracles
from tests.project import CHAPTERS, cells

NUMBER = re.compile(r"−?[0-9]+(?:\.[0-9]+)?")


@cache
def makers(path):
    return homework.makers_in(cells_of(path, nbformat.read(path, 4)))


def numbers_in(text):
    return [float(n.replace("−", "-")) for n in NUMBER.findall(markup.plain(text))]


def reply_to(number, question, exact):
    for words, ranges in questions.replies(question, exact):
        if any(low <= number <= high for low, high in ranges):
            return words
    return ""


def test_each_chapter_has_four_questions_and_the_book_24():
    counts = [len(makers(path)) for path in CHAPTERS]
    assert min(counts) >= 4 and sum(counts) >= 24


@pytest.mark.parametrize(
    "make",
    [make for path in CHAPTERS for make in makers(path)],
    ids=lambda make: make.__name__,
)
def test_each_variant_agrees_with_another_route_and_no_slip_passes(make):
    public = questions.published(make)
    assert len({one.asks for one in public}) >= 20
    private = homework.deal(make, "a test", 40)
    assert len({one.asks for one in public + private}) == len(public) + 40
    for variants in public, private:
        exact = questions.is_exact(variants)
        for one in variants:
            right = getattr(oracles, make.__name__)(*numbers_in(one.asks))
            assert one.answer == pytest.approx(right, rel=1e-6, abs=1e-7), one.asks
            assert reply_to(float(f"{one.answer:.7g}"), one, exact) == "Correct."
            shown = numbers_in(one.working)
            assert pytest.approx(right, rel=0.005, abs=1e-7) in shown, one.working
            for number, words in one.slips:
                assert reply_to(number, one, exact) == f"Not yet. {words}"
            assert not re.search(r"\d{9}|−0\b(?!\.)|np\.", markup.plain(one.working))
            assert not re.search(r"(?<![\d.])1[wδ]", one.asks + one.working)
        assert sum(bool(one.slips) for one in variants) > len(variants) / 2


def test_the_twelve_fixed_boxes_keep_their_names_and_are_right():
    found = []
    for path in CHAPTERS:
        for cell in cells(path, "code"):
            if "(_rng)" in cell.source:
                exec(cell.source, {"Question": Question, "practice": found.append})
    assert [make.__name__ for make in found] == list(oracles.FIXED)
    for make in found:
        [only] = questions.published(make)
        assert only.answer == pytest.approx(oracles.FIXED[make.__name__], rel=1e-6)


@given(st.floats(1e-9, 1e9), st.sampled_from([-1, 1]), st.integers(2, 9))
def test_any_right_rounding_passes_and_a_tenth_off_does_not(size, sign, figures):
    question = Question("", answer := sign * size, "")
    assert reply_to(float(f"{answer:.{figures}g}"), question, False) == "Correct."
    assert reply_to(1.1 * answer, question, False) == ""
    assert "sign" in reply_to(-answer, question, False)


def test_a_short_answer_is_wanted_in_full():
    question = Question("", 1.125, "")
    assert questions.is_exact([question])
    assert not questions.is_exact([question, Question("", 1 / 3, "")])
    assert reply_to(9 / 8, question, True) == "Correct."
    assert "give it exactly" in reply_to(1.13, question, True)
    for tie in 0.12, 0.13:
        assert reply_to(tie, Question("", 0.125, ""), False) == "Correct."


def test_a_draw_whose_slip_gives_the_answer_is_passed_over():
    def square(rng):
        n = rng.integers(5)
        return Question(f"{n}²?", n**2, "", [(2 * n, "That is twice it.")])

    drawn = islice(questions.draws(square, ""), 9)
    assert sorted(one.asks for one in drawn) == ["1²?", "3²?", "4²?"]


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda rng: Question("A?", 2, "", [(2.001, "No.")]), "a slip gives the same"),
        (lambda rng: Question("A?", float("nan"), ""), "has nan for an answer"),
        (lambda rng: ("A?", 2), "should return a Question"),
    ],
)
def test_a_question_that_cannot_be_marked_says_why(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        practice(make)


def test_words_stay_text_and_formulas_are_set():
    html = markup.words("<b>Is `max(a, 2 × -3) < wx`?")
    formula = "max(<i>a</i>, 2 × (−3)) &lt; <i>wx</i>"
    assert html == f'&lt;b&gt;Is <span class="formula">{formula}</span>?'


@pytest.mark.parametrize(
    "value, ways",
    [
        (
            0.25,
            "0.25|.25|0,25|0,250|1/4|1 ÷ 4|¼|25%|2.5e-1|2^-2|2⁻²| +0.25 "
            "|η < 0.25.|w = 2/8 = 0.25|2(1/8)",
        ),
        (-1.5, "-1.5|−1.5|–1,5|-3/2|-1½|-1 1/2|b ≈ −1.5|-(3/2)"),
        (5765, "5765|5,765|5 765|5765.|5.765×10³|5.765 x 10^3|5.765*10**3"),
        (1234567.5, "1,234,567.5|1 234 567,5"),
        (8**0.5, "2√2|sqrt(8)|√8|2 sqrt(2)|8^(1/2)"),
        (float("nan"), "|two|1.18)|1 2|1..2|1,2,3|w"),
    ],
)
def test_a_number_is_read_as_people_type_it(value, ways):
    engine = quickjs.Context()
    engine.eval((markup.FOLDER / "number.js").read_text("utf-8"))
    for typed in ways.split("|"):
        assert engine.get("readNumber")(typed) == pytest.approx(value, nan_ok=True), (
            typed
        )
