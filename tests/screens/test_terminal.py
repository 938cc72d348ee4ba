"""The full screen and the plain prompt, typed into."""
from terminal import TerminalTest


class FullScreen(TerminalTest):
    def test_a_job_is_drawn_while_it_runs(self):
        self.open()
        self.enter("distinct random=1e11 among=1e7 mem=1MiB")
        self.expect(r"(?s)against the budget.*memory.*of 1 MiB.*s left")
        self.press("C-c")
        self.expect(r"(?s)see hashing work.*Interrupted")

    def test_chinese_is_typed_edited_and_found_again(self):
        self.open(before="LC_ALL=C")
        self.enter("new bloom 城市")
        self.type("add 北京海")
        self.press("Left")
        self.type("上")
        self.expect_state("cursor_x", len(" ____> add ______"))
        self.press("Enter")
        self.expect("sends 北京上海 to bit")
        self.enter("stats")
        self.press("C-r")
        self.type("京上")
        self.expect("search.*add 北京上海")

    def test_history_outlives_the_program(self):
        self.open()
        self.enter("new bitmap kept")
        self.press("C-d")
        self.expect("status=0")
        self.expect_state("alternate_on", 0)
        self.press("Up", "Enter")
        self.expect("see hashing work")
        self.press("Up")
        self.expect("> new bitmap kept")

    def test_tab_completes(self):
        self.write("my words.txt", "a\nb\n")
        self.open()
        self.enter("new blo\t", "ad\tfil\tmy\t")
        self.expect("holds 2 keys")
        self.type("s\t")
        self.expect("Tab: .*show +size")

    def test_a_paste_waits_for_enter(self):
        self.open()
        self.tmux("load-buffer", "-", stdin="new bitmap\nadd 1 2\nadd 3")
        self.tmux("paste-buffer", "-p")
        self.expect(r"> new bitmap\\nadd 1 2")
        self.press("Enter")
        self.expect("holds 3 keys")

    def test_arrows_turn_a_parameter_and_undo_turns_it_back(self):
        self.open()
        self.enter("new bloom", "add range=1..20")
        self.press("Right")
        self.expect("m = 128 bits, k = 4, n = 20")
        self.press("]", "Left")
        self.expect("m = 96 bits, k = 4, n = 20")
        self.enter("undo")
        self.expect("m = 128 bits, k = 4, n = 20")

    def test_function_keys_step_and_play(self):
        self.open()
        self.press("F3")
        self.enter("add pear")
        self.press("F6", "F6", "F6")
        self.expect("step 0 / 3")
        self.press("F7")
        self.expect("step 1 / 3")
        self.press("F8")
        self.expect("step 3 / 3")

    def test_the_picture_follows_the_size(self):
        self.open()
        self.enter("new bloom", "add pear")
        for width, height in (3, 2), (80, 24), (140, 45):
            self.tmux("resize-window", "-x", str(width), "-y", str(height))
            if width > 3:
                self.expect(f"^┌(?=.*The bits).{{{width - 2}}}┐$")

    def test_ctrl_c_keeps_the_first_keys(self):
        self.open()
        self.enter("new bloom m=1e6", "add range=1..1e15")
        self.expect("Ctrl-C stops it")
        self.press("C-c")
        self.expect(r"The first [\d,]+ keys went through")
        self.type("half a line")
        self.expect("half a line")
        self.press("C-c")
        self.expect("^ bloom>  +try: ")
        self.enter("undo", "stats")
        self.expect("holds 0 keys")

    def test_ctrl_z_gives_the_terminal_back(self):
        self.open()
        self.enter("new bloom", "add pear")
        self.expect("holds 1 key")
        self.press("C-z")
        self.expect("Stopped")
        self.expect_state("alternate_on", 0)
        self.enter("fg")
        self.expect("The bits")
        self.press("F6")
        self.expect("step 2 / 3")

    def test_ctrl_z_suspends_long_work(self):
        self.open()
        self.enter("new bloom", "add range=1..1e15")
        self.expect("Ctrl-C stops it")
        self.press("C-z")
        self.expect("Stopped")
        self.enter("fg")
        self.expect("Ctrl-C stops it")
        self.press("C-c")
        self.expect(r"(?s)The bits.*keys went through")

    def test_ctrl_z_with_no_shell_above_goes_on(self):
        self.open()
        for options, first in ("", "see hashing work"), ("--plain", "try `new bloom`"):
            self.tmux("new-window", "setsid", "--ctty", "--wait", self.program, *options.split())
            self.expect(first)
            self.enter("new bloom here")
            self.expect("here>")
            self.press("C-z")
            self.wait_for(lambda: self.enter("add pear") or self.screen(), "here holds 1 key")
            self.enter("quit")
            self.expect_state("session_windows", 1)

    def test_an_inputrc_may_bind_the_arrows(self):
        self.write("inputrc", r'"\e[A": history-search-backward')
        self.open(before="INPUTRC=inputrc")
        self.enter("new bitmap first", "stats")
        self.expect("holds 0 keys")
        self.type("ne")
        self.press("Up")
        self.expect("^ first> new bitmap first *$(?!\n +Made)")

    def test_the_terminal_is_restored_after_a_signal(self):
        self.open(before="sh -c 'echo $$ >pid; exec \"$0\"'")
        for name in "TERM", "ABRT":
            self.tmux("run-shell", f"kill -{name} $(cat {self.folder}/pid)")
            self.expect_state("alternate_on", 0)
            self.expect(r"status=1\d\d\nshell\$")
            self.enter(f"clear; echo {name}=$(stty -a | grep -c ' icanon .* echo ')")
            self.expect(f"^{name}=1$")
            self.press("Up", "Up", "Enter")
            self.expect("see hashing work")


class Plain(TerminalTest):
    def test_reports_scroll_by(self):
        self.open("--plain", first="try `new bloom`")
        self.enter("new blo\t", "add 北京")
        self.expect(r"holds 1 key\.\nTry: test 42\nbloom>$")
        self.expect_state("alternate_on", 0)
        self.enter("quit")
        self.expect("status=0")

    def test_ctrl_backslash_restores_the_terminal(self):
        self.write("run.sh", 'trap : QUIT; "$1" --plain; echo restored=$(stty -a | grep -c " icanon .* echo ")')
        self.open(before="sh run.sh", first="try `new bloom`")
        self.enter("new bloom")
        self.expect("bloom>")
        self.press("C-\\")
        self.expect("restored=1")

    def test_clear_needs_no_colour(self):
        self.open("--plain", before="NO_COLOR=1", first="try `new bloom`")
        self.enter("clear")
        self.expect(r"\ATry: .*\n>")

    def test_a_terminal_that_cannot_draw_gets_the_prompt(self):
        self.open(before="TERM=dumb", first="try `new bloom`")
        self.enter("hash a fn=bkdr")
        self.expect("bkdr of a is 97")

    def test_no_color_is_honoured(self):
        self.open("new bloom", before="NO_COLOR=1", first="status=0")
        self.assertNotIn("\x1b[", self.tmux("capture-pane", "-p", "-e"))
