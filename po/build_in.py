"""Prints the C source of LANGUAGES. Usage: build_in.py FILE.mo..."""
import gettext
import pathlib
import sys

PLURAL_PERIOD = 100
TYPED, PAGE = "typed\x04", "page\x04"


def read(path: pathlib.Path) -> tuple[dict[str, list[str]], list[int]]:
    """The forms of each message, which follows its context, and the form that each count takes."""
    with path.open("rb") as file:
        loaded = vars(gettext.GNUTranslations(file))
    messages: dict[str, list[str]] = {}
    for key, text in loaded["_catalog"].items():
        messages.setdefault(key if isinstance(key, str) else key[0], []).append(text)
    del messages[""]
    return messages, [loaded["plural"](count) for count in range(2 * PLURAL_PERIOD)]


def within(context: str, messages: dict[str, list[str]]) -> dict[str, list[str]]:
    return {key.removeprefix(context): forms for key, forms in messages.items() if key.startswith(context)}


def literal(text: str) -> str:
    return '"' + "".join(chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}"
                         for byte in text.encode()) + '"'


def print_list(name: str, messages: dict[str, list[str]]) -> None:
    print(f"static const struct translation {name}[] = {{")
    for original in sorted(messages, key=str.encode):
        print(f"{{{literal(original)}, {literal(chr(0).join(messages[original]))}}},")
    print("{0}};")


def main(paths: list[pathlib.Path]) -> None:
    print('#include "views/report/catalogues.h"')
    rows, codes = ['{"en", "en"}'], ['"en"']
    for number, path in enumerate(paths):
        messages, plural_forms = read(path)
        plain = {key: forms for key, forms in messages.items() if not key.startswith((TYPED, PAGE))}
        typed = within(TYPED, messages)
        print_list(f"MESSAGES_{number}", plain)
        print_list(f"NAMES_{number}", typed)
        codes.append(literal(path.stem.partition("_")[0]))
        rows.append(f"{{{literal(path.stem)}, {codes[-1]}, MESSAGES_{number}, NAMES_{number}, {len(plain)}, "
                    f"{len(typed)}, {{{','.join(map(str, plural_forms))}}}}}")
    print(f"const struct catalogue_of_language LANGUAGES[] = {{{', '.join(rows)}, {{0}}}};")
    print(f"const char *const LANGUAGE_CODES[] = {{{', '.join(codes)}, 0}};")


if __name__ == "__main__":
    main([pathlib.Path(name) for name in sys.argv[1:]])
