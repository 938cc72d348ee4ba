"""Prints the template of the catalogue: the messages of the program, its drills and its page, and its typed names."""
import html.parser
import json
import pathlib
import re
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[1]
PAGE = ROOT / "app/frontends/browser/page"
KEYWORDS = ["_", "N_", "C_:1c,2", "PLURAL:1,2", "NOUN:1,2", "COUNTED:2,3"]
DRILL_PROSE = re.compile(
    r"(?m)^(?:# [\w-]+|(?:homework )?(?:ask|right|wrong|why|hint|working|say|(?:slip|accept) [^:\n]*)):(.*)")
SCRIPT_MESSAGE = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')  # xgettext cannot read TypeScript.
TYPED_NAMES = {
    "app/commands/**/*.c": r'struct command \w+ = \{\s*\.name = "(\w+)"',
    "app/kinds/**/*.c": r'struct kind \w+ = \{\s*\.name = "(\w+)"',
    "app/commands/help/topics.c": r'\{"(\w+)", N_',
    "assets/drills/*.txt": r"(?m)^(?:topic:|#) ([\w-]+)",
}
OTHER_NAMES = ["off", "code", "turn back", "chain", "linear", "quadratic", "double", "robinhood", "swiss"]
TYPED_COMMENT = "What users may type for this name. Put spaces between several, and the usual one first."

Entry = tuple[str, str, str]  # its context, its text and a comment


class PageTexts(html.parser.HTMLParser):
    """The texts and labels of the page. Whatever has translate="no" is left out, and holds no other element."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self.is_skipping = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_skipping = tag in ("script", "style", "title", "noscript") or ("translate", "no") in attrs
        self.found += [value for name, value in attrs
                       if value and (name == "placeholder" or (name == "aria-label" and not self.is_skipping))]

    def handle_data(self, data: str) -> None:
        if not self.is_skipping and re.search("[a-z]", data):
            self.found.append(data)

    def handle_endtag(self, tag: str) -> None:
        self.is_skipping = False


def other_entries() -> list[Entry]:
    entries: list[Entry] = []
    for path in sorted(ROOT.glob("assets/drills/*.txt")):
        text = re.sub(r"\n[ \t]+", " ", path.read_text("utf-8"))
        entries += [("", prose.strip(), f"A drill in {path.name}.") for prose in DRILL_PROSE.findall(text)
                    if re.search(r"[a-z]{2}|\.$", re.sub("{{.*?}}", "", prose))]
    names = [name for files, pattern in TYPED_NAMES.items() for path in sorted(ROOT.glob(files))
             for name in re.findall(pattern, path.read_text("utf-8"))]
    names += [path.stem for path in sorted(ROOT.glob("assets/lessons/*.md"))] + OTHER_NAMES
    page = PageTexts()
    page.feed((PAGE / "index.html").read_text("utf-8"))
    page.found += [json.loads(text) for path in sorted(PAGE.glob("*.ts"))
                   for text in SCRIPT_MESSAGE.findall(path.read_text("utf-8"))]
    return entries + [("typed", name, TYPED_COMMENT) for name in names] + [("page", text, "") for text in page.found]


def spell(context: str, text: str, comment: str) -> str:
    lines = [f"#. {comment}"] * bool(comment) + ["#, c-format"] * (context == "page" and "%s" in text)
    lines += [f'msgctxt "{context}"'] * bool(context) + [f"msgid {json.dumps(text, ensure_ascii=False)}", 'msgstr ""']
    return "\n".join(lines) + "\n\n"


def spare_percentage(entry: str) -> str:
    """xgettext takes the "% i" of "95% interval" for a conversion, and no format here has a space as its flag."""
    return entry if re.search("%[^ ]", entry) else entry.replace("#, c-format\n", "")


def program_messages() -> str:
    """A warning of xgettext's is a fault too."""
    sources = [path.relative_to(ROOT) for top in ("app", "views") for path in sorted((ROOT / top).rglob("*.[ch]"))]
    done = subprocess.run(["xgettext", "--from-code=UTF-8", "--add-comments=TRANSLATORS", "--add-location=file",
                           "--no-wrap", "--output=-", *(f"--keyword={keyword}" for keyword in KEYWORDS), *sources],
                          cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode != 0 or done.stderr:
        sys.exit(done.stderr)
    return "\n\n".join(map(spare_percentage, done.stdout.split("\n\n")))


def template() -> str:
    others = "".join(spell(*entry) for entry in {entry[:2]: entry for entry in other_entries()}.values())
    return subprocess.check_output(["msguniq", "--use-first", "--no-wrap"], input=f"{program_messages()}\n{others}",
                                   encoding="utf-8")


if __name__ == "__main__":
    sys.stdout.buffer.write(template().encode())
