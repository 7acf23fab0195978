"""Exercises and playgrounds, on the real Python of a site served under a sub-path."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.acting import centre, swipe, work_playground
from tests.browser.servers import static_host
from tests.project import CHAPTERS, SITE, cells, page_of

PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}
PATIENT = {"timeout": 90_000}
WITH_PLAYGROUND = [p for p in CHAPTERS if '"playground"' in p.read_text("utf-8")]


@pytest.fixture(scope="module")
def base():
    with static_host(SITE.parent) as host:
        yield f"{host}/{SITE.name}"


@pytest.fixture
def read(visit, base):
    return lambda chapter, **screen: visit(page_of(chapter), base=base, **screen)


def editor_of(exercise):
    exercise.scroll_into_view_if_needed()
    return exercise.get_by_role("textbox")


def run(exercise, code, words):
    editor_of(exercise).fill(code)
    exercise.get_by_role("button", name=re.compile("Run|Retry")).click()
    expect(exercise.get_by_role("status")).to_contain_text(words, **PATIENT)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_every_solution_passes_in_the_page_and_a_wrong_answer_does_not(read, chapter):
    solutions = [c.source for c in cells(chapter, "code") if ".confirm(" in c.source]
    exercises = read(chapter).locator(".coding").all()
    assert len(exercises) == len(solutions) >= 4
    for exercise, solution in zip(exercises, solutions):
        stub = json.loads(exercise.get_attribute("data-python"))["stub"]
        heading = exercise.locator("xpath=ancestor::section[1]/h3")
        run(exercise, stub, "Not attempted")
        run(exercise, stub + "return 0.123", "Not yet")
        expect(heading).not_to_have_class(re.compile("solved"))
        code = re.split(r"\n\w+\.confirm\(", solution)[0].replace("solved_", "")
        run(exercise, code, "Correct on all")


def test_python_is_fetched_only_when_it_is_used_and_a_failure_can_be_retried(read):
    page, fetched = read(CHAPTERS[0]), []
    page.context.on("request", lambda request: fetched.append(request.url))
    exercise = page.locator(".coding").first
    editor_of(exercise).click()
    assert not [url for url in fetched if "pyodide" in url or "worker" in url]
    page.context.route("**/*.whl", lambda route: route.fulfill(body="not a wheel"))
    run(exercise, "", "could not be downloaded")
    page.context.unroute("**/*.whl")
    run(exercise, "", "needs a function called form_gradient")


def test_errors_floods_and_endless_loops_leave_the_page_working(read):
    page = read(CHAPTERS[0])
    exercise = page.locator(".coding").first
    printed = exercise.locator(".printed")
    run(
        exercise,
        "print('<b>x</b>')\nraise ValueError('<i>')",
        "Line 2: ValueError: <i>",
    )
    expect(printed).to_have_text("<b>x</b>")
    run(exercise, "x = 1\ndef f(:\n", "Line 2: SyntaxError")
    run(exercise, "\n\ndef form_gradient(Q, w):\n    return Q.z", "Error on line 4")
    run(exercise, "while True: print('spam')", "printed over 10,000")
    assert len(printed.inner_text()) <= 10_000
    run(exercise, "print('before')\nwhile True: pass", "Running")
    expect(printed).to_have_text("before")
    exercise.get_by_role("button", name="Stop").click()
    expect(exercise.get_by_role("status")).to_have_text("Stopped.")
    run(exercise, "def form_gradient(Q, w):\n    return (Q + Q.T) @ w", "Correct")


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_typing_indents_and_survives_a_reload_and_a_reset(read, screen):
    page = read(CHAPTERS[0], **screen)
    exercise = page.locator(".coding").first
    editor_of(exercise).click()
    page.keyboard.press("Control+End")
    page.keyboard.type("if True:\nreturn (Q + Q.T) @ w")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(exercise.get_by_role("status")).to_contain_text("Correct", **PATIENT)
    expect(exercise.locator(".tok-keyword").first).to_have_text("def")
    page.reload()
    expect(editor_of(exercise)).to_contain_text("(Q + Q.T)")
    expect(page.locator("h3.solved")).to_contain_text("The gradient of a form")
    exercise.get_by_role("button", name="Reset").click()
    expect(editor_of(exercise)).not_to_contain_text("(Q + Q.T)")
    page.reload()
    editor_of(exercise)
    exercise.get_by_role("button", name="Undo reset").click()
    expect(editor_of(exercise)).to_contain_text("(Q + Q.T)")


def test_work_saved_in_format_1_opens(read):
    page = read(CHAPTERS[3])
    saved = {"margin_of": "def margin_of(): pass  # mine", "iris-multiplier": "20/17"}
    for name, text in saved.items():
        work = json.dumps({"version": 1, "text": text, "solved": True})
        page.evaluate(f"localStorage['answer-and-route/1/04_svm/{name}'] = {work!r}")
    page.reload()
    expect(editor_of(page.locator(".coding.solved"))).to_contain_text("# mine")
    expect(page.locator("form.solved input")).to_have_value("20/17")


def test_a_number_is_checked_with_no_python(visit):
    page = visit(page_of(CHAPTERS[3]))
    box = page.locator("form.answer").first
    for typed, words in {
        "20/17": "Correct",
        "1.18": "Correct",
        "1.2": "Not yet",
        "17/20": "Not yet",
        "1,18": "Type a number",
        "1/0": "Type a number",
        "": "Type a number",
    }.items():
        box.locator("input").fill(typed)
        box.locator("input").press("Enter")
        expect(box.get_by_role("status")).to_contain_text(words)


def test_from_files_each_part_shows_its_opening_state_and_how_to_run_it(visit):
    page = visit(page_of(CHAPTERS[0]))
    exercise, ground = page.locator(".coding").first, page.locator(".tag_playground")
    assert (
        "def form_gradient" in exercise.inner_text() and "Slopes" in ground.inner_text()
    )
    for part in exercise, ground:
        expect(part.get_by_text("make serve")).to_be_visible()
    expect(ground.locator(".dot")).to_have_count(8)
    expect(page.get_by_text("Your own file can be read only")).to_be_visible()


@pytest.mark.parametrize("chapter", WITH_PLAYGROUND, ids=lambda path: path.stem)
def test_a_playground_answers_the_mouse_and_the_keyboard(read, chapter):
    work_playground(read(chapter).locator(".playground"))


def test_a_playground_fits_a_phone_and_answers_a_finger(read):
    page = read(CHAPTERS[3], **PHONE)
    ground, dots = page.locator(".playground"), page.locator(".dot")
    ground.evaluate("ground => ground.scrollIntoView()")
    assert ground.bounding_box()["height"] <= 720 - 56
    before, (x, y) = ground.locator(".readout").inner_text(), centre(dots.nth(4))
    swipe(page, (x, y), (x - 30, y + 40))
    assert centre(dots.nth(4)) == pytest.approx((x - 30, y + 40), abs=2)
    expect(ground.locator(".readout")).to_contain_text("Support vectors", **PATIENT)
    expect(ground.locator(".readout")).not_to_have_text(before)
    page.touchscreen.tap(x + 70, y + 130)
    expect(dots).to_have_count(8)
    top = page.evaluate("scrollY")
    swipe(page, (x - 130, y - 20), (x - 130, y - 120))
    assert page.evaluate("scrollY") > top and dots.count() == 8
