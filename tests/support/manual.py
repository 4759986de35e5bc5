"""Reads the README and docs/ for tests/cli/test_docs.sh.

`manual.py links PROJECT` names every broken relative link, and fails if there is one.
`manual.py commands PROJECT` prints a line for each `ulpscope` command that a page shows: the page,
the status that the page leads one to expect, and the arguments, all split by U+001F.
"""

import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
SPAN = re.compile(r"`([^`]+)`")
PROGRAM = ("ulpscope", "build/ulpscope")


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> Iterator[str]:
    prose = SPAN.sub("", FENCE.sub("", page.read_text("utf-8")))
    for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page.name}: broken link to {link}"


def shown_lines(page: Path) -> Iterator[tuple[str, bool]]:
    """Each line of shell, and whether the output shown with it has a failure."""
    text = page.read_text("utf-8").replace("\\\n", "")
    for language, block in FENCE.findall(text):
        for line in block.splitlines():
            if language == "sh" or (language == "console" and line.startswith("$ ")):
                yield line, "\nFAIL " in block
    prose = FENCE.sub("", text)
    for line in re.findall(r"^    (ulpscope .*)", prose, re.MULTILINE) + SPAN.findall(prose):
        if line.startswith(("ulpscope ", "build/ulpscope ")):
            yield line, False


def commands(page: Path) -> Iterator[list[str]]:
    for line, shows_failure in shown_lines(page):
        words = shlex.split(line, comments=True)
        start = next((place for place, word in enumerate(words) if word in PROGRAM), None)
        if start is not None:
            arguments = words[start + 1 : words.index("&&") if "&&" in words else None]
            if arguments:
                yield [page.name, str(int(shows_failure or "# fails" in line)), *arguments]


def main(task: str, project: Path) -> None:
    pages = [project / "README.md", *sorted(project.glob("docs/*.md"))]
    if task == "links":
        sys.exit("\n".join(link for page in pages for link in broken_links(page)) or None)
    for page in pages:
        for command in commands(page):
            print("\x1f".join(command))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
