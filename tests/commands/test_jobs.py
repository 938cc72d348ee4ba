"""Big-file jobs: exact at any budget, and clean however they end."""
import collections
import os
import random
import resource
import signal
import subprocess
import time
import unittest

from harness import ProgramTest, dash_c, native_only

COREUTILS = {"once": "sort a | uniq -u", "distinct": "sort -u a", "common": "comm -12 <(sort -u a) <(sort -u b)"}
IS_SANITIZED = b"__asan_init" in open(os.environ["HASHSCOPE"], "rb").read()


def limited(which, most):
    return lambda: resource.setrlimit(which, (most, most))


class JobTest(ProgramTest):
    def lines(self, name, keys):
        self.write(name, b"".join((key if isinstance(key, bytes) else str(key).encode()) + b"\n" for key in keys))

    def shell(self, script):
        return subprocess.check_output(["bash", "-c", script], cwd=self.folder, env={**os.environ, "LC_ALL": "C"})

    def run_job(self, job, options):
        data = self.data(f"{job} a {'b' * (job == 'common')} {options} out=answer")
        return data, (self.folder / "answer").read_bytes()


class Answers(JobTest):
    def test_random_bytes_agree_with_coreutils_at_many_budgets(self):
        generator, levels = random.Random(1), set()
        for mem in 1000, 5000, 40_000, 300_000, 2**26:
            pool = [generator.randbytes(generator.choice([0, 1, 3, 9, 40, 700])).replace(b"\n", b"\r")
                    for _ in range(2500)]
            for name in "ab":
                self.lines(name, generator.choices(pool, k=4000))
            for job, script in COREUTILS.items():
                data, answer = self.run_job(job, f"raw=yes mem={mem}")
                self.assertEqual(self.shell("sort answer"), self.shell(script), (job, mem))
                self.assertEqual(data["count"], answer.count(b"\n"))
                levels.add(min(data["levels"], 3))
        self.assertEqual(levels, {0, 1, 2, 3})

    def test_integers_agree_with_coreutils_and_ascend(self):
        generator = random.Random(2)
        for mem, keys, least in (1000, "u32", 0), (70_000, "i32", -2**31), (2**22, "u32", 0), (2**25, "i32", -2**31):
            pool = [least, least + 2**32 - 1] + [least + generator.getrandbits(generator.choice([8, 20, 32]))
                                                 for _ in range(1500)]
            for name in "ab":
                self.lines(name, generator.choices(pool, k=3000))
            for job, script in COREUTILS.items():
                data, answer = self.run_job(job, f"keys={keys} mem={mem}")
                self.assertEqual(answer, self.shell(f"{script} | sort -n"), (job, mem))
                self.assertGreater(data["passes"], 1)

    def test_a_crowded_region_turns_from_a_list_into_bits(self):
        self.succeed("generate range=0..399999 out=a", "generate range=7..799999 out=b")
        self.assert_fields(self.data("once a b keys=u32 mem=9MiB out=c"), count=400007)
        self.assert_fields(self.data("common a b keys=u32 mem=9MiB out=c"), count=399993)
        self.assert_fields(self.data("distinct a b keys=u32 mem=9MiB out=c"), count=800000)

    def test_the_classroom_examples(self):
        self.write("a", "1 2 3 3 4 4 4 4 4 2 3 6 3 1 5 5 8 9")
        self.write("b", "\ufeffvalues\r\n8\r\n4, 8; +04\r\n\r\n1\r1\n1 1")
        self.assertEqual(self.data("once a keys=u32")["values"], [6, 8, 9])
        self.assertEqual(self.data("common a b keys=u32")["values"], [1, 4, 8])
        self.assertIn("budget is", self.notes("distinct a b keys=i32"))

    def test_the_ends_of_the_range(self):
        self.lines("a", [4294967295, 0, 2147483648])
        self.lines("b", [4294967295, 7])
        self.assertEqual(self.data("distinct a keys=u32")["values"], [0, 2147483648, 4294967295])
        self.assert_fields(self.data("common a b keys=u32 mem=1GB"), values=[4294967295], passes=2)
        for bad, keys in (-3, "u32"), (4294967296, "u32"), (2147483648, "i32"), ("12x", "u32"), (10**17, "i32"):
            self.lines("a", [*range(5000), bad, *range(9)])
            self.assert_fields(self.replies(f"once a keys={keys} mem=1MiB")[0]["error"], file="a", line=5001)

    def test_top_is_exact_and_ties_go_by_key(self):
        generator = random.Random(3)
        numbers = [int(generator.paretovariate(0.3)) % 3000 - 40 for _ in range(20000)]
        self.lines("a", numbers)
        for keys, spell in ("text", str), ("i32", int):
            ranked = sorted(collections.Counter(map(spell, numbers)).items(), key=lambda item: (-item[1], item[0]))
            for n, mem in (1, 2000), (700, 2000), (700, 2**24), (5000, 30000):
                top = self.data(f"top a keys={keys} n={n} mem={mem}")["top"]
                self.assertEqual([(row["key"], row["count"]) for row in top], ranked[:n])

    def test_a_hot_key_is_named_and_not_split(self):
        self.lines("a", [*range(400), *["北京"] * 5000])
        data = self.data("top a n=1 mem=16KiB")
        self.assert_fields(data, hot_key="北京", levels=1, top=[{"key": "北京", "count": 5000}])

    def test_the_same_hash_moves_nothing(self):
        job = "distinct range=1..20000 mem=16KiB"
        self.assertGreater(self.data(job)["levels"], 1)
        self.assertIn("moved nothing", self.refusal(f"{job} reseed=no"))
        self.assertIn("split by the same hash", self.start(*dash_c([f"{job} reseed=no"])).stdout)

    def test_a_filter_misses_nothing_and_foresees_its_errors(self):
        self.succeed("generate range=100000..129999 out=a", "generate range=125000..199999 out=b")
        data, answer = self.run_job("common", "method=bloom mem=24KiB")
        found = set(map(int, answer.split()))
        self.assertLessEqual(set(range(125000, 130000)), found)
        self.assert_binomial(len(found) - 5000, 70000, data["rate"])
        self.assertAlmostEqual(data["expected_false_matches"] / 70000 / data["rate"], 1, 1)

    def test_a_pipe_is_read_once_and_only_the_answer_is_printed(self):
        text = "".join(f"{number % 7000 * 600000}\n" for number in range(13998))
        for keys in "u32", "text":
            done = self.start("once", "-", f"keys={keys}", "mem=9000", "out=-", stdin=text)
            self.assertEqual(sorted(done.stdout.split()), ["4198800000", "4199400000"])

    def test_empty_input_and_long_keys(self):
        self.write("a", "")
        self.assertEqual([self.data(job)["count"] for job in ("once a", "top a", "common a a method=bloom")], [0] * 3)
        self.lines("a", ["x" * 2**20, "y" * 2**20, "x" * 2**20, "z"])
        self.assertEqual(self.data("once a mem=1000")["values"], ["y" * 2**20, "z"])
        self.lines("a", ["a", "x" * (2**20 + 1)])
        self.assertIn("over 1 MiB", self.refusal("once a"))

    def test_a_long_list_is_cut_and_says_so(self):
        reply = self.succeed("distinct range=0..100000 keys=u32 mem=1MiB")[0]
        self.assert_fields(reply["data"], count=100001, truncated=True, values=list(range(100000)))
        self.assertIn("out=", reply["notes"][0])

    def test_generated_keys_are_what_add_takes(self):
        self.succeed("generate random=500 among=100 keyseed=1 out=a", "generate range=-1..1 prefix=n pad=9 out=b")
        self.assertLess(max(map(int, self.shell("cat a").split())), 100)
        self.assertEqual(self.shell("cat b"), b"n-000000001\nn000000000\nn000000001\n")


class Endings(JobTest):
    JOB = "distinct a mem=64KiB tmp=parts out=answer"

    def setUp(self):
        super().setUp()
        self.lines("a", range(10**6, 10**6 + 60000))
        self.write("answer", "old")
        (self.folder / "parts").mkdir()

    def tearDown(self):
        self.assertEqual(sorted(path.name for path in self.folder.rglob("*")), ["a", "answer", "parts"])
        self.assertEqual((self.folder / "answer").read_text(), "old")

    def test_a_full_disk(self):
        for options, culprit in ("mem=64KiB", "parts"), ("mem=64MiB", "answer"):
            for name in "answer", "new":
                reply = self.replies(f"distinct a tmp=parts out={name} {options}",
                                     preexec_fn=limited(resource.RLIMIT_FSIZE, 100_000))[0]
                self.assertIn(culprit.replace("answer", name), reply["error"]["message"])
        self.assertIn("No space", self.refusal("distinct a out=/dev/full"))

    @native_only
    def test_signals_while_a_pipe_waits(self):
        for number, status in (signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9):
            for name in "answer", "new":
                with subprocess.Popen([self.program, "distinct", "-", "mem=64KiB", "tmp=parts", f"out={name}"],
                                      cwd=self.folder, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
                    process.stdin.write((self.folder / "a").read_bytes())
                    process.stdin.flush()
                    time.sleep(0.05)
                    process.send_signal(number)
                    self.assertEqual(process.wait(60), status)

    def test_a_closed_pipe(self):
        self.assertEqual(len(self.shell(f"{self.program} distinct a mem=64KiB tmp=parts out=- | head -1")), 8)

    def test_bad_input_near_the_end(self):
        with open(self.folder / "a", "ab") as file:
            file.write(b"\xff\n1\n")
        for options in "", "keys=u32", "keys=u32 out=-":
            job = f"{self.JOB} {options}".replace("out=answer", "" if "out=-" in options else "out=answer")
            self.assert_fields(self.replies(job)[0]["error"], file="a", line=60001)

    def test_unreadable_files_and_folders(self):
        for job, cause in [("common a gone out=answer", "No such file"), ("once parts out=answer", "directory"),
                           ("once a tmp=gone out=answer", "tmp="), ("once a out=gone/x", "gone/x"),
                           ("once /proc/self/mem out=answer", "rror")]:
            self.assertIn(cause, self.refusal(job))

    @native_only
    def test_few_descriptors_are_enough(self):
        data = self.data("distinct a mem=64KiB tmp=parts", preexec_fn=limited(resource.RLIMIT_NOFILE, 16))
        self.assertGreater(data["parts"], 16)


class Files(JobTest):
    def test_an_output_keeps_its_link_and_mode_and_may_be_the_input(self):
        self.lines("a", "xyx")
        (self.folder / "a").chmod(0o600)
        (self.folder / "link").symlink_to("a")
        self.succeed("distinct a out=link")
        self.assertEqual(self.shell("stat -c %a a; readlink link; cat a"), b"600\na\nx\ny\n")

    @unittest.skipIf(IS_SANITIZED, "the sanitizer has memory of its own")
    @native_only
    def test_resident_memory_stays_within_the_budget(self):
        self.succeed("generate random=1.5e6 like=url out=a", "generate random=1.5e6 out=b")
        for job in "once a", "top a", "common a a out=c", "common a a method=bloom", "once b keys=u32":
            for mem in 1, 40:
                with subprocess.Popen([self.program, "--json"], cwd=self.folder, stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE, text=True) as process:
                    print(job, f"mem={mem}MiB", file=process.stdin, flush=True)
                    self.assertIn('"ok":true', process.stdout.readline()[:20])
                    peak = int(self.shell(f"grep VmHWM /proc/{process.pid}/status").split()[1])
                self.assertLess(peak / 1024, mem + 24, job)


class TemporaryFolder(ProgramTest):
    JOB = "distinct range=1..20000 mem=64KiB out=answer"

    def setUp(self):
        super().setUp()
        if os.environ.get("HASHSCOPE_PLATFORM", "linux") != "linux":
            self.skipTest("only Linux says which folders are in memory")
        kinds = subprocess.run(["stat", "-f", "-c", "%T", "/dev/shm", "/var/tmp"], capture_output=True, text=True)
        if [kind == "tmpfs" for kind in kinds.stdout.split()] != [True, False]:
            self.skipTest("this needs /dev/shm in memory and /var/tmp on disk")

    def test_parts_go_to_disk_if_the_usual_folder_is_in_memory(self):
        notes = self.succeed(self.JOB, env={**os.environ, "TMPDIR": "/dev/shm"})[0]["notes"]
        self.assertIn("the parts went to /var/tmp", " ".join(notes))

    def test_a_chosen_folder_in_memory_gets_a_note(self):
        self.assertIn("beyond mem=", self.notes(f"{self.JOB} tmp=/dev/shm"))
        self.assertNotIn("in memory", self.notes(f"{self.JOB} tmp=/var/tmp"))
