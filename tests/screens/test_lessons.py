"""Lessons at a prompt, and work that outlives its terminal."""
import os

from terminal import TerminalTest


class Paging(TerminalTest):
    def test_pages_turn_both_ways_and_a_learner_may_type(self):
        self.open()
        self.expect("try: lesson tour")
        self.enter("lesson tour")
        self.expect(r"(?s)1/8  Enter.*Every picture here")
        self.enter("turn 4", "drop cities")
        self.expect(r"(?s)4/8.*Can the filter be sure")
        self.assertNotIn("false positive", self.screen())
        self.press("PageDown", "PageDown", "PageDown")
        self.expect(r"(?s)4/8.*false positive.*cities>")
        self.enter("turn 3")
        self.press(*["PageUp"] * 3)
        self.expect(r"(?s)2/8.*days>")

    def test_a_lecture_outlasts_its_last_page_and_follows_its_file(self):
        lecture = "## One\n```hashscope hidden\nnew bloom m=100 k=2\nstats\n```\n- first {{k}}\n- second\n"
        self.write("talk.md", lecture)
        self.open()
        self.enter("run talk.md")
        self.expect("first 2")
        self.assertNotIn("second", self.screen())
        self.enter("set k=5", "")
        self.expect(r"(?s)first 5.*second")
        self.enter("", "")
        self.expect(r"(?s)second.*This is the last page")
        self.write("talk.md", lecture + "- $\\nonsense$")
        self.expect(r"(?s)second.*talk.md, line 8: .nonsense is not")
        self.write("talk.md", lecture + "- third")
        self.expect("third")

    def test_a_script_turns_to_a_page_too(self):
        self.write("talk.txt", "new bloom\nask One?\nadd pear\nask Two?\nask Three?\nsay Four.")
        self.open()
        self.enter("run talk.txt", "turn 3")
        self.expect(r"(?s)3/4.*Three")
        self.enter("turn 1")
        self.expect(r"(?s)1/4.*One")

    def test_the_plain_prompt_waits_too(self):
        self.write("talk.txt", "# My talk\nnew bloom\nask Ready?\nadd pear\nsay Done.")
        self.open("--plain", first="lesson tour")
        self.enter("run talk.txt")
        self.expect(r"(?s)Ready\?.*bloom> ?\n*\Z")
        self.assertNotIn("Added", self.screen())
        self.press("PageDown")
        self.expect(r"(?s)pear.*2/2.*Done\.")


class Recovery(TerminalTest):
    def restart_after(self, end):
        self.open()
        self.enter("new bloom kept", "add 北京 pear")
        self.expect("holds 2 keys")
        end()
        self.expect(r"status=\d+")
        self.enter(f"clear; {self.program}")
        self.expect("see hashing work")

    def test_work_survives_a_crash(self):
        self.restart_after(lambda: self.press("C-\\"))
        self.expect("left unsaved work")
        self.enter("recover", "test 北京")
        self.expect(r"(?s)maybe.*kept>")

    def test_ctrl_d_keeps_the_work_and_says_so(self):
        def leave():
            self.enter("lesson tour")
            self.expect("1/8")
            self.press("C-d")
            self.expect("Your unsaved work is kept")
        self.restart_after(leave)
        self.enter("new bitmap kept", "recover", "list")
        self.expect(r"(?s)kept +bitmap +0 .*kept_recovered +bloom +2 ")
        self.enter("save work", "recover")
        self.expect("There is no unsaved work")

    def test_ctrl_d_keeps_what_was_made_during_a_lesson(self):
        self.open("--plain", first="lesson tour")
        self.enter("lesson tour", "new bitmap mine", "add 5")
        self.expect("mine holds 1 key")
        self.press("C-d")
        self.expect("Your unsaved work is kept")
        self.enter(f"clear; {self.program} -c recover -c 'stats @mine'")
        self.expect("mine holds 1 key in")

    def test_one_changed_input_costs_only_its_own_keys(self):
        def leave():
            self.enter("add file=keys", "add fig", "new bitmap other", "add 7")
            self.expect("other holds 1 key")
            self.press("C-d")
            self.expect("status=0")
            self.write("keys", "changed")
        self.write("keys", "a\nb")
        self.restart_after(leave)
        self.enter("recover")
        self.expect(r"(?s)not all of the work.*recovery copy stays")
        self.write("keys", "a\nb")
        self.enter("recover", "list")
        self.expect(r"(?s)kept +bloom +3 .*other +bitmap +1 .*kept_recovered +bloom +5 ")

    def test_recovering_without_a_prompt_keeps_the_copy_until_it_is_saved(self):
        self.restart_after(lambda: self.press("C-d"))
        state = {"env": {**os.environ, "XDG_STATE_HOME": str(self.folder)}}
        for command, expected in ("list", "1 object"), ("save work", "1 object"), ("list", "no unsaved work"):
            self.assertIn(expected, self.start("-c", "recover", "-c", command, **state).stdout)

    def test_saving_in_a_lesson_saves_the_users_own_objects_too(self):
        self.open()
        self.enter("new bloom days", "add pear", "lesson tour", "turn 2", "save work")
        self.expect("Saved 2 objects")
        self.assertRegex(self.start("-c", "run work", "-c", "list").stdout, r"> +days +bloom +1 .*\n.*days2 +bitmap")

    def test_a_relative_state_folder_is_ignored(self):
        self.open(before="XDG_STATE_HOME=relative")
        self.enter("new bloom")
        self.expect("bloom>")
        self.assertEqual([(self.folder / name).exists() for name in ("relative", ".local/state")], [False, True])

    def test_quit_offers_nothing(self):
        self.restart_after(lambda: self.enter("quit"))
        self.enter("recover")
        self.expect("There is no unsaved work")

    def test_work_survives_a_closed_terminal(self):
        self.open()
        self.tmux("new-window", f"ASAN_OPTIONS=detect_leaks=0 {self.program}")
        self.expect("see hashing work")
        self.enter("new bitmap kept", "add 7")
        self.expect("holds 1 key")
        self.tmux("kill-window")
        self.wait_for(lambda: self.enter("recover") or self.screen(), "kept>")


class InChinese(TerminalTest):
    def test_a_chinese_locale_gives_a_chinese_first_screen_and_round(self):
        self.open(before="LC_ALL= LANGUAGE= LANG=zh_CN.UTF-8", first="试试：课程 入门")
        self.expect("把“上海”映射到")
        self.enter("刷题")
        self.expect("第 1 题")
        self.enter("位图")
        self.expect("答对了")
        self.enter("语言 en")
        self.expect("F1 Help")
        self.enter("退出")
        self.expect("status=0")

    def test_a_round_takes_over_from_the_last_page_of_a_lesson(self):
        self.open("--lang=zh", first="试试")
        self.enter("课程 入门", "翻页 2", "上一页")
        self.expect("1/8")
        self.enter("翻页 8", "练习 电话号码", "")
        self.expect("请作答")

    def test_a_terminal_that_is_not_utf8_is_told_so_and_gets_only_ascii(self):
        self.open("--lang=zh", before="LC_ALL= LANGUAGE= LANG=zh_CN.GBK", first="This terminal is GBK")
        self.enter("new bloom")
        self.expect("Made a Bloom filter")
        self.assertTrue(self.screen().isascii(), self.screen())
