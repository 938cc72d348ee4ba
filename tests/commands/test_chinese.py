"""The program in Chinese: choosing it, typing it and reading it, and what stays the same for scripts."""
import json
import os
import pathlib
import re
import unicodedata

from harness import ProgramTest, dash_c, native_only

HAN = "[\u4e00-\u9fff]"
LESSONS = pathlib.Path(__file__).resolve().parents[2] / "assets/lessons"
PROSE = re.compile(r"message|hint|notes|summary|help|usage|title|text|aloud|slip|why|(.*_)?(question|solution|choices)|"
                   r"follow_up|result")
TIMES = re.compile(r"seconds|ns_per_.*")


def may_differ(name, record):
    return PROSE.fullmatch(name) or TIMES.fullmatch(name) or (name == "method" and "method_answer" in record)


def without_prose(value):
    if isinstance(value, dict):
        return {name: type(each) if may_differ(name, value) else without_prose(each) for name, each in value.items()}
    return [without_prose(each) for each in value] if isinstance(value, list) else value


def width(line):
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in line if not unicodedata.combining(each))


class Choosing(ProgramTest):
    def is_chinese(self, *arguments, **variables):
        others = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}
        return bool(re.search(HAN, self.start(*arguments, "-c", "list", env={**others, **variables}).stdout))

    @native_only
    def test_it_follows_the_locale_whether_or_not_that_is_installed(self):
        for variables in ({"LANG": "zh_CN.UTF-8"}, {"LC_ALL": "zh_SG.UTF-8", "LANG": "en_US.UTF-8"},
                          {"LANG": "fr_FR.UTF-8", "LANGUAGE": "fr:zh:en"}):
            self.assertTrue(self.is_chinese(**variables), variables)
        for variables in {}, {"LANG": "fr_FR.UTF-8"}, {"LC_ALL": "C", "LANG": "zh_CN.UTF-8", "LANGUAGE": "zh"}:
            self.assertFalse(self.is_chinese(**variables), variables)

    def test_the_option_and_the_command_override_it(self):
        self.assertFalse(self.is_chinese("--lang=en", LANG="zh_CN.UTF-8"))
        for choice in ["--lang=zh"], ["--lang=zh-Hans"], ["-c", "lang zh_CN"], ["-c", "语言 简体中文"]:
            self.assertTrue(self.is_chinese(*choice), choice)
        self.assertIn("Choose from", self.refusal("lang xx"))
        self.assertIn("选项：", self.start("--lang=zh", "--help").stdout)


class Typing(ProgramTest):
    def test_chinese_names_and_punctuation_mean_the_english_ones(self):
        self.assertEqual(self.succeed("新建　位图 甲 m＝１万", "添加 range＝１．．５", "查询 3", "帮助 布隆过滤器"),
                         self.succeed("new bitmap 甲 m=1e4", "add range=1..5", "test 3", "help bloom"))

    def test_choices_drills_and_commas_may_be_chinese(self):
        self.assertEqual(self.succeed("新建 哈希表 m＝64，scheme＝线性探测", "统计", "练习 缓存穿透 seed=1"),
                         self.succeed("new table m=64 scheme=linear", "stats", "drill penetration seed=1"))

    def test_slips_are_explained(self):
        self.assertIn("`新建`", self.refusal("lang zh", "新键 位图"))
        self.assertIn("`study off`", self.refusal("study", "结束"))
        self.assertIn("not read as a parameter", self.notes("new bloom", "添加 随机=20"))

    def test_a_key_is_never_taken_for_a_name(self):
        self.assertEqual(self.answers("新建 哈希表", "添加 位图 一亿", "查询 位图 bitmap 一亿 100000000"),
                         ["yes", "no", "yes", "no"])

    def test_answers_may_be_chinese(self):
        for unit, key, answers in (("count", "1e8", ["一亿", "1亿个", "10000w", "大约一亿"]),
                                   ("count", "1e6", ["100w", "一百万", "１００万。"]),
                                   ("bytes", "2^29", ["512兆", "512MB左右", "约 512 MB", "五百一十二兆", "半个G", "530多兆"]),
                                   ("exact", "1", ["只有一个", "应该是1吧", "槽位1"]),
                                   ("rate", "0.3", ["三成"]),
                                   ("rate", "0.01", ["百分之一", "１％"])):
            self.write("own.txt", f"# own\n## Question\nask: How much?\nanswer: {key}\nunit: {unit}\n")
            for answer in answers:
                self.assertTrue(self.data("drill own file=own.txt", f"回答 {answer}")["correct"], answer)
            self.assertFalse(self.data("drill own file=own.txt", "回答 三千")["correct"])

    def test_a_method_may_be_named_in_chinese_in_either_language(self):
        for language in "en", "zh":
            for answer, is_right in ("位图", True), ("用位图", True), ("bitmap", True), ("布隆过滤器", False):
                data = self.data(f"lang {language}", "drill membership method=yes", f"answer {answer}")
                self.assertEqual(data["correct"], is_right, (language, answer))
        for answer in "选d吧", "D选项", "第四个":
            self.assertTrue(self.data("drill membership seed=1 method=yes", f"answer {answer}")["correct"], answer)


class Scripts(ProgramTest):
    def play(self, script, language):
        """Each run has an empty folder, and a history of its own."""
        self.setUp()
        done = self.start("--json", "--keep-going", f"--lang={language}", stdin=script)
        return [without_prose(json.loads(line)) for line in done.stdout.splitlines()]

    def assert_same(self, script):
        english, chinese = self.play(script, "en"), self.play(script, "zh")
        self.assertTrue(english)
        for ours, theirs in zip(chinese, english, strict=True):
            self.assertEqual(ours, theirs)

    def test_every_example_gives_the_same_fields_and_values(self):
        listed = self.data("help")
        for entry in listed["commands"] + listed["kinds"]:
            if entry["name"] not in ("bench", "lang", "window", "interview"):
                with self.subTest(entry["name"]):
                    self.assert_same(entry["example"])

    def test_a_seed_gives_the_same_drills(self):
        self.assert_same("\n".join(f"drill {drill['name']} seed=5" for drill in self.data("drill")["drills"]))

    def test_the_english_lessons_run_with_their_expect_and_focus(self):
        for lesson in LESSONS.glob("*.md"):
            self.write("talk.md", lesson.read_bytes())
            done = self.start("--lang=zh", "--quiet", "-c", "run talk.md")
            self.assertEqual(done.returncode, 0, f"{lesson.name}: {done.stderr}")

    def test_focus_finds_a_panel_by_a_word_of_its_english_title(self):
        shown = self.picture("lang zh", "new bloom", "add a", "focus wrong")
        self.assertEqual(re.findall("┌─ (\\S+)", shown)[-1], "误判率有多高？")

    def test_saved_work_is_the_same(self):
        self.succeed("new bloom 甲 m=1e4", "add 北京", "new minhash", "add sample=chinese", "save english.txt")
        self.succeed("语言 zh", "新建 布隆过滤器 甲 m=1万", "添加 北京", "新建 最小哈希", "添加 sample=chinese", "保存 中文.txt")
        self.assertEqual((self.folder / "中文.txt").read_text("utf-8").replace("中文", "english"),
                         (self.folder / "english.txt").read_text("utf-8"))


class Reading(ProgramTest):
    def assert_well_set(self, *commands):
        done = self.start("--lang=zh", "--size=80x24", *dash_c(commands))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("{{", done.stdout)
        for line in done.stdout.splitlines():
            if line.startswith(("│", "┌", "└")):
                self.assertEqual(width(line), 80, line)
                self.assertNotRegex(line, "│ [，。、；：？！）”]|[（“] *│")
        return done.stdout

    def test_every_lesson_meets_its_expectations_and_fits(self):
        for lesson in self.data("lesson")["lessons"]:
            self.assertRegex(self.assert_well_set(f"lesson {lesson['name']}"), HAN)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_commands_that_lessons_name_exist(self):
        text = "".join(path.read_text("utf-8") for path in LESSONS.glob("zh_CN/*.md"))
        self.succeed(*set(re.findall(r"`(练习 \w+)`", text)))
        self.succeed(*(f"{command} out=copy.md" for command in set(re.findall(r"`(课程 (?!退出)\w+)`", text))))

    def test_the_example_on_each_help_page_runs_as_it_is_shown(self):
        for entry in (entry for group in self.data("help").values() for entry in group):
            page = self.start("--lang=zh", "--size=200x24", "help", entry["name"]).stdout.partition("┌─ 示例")[2]
            example = "\n".join(re.findall(r"(?m)^│ (.*?) *│", page.partition("└")[0]))
            self.assertEqual(len(example.strip().splitlines()), len(entry["example"].splitlines()), entry["name"])
            self.assertEqual(self.start("--quiet", stdin=example).returncode, 0, example)

    def test_every_drill_fits_and_counts_in_wan_and_yi(self):
        commands = [command for drill in self.data("drill")["drills"]
                    for command in (f"drill {drill['name']} seed=5", "answer")]
        shown = self.assert_well_set(*commands)
        self.assertRegex(shown, r"\d+ 亿个 URL")
        self.assertNotRegex(shown, "illion")

    def test_every_help_page_fits(self):
        listed = self.data("help")
        self.assert_well_set(*(f"help {entry['name']}" for entry in listed["commands"] + listed["kinds"]))

    def test_what_is_suggested_can_be_typed(self):
        for kind in self.data("help")["kinds"]:
            shown = self.picture("lang zh", f"new {kind['name']}")
            suggested = re.search(r"(?:试试：|│   )(添加 .*?) *(?:  |│)", shown)
            self.succeed(f"new {kind['name']}", suggested[1])
