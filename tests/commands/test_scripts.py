"""Lessons, teachers' scripts and drills."""
import json

from harness import ProgramTest, dash_c


class ScriptTest(ProgramTest):
    def played(self, *commands, options=()):
        return [json.loads(line) for line in self.start("--json", *options, *dash_c(commands)).stdout.splitlines()]


class Lessons(ScriptTest):
    def test_every_lesson_runs_and_its_numbers_hold(self):
        for lesson in self.data("lesson")["lessons"]:
            replies = self.played(f"lesson {lesson['name']}")
            self.assertEqual([reply for reply in replies if not reply["ok"]], [], lesson)
            self.assertEqual(replies[-1]["command"], "lesson")
            self.assertIn("expect", [reply["command"] for reply in replies])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_lesson_leaves_the_users_work_alone(self):
        replies = self.played("new bloom small", "add random=3", "lesson bitmap", "list", "undo")
        self.assertEqual([(each["name"], each["n"]) for each in replies[-2]["data"]["objects"]], [("small", 3)])
        self.assertEqual(replies[-1]["data"]["change"], "add random=3")

    def test_a_copy_plays_like_the_original(self):
        self.succeed("lesson bitmap out=mine.txt")
        self.assertEqual(self.played("run mine.txt")[:-1], self.played("lesson bitmap")[:-1])

    def test_say_takes_the_line_as_it_stands(self):
        self.assertEqual(self.data("SAY　it's \"open, k=3 %s 北京")["text"], "it's \"open, k=3 %s 北京")
        self.assertNotIn("\x1b", self.start(*dash_c(["say \x1b[2J"])).stdout)


class Scripts(ScriptTest):
    def test_focus_takes_an_id_that_its_error_lists(self):
        self.assertIn("(figures)", self.refusal("new bloom", "stats", "focus nothing"))
        self.succeed("size lsh", "focus curve_values", "export a.txt")
        self.assertNotIn("Ways to share", (self.folder / "a.txt").read_text("utf-8"))
        self.assertIn("1 - (1 - J^r)^b", (self.folder / "a.txt").read_text("utf-8"))

    def test_an_error_names_the_file_and_line_and_stops(self):
        self.write("outer.txt", "new bloom\r\nrun sub/inner.txt\r\nadd late\r\n")
        self.write("sub/inner.txt", "\ufeff# a title\nadd file=keys\n\nfrobnicate\nadd b")
        self.write("sub/keys", "a\n")
        replies = self.played("run outer.txt")
        self.assertEqual([(reply["command"], reply.get("error", {}).get("line")) for reply in replies],
                         [("new", None), ("add", None), ("frobnicate", 4), ("run", 4), ("run", 2)])
        self.assertEqual([reply["ok"] for reply in self.played("run outer.txt", options=["--keep-going"])],
                         [True, True, False, True, False, True, False])
        self.assertEqual(self.start("run", "outer.txt").returncode, 1)

    def test_a_script_that_runs_itself_is_stopped(self):
        self.write("a.txt", "run a.txt")
        self.assertIn("runs itself", self.played("run a.txt")[0]["error"]["hint"])

    def test_expect(self):
        made = ["new bitmap", "add 1 2", "test 2 3", "say between"]
        self.succeed(*made, 'expect results.0.answer=yes results.1.key="3" results.length=2 truncated=no',
                     "expect count=2.4 within=0.5")
        self.assertIn('is "yes", not no', self.refusal(*made, "expect results.0.answer=no"))
        self.assertIn("is 2, not 2.6", self.refusal(*made, "expect count=2.6 within=0.5"))
        self.assertIn("has no results.2.key", self.refusal(*made, "expect results.2.key=1"))
        self.assertIn("PATH=VALUE", self.refusal(*made, "expect within=1"))
        self.succeed("new bloom", 'test "a.b=c d"', 'expect results.0.key="a.b=c d"')

    def test_try_wants_a_refusal_and_otherwise_changes_nothing(self):
        replies = self.replies("new bloom", "add a", "try remove a", "try add b", "stats", "try frobnicate")
        self.assertEqual([reply["ok"] for reply in replies], [True, True, True, False, True, False])
        self.assertEqual(replies[4]["data"]["n"], 1)

    def test_every_hint_is_a_command_that_works(self):
        for kind in self.data("help")["kinds"]:
            self.succeed(f"new {kind['name']}", *self.data(f"help {kind['name']}")["tips"])
