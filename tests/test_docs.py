import importlib
import inspect
import re

import pytest

from helpers.autodiff import SUPPORTED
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
    elif "practice(" in code:
        assert shown[0].select(".practice .another")
    else:
        assert re.search(r"\d", capsys.readouterr().out)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda path: path.name)
def test_links_lead_to_files(page):
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / link).exists()


def test_help_describes_every_argument_and_result():
    text = (ROOT / "book/reference.md").read_text("utf-8")
    entries = re.findall(r"\.\. auto(\w+):: (\S+)", text)
    assert len(entries) > 60 and all(f"`{name}`" in text for name in SUPPORTED)
    owner = None
    for kind, name in entries:
        if kind == "module":
            module = importlib.import_module(name)
        elif name.endswith("()"):  # a result, which a reader never makes
            owner = getattr(module, name[:-2], None)
        else:
            home, _, name = name.rpartition(".")
            module_of = importlib.import_module(home) if home else module
            thing = getattr(owner if kind == "method" else module_of, name)
            owner = thing if kind == "class" else owner
            signature, words = inspect.signature(thing), inspect.getdoc(thing)
            described = re.findall(r":param (\w+):", words)
            assert described == [p for p in signature.parameters if p != "self"], name
            gives = kind != "class" and signature.return_annotation is not None
            assert (":returns:" in words) == gives, name


def test_every_file_that_the_architecture_names_exists():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    names = re.findall(r"`([\w./-]+(?:\.py|\.js|\.css|\.html|/))`", text)
    own = [
        f"/{path.relative_to(ROOT).as_posix()}/"
        for folder in (
            "helpers",
            "bookbuild",
            "book",
            "tests",
            "notebooks",
            "benchmarks",
        )
        for path in (ROOT / folder).rglob("*")
    ]
    assert len(names) > 40
    for name in names:
        assert (ROOT / name).exists() or any(
            f"/{name.strip('/')}/" in p for p in own
        ), name
