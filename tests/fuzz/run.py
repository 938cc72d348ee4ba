"""Fuzzes each parser in turn: run.py FUZZER SECONDS [TARGET...]"""
import os
import pathlib
import re
import subprocess
import sys

ROOT = pathlib.Path(__file__).resolve().parents[2]
INPUTS = ROOT / "tests/fuzz/inputs"
PARSER_WORDS = ["\x1b[200~", "\x1b[201~", "\x1b[", "\r\n", "\ufeff", "\u3000", "\u00a0", "“", "”", "‘", "’",
                "，", "＝", "亿", "北京", "mod", "2^32", "2^62", "2^63", "2^64-1", "1e308", "1e-300",
                "-9223372036854775808", "keys.txt"]


def prepare(target, folder):
    """Starts the corpus with the manual's examples, and makes a dictionary of the manual's words."""
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    words = set(PARSER_WORDS)
    if target in ("commands", "saved", "terminal"):
        words |= set(re.findall(r"(?<=^### )\w+|(?<=`)\w+=|(?<=[=|])\w+|(?<=show )\w+", manual, re.M))
        for number, example in enumerate(re.findall(r"^```hashscope\n(.*?)^```", manual, re.M | re.S)):
            text = f"version 1\n{example}end\n" if target == "saved" else example
            (folder / "corpus" / f"example-{number}").write_text(text, "utf-8")
    spelled = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words))
    (folder / "words").write_text("".join(f'"{word}"\n' for word in spelled))


def fuzz(fuzzer, seconds, target):
    folder = fuzzer.parent / target
    prepare(target, folder)
    with open(folder / "log", "w") as log:
        status = subprocess.call(
            [fuzzer, folder / "corpus", INPUTS / target, f"-dict={folder}/words", f"-artifact_prefix={folder}/",
             f"-max_total_time={seconds}", "-max_len=2400", "-timeout=25", "-print_final_stats=1",
             "-entropic_scale_per_exec_time=1"],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log,
            env={**os.environ, "FUZZ_TARGET": target, "G_DEBUG": "fatal-criticals", "G_SLICE": "always-malloc",
                 "ASAN_OPTIONS": "handle_sigtrap=1:allocator_may_return_null=1",
                 "LSAN_OPTIONS": f"suppressions={ROOT}/tests/leaks.txt",
                 "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1"})
    said = (folder / "log").read_text("utf-8", "replace")
    runs = re.search(r"number_of_executed_units: (\d+)", said)
    print(f"{'ok' if status == 0 else 'not ok'} - {target}: {runs[1] if runs else 0} inputs", flush=True)
    for found in re.findall(r"Test unit written to (.*)", said):
        print(f"# See {folder}/log. Once it is mended, keep {found} in {INPUTS / target}, under a telling name.")
    return status == 0


def main(fuzzer, seconds, *targets):
    results = [fuzz(pathlib.Path(fuzzer).resolve(), int(seconds), target)
               for target in targets or sorted(os.listdir(INPUTS))]
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
