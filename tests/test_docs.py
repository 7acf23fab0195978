import re

import pytest

from tests.project import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("book/*.md")]
EXAMPLES = [
    pytest.param(code, id=page.name)
    for page in sorted(PAGES)
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_and_shows_something(code, capsys, shown):
    exec(code, {})
    if "explore(" in code:
        [figure] = shown
        assert figure.select(".moving svg path[d*=L]") and figure.select("input")
    else:
        assert re.search(r"\d", capsys.readouterr().out)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda path: path.name)
def test_links_lead_to_files(page):
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / link).exists()
