"""Runs one unittest module and reports in TAP: tap.py HASHSCOPE FILE [NAME...]"""
import importlib.util
import os
import sys
import unittest


class TapResult(unittest.TestResult):
    reported = 0

    def startTest(self, test):
        super().startTest(test)
        self.faults_before = len(self.failures), len(self.errors)

    def stopTest(self, test):
        super().stopTest(test)
        faults = self.failures[self.faults_before[0]:] + self.errors[self.faults_before[1]:]
        skipped = next((f" # SKIP {why}" for case, why in self.skipped if case is test), "")
        self.reported += 1
        print(f"{'not ok' if faults else 'ok'} {self.reported} - {test.id()}{skipped}")
        for case, trace in faults:
            print("".join(f"# {line}\n" for line in f"{case}\n{trace}".splitlines()), end="", flush=True)


def main(program, path, *names):
    os.environ["HASHSCOPE"] = os.path.abspath(program)
    os.environ["LANGUAGE"] = "en"
    path = os.path.abspath(path)  # Tests find the project from their own path, which must have no ".." in it.
    spec = importlib.util.spec_from_file_location(os.path.basename(path)[:-3], path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    loader, result = unittest.TestLoader(), TapResult()
    loader.testNamePatterns = [f"*{name}*" for name in names] or None
    loader.loadTestsFromModule(module).run(result)
    print(f"1..{result.reported}")
    return not result.wasSuccessful() or result.reported == 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
