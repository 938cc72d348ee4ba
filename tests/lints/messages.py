"""Checks that each message for gettext is one format string that a translator can work with."""
import pathlib
import re
import sys

STRING = r'"(?:[^"\\\n]|\\.)*"'
FRAGMENTS = {
    r'\?\s*"s"\s*:\s*""|\?\s*""\s*:\s*"s"': 'an "s" is added; use PLURAL or COUNTED',
    rf'\?\s*_\(\s*"[ ,;.](?:[^"\\\n]|\\.)*"(?:\s*{STRING})*\)\s*:\s*""': "a fragment is chosen by ?:; write each whole",
    rf"\b_\((?:\s*{STRING})+\s*(?:PRI|G_G)": "a macro is inside a message; pass the number as text",
}


def fragments(text):
    for pattern, fault in FRAGMENTS.items():
        for match in re.finditer(pattern, text):
            yield text.count("\n", 0, match.start()) + 1, fault


def faults(paths):
    for path in paths:
        yield from (f"{path}:{line}: {fault}" for line, fault in fragments(path.read_text("utf-8")))


if __name__ == "__main__":
    root = pathlib.Path(__file__).resolve().parents[2]
    sources = sorted(path for top in ("views", "app") for path in (root / top).rglob("*.[ch]"))
    sys.exit("\n".join(faults(sources)) or None)
