"""Lessons at a prompt, and work that outlives its terminal."""
from terminal import TerminalTest


class Paging(TerminalTest):
    def test_pages_turn_both_ways_and_a_learner_may_type(self):
        self.open()
        self.expect("try: lesson tour")
        self.enter("lesson tour")
        self.expect(r"(?s)1/5  Enter.*This is a bitmap")
        self.enter("drop days", "")
        self.expect(r"(?s)2/5.*Can the filter be sure")
        self.press("PageDown")
        self.expect(r"(?s)3/5.*false positive")
        self.press("PageUp", "PageUp")
        self.expect(r"(?s)1/5.*days>")
        self.enter("", "", "", "", "")
        self.expect("That was the lesson tour")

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

    def test_leaving_on_purpose_offers_nothing(self):
        self.restart_after(lambda: self.press("C-d"))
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
