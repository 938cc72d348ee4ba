"""Checks the layout that docs/architecture.md describes. It prints each fault, and fails if there is any."""
import graphlib
import pathlib
import re
import sys

# Each row may include only its own folder and the rows before it.
ROWS = ["simd", "core", "views/report", "views/kinds", "views/features", "views/data", "views/cells", "views/slides",
        "views/figures", "views/cairo", "views/canvas", "assets", "app/platform", "app/base", "app/language",
        "app/input", "app/model", "app/kinds", "app/commands", "app/frontends"]
RENDERERS = ("views/data/", "views/cells/", "views/slides/", "views/figures/", "views/cairo/", "views/canvas/")

STANDARD_C = "assert ctype errno float inttypes limits locale math signal stdarg stdatomic stdbool stddef stdint " \
             "stdlib string time wchar"
POSIX = "dirent fcntl ftw langinfo poll pthread strings sys/resource sys/stat sys/types sys/uio sys/utsname " \
        "termios unistd"
PLATFORM = ("app/platform/", "core/base/platform.c", "simd/x86/cpu.c", "simd/arm/cpu.c")
ABOVE_CORE = ("views/", "assets/", "app/")

# The only places that may include each system header. One that matches no pattern is for PLATFORM alone.
SYSTEM_HEADERS = {
    "|".join(STANDARD_C.split()): ("",),
    "|".join(POSIX.split()): ("app/", *PLATFORM[1:]),
    r"\w*intrin|cpuid|arm_neon|arm_sve": ("simd/",),
    r"xxhash|nettle/\w+": ("core/hashing/", "app/input/"),
    r"zlib": ("core/hashing/", "app/input/", "views/canvas/"),
    r"emscripten": ("app/frontends/browser/",),
    r"stdio|glib|glib/\w+|jansson": ABOVE_CORE,
    r"cairo[\w-]*|pango/\w+": ("views/cairo/", "app/frontends/window/"),
    r"gif_lib": ("views/figures/",),
    r"gdk-pixbuf/gdk-pixbuf": ("views/cairo/",),
    r"md4c": ("app/language/",),
    r"csv": ("app/input/",),
    r"SDL\w*|X11/\w+": ("app/frontends/window/",),
    r"readline/\w+|curses|term": ("app/frontends/",),
}
INSTRUCTIONS = r"__(x86_64|aarch64|AVX|SSE|ARM_|builtin_(ia32|cpu))|\b_*asm_*\b"


def under(path, folder):
    return path.startswith(folder + "/")


def row_of(path):
    return next((index for index, row in enumerate(ROWS) if under(path, row)), None)


def folder_of(path):
    return path.rpartition("/")[0]


def includes(text, opening):
    return re.findall(r"^\s*#\s*include\s*" + opening + r'(.*)[">]', text, re.M)


def faults_of_include(path, header):
    if row_of(header) is None or row_of(header) > row_of(path):
        yield f"{ROWS[row_of(path)]} may not include {header}"
    if header.endswith("_private.h") and folder_of(header) != folder_of(path):
        yield f"{header} is private to its folder"
    if path.startswith(RENDERERS) and header.startswith(("views/kinds/", "views/features/")):
        yield f"a renderer may not know {header}"
    if under(header, "app/kinds") and not under(path, "app/kinds") and header != "app/kinds/registry.h":
        yield f"only a kind may include {header}"


def faults_of_file(path, text):
    if row_of(path) is None:
        yield "it is in no folder of the layout"
        return
    for header in includes(text, '"'):
        yield from faults_of_include(path, header)
    for header in includes(text, "<"):
        users = next((users for names, users in SYSTEM_HEADERS.items() if re.fullmatch(names, header[:-2])), PLATFORM)
        if not path.startswith(users):
            yield f"only {', '.join(users)} may include <{header}>"
    if not under(path, "simd") and re.search(INSTRUCTIONS, text):
        yield "only simd may know an instruction set"
    if not path.startswith(("app/kinds/", "app/model/")) and re.search(r"\bobject_state\w*\(", text):
        yield "only a kind may look at its state"
    if not under(path, "app/kinds") and re.search(r'struct kind\s+\w+_KIND\b|kind_find\(\s*"', text):
        yield "only the registry may name a kind"


def cycles(sources, group_of, what):
    graph = {}
    for path, text in sources.items():
        headers = [header for header in includes(text, '"') if path != header[:-2] + "_private.h"]
        graph.setdefault(group_of(path), set()).update({group_of(header) for header in headers} - {group_of(path)})
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield f"these {what} include one another: " + " -> ".join(reversed(error.args[1]))


def faults(sources):
    """`sources` has the text of each C file, by its path from the root."""
    for path, text in sorted(sources.items()):
        yield from (f"{path}: {fault}" for fault in faults_of_file(path, text))
    yield from cycles(sources, lambda path: path[:-2], "modules")
    yield from cycles(sources, folder_of, "folders")


def read_sources(root):
    paths = [path for top in ("simd", "core", "views", "assets", "app") for path in (root / top).rglob("*.[ch]")]
    return {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in paths}


if __name__ == "__main__":
    sys.exit("\n".join(faults(read_sources(pathlib.Path(__file__).resolve().parents[2]))) or None)
