"""Print the decks, chapters and homework as a browser does, and read the PDFs."""

import re
import shutil

import numpy as np
import pypdfium2
import pytest

from bookbuild import homework
from tests.browser.acting import answer
from tests.project import CHAPTERS, cells, page_of, part_of

every_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)


def squeezed(text):
    """Keep the letters, once each: a PDF has its own spaces, and outlines a label."""
    return re.sub(r"(.)\1+", r"\1", re.sub("[^a-z]", "", text.lower()))


class Printed:
    def __init__(self, page, **paper):
        page.evaluate("document.fonts.ready")
        self.pages = list(pypdfium2.PdfDocument(page.pdf(**paper)))
        self.texts = [
            squeezed(one.get_textpage().get_text_range()) for one in self.pages
        ]
        self.text = "".join(self.texts)

    def lacks(self, labels, k):
        return [one for one in labels if squeezed(one) not in self.texts[k]]

    def pixels(self, k):
        return self.pages[k].render(scale=0.5).to_numpy()[..., :3] / 255

    def ink(self, k):
        """The share of a page that is marked, away from its title and its foot."""
        marked = self.pixels(k).min(axis=2) < 0.9
        return marked[len(marked) // 7 : -len(marked) // 12].mean()


def runs_of_words(text):
    """Return the runs of five or more plain words, which typesetting leaves alone."""
    plain = re.sub(
        r"\$\$.*?\$\$|\$.*?\$|`.*?`|<summary>.*?</|<.*?>|\]\(.*?\)",
        "|",
        text,
        flags=re.S,
    )
    return [squeezed(run) for run in re.findall(r"(?:[a-z]+ ){4,}[a-z]+", plain)]


def words_of_proofs(chapter):
    prose = "\n".join(cell.source for cell in cells(chapter, "markdown"))
    proofs = re.findall(r"\*Proof.*?∎", prose, re.DOTALL)
    words = [run for one in proofs for run in runs_of_words(one)]
    assert len(words) > 15
    return words


@every_chapter
def test_a_deck_prints_as_one_whole_landscape_page_a_slide(visit, chapter):
    address = part_of(chapter, "slides") + "?print-pdf" * (chapter == CHAPTERS[1])
    page = visit(address)
    page.locator(".reveal.ready").wait_for()
    page.keyboard.press("PageDown")
    printed = Printed(page, prefer_css_page_size=True)
    page.emulate_media(media="print")
    slides = page.locator(".slides > section").evaluate_all(
        """all => all.map((slide) => {
            const seen = (what) => [...slide.querySelectorAll(what)]
                .filter((one) => one.checkVisibility());
            const body = slide.querySelector(".body");
            return {
                id: slide.id,
                labels: seen("svg text").map((one) => one.textContent),
                parts: seen(".part").length === slide.querySelectorAll(".part").length,
                over: body.scrollHeight - body.clientHeight,
            };
        })"""
    )
    assert (
        len(printed.pages) == len(slides) and squeezed("Print them") in printed.texts[0]
    )
    figures = 0
    for k, slide in enumerate(slides):
        width, height = printed.pages[k].get_size()
        assert width / height == pytest.approx(16 / 9, rel=0.01)
        assert printed.ink(k) > 0.005 and slide["parts"] and slide["over"] <= 2, slide
        if slide["id"].startswith("figure-"):
            figures += 1
            assert slide["labels"] or "points" in slide["id"], slide
            assert not printed.lacks(slide["labels"], k), slide["id"]
            picture = printed.pixels(k)[25:-15, :215]
            assert (picture.min(axis=2) < 0.85).mean() > 0.005, slide["id"]
    assert figures == sum("# Figure: " in one.source for one in cells(chapter, "code"))
    assert not [
        words for words in words_of_proofs(chapter) if words not in printed.text
    ]


@every_chapter
def test_a_chapter_prints_whole_with_the_readers_answers(visit, chapter):
    page = visit(page_of(chapter), color_scheme="dark")
    answer(page.locator(".practice").first, "my own number")
    name = page.locator(".coding").last.get_attribute("data-name")
    code = "# my own line\n" * 60 + "# and my last"
    page.evaluate("([name, text]) => bookWork.write([[name, {text}]])", [name, code])
    before = page.locator("article").inner_text()
    printed = Printed(page, format="A4")
    assert page.locator("article").inner_text() == before
    assert printed.texts[0].startswith(
        squeezed(page.locator("article h1").inner_text())
    )
    assert (
        squeezed("my own number") in printed.text
        and squeezed("and my last") in printed.text
    )
    for words in words_of_proofs(chapter):  # a page may end within them
        half = len(words) // 2
        assert words[:half] in printed.text or words[half:] in printed.text
    assert squeezed("model-written") in printed.text
    for figure in page.locator("article figure").all():
        caption = squeezed(figure.locator("figcaption").inner_text())
        k = next(k for k, text in enumerate(printed.texts) if caption in text)
        labels = figure.locator("svg text").all_text_contents()
        assert not printed.lacks(labels, k), caption
    for k in range(len(printed.pages)):
        assert len(printed.texts[k]) > 40 and np.median(printed.pixels(k)) > 0.9


def test_homework_prints_one_sheet_to_a_page(visit, tmp_path):
    (tmp_path / "notebooks").mkdir()
    shutil.copy(CHAPTERS[1], tmp_path / "notebooks")
    homework.set_homework(tmp_path, "2", "3", "a test")
    page = visit("_build/homework/all-sheets.html", base=tmp_path.as_uri())
    for paper in "A4", "Letter":
        texts = Printed(page, format=paper).texts
        assert len(texts) == 3
        assert all(
            squeezed("Homework, sheet") in one and squeezed("settle") in one
            for one in texts
        )
