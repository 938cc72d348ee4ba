"""Checks that each language has every message, and lessons that have the pages of today's English ones."""
import hashlib
import pathlib
import re
import subprocess
import sys
import tempfile

ROOT = pathlib.Path(__file__).resolve().parents[2]
LESSONS = ROOT / "assets/lessons"
MARKS = {"blocks of code": r"(?m)^```\w.*", "questions": r"(?m)^>", "bullets": r"(?m)^(?:-|\d+\.) ",
         "rows": r"(?m)^\|", "displayed formulas": r"(?m)^\$\$", "notes": "<!--", "figures": "{{"}


def complaints(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    return done.stderr.splitlines()


def catalogue_faults(catalogue, template):
    """A message that is missing, empty, fuzzy or no longer used, or whose conversions differ from the English."""
    return (complaints("msgcmp", "--no-fuzzy-matching", catalogue, template) +
            complaints("msgfmt", "--check", "--output-file=/dev/null", catalogue))


def outline(lesson):
    pages = re.split(r"(?m)^## ", lesson)
    return [{name: len(re.findall(mark, page)) for name, mark in MARKS.items()} for page in pages]


def lesson_faults(english, translated):
    theirs, ours = outline(english), outline(translated)
    if len(theirs) != len(ours):
        return [f"it has {len(ours)} pages, and the English has {len(theirs)}"]
    return [f"page {number} differs from the English in its {name}"
            for number, (a, b) in enumerate(zip(theirs, ours), 1) for name in MARKS if a[name] != b[name]]


def stale_faults(english, recorded, name):
    """`recorded` is what sha256sum printed for the English lessons when they were last translated."""
    if f"{hashlib.sha256(english.encode()).hexdigest()}  {name}" in recorded.splitlines():
        return []
    return ["the English has changed since it was translated; see docs/languages.md"]


def faults(template):
    for language in (ROOT / "po/LINGUAS").read_text().split():
        yield from catalogue_faults(ROOT / f"po/{language}.po", template)
        recorded = (LESSONS / language / "english.sha256").read_text()
        for path in sorted(LESSONS.glob("*.md")):
            english, translated = path.read_text("utf-8"), LESSONS / language / path.name
            found = lesson_faults(english, translated.read_text("utf-8")) + stale_faults(english, recorded, path.name)
            yield from (f"{translated}: {fault}" for fault in found)


if __name__ == "__main__":
    with tempfile.NamedTemporaryFile(suffix=".pot") as file:
        subprocess.run([sys.executable, ROOT / "po/extract.py"], stdout=file, check=True)
        sys.exit("\n".join(faults(file.name)) or None)
