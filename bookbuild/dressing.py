"""Last touches to a page's text: put folded code away, and set its parts apart."""

from typing import Any

from bookbuild.parts import Chapter, Exercise, Figure, Proof


def mark_parts(chapter: Chapter) -> None:
    for exercise in chapter.all(Exercise):
        exercise.node["class"] = "exercise"
    for proof in chapter.all(Proof):
        for block in proof.blocks:
            block["class"] = " ".join([*block.get_attribute_list("class"), "proof"])


def put_code_away(chapter: Chapter) -> None:
    """Move folded code to where it costs the reader no line of the text."""
    drawing = {figure.cell for figure in chapter.all(Figure)}
    answers = {
        cell: exercise.answers[-1]
        for exercise in chapter.all(Exercise)
        if exercise.answers
        for cell in exercise.solutions
    }
    block: Any
    for block in chapter.page.article.select(".cell:has(> details)"):
        cell, fold = chapter.page.cell_of(block), block.details
        prints = any(output.output_type == "stream" for output in cell.outputs)
        if cell in drawing:  # tools.js opens it, from the figure's own row of tools
            fold["class"] = ["hide", "figure-code"]
            block.append(fold)
        elif cell in answers and answers[cell].name == "details":
            fold.summary.extract()
            fold.unwrap()
            answers[cell].append(block)
        elif "hide-input" in cell.tags and not cell.outputs:
            block.extract()
        elif "hide-input" in cell.tags and not prints:
            fold.extract()
