import re

import pytest

from tests.project import CHAPTERS, NOTEBOOKS, cells, count_explorables


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
class TestEveryNotebook:
    def test_it_holds_no_outputs(self, path):
        for cell in cells(path, "code"):
            assert not cell.outputs and cell.execution_count is None

    def test_its_prose_is_plain_markdown_with_working_links(self, path):
        prose = "\n\n".join(cell.source for cell in cells(path, "markdown"))
        assert not re.search(r"```\{|^:::|\{\w+\}`|^\(.*\)=$", prose, re.MULTILINE)
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
            assert (path.parent / link).is_file()

    def test_a_cell_folded_on_the_site_is_folded_in_jupyterlab(self, path):
        for cell in cells(path, "code"):
            on_site = {"hide-input", "hide-cell"} & set(cell.metadata.get("tags", []))
            assert bool(on_site) == ("jupyter" in cell.metadata)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_its_figures_and_solved_exercises(path):
    prose = "\n".join(cell.source for cell in cells(path, "markdown"))
    code = "\n".join(cell.source for cell in cells(path, "code"))
    exercises = re.split(r"^### \d+\. ", prose, flags=re.MULTILINE)[1:]
    assert count_explorables(path) >= 4 and len(exercises) >= 6
    for exercise in exercises:
        assert "<summary>Hint" in exercise and "<summary>Solution" in exercise
    assert code.count(".attempt(") == code.count(".confirm(") >= 2
