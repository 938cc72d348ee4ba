"""The manual's way to install, from a source archive and from a clone, as a user who is not root."""
import json
import os
import pathlib
import pwd
import re
import shutil
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
EXAMPLES = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs/installing.md").read_text(), re.M | re.S)
INSTALL, MAKE_ARCHIVE = (next(text for text in EXAMPLES if mark in text) for mark in ("meson install", "meson dist"))


class Installing(unittest.TestCase):
    def setUp(self):
        """The working tree, as it stands, becomes a repository of the user's own."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = pathlib.Path(folder.name)
        self.as_user = {}
        ignore = shutil.ignore_patterns(".git", "build", "node_modules", "__pycache__")
        shutil.copytree(ROOT, self.home / "origin", ignore=ignore)
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            subprocess.check_call(["chown", "-R", str(nobody.pw_uid), self.home])
        self.shell("git init -q . && git add -A && git -c user.name=test -c user.email=test commit -qm all", "origin")

    def shell(self, script, folder="."):
        done = subprocess.run(["bash", "-ec", script], cwd=self.home / folder, text=True, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **self.as_user,
                              env={"HOME": self.home, "PATH": f"{self.home}/.local/bin:/usr/bin:/bin"})
        self.assertEqual(done.returncode, 0, done.stdout[-3000:])
        return done.stdout

    def install_and_use(self):
        self.assertNotEqual(self.shell("id -u"), "0\n")
        self.assertNotIn("warning:", self.shell(INSTALL, "source"))
        self.shell("rm -rf origin source")
        lessons = json.loads(self.shell("hashscope --json lesson"))["data"]["lessons"]
        self.assertGreater(len(lessons), 1)
        for lesson in lessons:
            self.assertIn(f"That was the lesson {lesson['name']}.", self.shell(f"hashscope lesson {lesson['name']}"))
        self.assertIn("Wrote a.png", self.shell("hashscope -c 'new bloom' -c 'export a.png'"))
        self.assertIn("hashscope - see", self.shell("man hashscope"))
        self.assertIn("_hashscope", self.shell(". .local/share/bash-completion/completions/hashscope; complete -p"))
        self.assertTrue((self.home / ".local/share/doc/hashscope/docs/limits.md").exists())

    def test_from_an_archive(self):
        self.shell(MAKE_ARCHIVE, "origin")
        self.shell("mkdir source; tar -xf origin/build/dist/meson-dist/*.tar.xz -C source --strip-components=1")
        self.assertFalse((self.home / "source/.git").exists())
        self.install_and_use()

    def test_from_a_clone(self):
        self.shell("git clone -q origin source")
        self.install_and_use()


class DebianPackage(unittest.TestCase):
    def test_the_package_names_what_it_needs_and_its_program_runs(self):
        package = subprocess.check_output([ROOT / "dev", "deb"], text=True).strip()
        depends = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
        for name in ("libglib2.0-0", "libreadline8", "libsdl2-2.0-0", "fonts-inter"):
            self.assertIn(name, depends)
        subprocess.check_output(["apt-get", "install", "--simulate", package])
        with tempfile.TemporaryDirectory() as folder:
            subprocess.check_call(["dpkg-deb", "--extract", package, folder])
            self.assertTrue(os.path.exists(f"{folder}/usr/share/man/man1/hashscope.1.gz"))
            said = subprocess.check_output([f"{folder}/usr/bin/hashscope", "lesson", "tour"], text=True)
        self.assertIn("That was the lesson tour.", said)
