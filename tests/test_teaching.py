"""How the teaching pack reads a chapter, and what it says of a slip in a mark."""

import pytest
from bookbuild.pages import Page, fragment
from bookbuild.teaching import excerpts, figures, plans, sentences, slides
from hypothesis import given
from hypothesis import strategies as st
from sphinx.errors import ExtensionError

from helpers.widgets import Choice, Slider, explore
from tests.project import CHAPTERS, SITE, page_of


def chapter(folder, body):
    section = f"<section><h1>6. Six</h1>{body}</section>"
    html = f'<article class="bd-article">{section}</article>'
    (folder / "six.html").write_text(html, "utf-8")
    return Page(folder, "six")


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
    block = fragment("<p></p>").p
    marks = lines[:-3], lines[-3:]
    made = slides.lay_out(
        [excerpts.Excerpt("point", "1 idea", block, None, one) for one in marks if one]
    )
    shown = [[line for part in slide.parts for line in part] for slide in made]
    assert [line for slide in shown for line in slide] == lines
    assert len({slide.anchor for slide in made}) == len(made)
    assert all(slide.anchor[0].isalpha() for slide in made)
    assert all(len(one) == 1 or len(" ".join(one).split()) < 150 for one in shown)


@pytest.mark.parametrize(
    "body, message",
    [
        ("<!-- plan, ten minutes: Go --><p>A.</p>", "“plan, ten minutes: Go”"),
        ("<p>A. <!-- plan, 5 minutes: Go --></p><p>B.</p>", "a paragraph of its own"),
        ("<p>A.</p><!-- plan, 5 minutes: Go -->", "above the place where it begins"),
        ('<p><span data-slide="qestion">A?</span></p>', "one of: question, answer"),
        ('<p><span data-slide="point"></span></p>', "with no words in it"),
    ],
)
def test_a_slip_in_a_mark_is_named(tmp_path, body, message):
    page = chapter(tmp_path, body)
    with pytest.raises(ExtensionError, match=message):
        excerpts.pick(page, plans.read(page))


@pytest.mark.parametrize(
    "proof",
    [
        "<p><em>Proof.</em> One.</p><div class='cell'></div><p>Two. ∎</p>",
        "<p><strong>Proof:</strong> One.</p><p>Two.</p><div class='cell'></div>",
    ],
)
def test_a_proof_is_taken_whole_and_no_further(tmp_path, proof):
    quote = "<p><strong>Theorem 6.1.</strong> It holds.</p>"
    note = "<!-- planes are next -->"
    page = chapter(
        tmp_path,
        f"{note}<blockquote id='t'><div>{quote}</div></blockquote>{proof}<p>Not.</p>",
    )
    picked = excerpts.pick(page, plans.read(page))
    assert [one.lines[0][:4] for one in picked] == ["It h", "One.", "Two."]


def test_a_handout_sets_controls_by_their_labels_or_names_the_slip(shown):
    explore(
        lambda ax, a, b: f"It is {a} <{b}>.",
        a=Slider("Size", [-1, 0, 1]),
        b=Choice("Kind", ["x", "y"]),
        description="Only words.",
    )

    def still(comment):
        cell = fragment(f'<div class="cell"><pre>{comment}\n</pre>{shown[0]}</div>')
        return figures.still(cell.form, "Figure 6.1")

    assert "It is -1 &lt;y&gt;." in still("# Handout: Kind = y; Size = -1")
    assert "It is 1 &lt;x&gt;." in still("# Handout: Size=1")
    with pytest.raises(ExtensionError, match=r"Size cannot be 2.*−1; 0; 1"):
        still("# Handout: Size = 2")
    with pytest.raises(ExtensionError, match="no control called Sise"):
        still("# Handout: Sise = 1")


@pytest.mark.slow
@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_plan_fills_its_session(path):
    page = fragment((SITE / "book/lecturers.html").read_text("utf-8"))
    plan = page.find(id=f"plan-{path.stem}")
    assert plan("tr")[-1].td.text.endswith("–75")
    assert all(page_of(path) in row.a["href"] for row in plan.tbody("tr"))
