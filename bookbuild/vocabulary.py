"""Every English word that the build looks for in a chapter. The rest goes by kind."""

import re

STATEMENTS = "Theorem", "Lemma", "Corollary", "Definition"
PROOF = "Proof"
CHAPTER, FIGURE, EXERCISE = "Chapter", "Figure", "Exercise"
OPENING_FIGURE = "opening figure"
# Either is found under any other name too: the summary by its cell's tag `summary`,
# and an exercise by its numbered heading.
SUMMARY, EXERCISES = "What to remember", "Exercises"

# From each way of mentioning a thing to its kind.
SINGULARS = {kind.lower(): kind for kind in (*STATEMENTS, CHAPTER, FIGURE, EXERCISE)}
PLURALS = {re.sub("y$", "ie", word) + "s": kind for word, kind in SINGULARS.items()}
BETWEEN_NUMBERS = ", ", " and ", " or ", " to "
# In the glossary, this comes before a term's other names.
ALSO_CALLED = re.compile("also called (?:the )?(.+)")
