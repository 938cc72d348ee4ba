"""Asking and answering drills, files of one's own, study, progress and interviews."""
import collections
import json
import pathlib
import re
import subprocess
import time

from harness import ProgramTest, dash_c

MANUAL = (pathlib.Path(__file__).resolve().parents[2] / "docs/drills.md").read_text("utf-8")
OWN = re.search(r"```text\n(.*?)```", MANUAL, re.S)[1]
SUMS = "".join(f"# sum{n}\n## Question\nask: {n} + {n}?\nanswer: {2 * n}\n" for n in range(1, 7))


class Drills(ProgramTest):
    def test_there_are_forty_of_three_types_and_each_names_a_lesson(self):
        drills = self.data("drill")["drills"]
        self.assertGreaterEqual(len(drills), 40)
        self.assertEqual({drill["type"] for drill in drills}, {"number", "choice", "trace"})
        lessons = {lesson["name"] for lesson in self.data("lesson")["lessons"]}
        self.assertLessEqual({topic["lesson"] for topic in self.data("progress")["topics"]}, lessons)

    def test_every_drill_takes_its_own_keys_and_ends_with_what_to_say(self):
        starts = [f"drill {drill['name']} seed=5 method=yes" for drill in self.data("drill")["drills"]]
        script = []
        for start, reply in zip(starts, self.succeed(*starts)):
            keys = [reply["data"].get(name) for name in ("method_answer", "answer", "follow_up_answer")]
            script += [start] + [f"answer {key}" for key in keys if key is not None]
        answers = [reply["data"] for reply in self.succeed(*script) if reply["command"] == "answer"]
        for data in answers:
            self.assertTrue(data["correct"] and data["solution"], data)
            self.assertNotIn("{{", str(data))
            self.assertTrue("question" in data or data["aloud"], data)

    def test_every_kind_is_traced(self):
        text = "".join(path.read_text() for path in pathlib.Path(__file__).parents[2].glob("assets/drills/*.txt"))
        traced = {kind for drill in text.split("\n# ") if "\ntrace:" in drill
                  for kind in re.findall(r"^(?:setup|peek): new (\w+)", drill, re.M)}
        self.assertEqual(traced, {kind["name"] for kind in self.data("help")["kinds"]})

    def test_a_seed_gives_the_same_variant_for_ever(self):
        self.assert_fields(self.data("drill phones seed=7"), answer=125000000, unit="bytes")

    def test_units_and_slips(self):
        start = next(f"drill phones seed={reply['data']['seed']}" for reply in self.succeed(
            *(f"drill phones seed={seed}" for seed in range(50))) if reply["data"]["answer"] == 12.5e6)
        for text in ("about 12 MiB", "100 million bits", "12,500,000 bytes", "1250万字节", "１２．５ＭＢ", "10⁸ bits",
                     "10^8 / 8 = 12.5 MB.", "1.25 x 10^7", "12.5 megabytes (roughly)"):
            self.assertTrue(self.data(start, f"answer {text}")["correct"], text)
        for text, slip in ("100MB", "bits, not bytes"), ("12.5 GB", "not the unit"):
            data = self.data(start, f"answer {text}")
            self.assertIn(slip, data["slip"])
            self.assertNotIn("solution", data)
        self.assertIn("solution", self.data(start, "answer 1", "answer 2"))
        self.assertIn("512 MiB", self.refusal(start, "answer lots"))
        self.assertIn("No question", self.refusal("answer 1"))

    def judged(self, unit, key, answers):
        """For each answer: True, False, or None if it cannot be read."""
        self.write("own.txt", f"# own\n## Question\nask: Where is 79?\nanswer: {key}\nunit: {unit}\n")
        script = "".join(f"drill own file=own.txt\nanswer {answer}\n" for answer in answers)
        replies = map(json.loads, self.start("--json", "--keep-going", stdin=script).stdout.splitlines()[1::2])
        return {answer: reply["data"]["correct"] if reply["ok"] else None for answer, reply in zip(answers, replies)}

    def test_one_amount_is_found_among_words_and_working(self):
        for unit, key, answers in (
                ("count", 680, ["680 requests per second", "680/s", "680 QPS", "每秒680个", "一共 680 次/秒", "just 680",
                                "680qps", "680 at p = 0.01", "680, so about 700", "1360÷2", "340 + 340 * ln(2.718)",
                                "0.68k", "340 x 2", "(600 + 80)", "about 680, because 68,000 x 1% = 680"]),
                ("count", "5e9", ["5B", "5 bn", "5 billion numbers", "5 000 000 000", "5×10⁹", "50 亿"]),
                ("count", "1.28e8", ["2^7 million", "1.28e2 million", "1.28e4万", "1/8 billion", "+128_000_000."]),
                ("count", 2, ["two", "twice", "2 rounds", "2x", "only 2"]),
                ("bytes", "2^29", ["1/2 GiB", "2**29", "1<<29", "about 500 MB", "half a GiB", "4.3 Gb", "4.3 gigabits",
                                   "The bitmap is 537 MB", "0,54 GB", "537 MB, k = 8", "2^32 bits", "答：512MB",
                                   "4 billion keys need 512 MiB", "2^27 x 4 bytes", "537 MB with k = 7",
                                   "537MB其中k=7", "537 MB so it fits in 4 GB", r"$537\text{ MB}$"]),
                ("bytes", "2^31", ["两个G", "2个GB"]), ("bytes", "3.5e9", ["3个半G"]),
                ("exact", -3, ["–3", "负3", "minus 3", "2 - 5 = -3"]),
                ("rate", 0.25, ["250‰", "(24-18)/24", "e^(-1.386)", "¼", r"\frac{6}{24}", "- 25%"]),
                ("bytes", "2.835e13", ["28.35T", "28.35 TB of data", "0.02835 PB"]),
                ("rate", 0.164, ["16.4% of the buckets", "16.4", "e^-1.81 = 0.164", "1 in 6.1", ".164"]),
                ("exact", 11, ["61 mod 13 = 9, so slot 11", "槽11", "放进11号槽位", "下标 11", "0b1011", "0xb", "11th",
                               "slot11", "#11", "79 lands in slot 11", "table[11]",
                               "槽位11", "41/4=10.25，向上取整为11", "第十一个"]),
                ("list", "6, 2, 10", ["h1=6, h2=2, h3=10", "6-2-10", "6 -> 2 -> 10", "h(x) = 6, 2, 10",
                                      "6, 2, 10 (3 probes)", "把第6、2、10位置为1"])):
            self.assertEqual(self.judged(unit, key, answers), dict.fromkeys(answers, True))

    def test_an_answer_that_hedges_is_not_read(self):
        for unit, key, answers in (("exact", 11, ["11 or 12", "not 11", "1 1", "11, 12", "10-11", "less than 11",
                                                  "不是11", "11 (or 12)", "11（也可能是12）", "~~11~~", ">= 11", "最多11次",
                                                  "twenty-one", "1.100.000", "11 * f(2)"]),
                                   ("set", "5, 9", ["5 or 9", "all except 5, 9"]),
                                   ("bytes", "2^29", ["512 MiB, 1 GiB", "512 MiB / 8", "2024-10-03", "1/0"])):
            self.assertEqual(self.judged(unit, key, answers), dict.fromkeys(answers, None))
        for text in "a, b", "b) or a)", "d、a", "b, maybe d":
            self.assertIn("not one of the choices", self.refusal("drill simhash", f"answer {text}"))

    def test_every_question_has_a_hint_which_counts_as_a_miss(self):
        starts = [f"drill {drill['name']} seed=5 method=yes" for drill in self.data("drill")["drills"]]
        script = []
        for start, reply in zip(starts, self.succeed(*starts)):
            keys = [reply["data"].get(name) for name in ("method_answer", "answer", "follow_up_answer")]
            script += [start] + [line for key in keys if key is not None for line in ("hint", f"answer {key}")]
        replies = self.succeed(*script)
        self.assertTrue(all(reply["data"]["hint"] for reply in replies if reply["command"] == "hint"))
        self.assertEqual(sum(drill["asked"] for drill in self.data("progress")["drills"]), script.count("hint"))
        self.assertEqual({drill["right"] for drill in self.data("progress")["drills"]}, {0})
        self.assertIn("no hints", self.refusal("interview", "hint"))
        self.assertIn("solution", self.data("drill phones", "answer skip"))

    def test_a_job_in_a_solution_shows_its_method_and_no_other_arithmetic(self):
        for name, method in ("urls", "Where the keys go"), ("runs", "Merge the runs"), ("busiest", "Where the keys go"):
            shown = self.start(*dash_c([f"drill {name} seed=3", "answer"])).stdout
            self.assertIn(method, shown)
            self.assertNotIn("At full size", shown)
        self.assertEqual(self.data("drill runs seed=3", "answer", "step", "step")["step"], 1)

    def test_the_usual_gigabyte_and_a_better_method_are_right(self):
        for start, text, remark in (("once seed=196", "1GB", "GiB"), ("membership seed=3", "0.5G", "GiB"),
                                    ("phones seed=194", "8MB", "Sorting")):
            reply = self.succeed(f"drill {start}", f"answer {text}")[-1]
            self.assertTrue(reply["data"]["correct"], start)
            self.assertIn(remark, " ".join(reply["notes"]))

    def test_a_choice_is_named_by_its_letter_or_its_words_and_a_wrong_one_says_why(self):
        start = "drill membership seed=1 method=yes"
        key = self.data(start)["method_answer"]
        for text in key, key.upper() + ")", "bitmap", "A Bitmap.":
            self.assertTrue(self.data(start, f"answer {text}")["correct"], text)
        self.assertIn("must be exact", self.data(start, "answer bloom filter")["slip"])
        self.assertIn("not one of the choices", self.refusal(start, "answer 512 MiB"))

    def test_a_trace_must_be_exact_and_a_set_may_be_in_any_order(self):
        cells = self.data("drill bits seed=2")["answer"].split()
        self.assertTrue(self.data("drill bits seed=2", "answer bits " + " and ".join(reversed(cells)))["correct"])
        self.assertFalse(self.data("drill bits seed=2", "answer " + " ".join(cells[1:] + ["99"]))["correct"])
        path = self.data("drill double seed=2")["answer"].split()
        self.assertIn("order", self.data("drill double seed=2", "answer " + ",".join(reversed(path)))["slip"])
        beside = self.data("drill block seed=2")["answer"] + 1
        self.assertFalse(self.data("drill block seed=2", f"answer {beside}")["correct"])

    def test_a_drill_leaves_the_users_objects_alone(self):
        self.assertEqual(len(self.data("new bloom mine", "drill linear", "answer", "answer", "list")["objects"]), 1)


class OwnDrills(ProgramTest):
    def test_the_manuals_file_runs_as_a_windows_editor_saves_it(self):
        self.write("own.txt", "\ufeff" + OWN.replace("\n", "\r\n"))
        self.assert_fields(self.data("drill file=own.txt")["drills"][0], name="blocklist", topic="week3", type="number")
        key = self.data("drill blocklist file=own.txt")
        replies = self.succeed("drill blocklist file=own.txt",
                               *(f"answer {key[name]}" for name in ("answer", "follow_up_answer")))
        self.assertEqual([reply["data"]["correct"] for reply in replies[1:]], [True, True])

    def test_a_malformed_file_is_refused_with_its_line(self):
        for old, new, said in (("unit: bytes", "unit: miles", "no unit"), ("answer: size", "answer: sise", "sise"),
                               ("answer: size", "anser: size", "answer"), ("10..90 by", "90..10 by", "range"),
                               ("wrong: a hash set", "wrong a hash set", "no colon"),
                               ("## Method", "## Metod", "heading"), ("answer: size", "answer: log(size)", "log10"),
                               ("answer: size", "answer: size % 7", "mod(n, 7)"),
                               ("answer: size", "answer: 1 / (size - size)", "millions = "),
                               ("filter of {{millions}}", "filter of {millions}", "{{millions}}"),
                               ("10..90 by 0.1", "0.1..0.9", "needs its step"),
                               ("why: It stores every password.", "ask: Again?", "already"),
                               ("{{= size as bytes}}", "{{= size as bytes", "no end"),
                               ("setup: new bloom m=13", "setup: new blom m=13", "blom"),
                               ("draw key: 20..99", "require: 1 > 2", "did not hold"),
                               ("draw key: 20..99", "peek: drill blocklist file=own.txt", "another drill")):
            self.write("own.txt", OWN.replace(old, new))
            (reply,) = self.replies("drill file=own.txt")
            self.assert_fields(reply["error"], file="own.txt", line=OWN[:OWN.index(old)].count("\n") + 1)
            self.assertIn(said, reply["error"]["message"] + reply["error"]["hint"])

    def test_code_keeps_its_lines_and_an_indented_keyword_is_a_line_of_its_own(self):
        self.write("own.txt", "# loop\ndraw n: 1000\n## Question\n  ask: What does\n    this print?\n"
                              "code: for i in range({{n}}):\ncode:     s += i\n  answer: n * (n - 1) / 2\n")
        self.assert_fields(self.data("drill loop file=own.txt"), question="What does this print?", answer=499500,
                           code="for i in range(1000):\n    s += i")

    def test_a_path_has_each_slot_that_was_tried_once(self):
        self.write("own.txt", "# quad\nsetup: new table m=11 scheme=quadratic h=x\nsetup: add 3 4\n## Question\n"
                              "trace: add 14\nask: Which slots?\nanswer: step_path\nunit: list\n")
        self.assertEqual(self.data("drill quad file=own.txt")["answer"], "3 4 7")


class Study(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("sums.txt", SUMS)

    def standing(self):
        drills = self.data("progress file=sums.txt")["drills"]
        return {drill["name"]: (drill["asked"], drill["right"]) for drill in drills}

    def test_a_question_starts_with_the_method_and_does_not_name_it(self):
        data = self.data("study bitmaps")
        self.assert_fields(data, stage="method", type="choice")
        self.assertNotIn("bitmap", data["question"] + self.start("-c", "study bitmaps").stdout.split("a) ")[0])

    def test_a_miss_comes_back_after_two_others_and_the_rest_wait(self):
        replies = self.succeed("study file=sums.txt", "answer", "next", "answer 4", "next", "answer 6", "next",
                               "answer 2", "next")
        self.assertEqual([reply["data"]["name"] for reply in replies[::2]], ["sum1", "sum2", "sum3", "sum1", "sum4"])
        self.assertEqual(self.data("study file=sums.txt")["name"], "sum4")
        self.assertEqual(self.standing(), {"sum1": (2, 1), "sum2": (1, 1), "sum3": (1, 1)})

    def test_misses_do_not_crowd_out_new_drills(self):
        replies = self.succeed("study file=sums.txt", *["answer", "next"] * 7)
        self.assertEqual([reply["data"]["name"][3:] for reply in replies[::2]], list("12314235"))

    def test_a_right_answer_is_due_again_after_a_day_and_then_after_three(self):
        folder = self.state / "hashscope/progress"
        folder.mkdir(parents=True)
        days_ago = {"sum5": [6, 2], "sum6": [2], "sum4": [0.5]}
        (folder / "1.tsv").write_text("".join(f"\n{(time.time() - days * 86400) * 1e6:.0f}\t{name}\tfirst\tright"
                                              for name, each in days_ago.items() for days in each))
        replies = self.succeed("study file=sums.txt", "answer 12", "next")
        self.assertEqual([reply["data"]["name"] for reply in replies[::2]], ["sum6", "sum1"])

    def test_only_the_first_try_counts_and_next_repeats_an_open_question(self):
        replies = self.succeed("study file=sums.txt", "answer 9", "next", "answer 2")
        self.assertEqual(replies[2]["data"]["question"], "1 + 1?")
        self.assertEqual(self.standing(), {"sum1": (1, 0)})

    def test_instances_at_once_and_a_cut_off_file_lose_nothing(self):
        commands = dash_c(["drill sum1 file=sums.txt", "answer 2"] * 20)
        running = [subprocess.Popen([self.program, *commands], cwd=self.folder, stdout=subprocess.DEVNULL)
                   for _ in range(3)]
        self.assertEqual([each.wait() for each in running], [0, 0, 0])
        with next(self.state.glob("hashscope/progress/*")).open("ab") as file:
            file.write(b"\n17\tsum1\tfirst\tri\0\0\xff")
        self.assertEqual(self.standing(), {"sum1": (60, 60)})

    def test_progress_puts_the_weakest_topic_first_and_names_its_lesson(self):
        self.succeed("drill bands", "answer", "drill phones seed=7", "answer 125 MB")
        self.assert_fields(self.data("progress")["topics"][0], topic="similarity", lesson="lsh", weak=True)
        self.assertIn("`lesson lsh`", self.start("-c", "progress").stdout)

    def test_the_lesson_is_the_one_with_the_most_misses(self):
        self.succeed("drill approximate", "answer", "drill urls", "answer", "drill runs", "answer")
        self.assert_fields(self.data("progress")["topics"][0], topic="bigfiles", lesson="partition")

    def test_a_lecture_that_shows_a_drill_is_not_the_users_work(self):
        self.write("talk.md", "## A drill\n\n```hashscope\ndrill phones seed=7\nanswer\n```\n")
        self.start("-c", "run talk.md")
        self.assertEqual(self.data("progress")["drills"], [])


class Interview(ProgramTest):
    def test_it_gives_nothing_away_until_the_review(self):
        self.write("sums.txt", SUMS)
        asked = [reply["data"] for reply in self.succeed("interview n=3 file=sums.txt", "answer", "answer")]
        for data in asked:
            self.assertFalse({"answer", "solution", "correct"} & set(data))
        first = 2 * int(asked[0]["question"][0])
        review = self.data("interview n=3 file=sums.txt", f"answer {first}", "answer 99", "interview off")
        self.assert_fields(review, right=1, of=3, timed_out=False)
        self.assertEqual([(row["given"], row["correct"]) for row in review["review"]],
                         [(str(first), True), ("99", False), (None, False)])

    def test_the_review_repeats_a_missed_question(self):
        self.write("sums.txt", SUMS)
        question = self.data("interview n=1 file=sums.txt")["question"]
        shown = self.start(*dash_c(["interview n=1 file=sums.txt", "answer 99"])).stdout
        self.assertIn(question, shown.split("What went wrong")[1])

    def test_its_problems_are_from_different_topics(self):
        topics = {drill["name"]: drill["topic"] for drill in self.data("drill")["drills"]}
        parts = collections.Counter(row["name"] for row in self.data("interview seed=3", "interview off")["review"])
        self.assertEqual((len({topics[name] for name in parts}), set(parts.values())), (4, {3}))
