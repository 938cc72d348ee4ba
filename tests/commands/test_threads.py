"""Worker threads, and the texts that wait on disk. `./dev test` runs these under ThreadSanitizer too."""
import gzip
import json
import os
import random
import subprocess

from harness import ProgramTest, dash_c


def documents(count, words):
    """Every fifth is an edited copy of the one before, and every fiftieth an exact one."""
    chance, text = random.Random(count), []
    vocabulary = [f"Word{number}" for number in range(5000)] + ["Émile", "北京", "ΣΟΦΟΣ"]
    for number in range(count):
        if number % 5 != 4:
            text = chance.choices(vocabulary, k=words)
        elif number % 50 != 49:
            text[chance.randrange(words)] = "edited"
        yield " ".join(text) + "\n"


class Threads(ProgramTest):
    def replies_with(self, threads, commands):
        return self.start("--json", "--keep-going", f"--threads={threads}", *dash_c(commands)).stdout

    def assert_same(self, *commands, failures=0):
        alone = self.replies_with(1, commands)
        self.assertEqual([json.loads(line)["ok"] for line in alone.splitlines()].count(False), failures, alone[-500:])
        for threads in 2, 5:
            self.assertEqual(self.replies_with(threads, commands), alone)
        return json.loads(alone.splitlines()[-1])

    def test_signing_and_pairs(self):
        self.write("texts", "".join(documents(7000, 40)) + "short\n")
        for kind in "minhash", "minhash fold=yes preset=datasketch k=32", "simhash":
            reply = self.assert_same(f"new {kind}", "add lines=texts", "dump 6999", "set seed=3", "pairs")
            self.assertGreater(reply["data"]["count"], 100)

    def test_a_folder(self):
        for number, text in enumerate(documents(60, 3000)):
            self.write(f"texts/{number}", text if number != 30 else b"\xff")
        self.assertEqual(self.assert_same("new minhash", "add dir=texts", "pairs")["data"]["count"], 12)

    def test_a_late_fault_adds_nothing(self):
        self.write("texts", "".join(documents(7000, 40)).encode() + b"\xff\n")
        reply = self.assert_same("new minhash", "add one text", "add lines=texts", "add two as=7", "stats", failures=1)
        self.assertEqual(reply["data"]["n"], 2)

    def test_trials_and_sweeps_of_every_kind(self):
        self.write("keys", "".join(f"{number}\n" for number in range(300)))
        for kind in ["bloom m=2000", "counting m=2000", "splitblock", "cuckoo buckets=256", "fuse"]:
            self.assert_same(f"new {kind}", "add file=keys", "measure trials=6 probes=2000",
                             "measure file=keys trials=3", "sweep n=100..400 step=100 trials=4 probes=500")
        for kind in ["table m=1000", "buckets", "hll", "countmin", "ring", "perfect"]:
            self.assert_same(f"new {kind}", "add file=keys", "measure trials=6", "sweep n=100..400 step=100 trials=4")
        self.assert_same("new bloom a m=999", "add random=50", "new bloom b m=999", "add x y", "combine @a @b",
                         "sweep k=1..6 m=500,900 trials=2 probes=999")
        self.assert_same("new roaring", "add file=keys", "sweep m=1000..9000 step=2000 n=100")
        self.assert_same("new minhash", "add sample=english", "sweep k=16..128 trials=5", "sweep bands=2..6")

    def test_the_error_is_that_of_the_first_point(self):
        reply = self.assert_same("new table m=64 scheme=linear", "add random=40", "sweep m=4..60 step=4 trials=3",
                                 failures=1)
        self.assertEqual(reply["error"]["code"], "full")

    def test_the_number_is_checked(self):
        for wrong in "0", "257", "two", "-1":
            done = self.start(f"--threads={wrong}", "list")
            self.assertEqual(done.returncode, 2)
            self.assertIn("from 1 to 256", done.stderr)


class TextsOnDisk(ProgramTest):
    TEXT = "".join(documents(1000, 2200))
    QUESTIONS = ["pairs", "compare 999 1000", "compare 1 999", "why 994 995", "show documents", "combine 5 995 as=U",
                 "compare U 995", "sweep 994 995 k=16..32 step=16"]

    def answers_about(self, source, **options):
        replies = self.succeed("new minhash k=32", f"add lines={source}", "stats", *self.QUESTIONS, **options)
        return replies[2]["data"].get("text_bytes_on_disk", 0), [reply["data"] for reply in replies[3:]]

    def test_answers_are_those_from_memory(self):
        self.write("texts", self.TEXT)
        self.write("texts.gz", gzip.compress(self.TEXT.encode(), 1))
        on_disk, in_memory = self.answers_about("texts", env={**os.environ, "TMPDIR": str(self.folder / "absent")})
        self.assertEqual((on_disk, in_memory[0]["count"], in_memory[1]["exact"]), (0, 200, 1))
        for source, stdin in ("texts.gz", ""), ("-", self.TEXT):
            on_disk, answers = self.answers_about(source, stdin=stdin)
            self.assertGreater(on_disk, 1 << 20)
            self.assertEqual(answers, in_memory)

    def test_answers_outlive_the_file(self):
        self.write("texts", self.TEXT)
        with subprocess.Popen([self.program, "--json"], cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              encoding="utf-8") as process:
            print("new minhash k=32\nadd lines=texts", file=process.stdin, flush=True)
            process.stdout.readline(), process.stdout.readline()
            self.write("texts", "other words\n")
            reply = json.loads(process.communicate("pairs\n")[0])
        self.assertEqual((process.returncode, reply["data"]["count"]), (0, 200))
