"""Past a limit the refusal is quick and clear, with memory and processor time capped. Below it, all is well."""
import json
import resource
import subprocess

from harness import ProgramTest, dash_c

MIB = 1 << 20


def capped(kind=resource.RLIMIT_AS, size=400 * MIB):
    def cap():
        resource.setrlimit(kind, (size, size))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))  # against a hang; no speed is tested
    return cap


class Capped(ProgramTest):
    def start(self, *arguments, **options):
        return super().start(*arguments, **{"preexec_fn": capped(), **options})

    def script(self, text):
        return list(map(json.loads, self.start("--json", "--keep-going", stdin=text).stdout.splitlines()))


class Lengths(Capped):
    def test_a_key_may_be_a_mebibyte_in_every_command(self):
        self.write("fits", "a\n" + "k" * MIB + "\n")
        self.write("over", "a\n" + "k" * (MIB + 1) + "\n")
        for command in ("add file={}", "test file={}", "hash file={}", "hunt file={}", "measure file={}", "once {}",
                        "top {}", "generate file={} out=copy", "compare filters file={}"):
            self.succeed("new bloom", command.format("fits"))
            self.assertIn("over, line 2: this line is over 1 MiB", self.refusal("new bloom", command.format("over")))

    def test_a_line_of_integers_has_no_limit(self):
        for separator in " ", ",", ";", "，":
            self.write("long", "id\n" + separator.join(map(str, range(400000))) + "\n7\n")
            self.assert_fields(self.data("new bitmap m=4e5", "add file=long"), n=400000, added=400001, lines=3)
            self.assertEqual(self.data("once long keys=u32 mem=9MB")["count"], 399999)

    def test_a_fault_anywhere_in_a_long_line_is_laid_at_that_line(self):
        for place in 5, 200000, 399999:
            self.write("long", "\n" + " ".join("oops" if i == place else str(i) for i in range(400000)) + "\n1\n")
            self.assertIn('long, line 2: "oops"', self.refusal("new bitmap m=4e5", "add file=long"))

    def test_endless_input_is_refused(self):
        for command in "add file=/dev/zero", "once /dev/zero", "run /dev/zero", "bench load=/dev/zero":
            self.assertIn("/dev/zero", self.refusal("new bloom", command))
        done = subprocess.run(f"'{self.program}' < /dev/zero", shell=True, capture_output=True, preexec_fn=capped())
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"This command is over 16 MiB", done.stderr)

    def test_a_script_goes_on_after_a_command_that_is_too_long(self):
        _, refused, added = self.script(f"new bloom\nadd {'k' * 17 * MIB} x\r\nadd a\n")
        self.assert_fields(refused["error"], code="limit", line=2)
        self.assertEqual(added["data"]["n"], 1)

    def test_a_long_command_is_read_in_one_pass(self):
        self.assertEqual(self.script("new bloom\nadd" + " 'tis" * 300000)[1]["data"]["added"], 300000)
        self.assertEqual(self.script("new bloom\nadd" + " a" * 8000000)[1]["error"]["code"], "memory")
        for command in "new bloom" + " h=x" * 100000, "new bloom m=" + "1" * MIB, "expect " + "a." * 200000:
            self.assertFalse(self.script(command)[0]["ok"])

    def test_a_huge_file_is_no_script(self):
        with open(self.folder / "huge", "w") as huge:
            huge.write("list\n")
            huge.truncate(1 << 40)
        self.assertIn("huge is over 256 MiB", self.refusal("run huge"))


class Counts(Capped):
    def test_k(self):
        self.succeed("new bloom k=1024", "add a", "new minhash k=65536", "add a b c")
        self.assertIn("1,024 or less", self.refusal("new bloom k=1025"))
        self.assertIn("65,536 or less", self.refusal("new minhash k=65537"))

    def test_formula_depth(self):
        self.succeed(f"new bloom h={'(' * 30}x{')' * 30}")
        for formula in "(" * 50000 + "x" + ")" * 50000, "-" * 100000 + "x", "x" + "^x" * 50000, "x" + "+1" * 50000:
            self.assertIn("nested up to 32 deep", self.refusal(f"new bloom h={formula}"))

    def test_script_nesting(self):
        for level in range(17):
            self.write(str(level), f"run {level + 1}" if level < 16 else "new bloom")
        self.assertEqual(self.start("run", "1").returncode, 0)
        self.assertIn("16 deep", self.start("run", "0").stderr)

    def test_a_recipe_cannot_double_for_ever(self):
        replies = self.replies("new bitmap a0", *(f"combine @a{i} @a{i} as=a{i + 1}" for i in range(13)))
        self.assertEqual([reply["ok"] for reply in replies], [True] * 13 + [False])
        self.assertIn("4,096 combinations", replies[-1]["error"]["message"])

    def test_combinations_nest_64_deep_and_are_saved(self):
        nested = ["new hll b", "add x", "new hll a0", *(f"combine @b @a{i} as=a{i + 1}" for i in range(65))]
        self.succeed(*nested[:-1], "save work")
        self.assertEqual(self.start("run", "work").returncode, 0)
        self.assertIn("64 within one another", self.refusal(*nested))

    def test_a_job_takes_more_files_than_can_be_open(self):
        for number in range(200):
            self.write(f"f{number}", f"{number}\n\nshared\n")
        data = self.data("once " + " ".join(f"f{n}" for n in range(200)), preexec_fn=capped(resource.RLIMIT_NOFILE, 20))
        self.assert_fields(data, count=200, lines=600, blank_lines=200)


class Memory(Capped):
    def assert_refused_and_unchanged(self, *commands, **options):
        *built, before, refused, after = self.replies(*commands[:-1], "stats", commands[-1], "stats", **options)
        self.assertTrue(all(reply["ok"] for reply in built), built)
        self.assertFalse(refused["ok"])
        self.assertEqual(before["data"], after["data"])
        return refused["error"]

    def test_no_kind_is_built_past_the_cap(self):
        for kind, size in {"bitmap": "m=1e10", "twobit": "m=1e10", "bloom": "m=1e10", "counting": "m=1e9",
                           "splitblock": "bytes=1GiB", "cuckoo": "buckets=1e9", "buckets": "m=1e9", "table": "m=1e9",
                           "countmin": "width=1e9"}.items():
            for limit in resource.RLIMIT_AS, resource.RLIMIT_DATA:
                error = self.assert_refused_and_unchanged(f"new {kind}", "add 1", f"set {size}",
                                                          preexec_fn=capped(limit))
                self.assertRegex(error["message"], "That needs .* is available")

    def test_what_is_in_use_counts(self):
        self.assertIn("That needs 200 MiB", self.refusal("new bitmap m=200MiB", "new bitmap m=200MiB"))

    def test_a_failed_add_is_taken_back_with_no_room_for_a_copy(self):
        self.write("numbers", "5\n" * 3000 + "oops")
        error = self.assert_refused_and_unchanged("new bitmap m=200MiB", "add 1 2", "add file=numbers")
        self.assertEqual(error["line"], 3001)

    def test_keys_that_outgrow_the_memory_change_nothing(self):
        for kind in "bloom", "table m=1e6":
            error = self.assert_refused_and_unchanged(f"new {kind}", "add a b", f"add range=1..1e6 prefix={'p' * 900}")
            self.assertEqual(error["code"], "memory")

    def test_documents_that_outgrow_the_memory_change_nothing(self):
        for number in range(1500):
            self.write(f"texts/{number}", "some words")
        self.write("lines", "some words\n" * 1500)
        for source in "lines=lines", "dir=texts", "range=1..1e9":
            error = self.assert_refused_and_unchanged("new minhash k=65536", "add a b c", f"add {source}")
            self.assertEqual(error["code"], "memory")

    def test_an_image_is_drawn_or_refused_however_little_is_left(self):
        codes = set()
        for mebibytes in range(200, 320, 15):
            reply = self.replies("new bitmap m=70MiB", "new bloom", "add 北京", "export a.png",
                                 preexec_fn=capped(size=mebibytes * MIB))[-1]
            codes.add("drawn" if reply["ok"] else reply["error"]["code"])
        self.assertIn("memory", codes)

    def test_a_long_answer_is_refused_and_not_a_crash(self):
        error = self.assert_refused_and_unchanged("new bloom k=1024", "add a b c", "test range=1..1e5")
        self.assertEqual(error["code"], "memory")

    def test_a_large_file_that_is_no_text_is_skipped_in_a_folder(self):
        self.write("texts/a.txt", "some words")
        self.write("texts/film", b"\xff\n" * 20 * MIB)
        self.assertIn("film", self.notes("new minhash", "add dir=texts"))


class Writes(Capped):
    def test_every_failed_write_leaves_the_older_file_and_nothing_else(self):
        prepare = ["new minhash docs", "add sample=english", "new bloom m=1000", "add range=1..900", "show"]
        for command in ("save old.txt", "export old.txt", "dump out=old.txt", "test range=1..99 out=old.txt",
                        "hunt out=old.txt", "hash a b c out=old.txt", "generate range=1..99 out=old.txt",
                        "once range=1..99 out=old.txt", "top range=1..99 out=old.txt", "lesson tour out=old.txt",
                        "pairs @docs threshold=0.5 out=old.txt", "bench hash bytes=4096 rounds=1 out=old.txt"):
            self.write("old.txt", "older")
            done = self.start(*dash_c([*prepare, command]), preexec_fn=capped(resource.RLIMIT_FSIZE, 16))
            self.assertIn("old.txt cannot be written", done.stderr, command)
            self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()], [("old.txt", "older")])
