"""The manual's examples run, and its links lead somewhere."""
import pathlib
import re
import shlex

from harness import ProgramTest

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def found(pattern):
    matches = [(page, match) for page in PAGES for match in re.findall(pattern, page.read_text("utf-8"), re.M | re.S)]
    assert matches, pattern
    return matches


class Manual(ProgramTest):
    def test_every_script_runs(self):
        for _, script in found(r"^```hashscope\n(.*?)^```"):
            self.succeed(*script.splitlines())

    def test_every_capture_is_what_the_program_prints(self):
        for _, (arguments, output) in found(r"^```console\n\$ hashscope ([^\n]*)\n(.*?)^```"):
            self.assertEqual(self.start(*shlex.split(arguments)).stdout, output)

    def test_every_link_has_a_target(self):
        for page, target in found(r"\]\(([^):#]+)[#)]"):
            self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_every_command_and_kind_is_in_the_reference(self):
        reference = (ROOT / "docs/commands.md").read_text("utf-8")
        listed = self.data("help")
        for entry in listed["commands"] + listed["kinds"]:
            self.assertRegex(reference, rf"`{entry['name']}\b")
