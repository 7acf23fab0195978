"""Exercises and playgrounds, on the real Python of a site served under a sub-path."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.acting import centre, read_on_from, swipe, work_playground
from tests.browser.servers import static_host
from tests.project import CHAPTERS, SITE, cells, page_of

PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}
RIGHT = "def form_gradient(Q, w):\n    return (Q + Q.T) @ w"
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
    return exercise.locator(".cm-content")


def run(exercise, code, words):
    editor_of(exercise).fill(code)
    exercise.locator("button.run").click()
    expect(exercise.locator(".verdict")).to_contain_text(words, **PATIENT)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)
def test_every_solution_passes_in_the_page_and_a_wrong_answer_does_not(read, chapter):
    solutions = [c.source for c in cells(chapter, "code") if ".confirm(" in c.source]
    exercises = read(chapter).locator(".coding").all()
    assert len(exercises) == len(solutions) >= 4
    for exercise, solution in zip(exercises, solutions):
        stub = json.loads(exercise.get_attribute("data-python"))["stub"]
        heading = exercise.locator("xpath=ancestor::section[1]/h3")
        run(exercise, stub + "return 0.123", "Not yet")
        expect(heading).not_to_have_class(re.compile("solved"))
        code = re.split(r"\n\w+\.confirm\(", solution)[0].replace("solved_", "")
        run(exercise, code, "Correct")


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


def test_errors_floods_and_endless_loops_leave_the_page_working(read, visit):
    page = read(CHAPTERS[0])
    exercise = page.locator(".coding").first
    printed = exercise.locator(".printed")
    run(
        exercise,
        "print('<b>x</b>')\nraise ValueError('<i>')",
        "ValueError on line 2: <i>",
    )
    expect(printed).to_have_text("<b>x</b>")
    run(exercise, "x = 1\ndef f(:\n", "SyntaxError on line 2")
    run(exercise, "\n\ndef form_gradient(Q, w):\n    return Q.z", "Error on line 4")
    run(exercise, "while True: print('spam')", "printed without end")
    assert len(printed.inner_text()) <= 10_100
    run(exercise, "print('before')\nwhile True: pass", "Running")
    expect(printed).to_have_text("before")
    exercise.get_by_role("button", name="Stop").click()
    expect(exercise.get_by_role("status")).to_have_text("Stopped.")
    run(exercise, "input('Q?')", "nobody can type")
    run(exercise, "print(‘hello’)", "straight quotes")
    run(
        exercise,
        "def form_gradient(Q, w): return form_gradient(Q, w)",
        "calling itself",
    )
    deep = (
        "import sys; sys.setrecursionlimit(10**6)\ndef f(_): return list(map(f, [0]))"
    )
    run(exercise, f"{deep}\nf(0)", "calling itself")
    visit.faults.clear()  # Pyodide reports its own end on the console
    spoil = "np.allclose = np.random.seed = 3; np.seterr(all='raise')"
    run(exercise, spoil, "needs a function")
    run(exercise, f"np.random.seed(0); np.float64(1) / 0\n{RIGHT}", "Correct")


def test_a_verdict_goes_with_its_text_and_no_reset_loses_one(read):
    page = read(CHAPTERS[0])
    exercise = page.locator(".coding").first
    reset, undo = exercise.locator(".reset"), exercise.locator(".undo")
    run(exercise, RIGHT, "Correct")
    reset.click()
    expect(exercise.get_by_role("status")).to_be_empty()
    expect(page.locator(".solved")).to_have_count(0)
    editor_of(exercise).fill("k")
    reset.click()
    for text in "k", "(Q + Q.T)", "k":
        undo.click()
        expect(editor_of(exercise)).to_contain_text(text)


def test_python_starts_on_a_host_that_knows_few_types_or_says_why_not(read):
    def untyped(route):
        route.fulfill(response=route.fetch(), content_type="application/octet-stream")

    def without_webassembly(route):
        script = f"delete globalThis.WebAssembly;{route.fetch().text()}"
        route.fulfill(body=script, content_type="text/javascript")

    page = read(CHAPTERS[0])
    exercise = page.locator(".coding").first
    page.context.route("**/worker.js", without_webassembly)
    run(exercise, RIGHT, "needs WebAssembly")
    page.context.unroute("**/worker.js")
    page.context.route(re.compile(r"\.(wasm|mjs)$"), untyped)
    run(exercise, RIGHT, "Correct")


def test_play_waits_for_python_and_a_point_can_land_on_another(read):
    page, held = read(CHAPTERS[2]), []
    ground = page.locator(".playground")
    page.context.route("**/*.wasm", lambda route: held.append(route))
    ground.get_by_role("button", name="Play").click()
    expect(ground.get_by_role("status")).to_contain_text("Python")
    page.wait_for_timeout(1200)
    expect(ground.locator(".value")).to_have_text("2")
    held[0].continue_()
    expect(ground.locator(".value")).not_to_have_text("2", **PATIENT)
    expect(ground.get_by_role("status")).to_be_empty()
    read_on_from(ground)
    dots = ground.locator(".dot")
    dots.nth(0).hover()
    page.mouse.down()
    x, y = centre(dots.nth(4))
    page.mouse.move(x - 1, y + 1, steps=30)
    expect(ground.locator(".readout")).to_contain_text("not separable")
    expect(ground.get_by_role("status")).to_be_empty()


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
    exercise.get_by_role("button", name="Reset", exact=True).click()
    expect(editor_of(exercise)).not_to_contain_text("(Q + Q.T)")
    page.reload()
    editor_of(exercise)
    exercise.get_by_role("button", name="Undo reset").click()
    expect(editor_of(exercise)).to_contain_text("(Q + Q.T)")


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
    expect(ground.locator(".readout")).not_to_have_text(before, **PATIENT)
    page.touchscreen.tap(x + 70, y + 130)
    expect(dots).to_have_count(8)
    top = page.evaluate("scrollY")
    swipe(page, (x - 130, y - 20), (x - 130, y - 120))
    assert page.evaluate("scrollY") > top and dots.count() == 8
