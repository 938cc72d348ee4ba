"""Runs the program under test, in a folder of its own."""
import json
import os
import pathlib
import subprocess
import tempfile
import unittest

WORDS = "/usr/share/dict/american-english"
LICENCES = "/usr/share/common-licenses"

native_only = unittest.skipIf(os.environ.get("HASHSCOPE_PLATFORM") == "browser",
                              "it is about signals, limits or descriptors, which would be those of Node.js")


def dash_c(commands):
    return [word for command in commands for word in ("-c", command)]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.program = os.environ["HASHSCOPE"]
        state = tempfile.TemporaryDirectory()
        self.addCleanup(state.cleanup)
        self.state = pathlib.Path(state.name)
        os.environ["XDG_STATE_HOME"] = state.name

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def start(self, *arguments, stdin="", **options):
        """The finished process. A crash, or a sanitizer's report, fails the test."""
        done = subprocess.run([self.program, *arguments], input=stdin, cwd=self.folder, capture_output=True,
                              encoding="utf-8", errors="surrogateescape", timeout=300, **options)
        self.assertIn(done.returncode, (0, 1, 2), done.stderr)
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error")
        return done

    def replies(self, *commands, **options):
        lines = self.start("--json", "--keep-going", *dash_c(commands), **options).stdout.split("\n")[:-1]
        self.assertEqual(len(lines), len(commands))
        return [json.loads(line) for line in lines]

    def succeed(self, *commands, **options):
        replies = self.replies(*commands, **options)
        for command, reply in zip(commands, replies):
            self.assertTrue(reply["ok"], f"{command}: {reply}")
        return replies

    def data(self, *commands, **options):
        return self.succeed(*commands, **options)[-1]["data"]

    def last(self, *commands, count=1, **options):
        done = self.start("--json", *dash_c(commands), **options)
        return [json.loads(line) for line in done.stdout.splitlines()[-count:]]

    def assert_comes_back(self, made, questions, move=False, **options):
        """Saved work answers the questions as the original did."""
        (self.folder / "w").mkdir(exist_ok=True)
        before = self.last(*made, "save w/work.txt", *questions, count=len(questions), **options)
        self.assertTrue(all(reply["ok"] for reply in before), before)
        if move:
            (self.folder / "w").rename(self.folder / "moved")
        after = self.last(f"run {'moved' if move else 'w'}/work.txt", *questions, count=len(questions))
        self.assertEqual(after, before)

    def notes(self, *commands):
        return " ".join(self.succeed(*commands)[-1]["notes"])

    def refusal(self, *commands):
        """The message and hint of the last command, the only one to fail."""
        replies = self.replies(*commands)
        self.assertEqual([reply["ok"] for reply in replies], [True] * (len(commands) - 1) + [False], replies)
        return "{message} {hint}".format(**replies[-1]["error"])

    def answers(self, *commands):
        return [result["answer"] for result in self.data(*commands)["results"]]

    def picture(self, *commands, size="100x24"):
        done = self.start(f"--size={size}", *dash_c(commands))
        self.assertEqual(done.returncode, 0, done.stderr)
        return "┌─" + done.stdout.split(".\n┌─")[-1]

    def assert_fields(self, data, **expected):
        self.assertEqual({name: data[name] for name in expected}, expected)

    def assert_binomial(self, hits, tries, chance):
        """Within four standard deviations."""
        self.assertAlmostEqual(hits, tries * chance, delta=4 * (tries * chance * (1 - chance)) ** 0.5 + 1)
