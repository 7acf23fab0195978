"""Practise, come back, and carry the work to another browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.acting import answer, practise_the_bound
from tests.project import CHAPTERS, page_of

PHONE = {"width": 375, "height": 667, "has_touch": True, "is_mobile": True}
COVER, SVM = "book/index.html", page_of(CHAPTERS[3])
# Every name under which the second edition kept an answer, in the form that it used.
VERSION_1 = json.loads(Path(__file__).with_name("stored_version_1.json").read_bytes())
OURS = {"format": "answer-and-route work", "version": 1}


def store(page, entries):
    page.evaluate(
        "all => { for (const k in all) localStorage[k] = JSON.stringify(all[k]) }",
        entries,
    )
    page.reload()


def editor(page, name):
    exercise = page.locator(f"[data-name$='/{name}']")
    exercise.scroll_into_view_if_needed()
    return exercise.get_by_role("textbox")


def exported(page):
    with page.expect_download() as saving:
        page.get_by_role("button", name="Export my work").click()
    return saving.value.path().read_bytes()


def imported(page, data):
    status = page.locator(".your-work .report")
    status.evaluate("status => status.replaceChildren()")
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Import").click()
    choosing.value.set_files({"name": "w.json", "mimeType": "", "buffer": data})
    expect(status).not_to_be_empty()
    return status.inner_text()


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_practice_works_from_a_file_and_goes_on_after_a_reload(visit, screen):
    page = visit(page_of(CHAPTERS[2]), **screen)
    box = page.locator("#practice-most-corrections")
    practise_the_bound(box)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    box.get_by_role("textbox").fill("12")
    seen = [box.locator(".asks").inner_text()]
    page.reload()
    expect(box.locator(".asks")).to_have_text(seen[0])
    expect(box.get_by_role("textbox")).to_have_value("12")
    for _ in range(20):
        box.get_by_role("button", name="Another").click()
        seen.append(box.locator(".asks").inner_text())
    assert len(set(seen)) == 21


def test_a_fixed_box_says_its_precision_and_ticks_its_exercise(visit):
    page = visit(SVM)
    box, heading = page.locator("#practice-iris-multiplier"), page.locator("h3.solved")
    expect(box).to_contain_text("Two significant figures")
    expect(box.get_by_role("button", name="Another")).to_have_count(0)
    for typed, words in {
        "1.19": "That is near",
        "17/20": "not 0.85",
        "1,176": "not 1176",
        "10/17": "differ by 2",
        "1/0": "Type a number",
        "": "Type a number",
        "1,18": "Correct",
        "1.2": "Correct",
        "2*10^(1) / (4²+1)": "Correct",
    }.items():
        assert words in answer(box, typed)
    expect(heading).to_have_count(0)
    answer(page.locator("#practice-iris-intercept"), "-3.8")
    expect(heading).to_contain_text("The irises, by hand")
    box.get_by_role("textbox").fill("3")
    expect(heading).to_have_count(0)


def test_all_that_the_second_edition_stored_opens_and_travels(visit, host):
    page = visit(COVER, base=host)
    store(page, VERSION_1)
    other = visit(COVER, base=host)
    assert f"Imported {len(VERSION_1)} answers." == imported(other, exported(page))
    for chapter in CHAPTERS:
        for one in page, other:
            one.goto(f"{host}/{page_of(chapter)}")
        for key, work in VERSION_1.items():
            if f"/{chapter.stem}/" not in key:
                continue
            name = key.rpartition("/")[2]
            for one in page, other:
                if "beforeReset" in work:
                    expect(editor(one, name)).to_have_text(work["text"])
                else:
                    box = one.locator(f"#practice-{name}")
                    expect(box.get_by_role("status")).to_have_text("Correct.")
                    expect(box.get_by_role("textbox")).to_have_value(work["text"])
                    assert answer(box, work["text"]) == "Correct."
    for one in page, other:
        for text in "# older", "# my count_weights":
            one.locator("[data-name$=count_weights] .undo").click()
            expect(editor(one, "count_weights")).to_have_text(text)


def test_a_text_that_was_changed_after_it_passed_is_not_called_correct(visit):
    page = visit(SVM)
    changed = {"text": "3", "solved": True, "version": 1}
    store(page, {"answer-and-route/1/04_svm/translated-cost": changed})
    box = page.locator("#practice-translated-cost")
    expect(box.get_by_role("textbox")).to_have_value("3")
    expect(box.get_by_role("status")).to_be_empty()


def test_the_cover_counts_what_is_done_and_leads_back_to_the_place(visit, host):
    page = visit(COVER, base=host)
    expect(page.locator(".go-on:visible, .share")).to_have_count(0)
    page.goto(f"{host}/{SVM}")
    answer(page.locator("#practice-translated-cost"), 0.25)
    share = f"1 of {page.locator('.practice, .coding').count()} done"
    expect(page.locator(".book-contents [aria-current=page]")).to_contain_text(share)
    page.locator("#what-c-does p").first.evaluate("p => p.scrollIntoView()")
    page.wait_for_function("lastPlace.get()?.anchor === 'what-c-does'")
    page.goto(f"{host}/{COVER}")
    phone = visit(COVER, base=host, **PHONE)
    phone.locator(".primary-toggle:visible").click()
    imported(phone, exported(page))
    phone.keyboard.press("Escape")
    for one in page, phone:
        expect(one.locator(".chapters li").nth(3)).to_contain_text(share)
        one.locator("article").get_by_role("link", name="Go on from").click()
        expect(one.get_by_role("heading", name="What C does")).to_be_in_viewport()


def test_an_import_loses_no_text_on_either_side_and_what_it_holds_stays_text(
    visit, host
):
    laptop, phone = visit(SVM, base=host), visit(SVM, base=host)
    trap = "<img src=x onerror=alert(1)>"
    answer(laptop.locator("#practice-iris-multiplier"), "20/17")
    editor(laptop, "margin_of").fill("# laptop")
    answer(phone.locator("#practice-iris-multiplier"), trap)
    editor(phone, "margin_of").fill("# phone")
    editor(phone, "dual_of").fill("# only here")
    file = exported(phone)
    assert "For 2, you had typed something else" in imported(laptop, file)
    once = json.loads(exported(laptop))["work"]
    imported(laptop, file)
    assert json.loads(exported(laptop))["work"] == once
    imported(phone, exported(laptop))
    for page in laptop, phone:
        box = page.locator("#practice-iris-multiplier")
        expect(box.get_by_role("textbox")).to_have_value("20/17")
        expect(box).to_contain_text(f"from an import: {trap}")
        expect(editor(page, "dual_of")).to_have_text("# only here")
        expect(editor(page, "margin_of")).to_have_text("# phone")
        page.locator("[data-name$=margin_of] .undo").click()
        expect(editor(page, "margin_of")).to_have_text("# laptop")


def test_an_import_goes_on_from_the_further_variant_and_counts_none_twice(visit, host):
    name = "03_perceptron/most-corrections"
    page = visit(page_of(CHAPTERS[2]), base=host)
    store(page, {f"answer-and-route/1/{name}": {"text": "7", "solved": True}})
    theirs = {"text": "12", "variant": 2, "earlier": 1, "time": 1}
    imported(page, json.dumps(OURS | {"work": {name: theirs}}).encode())
    box = page.locator("#practice-most-corrections")
    expect(box.get_by_role("textbox")).to_have_value("12")
    expect(box.locator(".record")).to_have_text(
        "1 right so far. Also kept, from an import: 7 (for other numbers)"
    )


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(visit, host):
    page = visit(COVER, base=host)
    store(page, VERSION_1)
    good, before = exported(page), page.evaluate("({...localStorage})")
    first = {"04_svm/margin_of": {"text": "new", "time": 9}}

    def ours(**fields):
        return json.dumps(OURS | fields).encode()

    for data, cause in [
        (b"", "not work exported"),
        (b"\x89PNG\r\n", "not work exported"),
        (CHAPTERS[0].read_bytes(), "not work exported"),
        (good[: len(good) // 2], "cut short"),
        (ours(version=2), "later edition"),
        (ours(work=[]), "a part is missing"),
        (ours(work={}, place={"page": 3}), "a part is missing"),
        (ours(work=first | {"a/b": {"text": 7}}), "damaged, at “a/b”"),
        (ours(work=first | {"a/b": {"text": "x" * 6_000_000}}), "no room"),
        (b" " * 20_000_001, "too large"),
    ]:
        assert cause in imported(page, data)
        assert page.evaluate("({...localStorage})") == before
    assert imported(page, b"\xef\xbb\xbf" + good).startswith("Imported")
