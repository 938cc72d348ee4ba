"""Sheets for a class, and marking them as they come back."""
import collections
import csv
import json
import pathlib
import re

from harness import ProgramTest

CODES = pathlib.Path(__file__).with_name("sheet_codes.txt")
SECRET = 'secret="blue kites in May"'


class HomeworkTest(ProgramTest):
    def set_homework(self, drills, students, secret=SECRET):
        """The key, as a list of answers for each student."""
        self.write("class.txt", "\ufeff" + "\r\n".join(students) + "\r\n\r\n")
        (self.reply,) = self.succeed(f"homework {drills} roster=class.txt {secret} out=week key=key.tsv")
        key = collections.defaultdict(list)
        with open(self.folder / "key.tsv", encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                key[row["student"]].append(row["answer"])
                self.assertEqual(int(row["question"]), len(key[row["student"]]))
        return key

    def filled(self, student, answers):
        answers = iter(answers)
        return re.sub("^Answer:.*", lambda _: f"Answer: {next(answers)}", self.sheet(student), flags=re.M)

    def sheet(self, student):
        return (self.folder / f"week/{student}.md").read_text("utf-8")

    def marks(self, folder, more=""):
        (self.reply,) = self.succeed(f"mark {folder} {SECRET} out=marks.csv {more}")
        return {row["name"]: (row["right"], row["of"]) for row in self.reply["data"]["students"]}


class Setting(HomeworkTest):
    def test_a_class_gets_fifty_different_answers_or_a_note(self):
        names = [drill["name"] for drill in self.data("drill")["drills"] if drill["type"] == "number"]
        key = self.set_homework(" ".join(names), [f"s{i}" for i in range(120)])
        narrow = [name for i, name in enumerate(names) if len({answers[i] for answers in key.values()}) < 50]
        self.assertEqual(narrow, ["probes"])
        self.assertEqual(re.findall(r"The drill (\w+) cannot vary", " ".join(self.reply["notes"])), narrow)

    def test_five_hundred_sheets_differ_and_their_keys_get_full_marks(self):
        key = self.set_homework("crawler median visitors", [f"学生{i}" for i in range(500)])
        self.assertEqual(len({tuple(answers) for answers in key.values()}), 500)
        for student, answers in key.items():
            self.write(f"back/{student}.md", self.filled(student, answers))
        self.assertEqual(self.marks("back"), {student: (3, 3) for student in key})

    def test_every_drill_takes_its_own_key_and_draws_the_numbers_of_sheets_already_handed_out(self):
        """A drill's code changes with the numbers that it draws, and `mark` then refuses the older sheets."""
        names = [drill["name"] for drill in self.data("drill")["drills"]]
        codes = []
        for some in names[:30], names[30:]:
            key = self.set_homework(" ".join(some), ["Ann"])
            codes += re.findall(r"(?m)^## .*\((\w{12})\)$", self.sheet("Ann"))
            self.write("back/a", self.filled("Ann", key["Ann"]))
            self.assertEqual(self.marks("back"), {"Ann": (len(some), len(some))})
        self.assertEqual(dict(zip(names, codes)), dict(line.split() for line in CODES.read_text().splitlines()))

    def test_a_sheet_holds_no_seed_secret_or_drill_and_depends_on_the_secret(self):
        key = self.set_homework("bitmapsort sstables", ["Ann"])
        self.assertNotRegex(self.sheet("Ann"), "seed|kites|bitmapsort|sstables")
        self.assertNotEqual(self.set_homework("bitmapsort sstables", ["Ann"], "secret=abc"), key)
        self.assertIn("so short a secret", " ".join(self.reply["notes"]))
        self.assertIn("do not match", self.refusal(f"mark week {SECRET}"))

    def test_a_name_never_leaves_the_folder_and_stays_text(self):
        names = ["../up", "/etc/x", "a\\b", "a/b", "..", "Ann", "ANN", "nul", "=1+1", "<b>*x*</b>", 'Lee, "Al"']
        self.set_homework("crawler", names)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"class.txt", "key.tsv", "week"})
        files = {path.name.lower() for path in (self.folder / "week").iterdir() if path.is_file()}
        self.assertEqual(len(files), len(names))
        self.assertIn(r"\<b>\*x\*\</b>", "".join(path.read_text() for path in (self.folder / "week").iterdir()))
        self.assertEqual(self.marks("week"), {name: (0, 1) for name in names})
        with open(self.folder / "marks.csv", encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual({row["name"] for row in rows}, set(names) - {"=1+1"} | {"'=1+1"})
        self.assertFalse([cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))])

    def test_mistakes_are_refused_before_anything_is_written(self):
        self.write("class.txt", "Ann\nBo\nＡｎｎ\n")
        self.assertIn("line 3", self.refusal(f"homework crawler roster=class.txt {SECRET} out=week"))
        self.write("class.txt", "Ann\n")
        self.assertIn("students get", self.refusal(f"homework crawler roster=class.txt {SECRET} out=week key=week/k"))
        self.assertIn("secret", self.refusal("homework crawler roster=class.txt out=week"))
        self.assertFalse((self.folder / "week").exists())

    def test_setting_it_again_keeps_a_sheet_that_was_filled_in(self):
        self.set_homework("crawler", ["Ann"])
        self.write("week/Ann.md", self.filled("Ann", ["mine"]))
        self.set_homework("crawler", ["Ann"])
        self.assertIn("mine", next(self.folder.glob("week/*backup*")).read_text())


class Marking(HomeworkTest):
    def test_sheets_as_students_return_them(self):
        key = self.set_homework("crawler approximate linear", ["Ann", "Bo", "张三", "Di", "Ed", "Flo", "Gus"])
        size = {student: float(answers[0].split()[0]) for student, answers in key.items()}
        wide = str.maketrans("0123456789.%", "０１２３４５６７８９．％")
        self.write("back/Ann.md", "\ufeff" + self.filled("Ann", key["Ann"]).replace("\n", "\r\n"))
        self.write("back/lms/42/hw (1).txt", self.filled("Bo", [
            f"about {size['Bo'] / 2**20:,.1f} MiB.", "\n\nn / 2\n= " + key["Bo"][1], f"x -> slot {key['Bo'][2]}"]))
        answers = [answer.translate(wide) for answer in (*key["张三"][:2], f"第{key['张三'][2]}号槽")]
        self.write("back/作业.md", self.filled("张三", answers).replace("Answer: ", "Answer："))
        self.write("back/Di.md", self.filled("Di", [f"{size['Di'] * 1.008:.0f}", "", "no idea"]))
        whole = self.filled("Ed", [f"{size['Ed'] * 1.012:.0f}", *key["Ed"][1:]])
        self.write("back/Ed.md", whole.split("## Question 3")[0])
        self.write("back/Flo.md", self.filled("Ann", key["Ann"]).replace("Student: Ann", "Student: Flo"))
        self.write("back/Gus.docx", b"PK\x03\x04\x00\xff")
        self.assertEqual(self.marks("back", "roster=class.txt"),
                         {"Ann": (3, 3), "Bo": (3, 3), "张三": (3, 3), "Di": (1, 3), "Ed": (1, 3),
                          "Flo": (0, 3), "Gus": (0, 3)})
        self.assertEqual([row["file"] for row in self.reply["data"]["unread"]], ["Flo.md", "Gus.docx"])
        self.assertRegex(json.dumps(self.reply),
                         "Answer 3 could not be read.*Question 3 is gone.*Flo.md was not marked")
        with open(self.folder / "marks.csv", encoding="utf-8-sig") as file:
            self.assertEqual([(row["file"], row["right"]) for row in csv.DictReader(file) if not row["name"]],
                             [("Flo.md", ""), ("Gus.docx", "")])
        self.assertIn("The secret or the name", self.refusal('mark back secret="another phrase"'))

    def test_sheets_in_another_encoding_than_the_roster(self):
        key = self.set_homework("crawler", ["张三"])
        self.write("back/a.md", self.filled("张三", key["张三"]).encode("utf-16"))
        self.assertEqual(self.marks("back", "roster=class.txt sheet_encoding=utf-16"), {"张三": (1, 1)})

    def test_a_roster_with_columns_is_pointed_out(self):
        self.write("class.csv", "number,name\n1,Ann\n,\n")
        (reply,) = self.succeed(f"homework crawler roster=class.csv {SECRET} out=week")
        self.assertEqual(len(reply["data"]["sheets"]), 2)
        self.assertIn("seems to be a table", json.dumps(reply))
        for roster, notes in ("Name\nAnn\n", 1), ("Ann\nO'Brien, Seán\n", 0):
            self.write("class.txt", roster)
            (reply,) = self.succeed(f"homework crawler roster=class.txt {SECRET} out=week{notes}")
            self.assertEqual(len(reply.get("notes", [])), notes)

    def rows(self):
        with open(self.folder / "marks.csv", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))

    def test_a_table_of_students_gives_rows_in_its_order_with_their_numbers(self):
        self.write("class.csv", '\ufeffNumber,Name,Email\r\n09,张伟,a@x\r\n02,"Lee, Al",b@x\r\n,,\r\n05,张伟,c@x\r\n')
        roster = "roster=class.csv field=Name"
        self.assertRegex(self.refusal(f"homework crawler {roster} {SECRET} out=week"), "(?s)line 5.*on line 2 too")
        self.succeed(f"homework crawler {roster} id=Number {SECRET} out=week")
        (self.folder / "week/02 Lee, Al.md").unlink()
        self.write("week/05 张伟.md", self.sheet("05 张伟").replace("Student: 05 张伟", "Student: 张伟 (Section A)"))
        self.write("week/.DS_Store", b"\0\1")
        self.marks("week", f"{roster} id=Number")
        self.assertEqual([(row["id"], row["name"], row["remark"]) for row in self.rows()],
                         [("09", "09 张伟", ""), ("02", "02 Lee, Al", "No sheet was marked."),
                          ("05", "05 张伟", 'The name on it is "张伟 (Section A)".')])

    def test_an_answer_is_found_among_working_or_else_pointed_out(self):
        edits = {"final": ("Final answer: {} GB", 1, ""),
                 "below": ("Answer:\n{} GB\n(see lecture 3)\nSubmitted 2026-10-03\npage 2", 1, ""),
                 "formula": ("Answer: m = -n ln p/(ln 2)^2\n= {} GB", 1, ""),
                 "above": ("{} GB\nAnswer:", 0, "it was edited"), "over": ("{} GB", 0, "it was edited"),
                 "words": ("Answer: {} GB for each minute", 1, "more in it"),
                 "echo": ("Answer: The Bloom filter is about {} GB", 1, ""),
                 "back": ("Answer: {} GB\nActually no, 1 MB", 1, "several lines"),
                 "twice": ("Answer: {} GB\nAnswer: 1", 0, "several lines"),
                 "bare": ("Answer: {}", 0, "no unit"), "blank": ("Answer:", 0, "")}
        key = self.set_homework("crawler", list(edits))
        for name, (text, _, _) in edits.items():
            size = float(key[name][0].split()[0]) / 1e9
            self.write(f"week/{name}.md", self.sheet(name).replace("Answer: ", text.format(f"{size:.4g}")))
        self.marks("week", "roster=class.txt")
        for row, (_, right, remark) in zip(self.rows(), edits.values(), strict=True):
            self.assertEqual((int(row["right"]), bool(row["remark"])), (right, bool(remark)), row)
            self.assertIn(remark, row["remark"])

    def test_the_class_and_each_student_learn_what_went_wrong(self):
        key = self.set_homework("removal linear", ["Ann", "Bo", "Cy"])
        for name in "Ann", "Bo":
            self.write(f"week/{name}.md", self.filled(name, [int(key[name][0].split()[0]) // 4, key[name][1]]))
        self.marks("week", "feedback=back")
        first, second = self.reply["data"]["questions"]
        self.assert_fields(first, name="removal", right=0, wrong=2, blank=1)
        self.assertIn("2 × That is the plain filter", first["slip"])
        self.assert_fields(second, name="linear", right=2, wrong=0, blank=1, slip=None)
        self.assertEqual([row["key_2"] for row in self.rows()], [answers[1] for answers in key.values()])
        self.assertRegex((self.folder / "back/Ann.md").read_text(),
                         "(?s)1 of 2 right.*Question 1: wrong.*plain filter.*half a byte each.*Question 2: right")
        self.assertIn("among the sheets", self.refusal(f"mark week {SECRET} feedback=week"))
        self.assertEqual(self.marks("week/Ann.md"), {"Ann": (1, 2)})

    def test_a_sheet_of_another_homework_or_class_is_pointed_out(self):
        self.set_homework("crawler urls", ["Ann", "Zed"])
        old = self.sheet("Ann")
        self.set_homework("crawler median", ["Ann", "Bo", "Cy", "Di"])
        self.assertEqual(len(list(self.folder.glob("key*backup*"))), 1)
        self.write("week/Ann.md", old)
        self.marks("week", "roster=class.txt")
        self.assertEqual([re.findall("differ|roster", row["remark"]) for row in self.rows()],
                         [["differ"], [], [], [], ["differ", "roster"]])

    def test_a_copied_sheet_is_pointed_out(self):
        self.set_homework("crawler", ["Ann"])
        self.write("week/Bo.md", self.sheet("Ann"))
        self.marks("week")
        self.assertEqual([row["remark"] for row in self.reply["data"]["students"]],
                         ["Bo.md has this name too.", "Ann.md has this name too."])

    def test_an_own_drill_may_have_its_formula_corrected_but_not_its_numbers(self):
        own = "# twice\ndraw n: 100..999\n## Question\nask: Twice {{n}}?\nanswer: 3 * n\n"
        self.write("own.txt", own)
        key = self.set_homework("twice file=own.txt", ["Ann"])
        self.write("week/Ann.md", self.filled("Ann", [int(key["Ann"][0]) // 3 * 2]))
        self.write("own.txt", own.replace("3 * n", "2 * n"))
        self.assertEqual(self.marks("week", "file=own.txt"), {"Ann": (1, 1)})
        self.write("own.txt", own.replace("100..999", "1..9"))
        self.assertIn("have changed", self.refusal(f"mark week {SECRET} file=own.txt"))
