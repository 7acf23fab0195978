"""Where things are. Tests find pages here, so a new chapter needs no new test."""

import shutil
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]
FIRST_EDITION = "ce12ebf"
SITE = ROOT / "_build/html"
CHAPTERS = sorted(ROOT.glob("notebooks/*.ipynb"))
NOTEBOOKS = [*sorted(ROOT.glob("book/*.ipynb")), *CHAPTERS]


def page_of(source):
    return source.relative_to(ROOT).with_suffix(".html").as_posix()


def part_of(chapter, part):
    return f"teaching/{chapter.stem}-{part}.html"


PAGES = [page_of(source) for source in [*NOTEBOOKS, *sorted(ROOT.glob("book/*.md"))]]


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def count_explorables(path):
    """Count the figures that have controls."""
    controls = "Slider(", "Choice(", "Steps(", "Point("
    return sum(
        "explore(" in cell.source and any(word in cell.source for word in controls)
        for cell in cells(path, "code")
    )


def copy_with_runs(notebook, folder):
    """Copy a notebook, and the networks that the build has already trained."""
    shutil.copy(notebook, folder)
    shutil.copytree(ROOT / "notebooks/.runs", folder / ".runs")


def write_notebook(path, *sources):
    content = [nbformat.v4.new_markdown_cell(f"# {path.stem}")]
    content += map(nbformat.v4.new_code_cell, sources)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=content, metadata={"kernelspec": kernel})
    nbformat.write(notebook, path)
