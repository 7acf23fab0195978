import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.servers import static_host
from tests.project import CHAPTERS, PAGES, SITE, page_of

OPEN_EVERYTHING = """async () => {
    for (const fold of document.querySelectorAll("article details")) fold.open = true;
    await document.fonts.ready;
    // Opened code fades in, and has too little contrast until it has arrived.
    await Promise.allSettled(document.getAnimations().map(one => one.finished));
}"""


@pytest.mark.parametrize("name", [*PAGES, "search.html"])
@pytest.mark.parametrize("theme, width", [("light", 1366), ("dark", 375)])
def test_a_page_is_sound(visit, name, theme, width):
    page = visit(name, width, color_scheme=theme)
    page.evaluate(OPEN_EVERYTHING)
    assert page.locator("html").get_attribute("data-theme") == theme
    assert page.locator(".math:not(:has(mjx-container))").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    spills = page.locator("article").evaluate_all(
        "all => all.map(a => a.parentElement.scrollWidth - a.parentElement.clientWidth)"
    )
    assert not any(spills)
    # Axe is slow on the thousands of shapes in figures and formulas.
    page.locator(".explorable svg, mjx-math, mjx-assistive-mml").evaluate_all(
        "all => all.forEach(element => element.replaceChildren())"
    )
    options = {"preload": False, "resultTypes": ["violations"]}
    found = Axe().run(page, options=options).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert [(one["id"], one["nodes"][0]["html"][:200]) for one in serious] == []


@cache
def ids_in(path):
    return re.findall(r' id="([^"]*)"', Path(path).read_text("utf-8"))


@pytest.mark.parametrize("name", PAGES)
def test_links_and_anchors_lead_somewhere(name):
    page, own = (
        BeautifulSoup((SITE / name).read_bytes(), "html.parser"),
        ids_in(SITE / name),
    )
    assert len(own) == len(set(own))
    for tag in page.select("[href], [src]"):
        link = urlsplit(
            urljoin((SITE / name).as_uri(), tag.get("href", tag.get("src")))
        )
        if link.scheme == "file":
            path = url2pathname(link.path)
            assert (SITE / path).is_file()
            if link.fragment:
                assert unquote(link.fragment) in ids_in(path)


def test_the_menu_works_on_a_phone(visit):
    page = visit(PAGES[0], width=375)
    page.locator(".primary-toggle:visible").click()
    page.locator(f".bd-docs-nav a[href$='{CHAPTERS[0].stem}.html']:visible").click()
    expect(page).to_have_url((SITE / page_of(CHAPTERS[0])).as_uri())


@pytest.mark.parametrize(
    "hosted", [False, True], ids=["from files", "under a sub-path"]
)
def test_search_finds_a_chapter(visit, hosted):
    with static_host(SITE.parent) as host:
        page = visit("index.html", base=f"{host}/{SITE.name}" if hosted else None)
        page.wait_for_url(f"**/{PAGES[0]}")
        page.locator(".search-button-field:visible").click()
        page.keyboard.type("Engel\n")
        page.locator(f"#search-results a[href*='{CHAPTERS[0].stem}']").first.click()
        expect(page.locator("form.explorable input").first).to_be_enabled()
        page.wait_for_load_state("networkidle")
        page.close()  # before its host goes


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_formulas_are_there_with_no_javascript_and_in_a_solution(visit, chapter):
    page = visit(page_of(chapter), java_script_enabled=False)
    solution = page.locator("details:has(.math)", has_text="Solution").first
    solution.locator("summary").click()
    for formula in page.locator("span.math").first, solution.locator(".math").first:
        assert formula.locator("mjx-math").bounding_box()["width"] > 4
        assert formula.locator("mjx-assistive-mml math").text_content()
    assert not page.locator(".math[tabindex], .math [tabindex]").count()
    assert "\\(" not in page.locator("article").inner_text()


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_on_a_phone_nothing_shifts_and_no_formula_is_cut_unseen(visit, host, chapter):
    page, late = visit(PAGES[-1], 390, 720, host), []
    page.route("**/*.woff*", lambda route: late.append(route))
    page.goto(f"{host}/{page_of(chapter)}", wait_until="domcontentloaded")
    places = "all => all.map(one => one.getBoundingClientRect()).map(b => [b.x, b.y])"
    early = page.locator("article p, article .math").evaluate_all(places)
    page.wait_for_timeout(300)
    assert late
    page.unroute("**/*.woff*")
    page.evaluate("document.fonts.ready")
    page.wait_for_load_state("networkidle")
    settled = page.locator("article p, article .math").evaluate_all(places)
    assert np.allclose(settled, early, atol=1)
    formulas = page.locator("article .math:visible").evaluate_all(
        """all => all.map((one) => ({
            after: one.matches("span") && one.nextSibling?.textContent[0] || "",
            right: one.getBoundingClientRect().right,
            scrolls: one.scrollWidth > one.clientWidth + 1,
            stop: one.tabIndex === 0,
            shaded: getComputedStyle(one).backgroundImage.includes("gradient"),
        }))"""
    )
    assert len(formulas) > 50
    for one in formulas:
        assert one["after"] not in list(".,;:") and one["right"] <= 390
        assert one["stop"] == one["scrolls"] <= one["shaded"]
