"""Puts the page together as one file: bundle.py VERSION LICENCES ENGINE.js SCRIPT.js OUT.html CATALOGUE.mo..."""
import base64
import gettext
import gzip
import html
import json
import pathlib
import re
import subprocess
import sys
import tempfile

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGE = ROOT / "app/frontends/browser/page"
LARGEST_PAGE = 4_000_000

FONTS = {
    "regular": "/usr/share/fonts/opentype/inter/Inter-Regular.otf",
    "bold": "/usr/share/fonts/opentype/inter/Inter-SemiBold.otf",
    "italic": "/usr/share/fonts/opentype/inter/Inter-Italic.otf",
    "code": "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
}
# Latin, Greek, punctuation, arrows, mathematics and shapes. Chinese comes from the reader's own fonts.
CHARACTERS = "20-17f,2b0-36f,370-3ff,1d62-1d6a,2000-20bf,2100-22ff,2308-230b,2500-25ff,2713-2717"
NOTICES = {
    "hashscope. The same terms hold for Emscripten's runtime, which is copyright of the Emscripten authors, and for "
    "musl, which is copyright of Rich Felker and others.": ROOT / "LICENSE",
    "The font Inter": pathlib.Path("/usr/share/doc/fonts-inter/copyright"),
    "The font DejaVu Sans Mono": pathlib.Path("/usr/share/doc/fonts-dejavu-core/copyright"),
}


def subset(font: str) -> bytes:
    """Ligatures are left out, because they would change how a user's key looks."""
    with tempfile.NamedTemporaryFile() as out:
        subprocess.run(["pyftsubset", font, f"--unicodes={CHARACTERS}", "--layout-features=kern,mark,tnum",
                        "--no-hinting", "--flavor=woff2", f"--output-file={out.name}"], check=True)
        return out.read()


def licences(folder: pathlib.Path) -> str:
    ours = [f"{title}\n\n{path.read_text('utf-8')}" for title, path in NOTICES.items()]
    return f"\n{'=' * 40}\n\n".join(ours + [path.read_text("utf-8") for path in sorted(folder.iterdir())])


def catalogue(path: pathlib.Path) -> dict[str, object]:
    """The messages that have the context "page"."""
    with path.open("rb") as file:
        messages = vars(gettext.GNUTranslations(file))["_catalog"]
    return {"tag": path.stem.replace("_", "-"),
            "messages": {key.removeprefix("page\x04"): text for key, text in messages.items()
                         if isinstance(key, str) and key.startswith("page\x04")}}


def main(version: str, licence_folder: str, engine: str, script: str, out: str, *catalogues: str) -> None:
    assets = {name: subset(font) for name, font in FONTS.items()}
    assets["engine"] = gzip.compress(pathlib.Path(engine).with_suffix(".wasm").read_bytes(), mtime=0)
    parts = {
        "VERSION": version,
        "STYLE": (PAGE / "style.css").read_text("utf-8"),
        "LICENCES": html.escape(licences(pathlib.Path(licence_folder)).replace("\f", "")),
        "CATALOGUES": json.dumps({path.stem.partition("_")[0]: catalogue(path)
                                  for path in map(pathlib.Path, catalogues)}).replace("<", "\\u003c"),
        "ASSETS": json.dumps({name: base64.b64encode(data).decode() for name, data in assets.items()}),
        "SCRIPT": "\n".join(pathlib.Path(path).read_text("utf-8") for path in (engine, script)),
    }
    page = re.sub("@([A-Z]+)@", lambda mark: parts[mark[1]], (PAGE / "index.html").read_text("utf-8")).encode()
    if len(page) > LARGEST_PAGE:
        sys.exit(f"The page would take {len(page):,} bytes, and may take {LARGEST_PAGE:,}.")
    pathlib.Path(out).write_bytes(page)


if __name__ == "__main__":
    main(*sys.argv[1:])
