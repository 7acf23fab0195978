"""What a chapter is made of. `reading` finds these once, and all else uses them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

from bs4 import Tag

from bookbuild.cells import Cell
from bookbuild.pages import Page
from helpers.widgets._figure.frames import Prerendered

Settings = dict[str, str]  # from a control's label to the text of its value
MarkKind = Literal["question", "answer", "definition", "point", "proof", "picture"]


@dataclass(frozen=True)
class Step:
    """A step of the lecture's plan. A spare one takes no minutes."""

    anchor: str  # of the place in the chapter where it begins
    words: str
    start: int
    end: int

    @property
    def spare(self) -> bool:
        return self.end == self.start

    @property
    def minutes(self) -> str:
        return "spare" if self.spare else f"{self.start}–{self.end}"


@dataclass(eq=False)
class Part:
    cell: Cell
    node: Tag  # where it stands in the page
    heading: Tag  # the nearest above it
    step: Step | None


@dataclass(eq=False)
class Mark(Part):
    """Words that are marked for a slide, and the displayed formula they run into."""

    kind: MarkKind
    formula: Tag | None


@dataclass(eq=False)
class Statement(Part):
    """A theorem or a definition."""

    label: str  # such as Theorem 2.1
    anchor: str
    names: list[str]  # its number and its name, where it has them
    title: Tag


@dataclass(eq=False)
class Proof(Part):
    of: Statement | None  # if it is in this chapter
    blocks: list[Tag]  # its paragraphs and formulas, in and out of folds


@dataclass(eq=False)
class Figure(Part):
    label: str
    name: str
    anchor: str
    packed: str
    handout: Settings | None  # if it is chosen for that
    answers: list[Settings]  # the states that show them, on its slide

    @cached_property
    def drawn(self) -> Prerendered:
        return Prerendered.unpack(self.packed)

    @property
    def outcome(self) -> Settings:
        """Its last answer. A playground has only its opening state drawn already."""
        return self.answers[-1] if self.answers and self.drawn.settings else {}


@dataclass(eq=False)
class Output(Part):
    """A printed result or a plain picture, which goes on a slide."""


@dataclass(eq=False)
class Summary(Part):
    """A paragraph, list or table of what to remember."""


@dataclass(eq=False)
class Given(Part):
    """What stands above the first exercise, and holds for them all."""


@dataclass(eq=False)
class Task(Part):
    """A function for the reader to write."""

    function: str
    stub: str
    check: str  # the Python for the Check that judges it
    answer: str  # and for what that is given


@dataclass(eq=False)
class Practice(Part):
    """A question whose answer is a number."""

    name: str
    answer: float  # of the variant that it shows first


@dataclass(eq=False)
class Exercise(Part):
    label: str  # empty, if it has no number
    name: str
    asks: list[Tag | Task | Practice] = field(default_factory=list)
    answers: list[Tag] = field(default_factory=list)  # its first fold, and all after it
    solutions: list[Cell] = field(default_factory=list)


Kind = TypeVar("Kind", bound=Part)


@dataclass(eq=False)
class Chapter:
    """A page and its parts, in order. A page that is no chapter has few of them."""

    page: Page
    parts: list[Part] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [part for part in self.parts if isinstance(part, kind)]
