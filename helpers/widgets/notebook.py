"""What a notebook shows, with a live kernel or while the site is being built."""

import inspect
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from html import escape
from textwrap import dedent
from typing import Any

from IPython.display import HTML, Markdown, display

from helpers.progress import building_site
from helpers.progress import progress as progress
from helpers.widgets import questions
from helpers.widgets._figure import live, markup, prerender
from helpers.widgets._figure.frames import Prerendered
from helpers.widgets._figure.layers import Drawing
from helpers.widgets._figure.scene import Scene
from helpers.widgets._playground import markup as playground_markup
from helpers.widgets._playground.model import Playground
from helpers.widgets._practice import markup as practice_markup
from helpers.widgets.controls import Control

REMEMBERED_STATES = 256


def explore(
    draw: Drawing,
    background: Drawing | None = None,
    *,
    description: str,
    panels: int = 1,
    **controls: Control,
) -> None:
    """Show a figure that follows its controls, in a notebook or on the static site.

    `draw` gets one matplotlib Axes for each panel, and each control's value by name.
    If it returns a string, that is shown under the figure. `background` gets the same
    Axes and draws what stays still: limits, labels, data. It may name controls too,
    and is then drawn once for each of their values. An artist's `label` is written
    beside it, or in a key if it cannot be.
    A state that does more than add artists inside fixed limits is drawn whole,
    which is slower. `description` is read to people who cannot see the figure.

    :param draw: Draws what moves.
    :param background: Draws what stays still, or is None.
    :param description: What the figure shows, in a sentence or two.
    :param panels: The number of plots, which stand side by side where there is room.
    :param controls: Each is a `Slider`, a `Choice`, `Steps` or a `Point`, named after
        the argument of `draw` that receives its value.
    """
    scene = Scene(draw, background, panels, description, controls)
    if building_site():
        html, packed = prerender.page(scene)
        display(HTML(html), metadata={"figure": packed})
        return
    if not controls:
        html = live.named(markup.still(scene, scene.frame(())), description)
        display(HTML(live.saved(html, description)))
        return
    frame_at = lru_cache(REMEMBERED_STATES)(scene.frame)
    opening = frame_at(scene.opening)  # an error here belongs to the cell
    html = live.named(markup.form(scene, opening), description)
    figure = live.Figure(html, lambda state: vars(frame_at(tuple(state))))
    display(
        figure,
        HTML(live.stand_in(markup.picture(scene, opening), scene.name, description)),
    )


def playground(
    draw: Drawing,
    background: Drawing,
    *,
    description: str,
    presets: Mapping[str, Any],
    classes: tuple[str, ...] = (),
    formula: str = "",
    **controls: Control,
) -> None:
    """Show a figure in which the reader adds, drags and deletes points.

    `background` gets a matplotlib Axes, and sets the limits, the labels and the key.
    `draw` gets a pen, `points` as rows (x, y), and each control's value by name; also
    `labels` if there are classes, and `text` if there is a formula. It returns the
    words to go under the picture. If it raises on a reader's points, the error's
    message goes there instead; on a preset, the cell fails. On the site it runs in the
    reader's browser, so it cannot use matplotlib or pandas.

    :param draw: Draws the lines and markers that depend on the points, with a `Pen`.
    :param background: Draws the axes, which must be linear.
    :param description: What the playground shows, in a sentence or two.
    :param presets: A dictionary from a name to rows (x, y), at most 200. With classes,
        a row is (x, y, 0 or 1). With a formula, a preset is the pair of its text and
        one row.
    :param classes: The names of two classes, if points have them.
    :param formula: If given, the label of a box to type in. There is then just one
        point.
    :param controls: As for `explore`, but not a `Point`.
    """
    made = Playground(
        draw,
        background,
        description=description,
        presets=presets,
        classes=classes,
        formula=formula,
        **controls,
    )
    html, opening, scene = playground_markup.build(made)
    if building_site():
        packed = Prerendered(description, 1, [], {(): opening}).pack()
        display(HTML(html), metadata={"figure": packed})
    else:
        figure = live.Figure(
            live.named(html, description), partial(made.answer, scene.view())
        )
        picture = markup.picture(scene, opening)
        display(figure, HTML(live.stand_in(picture, scene.name, description)))


def practice(make: questions.Maker) -> None:
    """Show a question that marks the reader's answer, and can come with new numbers.

    Up to 24 different variants are drawn now, so the box needs no Python afterwards.
    A draw is passed over if one of its slips gives the right answer.

    :param make: A function from a NumPy random generator to a `Question`. A reader's
        answer is kept under its name. If it ignores the generator, there is one
        variant.
    """
    variants = questions.published(make)
    html = practice_markup.form(questions.name_of(make), variants)
    if building_site():
        display(HTML(html), metadata={"answer": float(variants[0].answer)})
    else:
        display(HTML(html + practice_markup.own_assets()))


def show_source(*functions: Callable[..., Any], under: str = "") -> None:
    """Show the real source of functions or classes, highlighted.

    :param functions: The functions or classes to show.
    :param under: If given, the code is folded away under these words.
    """
    source = "\n\n".join(dedent(inspect.getsource(one)) for one in functions)
    text = f"````python\n{source}````"
    if under:
        text = f"<details><summary>{escape(under)}</summary>\n\n{text}\n\n</details>"
    display(Markdown(text))
