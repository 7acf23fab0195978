import re
import symtable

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


def globals_read_by_functions(scope):
    names = set()
    for inner in scope.get_children():
        names |= {one.get_name() for one in inner.get_symbols() if one.is_global()}
        names |= globals_read_by_functions(inner)
    return names


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_no_later_cell_rebinds_a_name_that_a_figure_needs(path):
    """A live figure is drawn after Run All, so it sees the names' last values."""
    needed, rebound = set(), set()
    for cell in cells(path, "code"):
        scope = symtable.symtable(cell.source, path.name, "exec")
        rebound |= needed & {
            s.get_name() for s in scope.get_symbols() if s.is_assigned()
        }
        if "explore(" in cell.source:
            needed |= globals_read_by_functions(scope)
    assert not rebound
