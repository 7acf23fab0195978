"""How the build reads a chapter, and what it says of an author's mistake."""

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bookbuild import crossrefs, formulas, interactive, parts, reading
from bookbuild.cells import MARK, AuthorError, Cell
from bookbuild.pages import Page
from bookbuild.teaching import excerpts

MARKDOWN = MarkdownIt().use(dollarmath_plugin, renderer=lambda tex, _: f"\\({tex}\\)")
THEOREM = "> **Theorem 6.1.** It holds."


def code(source, *tags):
    return {"source": source, "tags": frozenset(tags), "is_code": True}


@pytest.fixture
def read(tmp_path):
    """Read cells, written much as Sphinx would. A cell that is only text is prose."""

    def chapter(*given):
        fields = [
            {"source": c} if isinstance(c, str) else c for c in ("# 6. Six", *given)
        ]
        cells = [Cell("six.ipynb", k, **own) for k, own in enumerate(fields, 1)]
        html = ""
        for cell in cells:
            if cell.is_code:
                html += f'<div class="cell tag_{MARK}{cell.number}"></div>'
            else:
                html += f"<!--{MARK}{cell.number}-->{MARKDOWN.render(cell.source)}"
        html = html.replace("<blockquote>", "<blockquote><div>")
        html = html.replace("</blockquote>", "</div></blockquote>")
        article = (
            f'<article class="bd-article"><section id="six">{html}</section></article>'
        )
        (tmp_path / "six.html").write_text(article, "utf-8")
        return reading.read(Page(tmp_path, "six", cells))

    return chapter


@pytest.mark.parametrize(
    "cell, message",
    [
        ("<!-- plan, ten minutes: Go -->\n\nA.", "“plan, ten minutes: Go”"),
        ("A. <!-- plan, 5 minutes: Go -->\n\nB.", "a paragraph of its own"),
        ("A.\n\n<!-- plan, 5 minutes: Go -->", "above the place where it begins"),
        ('So <span data-slide="qestion">A?</span>', "one of: question, answer"),
        ('So <span data-slide="point"></span>', "with no words in it"),
        (
            'So <span data-answer="2">how many?</span>',
            r"Ask the question with practice\(\)",
        ),
        ("> **정리 6.2 (마진).** 성립한다.", "looks like a statement"),
        ('So <span data-slide="picture">a bowl</span>', "begins “a bowl”, not 0"),
        ("> **Lemma.** It holds.", "no number or name"),
        ("*증명.* 자명하다. ∎", r"no \*Proof.\* began it"),
        ("By Theorems 6.1 and 9.9.", "mentions Theorem 9.9"),
        (r"Let $\alpah > 1$.", r"in the formula \\alpah > 1"),
        (code("square = 1", "exercise"), "holds a function, then"),
    ],
)
def test_a_mistake_is_named_with_its_cell(read, tmp_path, cell, message):
    with pytest.raises(AuthorError, match=f"six.ipynb, cell 3 .*{message}"):
        chapter = read(THEOREM, cell)
        crossrefs.link_mentions(chapter.page, list(crossrefs.label(chapter)))
        formulas.typeset(chapter.page, tmp_path)
        excerpts.pick(chapter)


def test_the_summary_and_the_exercises_are_found_under_any_name(read):
    summary = {"source": "## 기억할 것\n\n- One.", "tags": frozenset(["summary"])}
    chapter = read(
        summary, "## 연습문제\n\n### 1. 하나\n\nAsk.", "<details>Tell.</details>"
    )
    [remembered], [exercise] = chapter.all(parts.Summary), chapter.all(parts.Exercise)
    assert (remembered.node.text.strip(), remembered.cell.number) == ("One.", 2)
    assert exercise.label == "Exercise 6.1"
    assert [one.text for one in exercise.asks + exercise.answers] == ["Ask.", "Tell."]


@pytest.mark.parametrize(
    "proof",
    [
        ["*Proof.* One.", code("1"), "Two. ∎"],
        ["**Proof:** One.\n\nTwo.", code("1")],
    ],
)
def test_a_proof_is_taken_whole_and_no_further(read, proof):
    picked = excerpts.pick(read("<!-- planes are next -->", THEOREM, *proof, "Not."))
    ends = [" ".join(one.lines).rstrip(" ∎").split()[-1] for one in picked]
    assert ends == ["holds.", "One.", "Two."]


@pytest.mark.parametrize("slip", ["import pandas", "print(table)"])
def test_what_would_fail_in_the_page_fails_the_build(read, tmp_path, slip):
    (tmp_path / "names").write_text("{}")
    chapter = read(
        code("from helpers.widgets import Check, case"),
        code(f"{slip}\ncheck = Check(case(1, gives=1))", "hide-input")
        | {"scope": "names"},
        code("def same(x):\n    pass\ncheck.attempt(same)", "exercise"),
    )
    with pytest.raises(AuthorError, match=r"cell 4 .* in the page.*(pandas|table)'"):
        interactive.rehearse(list(interactive.enliven(chapter)), tmp_path)


def test_a_solution_may_use_the_notebook_once_it_has_passed(read, tmp_path):
    (tmp_path / "names").write_text("{}")
    check = "from helpers.widgets import Check, case\ncheck = Check(case(1, gives=1))"
    chapter = read(
        "## Exercises\n\n### 1. Same",
        code(check, "hide-input") | {"scope": "names"},
        code("def same(x):\n    pass\ncheck.attempt(same)", "exercise"),
        code("check.confirm(abs, quiet=True)\nimport pandas", "hide-cell"),
    )
    [trial] = interactive.enliven(chapter)
    assert trial.request["cells"] == [check, "check.confirm(abs, quiet=True)"]
    interactive.rehearse([trial], tmp_path)
