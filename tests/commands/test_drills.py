"""Asking and answering drills, files of one's own, study, progress and interviews."""
import collections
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
                               ("## Method", "## Metod", "heading"),
                               ("why: It stores every password.", "ask: Again?", "already"),
                               ("{{= size as bytes}}", "{{= size as bytes", "no end"),
                               ("setup: new bloom m=13", "setup: new blom m=13", "blom"),
                               ("draw key: 20..99", "require: 1 > 2", "did not hold"),
                               ("draw key: 20..99", "peek: drill blocklist file=own.txt", "another drill")):
            self.write("own.txt", OWN.replace(old, new))
            (reply,) = self.replies("drill file=own.txt")
            self.assert_fields(reply["error"], file="own.txt", line=OWN[:OWN.index(old)].count("\n") + 1)
            self.assertIn(said, reply["error"]["message"] + reply["error"]["hint"])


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

    def test_its_problems_are_from_different_topics(self):
        topics = {drill["name"]: drill["topic"] for drill in self.data("drill")["drills"]}
        parts = collections.Counter(row["name"] for row in self.data("interview seed=3", "interview off")["review"])
        self.assertEqual((len({topics[name] for name in parts}), set(parts.values())), (4, {3}))
