"""Go through a page once, from top to bottom, and find its parts."""

import ast
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, get_args

from bs4 import Comment, Tag

from bookbuild import vocabulary
from bookbuild.cells import Cell
from bookbuild.pages import Page, heading_text, is_formula
from bookbuild.parts import (
    Chapter,
    Exercise,
    Figure,
    Given,
    Mark,
    MarkKind,
    Output,
    Part,
    Practice,
    Proof,
    Settings,
    Statement,
    Step,
    Summary,
    Task,
)
from helpers.widgets._figure.titles import TITLE, slug

STATEMENT = re.compile(r"(\w+)(?: (\d+\.\d+))?(?: \((.+)\))?\.")
NUMBERED = re.compile(r"(\d+)\. (.*)")
END_OF_PROOF = re.compile("[∎□◻◼■]")
STEP = re.compile(r"plan, (?:([1-9]\d*) minutes?|spare): (\S.*)")
# What the finished page leaves out: a slide's own words, and folded cells of set-up.
UNSEEN = "p:has(> .slide-only), .cell.tag_hide-input:not(:has(.cell_output))"
MEANT_AS_STEP = re.compile(r"plan(,|\W+(\d|spare))", re.IGNORECASE)
ANSWER = re.compile(r"^# Answer:(.*)", re.MULTILINE)
HANDOUT = re.compile(r"^# Handout(?::|$)(.*)", re.MULTILINE)


def read(page: Page) -> Chapter:
    """Return the page's parts, or raise at the first that is not well formed."""
    if box := page.article.select_one("[data-answer]"):
        raise page.cell_of(box).mistake(
            "data-answer makes no box. Ask the question with practice(), in a code "
            "cell, as docs/writing-a-chapter.md shows."
        )
    reader = _Reader(page)
    for block in _blocks(page.article):
        reader.take(block)
    return reader.chapter


def _blocks(parent: Tag) -> Iterator[Tag | Comment]:
    """Yield what is in the sections and the second readings, in order."""
    for child in parent.children:
        if isinstance(child, Comment):
            yield child
        elif isinstance(child, Tag) and child.css.match("section, .second-reading"):
            yield from _blocks(child)
        elif isinstance(child, Tag):
            yield child


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page, self.chapter = page, Chapter(page)
        self.heading: Tag = page.article.h1
        self.section: Tag = self.heading  # the heading of the whole section
        self.exercise: Exercise | None = None
        self.proved: set[int] = set()  # the ids of the blocks that are in a proof
        self.anchors = {one["id"] for one in page.article(id=True)}

    def take(self, block: Any) -> None:
        if isinstance(block, Comment):
            self._comment(block)
        elif re.fullmatch(r"h\d", block.name):
            self._heading(block)
        elif "cell" in block.get("class", []):
            self._code(block, self.page.cell_of(block))
        elif block.name == "blockquote" and self._statement(block):
            return
        elif self.exercise:
            self._in_exercise(block, self.exercise)
        elif id(block) not in self.proved:
            self._prose(block)

    def _add(self, kind: type[Part], node: Tag, /, **fields: Any) -> Any:
        step = self.chapter.steps[-1] if self.chapter.steps else None
        part = kind(self.page.cell_of(node), node, self.heading, step, **fields)
        self.chapter.parts.append(part)
        return part

    def _comment(self, comment: Comment) -> None:
        words, steps = " ".join(comment.split()), self.chapter.steps
        if not MEANT_AS_STEP.match(words):
            return
        match = STEP.fullmatch(words)
        place = comment.find_next(lambda one: not one.css.closest(UNSEEN))
        if not (
            match and place and comment.parent and comment.parent.name == "section"
        ):
            raise self.page.cell_of(comment).mistake(
                f"It has the comment “{words}”. A step of a plan is <!-- plan, 10 "
                "minutes: words --> or <!-- plan, spare: words -->, as a paragraph of "
                "its own, above the place where it begins."
            )
        place["id"] = anchor = str(place.get("id", f"step-{len(steps) + 1}"))
        start = steps[-1].end if steps else 0
        steps.append(Step(anchor, match[2], start, start + int(match[1] or 0)))

    def _heading(self, heading: Tag) -> None:
        self.heading, words = heading, heading_text(heading)
        if heading.name == "h2":
            self.section, self.exercise = heading, None
        elif heading.name == "h3" and self.page.is_notebook:
            self.exercise, numbered = None, NUMBERED.fullmatch(words)
            if numbered and self.page.number:
                label = f"{vocabulary.EXERCISE} {self.page.number}.{numbered[1]}"
                self.exercise = self._add(
                    Exercise, heading, label=label, name=numbered[2]
                )
            elif heading_text(self.section) == vocabulary.EXERCISES:
                self.exercise = self._add(Exercise, heading, label="", name=words)

    def _statement(self, quote: Tag) -> bool:
        """Take a quotation that is a statement, and say whether it was."""
        title, cell = quote.strong, self.page.cell_of(quote)
        if not title:
            return False
        match = STATEMENT.fullmatch(title.text)
        if not (match and match[1] in vocabulary.STATEMENTS):
            if re.match(r"\w+ \d+\.\d", title.text):
                raise cell.mistake(
                    f"“{title.text}” looks like a statement. Write it as **Theorem 6.1 "
                    f"(name).**, with one of: {', '.join(vocabulary.STATEMENTS)}."
                )
            return False
        kind, number, name = match.groups()
        if not (number or name):
            raise cell.mistake(f"A {kind} has no number or name.")
        label = f"{kind} {number}" if number else f"{kind} ({name})"
        names = list(filter(None, (number, name)))
        # One that has been renumbered keeps its first anchor, in an empty <span>.
        own = quote.select_one("span[id]:empty")
        anchor = own.extract()["id"] if own else slug(label)
        if anchor in [one.anchor for one in self.chapter.all(Statement)]:
            raise cell.mistake(f"{label} has the anchor of an earlier statement.")
        self._add(
            Statement, quote, label=label, anchor=anchor, names=names, title=title
        )
        if self.exercise:
            self._in_exercise(quote, self.exercise)
        return True

    def _prose(self, block: Tag) -> None:
        cell, first = self.page.cell_of(block), next(block.children, None)
        opening = (
            first.text
            if getattr(first, "name", "") in ("em", "strong") and first
            else ""
        )
        stated = self.chapter.all(Statement)
        if stated and re.match(rf"{vocabulary.PROOF}\b", opening):
            blocks = _proof_from(block)
            self.proved |= set(map(id, blocks))
            self._add(Proof, block, of=_proved(opening, stated), blocks=blocks)
        elif block.name == "p" and stated and block.text.rstrip().endswith("∎"):
            raise cell.mistake(
                f"A proof ends here, but no *{vocabulary.PROOF}.* began it."
            )
        elif self._in_summary() and not block.find_parent("details"):
            self._add(Summary, block)
        elif heading_text(self.heading) == vocabulary.EXERCISES:
            self._add(Given, block)
        else:
            self._marks(block, cell)

    def _in_summary(self) -> bool:
        tagged = "summary" in self.page.cell_of(self.section).tags
        return tagged or heading_text(self.section) == vocabulary.SUMMARY

    def _marks(self, block: Any, cell: Cell) -> None:
        for comment in block(string=lambda one: isinstance(one, Comment)):
            self._comment(comment)
        for mark in (
            [block] if block.get("data-slide") else block.select("[data-slide]")
        ):
            kind, following = mark["data-slide"], mark.parent.find_next_sibling()
            if kind not in get_args(MarkKind):
                kinds = ", ".join(get_args(MarkKind))
                raise cell.mistake(f'data-slide="{kind}" must be one of: {kinds}.')
            if not mark.text.strip():
                raise cell.mistake("It has a data-slide mark with no words in it.")
            if mark.css.match(".slide-only") and mark.text != mark.parent.text:
                raise cell.mistake(
                    "A slide's own words need a paragraph to themselves."
                )
            runs_on = mark.next_sibling is None and is_formula(following)
            self._add(Mark, mark, kind=kind, formula=following if runs_on else None)

    def _in_exercise(self, block: Tag, exercise: Exercise) -> None:
        if block.name == "details" or exercise.answers:
            exercise.answers.append(block)
        else:
            exercise.asks.append(block)

    def _code(self, block: Tag, cell: Cell) -> None:
        for node, states in zip(block.select(".explorable"), _notes(cell, "figure")):
            self._figure(node, cell, states)
        for node, answer in zip(block.select(".practice"), _notes(cell, "answer")):
            self._practice(node, cell, answer)
        wanted = (
            "> :not(:has(.explorable, .practice))" if "slide" in cell.tags else "img"
        )
        for output in block.select(f".cell_output {wanted}"):
            self._add(Output, output)
        if "exercise" in cell.tags:
            task = self._add(Task, block, **_task_in(cell))
            if self.exercise:
                self.exercise.asks.append(task)
        elif "hide-cell" in cell.tags and self.exercise:
            self.exercise.solutions.append(cell)

    def _practice(self, node: Any, cell: Cell, answer: float) -> None:
        name = node["data-name"].partition("/")[2]
        if name in [one.name for one in self.chapter.all(Practice)]:
            raise cell.mistake(
                "Its question's function has the name of an earlier one, and a "
                "reader's answer is kept under that name."
            )
        question = self._add(Practice, node, name=name, answer=answer)
        if self.exercise:
            self.exercise.asks.append(question)

    def _figure(self, node: Tag, cell: Cell, packed: str) -> None:
        """The anchor comes from `# Figure: name`, so that it outlives the number."""
        number, named = len(self.chapter.all(Figure)) + 1, TITLE.search(cell.source)
        name = named[1] if named else heading_text(self.heading)
        anchor = f"figure-{slug(name)}"
        if anchor in self.anchors:
            anchor += f"-{number}"
        self.anchors.add(anchor)
        chosen = HANDOUT.search(cell.source)
        label = (
            f"{vocabulary.FIGURE} {self.page.number}.{number}"
            if self.page.number
            else ""
        )
        self._add(
            Figure,
            node,
            label=label,
            name=name,
            anchor=anchor,
            packed=packed,
            handout=settings_in(chosen[1]) if chosen else None,
            answers=list(map(settings_in, ANSWER.findall(cell.source))),
        )


def settings_in(text: str) -> Settings:
    """Read `Rate = 0.5; Start = (1, 2)`."""
    pairs = (one.partition("=") for one in text.split(";") if one.strip())
    return {control.strip(): value.strip() for control, _, value in pairs}


def _notes(cell: Cell, kind: str) -> list[Any]:
    """Return what `helpers` told the build about each figure, or each question."""
    notes = (output.get("metadata", {}) for output in cell.outputs)
    return [one[kind] for one in notes if kind in one]


def _proved(opening: str, stated: list[Statement]) -> Statement | None:
    """A proof is of the last statement, unless its opening words say otherwise."""
    if opening.rstrip(".:") == vocabulary.PROOF:
        return stated[-1]
    named = (
        one for one in stated if re.search(rf"{re.escape(one.label)}(?!\d)", opening)
    )
    return next(named, None)


def _proof_from(first: Tag) -> list[Tag]:
    """A proof runs to its ∎, through any fold. With none, it stops at the next cell."""

    def is_prose(block: Tag) -> bool:
        return block.name in ("p", "ul", "ol") or is_formula(block)

    section: Any = first.find_parent("section")
    blocks = [one for one in _blocks(section) if isinstance(one, Tag)]
    start = [id(one) for one in blocks].index(id(first))
    rest = list(
        takewhile(
            lambda one: not one.css.match("h2, h3, h4, blockquote"), blocks[start:]
        )
    )
    for count, block in enumerate(rest, 1):
        if is_prose(block) and END_OF_PROOF.search(block.text):
            return list(filter(is_prose, rest[:count]))
    return list(takewhile(is_prose, rest))


def _task_in(cell: Cell) -> dict[str, str]:
    match ast.parse(cell.source).body:
        case [
            ast.FunctionDef(name),
            *_,
            ast.Expr(ast.Call(ast.Attribute(check, "attempt"), [answer])) as last,
        ]:
            stub = "\n".join(cell.source.splitlines()[: last.lineno - 1])
            return {
                "function": name,
                "stub": f"{stub.rstrip()}\n    ",
                "check": ast.unparse(check),
                "answer": ast.unparse(answer),
            }
    raise cell.mistake("An exercise's cell holds a function, then check.attempt(it).")
