"""A figure's title, and the name made from it, on the site and in a notebook alike."""

import re

TITLE = re.compile(r"^# Figure: (.+)", re.MULTILINE)


def slug(words: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", words.lower())))
