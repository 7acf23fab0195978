"""What a lecturer prints or takes away: the sheets, and figures saved as SVG."""

import io
import re
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from tests.browser.acting import changes
from tests.practice_oracles import FIXED
from tests.project import CHAPTERS, SITE, cells, page_of, part_of

every_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)


@every_chapter
@pytest.mark.parametrize("part, most", [("handout", 4), ("problems", 3), ("key", 5)])
def test_a_sheet_fits_its_paper_and_a_phone(visit, chapter, part, most):
    page = visit(part_of(chapter, part), 375, color_scheme="dark")
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    for paper in "A4", "Letter":
        printed = page.pdf(format=paper)
        assert 1 <= len(re.findall(rb"/Type /Page\b", printed)) <= most
        assert b"MathJax_Math" in printed
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})  # A4, less its margins
    assert not page.locator("main > *").evaluate_all(
        "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).length"
    )


def phrases(text):
    """Return the runs of four or more plain words, which typesetting leaves alone."""
    return re.findall(r"(?:[a-z]+ ){3,}[a-z]+", re.sub(r"\$.*?\$|`.*?`", "|", text))


@every_chapter
def test_the_key_has_every_answer_and_the_problems_have_none(chapter):
    problems, key = (
        (SITE / part_of(chapter, part)).read_text("utf-8").partition("<main>")[2]
        for part in ("problems", "key")
    )
    prose = "\n".join(cell.source for cell in cells(chapter, "markdown"))
    exercises = prose.partition("## Exercises")[2].partition("\n## ")[0]
    folds = re.findall(r"<details>.*?</details>", exercises, re.DOTALL)
    asked = re.sub(r"<details>.*?</details>", "|", exercises, flags=re.DOTALL)
    assert len(phrases(asked)) > 20 and len(folds) >= 12
    for phrase in phrases(asked):
        assert phrase in problems and phrase in key
    for phrase in phrases(" ".join(folds)):
        assert phrase in key and (phrase in problems) == (phrase in asked)
    boxes = sum(cell.source.count("(_rng)") for cell in cells(chapter, "code"))
    numbers = re.findall('class="blank">(.*?)<', key)
    known = [pytest.approx(number, rel=1e-3) for number in FIXED.values()]
    assert len(numbers) == boxes > 0
    for number in numbers:
        assert float(number.replace("−", "-").replace("×10⁸", "e8")) in known
    assert re.findall('class="blank">(.*?)<', problems) == [""] * boxes
    assert "assert " not in key.partition("</main>")[0]
    stubs = re.findall(r"<pre>(def \w+)", problems)
    assert len(stubs) >= 2 and all(key.count(f"{stub}(") == 2 for stub in stubs)
    assert "    return" not in problems and "data-variants" not in problems


@every_chapter
def test_a_problem_has_each_statement_that_it_names(visit, chapter):
    page = visit(page_of(chapter))
    assert page.locator(".pack a").all_inner_texts() == [
        "slides",
        "handout",
        "problems",
    ]
    page.locator(".pack").get_by_role("link", name="problems").click()
    expect(page.locator("main > p").first).to_contain_text("Throughout")
    named = re.findall(
        r"(?:Theorem|Lemma|Corollary) \d\.\d+", page.locator("main").inner_text()
    )
    titles = page.locator("blockquote strong").all_inner_texts()
    assert sorted(set(named)) == sorted(title.partition(" (")[0] for title in titles)
    assert len(titles) >= 2


@every_chapter
def test_a_handout_has_every_statement_and_its_figures(visit, chapter):
    page = visit(part_of(chapter, "handout"))
    words = page.locator("main").inner_text()
    prose = "\n".join(cell.source for cell in cells(chapter, "markdown"))
    summary = prose.partition("## What to remember")[2].partition("<details")[0]
    for wanted in *re.findall(r"^> \*\*(\w+ \d\.\d+)", prose, re.M), *phrases(summary):
        assert wanted in words
    chosen = sum("\n# Handout" in cell.source for cell in cells(chapter, "code"))
    assert page.locator("figure:has(svg text)").count() == chosen >= 3


def test_a_handout_shows_the_state_that_its_cell_asks_for(visit):
    """The chapter works this ridge weight out: it has grown to 0.3125 at λ = 0.5."""
    page = visit(part_of(CHAPTERS[0], "handout"))
    caption = page.locator("figcaption", has_text="ridge solution").inner_text()
    assert "λ = 0.5;" in caption and "0.3125" in caption


def saved(figure, folder):
    with figure.page.expect_download() as saving:
        figure.get_by_role("button", name="Save as SVG").click()
    saving.value.save_as(file := folder / saving.value.suggested_filename)
    return file


def pixels(element):
    return imread(io.BytesIO(element.screenshot()))[..., :3]


@pytest.mark.parametrize("width", [1366, 390])
def test_a_figure_is_saved_as_it_stands_and_dark_on_white(visit, tmp_path, width):
    page = visit(page_of(CHAPTERS[0]), width, color_scheme="dark")
    figure = page.locator("#figure-descent-on-a-scaled-and-lifted-parabola")
    opening = saved(figure, tmp_path).read_bytes()
    changes(figure, partial(figure.locator("[type=range]").first.press, "End"))
    file = saved(figure, tmp_path)
    assert file.name == "figure-descent-on-a-scaled-and-lifted-parabola.svg"
    assert file.read_bytes() != opening and b"var(" not in file.read_bytes()
    assert b">Scale c = 5<" in file.read_bytes()
    paths = [one.get("d") for one in ElementTree.parse(file).iterfind(".//{*}path")]
    drawn = figure.locator("path").evaluate_all(
        "all => all.map(p => p.getAttribute('d'))"
    )
    assert paths == drawn
    picture = pixels(visit(file.name, base=tmp_path.as_uri()).locator("svg"))
    for panel in np.array_split(picture, 2, axis=1):  # a phone shows one at a time
        assert (panel > 0.8).mean() > 0.85 and (panel.max(axis=2) < 0.3).mean() > 0.001


def test_a_playground_is_saved_with_its_points_in_their_places(visit, tmp_path):
    ground = visit(page_of(CHAPTERS[3])).locator(".playground")
    places = ground.locator(".dot").evaluate_all(
        "all => all.map(({style}) => [style.left, style.top].map(parseFloat))"
    )
    file = saved(ground, tmp_path)
    picture = pixels(visit(file.name, base=tmp_path.as_uri()).locator("svg").first)
    width = picture.shape[1]
    height = width * ground.locator(".panel > svg").first.evaluate(
        "({viewBox: {baseVal: box}}) => box.height / box.width"
    )
    colours = [picture[int(y * height / 100), int(x * width / 100)] for x, y in places]
    assert [red > blue for red, _, blue in colours] == [False] * 4 + [True] * 3
    assert max(min(colour) for colour in colours) < 0.35
