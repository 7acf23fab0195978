"""A question's HTML, for the site, slides and JupyterLab. `practice.js` wires it."""

import json
import re
from html import escape
from pathlib import Path

from helpers.widgets import questions
from helpers.widgets.numerals import typeset
from helpers.widgets.questions import Question

FOLDER = Path(__file__).parent / "assets"
SCRIPTS = "number.js", "work.js", "practice.js"
STYLESHEET = "practice.css"

LETTERS = re.compile("[A-Za-zα-ω]+")
AFTER_A_SIGN = re.compile(r"(?<=[×+−/] )−[\d.]+")


def form(name: str, variants: list[Question]) -> str:
    """Return a box that holds every variant, and shows the first."""
    exact = questions.is_exact(variants)
    held = [
        {
            "asks": words(one.asks),
            "working": words(one.working),
            "replies": [(words(say), to) for say, to in questions.replies(one, exact)],
        }
        for one in variants
    ]
    kind, another = "fixed", ""
    if len(variants) > 1:
        kind = "fresh"
        another = '<button type="button" class="another" disabled>Another</button>'
    # The classes keep MathJax out, and data-lm-… keeps JupyterLab off the keys.
    return (
        f'<form class="practice {kind} tex2jax_ignore mathjax_ignore" '
        f'autocomplete="off" data-name="notebook/{escape(name)}" '
        f'data-variants="{escape(json.dumps(held, ensure_ascii=False))}" '
        f'data-lm-suppress-shortcuts="true">'
        f'<p class="asks" aria-live="polite">{held[0]["asks"]}</p><div class="reply">'
        '<input type="text" aria-label="Your answer" autocapitalize="off" '
        f'spellcheck="false"><button class="check" disabled>Check</button>{another}'
        f"<small>{questions.precision(variants)}</small></div>"
        '<p class="verdict" role="status"></p><p class="record"></p>'
        '<details class="working"><summary>Show the working</summary>'
        f"<p>{held[0]['working']}</p></details></form>"
    )


def own_assets() -> str:
    """Return what the box needs where no site provides it."""
    script = "".join((FOLDER / name).read_text("utf-8") for name in SCRIPTS)
    style = (FOLDER / STYLESHEET).read_text("utf-8")
    return f"<style>{style}</style><script>{script}</script>"


def plain(text: str) -> str:
    """Return a question's words as text, with numbers as a book prints them."""
    return _printed(text).replace("`", "")


def words(text: str) -> str:
    """Return them as HTML, with each formula set apart."""
    pieces = _printed(text).split("`")
    pieces[::2] = map(escape, pieces[::2])
    pieces[1::2] = map(_formula, pieces[1::2])
    return "".join(pieces)


def _printed(text: str) -> str:
    """Use true minus signs and apostrophes, and brackets where two signs would meet."""
    return AFTER_A_SIGN.sub(r"(\g<0>)", typeset(text)).replace("'", "’")


def _formula(text: str) -> str:
    """Letters are variables, but three or more in a row are a name, such as max."""
    pieces = re.split(f"({LETTERS.pattern})", text)
    pieces[::2] = map(escape, pieces[::2])
    pieces[1::2] = (one if len(one) > 2 else f"<i>{one}</i>" for one in pieces[1::2])
    return f'<span class="formula">{"".join(pieces)}</span>'
