"""How the teaching pack lays out a chapter's parts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookbuild.cells import AuthorError, Cell
from bookbuild.pages import fragment
from bookbuild.parts import Figure, Part
from bookbuild.teaching import excerpts, figures, filling, sentences, slides
from bookbuild.teaching.filling import Piece
from helpers.widgets import Choice, Slider
from helpers.widgets._figure import prerender
from helpers.widgets._figure.scene import Scene
from tests.project import CHAPTERS, SITE, page_of

BLOCK = fragment("<p></p>").p
WHERE = Cell("six.ipynb", 2), BLOCK, BLOCK, None


@pytest.mark.parametrize(
    "parts",
    [
        ["It is 0.5, e.g. here.", "Is it?", "<em>Yes. It is.</em>"],
        ["(One thing. And another.)", "So x &lt; 1. ∎"],
        ['Take <div class="math">a,</div> where a is small.', "Stop."],
        ['Then <div class="math">a.</div>', "Stop."],
    ],
)
def test_prose_parts_where_its_sentences_end(parts):
    html = f"<p>{' '.join(parts)}</p>".replace("<div", "</p><div")
    blocks = fragment(html.replace("</div>", "</div><p>")).children
    assert sentences.split(blocks) == parts


@given(st.lists(st.integers(1, 120), min_size=1, max_size=12))
def test_slides_keep_every_word_in_order_under_addresses_of_their_own(lengths):
    lines = [f"Point {k}{' word' * length}." for k, length in enumerate(lengths)]
    marks = lines[:-3], lines[-3:]
    made = slides.lay_out(
        [
            excerpts.Excerpt("point", "1 idea", Part(*WHERE), BLOCK, one)
            for one in marks
            if one
        ]
    )
    shown = [[line for one in slide.pieces for line in one.lines] for slide in made]
    assert [line for slide in shown for line in slide] == lines
    assert len({slide.anchor for slide in made}) == len(made)
    assert all(slide.anchor[0].isalpha() for slide in made)
    assert all(len(one) == 1 or len(" ".join(one).split()) < 260 for one in shown)


@given(
    st.lists(st.tuples(st.integers(1, 60), st.integers(0, 12)), min_size=1, max_size=4)
)
def test_a_step_of_a_proof_is_never_without_its_statement(theorems):
    pieces = []
    for k, (length, steps) in enumerate(theorems):
        stated = Piece("statement", ["word " * length], f"t{k}")
        step = ["word " * 25]
        pieces += [
            stated,
            *(Piece("proof", step, f"t{k}", stated) for _ in range(steps)),
        ]
    made = filling.fill(pieces)
    assert [one for slide in made for one in slide if one.kind != "reminder"] == pieces
    for first, *others in made:
        assert first.kind != "proof"
        assert all((one.kind, one.about) == ("proof", first.about) for one in others)
        assert sum(one.height() for one in (first, *others)) <= filling.ROOM


def test_a_handout_sets_controls_by_their_labels_or_names_the_slip():
    controls = {"a": Slider("Size", [-1, 0, 1]), "b": Choice("Kind", ["x", "y"])}
    scene = Scene(lambda ax, a, b: f"It is {a} <{b}>.", None, 1, "Words.", controls)
    _, packed = prerender.page(scene)

    def still(**asked):
        return figures.still(Figure(*WHERE, "", "", "", packed, None, []), asked)

    assert "It is -1 &lt;y&gt;." in still(Kind="y", Size="-1")
    assert "It is 1 &lt;x&gt;." in still(Size="1")
    with pytest.raises(AuthorError, match=r"cell 2 .*Size cannot be 2.*−1; 0; 1"):
        still(Size="2")
    with pytest.raises(AuthorError, match="no control called Sise"):
        still(Sise="1")


@pytest.mark.slow
@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_plan_fills_its_session(path):
    page = fragment((SITE / "book/lecturers.html").read_text("utf-8"))
    plan = page.find(id=f"plan-{path.stem}")
    assert plan("tr")[-1].td.text.endswith("–75")
    assert all(page_of(path) in row.a["href"] for row in plan.tbody("tr"))
