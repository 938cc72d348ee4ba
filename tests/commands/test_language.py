"""The grammar, the batch front end, errors and help."""
import os
import signal
import subprocess

from harness import ProgramTest, dash_c, native_only


class Language(ProgramTest):
    def keys(self, line):
        return [result["key"] for result in self.data("new bloom", line)["results"]]

    def test_quotes_make_data(self):
        self.assertEqual(self.keys(r"""test it's "k=3" "a \"b\" \\" "@x" """), ["it's", "k=3", 'a "b" \\', "@x"])

    def test_chinese_input_methods_work(self):
        self.assertEqual(self.keys("test　北京　“上 海”"), ["北京", "上 海"])
        self.assertEqual(self.data("size bitmap m＝40亿")["m"], 4 * 10**9)

    def test_case_matters_only_in_keys(self):
        self.assertEqual(self.answers("NEW Bloom M=4096", "Add Pear", "TEST Pear pear"), ["maybe", "no"])

    def test_set_and_reset_mean_add_and_remove(self):
        self.assertEqual(self.data("new bitmap", "set 5 6", "reset 5", "dump")["values"], [6])

    def test_misspellings_get_suggestions(self):
        self.assertIn("`sweep`", self.refusal("sweeep"))
        self.assertIn("`bloom`", self.refusal("new blom"))
        self.assertIn("`seed=`", self.refusal("new bloom sed=1"))
        self.assertIn('"x=1"', self.refusal("new bloom", "add x=1"))
        self.assertIn("`seen`", self.refusal("new bloom seen", "use sean"))

    def test_an_error_points_at_the_word(self):
        line, carets = self.start("-c", "new bloom 北京 k=0 m=8").stderr.split("\n")[:2]
        self.assertEqual(carets, " " * (line.index("k=0") + 2) + "^^^")

    def test_a_failed_command_changes_nothing(self):
        replies = self.replies("new bitmap m=16", "add 1", "add 2 3 99", "set m=1", "dump", "undo", "dump")
        self.assertEqual([replies[4]["data"]["values"], replies[6]["data"]["values"]], [[1], []])

    def test_random_keys_are_fresh_and_repeatable(self):
        script = ["new bloom", "test random=3", "test random=3"] + ["test random=3 keyseed=1"] * 2
        _, first, second, pinned, again = self.succeed(*script)
        self.assertNotEqual(first, second)
        self.assertEqual(pinned, again)
        self.assertEqual(self.succeed(*script)[1], first)

    def test_objects_are_listed_used_and_dropped(self):
        objects = self.data("new bloom a", "new bitmap b", "new bloom c", "add @a x", "drop c", "use a", "list")
        self.assertEqual([(each["name"], each["n"], each["current"]) for each in objects["objects"]],
                         [("a", 1, True), ("b", 0, False)])

    def test_keys_stay_text(self):
        self.write("keys", b"\x1b[2J%s%n\n\xff\n")
        script = ["new bloom", "add file=keys raw=yes", "test file=keys raw=yes"]
        self.assertEqual(self.data(*script)["results"][0]["key"], "\x1b[2J%s%n")
        shown = self.start(*dash_c(script)).stdout
        self.assertIn(r"\x1b[2J%s%n", shown)
        self.assertNotIn("\x1b", shown)

    def test_every_help_entry_has_an_example_that_runs(self):
        entries = [entry for group in self.data("help").values() for entry in group]
        self.assertGreater(len(entries), 30)
        for entry in entries:
            with self.subTest(entry["name"]):
                done = self.start(stdin=f"help {entry['name']}\n{entry['example']}\n")
                self.assertEqual((done.returncode, done.stderr), (0, ""))


class Batch(ProgramTest):
    def test_the_first_failure_ends_the_run(self):
        done = self.start("--json", stdin="# a comment\r\nnew bloom\r\n\r\nnonsense\r\nstats\r\n")
        self.assertEqual((done.returncode, done.stdout.count("\n")), (1, 2))
        self.assertIn('"line":4', done.stdout)

    def test_errors_go_to_stderr(self):
        done = self.start("add", "x")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no object yet", done.stderr)

    def test_a_bad_option_is_status_2(self):
        absent = "sve" if os.uname().machine == "x86_64" else "avx2"
        for option in "--colour", "--size=wide", "--theme=blue", f"--isa={absent}":
            self.assertEqual(self.start(option, "help").returncode, 2, option)

    def test_each_argument_is_one_word(self):
        self.assertIn('"key":"two words"', self.start("--json", "hash", "two words", "fn=djb").stdout)

    def test_ascii_is_complete(self):
        for kind in self.data("help")["kinds"]:
            script = f"new {kind['name']}\nadd range=1..30\nadd 7 8\nstats\nmeasure\nsweep seed=1..4 trials=2\n"
            shown = self.start("--ascii", "--keep-going", stdin=script).stdout
            self.assertEqual({character for character in shown if not character.isascii()} - set("北京"), set())

    def test_chinese_survives_the_c_locale(self):
        done = self.start("hash", "北京", env={**os.environ, "LC_ALL": "C"})
        self.assertIn("北京", done.stdout)

    @native_only
    def test_ctrl_c_stops_long_work(self):
        script = ["new bloom m=1e6", "add range=1..100", "measure probes=1e15", "stats"]
        with subprocess.Popen([self.program, "--json", *dash_c(script)], stdout=subprocess.PIPE) as process:
            process.stdout.readline(), process.stdout.readline()
            while process.poll() is None:
                process.send_signal(signal.SIGINT)
                try:
                    process.wait(0.2)
                except subprocess.TimeoutExpired:
                    continue
            self.assertNotIn(b'"stats"', process.stdout.read())
        self.assertEqual(process.returncode, 130)
