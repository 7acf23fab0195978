"""List what a reader can get right in each chapter, for `progress.js` to count."""

import json
from pathlib import Path

from bookbuild.interactive import stored_as
from bookbuild.parts import Chapter, Practice, Task


def write(site: Path, chapters: list[Chapter]) -> None:
    """Write a script and not JSON, since only a script can be loaded from file://."""
    listed = []
    for chapter in chapters:
        page = chapter.page
        names = [one.function for one in chapter.all(Task)]
        names += [one.name for one in chapter.all(Practice)]
        stored = [stored_as(page, name) for name in names]
        listed.append({"page": page.name, "title": page.title, "names": stored})
    script = f"window.bookChapters = {json.dumps(listed)};\n"
    (site / "_static/chapters.js").write_text(script, "utf-8")
