"""No command destroys an input, saved work or a lecture, and what is called saved loads."""
import json
import os
import subprocess

from harness import ProgramTest, dash_c, native_only

LARGE = ("k" * 999 + "\n") * 34000


class Files(ProgramTest):
    def read(self, name):
        return (self.folder / name).read_text()

    def last(self, *commands, **options):
        return json.loads(self.start("--json", *dash_c(commands), **options).stdout.splitlines()[-1])


class Backups(Files):
    def assert_kept(self, name, *commands):
        before = self.read(name)
        reply = self.last(*commands)
        self.assertTrue(reply["ok"], reply)
        self.assertNotEqual(self.read(name), before)
        self.assertEqual(self.read(reply["data"]["backup"]), before)
        self.assertIn(reply["data"]["backup"], " ".join(reply["notes"]))
        return reply["data"]["backup"]

    def test_every_command_that_writes_keeps_its_input(self):
        made = ["new bloom", "add file=k.txt", "new minhash", "add sample=english"]
        for command in ["test @bloom 2 out=k.txt", "hunt @bloom out=k.txt", "dump @bloom out=k.txt", "export k.txt",
                        "hash a out=k.txt", "pairs out=k.txt", "generate range=1..2 out=k.txt", "once k.txt out=k.txt",
                        "distinct k.txt out=k.txt", "top k.txt out=k.txt", "common k.txt k.txt out=k.txt",
                        "bench k=1 n=1 rounds=1 panel=ladder out=k.txt", "lesson tour out=k.txt"]:
            with self.subTest(command):
                self.write("k.txt", "1\n2\n2\n")
                self.assert_kept("k.txt", *made, command)

    def test_an_input_is_known_under_any_name(self):
        self.write("texts/k.txt", "a\na\n")
        os.symlink("texts/k.txt", self.folder / "link")
        self.assert_kept("texts/k.txt", "distinct texts/../texts/k.txt out=link")
        self.assertTrue((self.folder / "link").is_symlink())
        self.assert_kept("texts/k.txt", "new minhash", "add dir=texts", "export texts/k.txt")
        with open(self.folder / "texts/k.txt") as keys:
            done = subprocess.run([self.program, "--json", "hash", "file=-", "out=link"], stdin=keys, cwd=self.folder,
                                  capture_output=True)
        self.assertIn("backup", json.loads(done.stdout)["data"])

    def test_saved_work_and_lectures_are_known_in_a_later_run(self):
        self.succeed("new bloom", "save w.txt", "lesson bloom out=l.txt")
        self.write("l.txt", self.read("l.txt") + "say My own words.\n")
        self.write("notes.txt", "Only notes so far.\n")
        self.write("talk.txt", "# My talk\r\nask Ready?\r\n")
        self.write("wide.txt", "# 讲\nsay 你好\n".encode("utf-16"))
        self.write("grown.txt", self.read("w.txt") + "test x\n")
        self.assertIn("backup", self.last("new bloom", "save wide.txt")["data"])
        self.assert_kept("grown.txt", "run grown.txt", "save grown.txt")
        self.assert_kept("w.txt", "new bloom", "export w.txt")
        self.assert_kept("l.txt", "lesson bloom out=l.txt")
        self.assert_kept("l.txt", "new bloom", "save l.txt")
        self.assert_kept("notes.txt", "lesson bloom out=notes.txt")
        self.assert_kept("talk.txt", "generate range=1..2 out=talk.txt")

    def test_a_copy_never_replaces_an_earlier_one(self):
        name = "长" * 80 + ".txt"
        self.write(name, "a\na\n")
        copies = [self.assert_kept(name, f"{verb} file={name} out={name}") for verb in ("distinct", "hash", "hash")]
        self.assertEqual(len(set(copies)), 3)
        self.assertEqual(self.read(copies[0]), "a\na\n")

    def test_no_copy_is_made_without_need(self):
        self.write("k.txt", "a\n")
        self.write("old.txt", "older output\n")
        self.succeed("distinct k.txt out=k.txt", "generate range=1..2 out=old.txt", "lesson tour out=l.txt",
                     "lesson tour out=l.txt", "new bloom", "save w.txt", "add a", "export p.txt", "add b",
                     "export p.txt")
        self.assertTrue(self.last("run w.txt", "add c", "save w.txt")["ok"])
        self.assertEqual(sorted(os.listdir(self.folder)), ["k.txt", "l.txt", "old.txt", "p.txt", "w.txt"])

    def test_a_folder_of_documents_leaves_the_copies_out(self):
        self.write("k.txt", "a\na\n")
        self.succeed("distinct k.txt out=k.txt")
        reply = self.succeed("new minhash", "add dir=.")[-1]
        self.assertEqual(reply["data"]["added"], 1)
        self.assertIn("copies that hashscope kept", " ".join(reply["notes"]))

    @native_only
    def test_a_redirection_that_appends_is_respected(self):
        for target, redirection in ("/dev/stdout", ">>"), ("/dev/stderr", "2>>"), ("/dev/fd/7", "7>>"), ("log", ">>"):
            self.write("log", "old\n")
            subprocess.run(["bash", "-c", f'"$0" generate range=1..2 out={target} {redirection}log', self.program],
                           cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
            self.assertRegex(self.read("log"), r"\Aold\n1\n2\n")


class WhatIsSavedLoads(Files):
    def documents(self, saved):
        return [each["name"] for each in self.last(f"run {saved}", "show documents")["data"]["documents"]]

    def test_work_saved_into_the_folder_that_it_read(self):
        self.write("a.txt", "one two three")
        self.succeed("new minhash", "add dir=.", "save w.txt", "export picture.txt")
        self.assertEqual(self.documents("w.txt"), ["a.txt"])
        self.assertIn("new since the work was saved): ./picture.txt", self.last("run w.txt")["notes"][0])
        for _ in range(2):
            self.succeed("new minhash", "add dir=.", "save w.txt")
            self.assertEqual(self.documents("w.txt"), ["a.txt", "picture.txt", "w.txt"])

    def test_an_input_that_was_written_in_place(self):
        self.write("k.txt", "a\nb\nb\n")
        self.succeed("new counting", "add file=k.txt", "once k.txt out=k.txt", "save w.txt")
        self.assertEqual(self.last("run w.txt", "stats")["data"]["n"], 2)

    def save_after(self, change, *commands):
        self.write("big", LARGE)
        with subprocess.Popen([self.program, "--json"], cwd=self.folder, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, text=True) as process:
            for command in commands:
                print(command, file=process.stdin, flush=True)
                self.assertIn('"ok":true', process.stdout.readline())
            change()
            return json.loads(process.communicate("save w.txt\n")[0])

    def test_a_large_input_that_changed_is_named_and_the_rest_is_saved(self):
        made = ["new bloom a", "add x", "add file=big", "add y", "new bloom b", "add z", "combine @b @a as=c",
                "new minhash m k=1", "add one", "add lines=big limit=1", "add two", "remove 1", "add three"]
        for change in lambda: self.write("big", LARGE.replace("k", "j", 1)), (self.folder / "big").unlink:
            saved = self.save_after(change, *made[:2], "save w.txt", *made[2:])
            self.assert_fields(saved["data"], objects=1, incomplete=["a", "c", "m"])
            self.assertIn("a lacks what came from big", " ".join(saved["notes"]))
            self.assertIn("add x", self.read(saved["data"]["backup"]))
            self.assertIn("a lacks what came from big", self.last("run w.txt")["notes"][0])
            self.assertEqual([each["n"] for each in self.last("run w.txt", "list")["data"]["objects"]], [2, 1, 3, 2])

    def test_a_large_input_that_was_only_touched_is_saved(self):
        saved = self.save_after((self.folder / "big").touch, "new bloom", "add file=big")
        self.assert_fields(saved["data"], objects=1, incomplete=[])
        self.assertEqual(self.last("run w.txt", "stats")["data"]["n"], 1)

    def test_integers_load_as_they_were_read(self):
        self.write("n.txt", "1 000\n")
        self.succeed("new bitmap a m=2000", "add file=n.txt sep=line", "new bitmap b", "add file=n.txt sep=space",
                     "save w.txt")
        self.assertEqual([self.last("run w.txt", f"dump @{name}")["data"]["values"] for name in "ab"], [[1000], [0, 1]])

    def test_run_names_what_it_replaces(self):
        self.succeed("new bloom mine", "save w.txt")
        self.assertIn("saved mine took the place", self.last("new bitmap mine", "run w.txt")["notes"][0])
        self.assertEqual(self.last("run w.txt")["notes"], [])
