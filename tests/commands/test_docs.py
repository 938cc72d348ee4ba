"""The manual's examples run, its links lead somewhere, and its reference is current."""
import pathlib
import re
import shlex
import subprocess

from harness import ProgramTest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]

# test_library.py runs the Python, and test_install.py the shell of installing.md; the README's starts these tests.
RUN_ELSEWHERE = {("library.md", "python"), ("installing.md", "sh"), ("README.md", "sh"), ("files.md", "sh")}


def found(pattern):
    matches = [(page, match) for page in PAGES for match in re.findall(pattern, page.read_text("utf-8"), re.M | re.S)]
    assert matches, pattern
    return matches


class Manual(ProgramTest):
    def test_every_script_runs(self):
        for _, script in found(r"^```hashscope\n(.*?)^```"):
            done = self.start("--json", stdin=script)
            self.assertEqual(done.returncode, 0, script + done.stdout[-500:])

    def test_every_capture_is_what_the_program_prints(self):
        for _, (arguments, output) in found(r"^```console\n\$ hashscope ([^\n]*)\n(.*?)^```"):
            self.assertEqual(self.start(*shlex.split(arguments)).stdout, output)

    def test_no_example_is_of_a_kind_that_nothing_runs(self):
        for page, language in found(r"^```(\w*)\n.*?^```"):
            if language not in ("hashscope", "console", "text"):
                self.assertIn((page.name, language), RUN_ELSEWHERE)

    def test_every_link_has_a_target(self):
        for page, (path, anchor) in found(r"\]\(([^):#]*)(?:#([^)]*))?\)"):
            target = page.parent / path if path else page
            self.assertTrue(target.exists(), f"{page.name}: {path}")
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                anchors = [re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in headings]
                self.assertIn(anchor, anchors, page)

    def test_the_reference_is_what_the_tables_give(self):
        fresh = subprocess.check_output([pathlib.Path(self.program).with_name("write_manual"), "markdown"])
        self.assertTrue(fresh == (ROOT / "docs/commands.md").read_bytes(), "Run ./dev reference")
