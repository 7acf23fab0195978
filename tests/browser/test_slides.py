"""Give each lecture as a lecturer would, with a clicker in one hand."""

import re
from collections import Counter
from functools import partial
from itertools import pairwise, takewhile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.acting import (
    centre,
    changes,
    practise_the_bound,
    swipe,
    work_playground,
    work_with_mouse_and_keys,
)
from tests.browser.servers import static_host
from tests.project import CHAPTERS, SITE, cells, part_of

every_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
DECK = part_of(CHAPTERS[0], "slides")
SLIDERS = f"{DECK}#/figure-descent-on-a-scaled-and-lifted-parabola"
F5 = """document.body.dispatchEvent(
    new KeyboardEvent("keydown", {key: "F5", bubbles: true, cancelable: true}))"""

# Click through the deck, and note what the class sees after each click.
LECTURE = """() => {
    const seen = [];
    const box = (element) => element.getBoundingClientRect();
    const within = (a, b) => a.left > b.left - 2 && a.right < b.right + 2
                          && a.top > b.top - 2 && a.bottom < b.bottom + 2;
    for (let more = true; more; Reveal.next()) {
        more = !Reveal.isLastSlide() || Reveal.availableFragments().next;
        const slide = Reveal.getCurrentSlide(), body = slide.querySelector(".body");
        const all = (selector) => [...slide.querySelectorAll(selector)];
        const screen = new DOMRect(0, 0, innerWidth, innerHeight);
        const seenOf = (selector) => all(selector).filter((one) => box(one).width);
        const [picture] = seenOf(".picture"), panels = seenOf(".picture .panel");
        const shown = seenOf(".part").filter(
            (one) => getComputedStyle(one).visibility === "visible");
        const prose = shown.map((one) => one.cloneNode(true));
        for (const one of prose.flatMap((p) => [...p.querySelectorAll(".math")]))
            one.replaceWith(/[.?⋯]$/.test(one.textContent) ? "x." : "x");
        const text = prose.map((one) => one.textContent).join(" ");
        const cut = [
            ...all(":scope > *").filter((one) => !within(box(one), screen)),
            ...seenOf(".part, .part mjx-math, table, fieldset, .control > *, .readout")
                .filter((one) => !within(box(one), box(body))),
            ...panels.filter((one) => !within(box(one), box(picture))),
        ];
        const label = (one) => parseFloat(getComputedStyle(one).fontSize)
            * one.ownerSVGElement.getScreenCTM().a * 960 / innerWidth;
        seen.push({
            id: slide.id,
            kind: slide.classList[0],
            title: slide.querySelector("h2")?.textContent ?? "",
            text,
            kinds: shown.map((one) => one.classList[1]),
            setUp: slide.querySelector(".set-up")?.textContent.trim(),
            raw: all("pre").length,
            sets: all("[data-state-of-figure]").length,
            controls: all("form.explorable").length,
            size: Number(body.style.getPropertyValue("--shrink") || 1),
            cut: cut.map((one) => one.className || one.tagName),
            height: Math.max(0, ...panels.map((one) => box(one).height)) / innerHeight,
            label: Math.min(99, ...seenOf(".stage text").map(label)),
        });
    }
    return seen;
}"""


def open_deck(visit, address, width=1280, height=720, **options):
    page = visit(address, width, height, **options)
    page.locator(".reveal.ready").wait_for()
    return page


def showing(page):
    return page.evaluate("Reveal.getCurrentSlide().id")


@every_chapter
def test_a_lecture_fits_the_screen_and_leaves_nothing_out(visit, chapter):
    page = open_deck(visit, part_of(chapter, "slides"))
    page.evaluate("Promise.all([...document.fonts].map(f => f.load().catch(() => {})))")
    seen = page.evaluate(LECTURE)
    slides = list({view["id"]: view for view in seen}.values())
    assert len(slides) == page.locator(".slides > section").count()
    for view in seen:
        assert not view["cut"] and view["size"] > 0.9 and not view["raw"], view
        assert len(view["text"].split()) <= 160 and view["label"] >= 13, view
        assert view["kind"] != "figure-slide" or view["height"] > 0.53, view
        if "proof" in view["kinds"] and "digits double" not in view["title"]:
            assert {"statement", "reminder"} & set(view["kinds"]), view

    lecture = list(takewhile(lambda one: one["id"] != "left-for-home", slides))
    kinds = Counter(slide["kind"] for slide in lecture)
    assert len(lecture) <= 45 and kinds["practice-slide"] == 2
    assert sum(slide["height"] > 0 for slide in lecture) > 0.4 * len(lecture)
    code = "\n".join(cell.source for cell in cells(chapter, "code"))
    figures = [slide for slide in slides if slide["kind"] == "figure-slide"]
    assert len(figures) == code.count("# Figure: ")
    for slide in figures:
        assert slide["setUp"], slide
        assert "answer" in slide["kinds"] or not slide["title"].endswith("?"), slide
    assert sum(bool(slide["controls"] and not slide["sets"]) for slide in figures) <= 1
    for slide in slides:
        assert slide["kind"] != "question-slide"
        if slide["kind"] == "words-slide" and "statement" not in slide["kinds"]:
            assert len(re.findall(r"[.?∎]", slide["text"])) > 1, slide

    prose = "\n".join(cell.source for cell in cells(chapter, "markdown"))
    for name in re.findall(r"^> \*\*(\w+ \d\.\d+)", prose, re.MULTILINE):
        own = [slide for slide in slides if f"{name} (" in slide["text"]]
        assert any("proof" in slide["kinds"] for slide in own), name
    for before, view in pairwise(seen):
        if before["id"] == view["id"] and "proof" in view["kinds"]:
            assert len(view["kinds"]) == len(before["kinds"]) + 1
    assert lecture[-1]["title"] == "What to remember"


def test_a_click_brings_the_answer_beside_the_figure_that_shows_it(visit):
    page = open_deck(
        visit, f"{DECK}#/figure-one-stray-point-and-the-pull-of-every-point"
    )
    slide = page.locator("section.present")
    set_up, last = slide.get_by_text("ours to move"), slide.get_by_text("captures both")
    opening = slide.locator(".readout").inner_text()
    expect(last).to_be_hidden()
    for _ in range(3):
        changes(slide.locator(".explorable"), partial(page.keyboard.press, "PageDown"))
    expect(set_up).to_be_hidden()
    for _ in range(2):
        expect(last).to_be_visible()
        expect(slide.locator(".readout")).to_contain_text("−0.26 under absolute")
        page.wait_for_url(re.compile("/2$"))
        page.reload()
    page.locator(".reveal.ready").wait_for()
    for _ in range(3):
        page.keyboard.press("PageUp")
    expect(set_up).to_be_visible()
    expect(slide.locator(".readout")).to_have_text(opening)


def test_the_room_can_answer_a_practice_question_and_click_on(visit):
    deck = part_of(CHAPTERS[2], "slides")
    page = open_deck(visit, f"{deck}#/practice-step-3-the-squeeze")
    box, here = page.locator(".present .practice"), showing(page)
    practise_the_bound(box)
    page.keyboard.press("ArrowRight")
    expect(box.locator(".working p")).to_be_visible()
    page.keyboard.press("PageDown")
    assert showing(page) != here and page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight", " "])
def test_a_clicker_turns_the_slide_after_a_drag_and_moves_no_control(visit, key):
    page = open_deck(visit, SLIDERS)
    figure, here = page.locator(".present .explorable"), showing(page)
    slider = figure.locator("[type=range]").first
    changes(figure, slider.click)
    value, slider = slider.input_value(), slider.element_handle()
    page.keyboard.press(key)
    expect(page.locator(".present .answer")).to_be_visible()
    page.keyboard.press("PageUp")
    assert (showing(page), slider.input_value()) == (here, value)


def test_the_keyboard_borrows_the_arrows_for_a_control_and_gives_them_back(visit):
    page = open_deck(visit, SLIDERS)
    figure, here = page.locator(".present .explorable"), showing(page)
    answer = page.locator(".present .answer")
    for way_out in "Escape", "PageDown":
        page.keyboard.press("Tab")
        changes(figure, partial(page.keyboard.press, "ArrowRight"))
        assert showing(page) == here
        page.keyboard.press(way_out)
        assert answer.is_visible() == (way_out == "PageDown")
    page.keyboard.press("ArrowLeft")
    expect(answer).to_be_hidden()


@pytest.mark.parametrize("key", ["b", "PageUp"])
def test_a_figure_stops_playing_when_the_class_cannot_see_it(visit, key):
    deck = part_of(CHAPTERS[2], "slides")
    page = open_deck(
        visit, f"{deck}#/figure-the-perceptron-learns-two-species-of-penguin"
    )
    button = page.locator(".present [data-interval]").element_handle()
    button.click()
    assert button.text_content() == "Pause"
    page.keyboard.press(key)
    assert button.text_content() == "Play"


def test_a_finger_drags_a_handle_and_swipes_a_slide(visit):
    address = f"{DECK}#/figure-a-circle-and-a-diamond"
    page = open_deck(visit, address, 844, 390, has_touch=True, is_mobile=True)
    figure, here = page.locator(".present .explorable"), showing(page)
    x, y = centre(figure.locator(".handle"))
    changes(figure, partial(swipe, page, (x, y), (x - 150, y)))
    assert showing(page) == here and page.locator(".present .answer").is_hidden()
    swipe(page, (600, 12), (300, 12))
    expect(page.locator(".present .answer")).to_be_visible()


def test_an_address_and_a_link_lead_to_their_slides(visit):
    page = open_deck(visit, f"{DECK}#/plan-slide")
    slide = page.locator("section.present")
    page.get_by_role("link", name="Convexity").click()
    expect(slide).to_contain_text("A local minimum is")
    page.go_back()
    expect(slide).to_contain_text("The plan")
    page.goto(f"{SITE.as_uri()}/{DECK}#/theorem-1-6")
    slide.get_by_role("link").click()
    page.wait_for_url("**#/theorem-1-6-proof*")
    page.reload()
    expect(slide).to_contain_text("(mean and median)")
    slide.get_by_role("link").click()
    expect(slide).to_contain_text("are their medians")
    found = Axe().run(page, options={"preload": False}).response["violations"]
    assert [
        one["id"] for one in found if one["impact"] in ("serious", "critical")
    ] == []


def test_a_deck_outlives_the_network_and_so_does_a_saved_copy(visit, tmp_path):
    with static_host(SITE) as host:
        page = open_deck(visit, DECK, 1920, 1080, base=host)
        with page.expect_download() as saving:
            page.get_by_role("link", name="Save these slides").click()
        saving.value.save_as(tmp_path / "lecture.html")
        page.locator(".playground.stale").wait_for(state="attached")
        page.locator(".playground.stale").wait_for(state="detached", timeout=90_000)
    assert not page.evaluate(F5)  # a reload would now find no server
    page.evaluate("location.hash = '/figure-three-lines-through-your-points'")
    here = page.locator(".present .playground")
    page.keyboard.press("Tab")
    work_playground(here, arrows=False)
    page.keyboard.press("n")  # the playground's key for "next", and reveal.js's too
    expect(here).to_be_visible()
    page.keyboard.press("PageDown")
    expect(here.locator(".readout")).to_contain_text("squared 7.25, ridge 0.10")

    address = "lecture.html#/figure-one-stray-point-and-the-pull-of-every-point"
    page = open_deck(visit, address, 1920, 1080, base=tmp_path.as_uri())
    work_with_mouse_and_keys(page.locator(".present .explorable"), arrows=False)
    assert page.locator("a[href^='..']").get_attribute("hidden") is not None
    assert page.evaluate(
        "async () => (await document.fonts.load('1em MJXTEX-I')).length"
    )
