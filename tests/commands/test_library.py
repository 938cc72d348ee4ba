"""libhashscope, installed and then called from Python and from C."""
import os
import pathlib
import re
import subprocess
import sys

from harness import ProgramTest

MANUAL = pathlib.Path(__file__).resolve().parents[2] / "docs/library.md"


class Installed(ProgramTest):
    def setUp(self):
        super().setUp()
        self.output("meson", "install", "--no-rebuild", "--destdir", self.folder / "root", "-C",
                    pathlib.Path(self.program).parents[1])
        self.libraries = next(self.folder.rglob("libhashscope.so")).parent

    def output(self, *command, **variables):
        return subprocess.check_output(command, cwd=self.folder, env={**os.environ, **variables}, text=True)

    def test_the_manuals_example_gives_the_programs_signature(self):
        code, printed = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", MANUAL.read_text(), re.S).groups()
        self.assertEqual(self.output(sys.executable, "-c", code, LD_LIBRARY_PATH=self.libraries), printed)
        signature = self.data("new minhash k=3 coef=linear hash=sha256", "add the cat sat on as=A", "dump A")["values"]
        self.assertEqual(re.findall(r"\d+", printed), signature)

    def test_only_four_functions_are_exported_under_either_name(self):
        for name in "libhashscope.so", "libminhash_sve.so":
            self.assertEqual(self.output("nm", "-Dj", "--defined-only", self.libraries / name).split(), [
                "hashscope_minhash_kernel", "hashscope_minhash_update", "minhash_inner_scalar", "minhash_inner_sve"])

    def test_a_c_program_builds_with_pkg_config(self):
        self.write("a.c", "#include <hashscope.h>\n"
                          "int main(void) { uint64_t a = 3, b = 4, slot = 99; minhash_inner_sve(&a, &b, &slot, 1, 5);"
                          " hashscope_minhash_update(0, 0, 0, 0, 0, 0); return slot != 19; }")
        flags = self.output("pkg-config", "--cflags", "--libs", "hashscope",
                            PKG_CONFIG_SYSROOT_DIR=self.folder / "root", PKG_CONFIG_PATH=self.libraries / "pkgconfig")
        self.output("cc", "a.c", *flags.split())
        self.output("./a.out", LD_LIBRARY_PATH=self.libraries)

    def test_the_program_runs_from_any_folder(self):
        self.assertIn("Added 23 documents", self.output(next(self.folder.rglob("bin/hashscope")), "-c", "new minhash",
                                                        "-c", "add sample=english"))
