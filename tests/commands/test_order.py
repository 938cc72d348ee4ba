"""median, largest, missing, and a top that ranks every key: exact at any budget."""
import collections
import random
import re

from harness import ProgramTest, dash_c

BUDGETS = 1000, 20_000, 2**20, 2**30


class Order(ProgramTest):
    def integers(self, values):
        self.write("a", "".join(f"{value}\n" for value in values))

    def written(self, command):
        data = self.data(f"{command} out=answer")
        self.assertLessEqual(data["peak_bytes"], data["mem"])
        return data, (self.folder / "answer").read_text("utf-8").splitlines()

    def inputs(self):
        generator = random.Random(5)
        for keys, low, high, count in (("u32", 0, 2**32 - 1, 5000), ("i32", -2**31, 2**31 - 1, 5001),
                                       ("i32", -40, 40, 300), ("u32", 2**32 - 3, 2**32 - 1, 2), ("u32", 0, 900, 4000)):
            values = [generator.randint(low, high) for _ in range(count)] + [low, high]
            self.integers(values)
            for mem in BUDGETS:
                yield f"a keys={keys} mem={mem}", sorted(values), generator

    def test_the_median_is_the_lower_one_and_a_rank_counts_from_one(self):
        for job, values, generator in self.inputs():
            ranks = 1, generator.randint(1, len(values)), len(values)
            replies = self.succeed(f"median {job}", *(f"median {job} rank={rank}" for rank in ranks))
            self.assertEqual([reply["data"]["values"] for reply in replies],
                             [[values[rank - 1]] for rank in ((len(values) + 1) // 2, *ranks)])

    def test_the_largest_descend_with_repeats(self):
        methods = set()
        for job, values, _ in self.inputs():
            for n, reply in zip((1, 100, 10**6), self.succeed(*(f"largest {job} n={n}" for n in (1, 100, 10**6)))):
                self.assertEqual(reply["data"]["values"], values[::-1][:n])
                methods.add(reply["data"]["method"])
        self.assertEqual(methods, {"heap", "sort"})

    def test_the_missing_value_is_the_least_absent_one(self):
        for job, values, _ in self.inputs():
            for start in (0 if "u32" in job else -2**31), values[0]:
                gap = next((value for value in range(start, 2**32) if value not in values), None)
                self.assertEqual(self.data(f"missing {job} from={start}")["values"], [] if gap is None else [gap])

    def test_repeats_do_not_hide_a_gap_at_the_edge_of_a_window(self):
        for gap in 0, 4095, 4096, 32768, 69999, 70000:
            self.integers([value if value != gap else 7 for value in range(70000)])
            replies = self.succeed(*(f"missing a mem={mem}" for mem in BUDGETS))
            self.assertEqual([reply["data"]["values"] for reply in replies], [[gap]] * 4)

    def test_a_pipe_is_read_once(self):
        for job, expected in ("median", [2]), ("largest n=2", [9, 3]), ("missing", [1]):
            self.assertEqual(self.data(f"{job} mem=1000", stdin="3\n0\n9\n2\n")["values"], expected)

    def test_a_sort_of_many_runs_merges_in_rounds(self):
        self.succeed("generate random=4e5 among=3e5 out=a")
        values = sorted(map(int, (self.folder / "a").read_text().split()), reverse=True)
        data, lines = self.written("largest a n=all mem=1000")
        self.assertEqual(list(map(int, lines)), values)
        self.assertGreater(data["parts"], 15)
        ranking = sorted(collections.Counter(values).items(), key=lambda item: (-item[1], item[0]))
        for n, mem in ("all", 1000), (150_000, 2**30), (100_000, 1000):
            self.assertEqual(self.written(f"top a keys=u32 n={n} mem={mem}")[1],
                             [f"{key}\t{count}" for key, count in ranking[:None if n == "all" else n]])

    def test_top_ranks_every_text_key_however_many(self):
        self.succeed("generate random=3e5 among=2e5 like=url out=a")
        counts = collections.Counter((self.folder / "a").read_text().split())
        ranking = [f"{key}\t{count}" for key, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))]
        self.assertEqual(self.written("top a n=all mem=100KB")[1], ranking)
        self.assertEqual(self.written("top a n=90000 mem=100KB")[1], ranking[:90000])
        data = self.data("top a n=all mem=100KB")
        self.assertTrue(data["truncated"])
        self.assertEqual([f"{row['key']}\t{row['count']}" for row in data["top"]], ranking[:len(data["top"])])

    def test_what_has_no_answer_says_why(self):
        self.integers([])
        self.assertIn("no integers", self.refusal("median a"))
        self.assertEqual([reply["data"]["values"] for reply in self.succeed("largest a", "missing a")], [[], [0]])
        self.assertIn("from 1 to 3", self.refusal("median range=1..3 rank=4"))
        self.assertIn("u32", self.refusal("median a keys=text"))
        self.assertIn("from 0 to", self.refusal("missing a from=-1"))

    def test_a_quantile_is_the_least_value_that_its_share_does_not_exceed(self):
        for quantile, value in ("7%", 7), ("0.075", 8), ("100%", 100), ("0.001", 1):
            self.assertEqual(self.data(f"median range=1..100 quantile={quantile}")["values"], [value])
        self.assertIn("Keep one", self.refusal("median range=1..100 quantile=7% rank=7"))

    def pictures(self, job, steps):
        """The job's own picture, and those of its first steps."""
        shown = self.start("--size=100x40", *dash_c([job] + ["step"] * steps)).stdout
        return re.split("(?m)^(?=┌─ 1 )", shown)[1:]

    def test_each_step_of_the_heap_holds_the_largest_so_far(self):
        values = [31, 44, 15, 92, 65, 35, 89, 79, 32, 38, 46, 26, 43, 38, 32, 79]
        self.integers(values)
        for read, picture in enumerate(self.pictures("largest a n=7", len(values) + 1)[1:]):
            boxes = [int(number) for number in re.findall(r"[│\[] +(\d\d) +(?=[│\]])", picture)]
            lost = sorted(values[:read])[-8:-7] if read > 7 and values[read - 1] > sorted(values[:read - 1])[-7] \
                else values[read - 1:read] * (read > 7)
            self.assertCountEqual(boxes, sorted(values[:read])[-7:] + lost + values[read:read + 1], picture)

    def test_the_counters_of_a_selection_add_up_to_the_rank(self):
        self.integers([5, 9, 9, 12, 30, 30, 30, 41, 70000])
        end, *steps = self.pictures("median a", 3)
        self.assertRegex(end, r"(?s)value +5 +9 +12 +30 +41 .*running total +1 +3 +4 +7 +8 .*rank 5 .* is 30")
        self.assertRegex(steps[1], r"(?s)bin +0 +1 .*running total +8 +9 .*5 - 0 = 5")

    def test_the_bits_beside_a_gap_are_those_of_the_input(self):
        self.integers([4, 0, 1, 9, 1, 6, 2])
        end, *steps = self.pictures("missing a", 6)
        self.assertEqual("".join(re.findall(r"\b[01]\b", re.search(r".*\[.*", end)[0])), "1110101001000000")
        self.assertIn("Integer 5 of the input is 1, whose bit is set already", steps[5])

    def test_the_merge_gives_the_first_answers(self):
        job = "largest random=6e4 among=1e6 n=all mem=256KiB"
        shown = self.start("--size=100x40", "-c", job).stdout
        merged = re.findall(r"\d+", re.search("│ +merged (.*)", shown)[1])
        self.assertEqual(list(map(int, merged)), self.data(job)["values"][:4])
        self.assertIn(f"{self.data(job)['values'][4]} comes first", shown)

    def test_step_back_and_play_go_through_a_job_unless_a_script_has_an_object(self):
        replies = self.succeed("median range=1..9", "step", "step", "back", "play", "step")
        self.assertEqual([reply["data"]["step"] for reply in replies[1:]], [0, 1, 0, 3, 0])
        self.assertEqual(self.data("new bloom", "add apple", "median range=1..9", "step")["key"], "apple")
        self.assertIn("no object", self.refusal("median range=1..9", "help", "step"))

    def test_the_arithmetic_at_full_size_follows_its_numbers(self):
        for job, said in (("missing range=0..9 full=4e9 full_mem=10MB", "passes +54 +537 MB / 10 MB.*or only +2"),
                          ("largest range=1..999 n=300 mem=1000", "the heap +1.2 kB"),
                          ("largest range=1..9 n=all full_mem=4GB", "runs +10 +40 GB / 4 GB"),
                          ("median range=1..9 full_mem=2KiB", "readings +4")):
            self.assertRegex(self.start("--size=120x60", "-c", job).stdout, f"(?s){said}")
