"""Adds up the TAP results in meson's test logs, or in .tap files, and prints "N passed, N failed"."""
import json
import re
import sys


def count(test):
    passed = len(re.findall(r"^ok \d+(?!.*# SKIP)", test["stdout"], re.M))
    failed = len(re.findall(r"^not ok \d+", test["stdout"], re.M))
    ended_badly = test["result"] not in ("OK", "SKIP")  # a crash, a leak or a timeout
    return passed, max(failed, ended_badly)


def tests_in(path):
    with open(path, encoding="utf-8") as log:
        if not path.endswith(".tap"):
            return [json.loads(line) for line in log]
        text = log.read()
    return [{"stdout": text, "result": "OK" if re.search(r"^1\.\.[1-9]", text, re.M) else "FAIL"}]


def main(logs):
    passed = failed = 0
    for path in logs:
        for more_passed, more_failed in map(count, tests_in(path)):
            passed += more_passed
            failed += more_failed
    print(f"{passed} passed, {failed} failed")
    return failed > 0 or passed == 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
