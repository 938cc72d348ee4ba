"""A lecture as a PDF, and its images."""
import os
import subprocess

from harness import ProgramTest

LECTURE = """## A question

> Would 14 hashes do better?

<!-- Take a show of hands. -->

## Steps

```hashscope
new bloom
add apple
```

## The end
"""


class Handouts(ProgramTest):
    def start(self, *arguments, **options):
        """leaks.txt can name Cairo's own leak only with slow unwinding."""
        return super().start(*arguments, env={**os.environ, "ASAN_OPTIONS": "fast_unwind_on_malloc=0"}, **options)

    def slides(self, name):
        return subprocess.run(["pdftotext", name, "-"], cwd=self.folder, capture_output=True, encoding="utf-8",
                              check=True).stdout.split("\f")[:-1]

    def test_an_ideograph_that_cairo_damages_is_drawn_and_can_be_selected(self):
        self.write("l.md", "## A\n\n如\n\n```hashscope hidden\nlist\n```\n")
        self.succeed("run l.md out=l.pdf")
        below_title = subprocess.check_output(["pdftoppm", "-gray", "-scale-to", "400", "-y", "40", "l.pdf"],
                                              cwd=self.folder).split(b"\n255\n", 1)[1]
        self.assertGreater(max(below_title) - min(below_title), 100)
        self.assertIn("如", self.slides("l.pdf")[0])

    def test_every_page_has_its_text_and_no_notes(self):
        self.write("l.md", LECTURE)
        written = self.data("run l.md out=l.pdf")
        slides = self.slides("l.pdf")
        self.assertEqual((written["pages"], written["slides"]), (3, len(slides)))
        self.assertGreater(len(slides), 3)
        self.assertIn("Would 14 hashes do better?", slides[0])
        self.assertNotIn("show of hands", "".join(slides))

    def test_a_script_becomes_pages_too(self):
        self.write("s.txt", "# Talk\nnew bloom\nask Is it there?\ntest pear\nsay It is not.\n")
        self.succeed("run s.txt out=s.pdf")
        first, second = self.slides("s.pdf")
        self.assertIn("Is it there?", first)
        self.assertIn("It is not.", second)

    def test_an_image_is_drawn_and_a_damaged_one_is_refused(self):
        self.succeed("new bloom", "export picture.png size=320x200")
        self.write("l.md", "## An image\n\n![bits](picture.png)\n")
        self.succeed("run l.md out=l.pdf")
        self.assertIn(b"/Image", (self.folder / "l.pdf").read_bytes())
        self.write("picture.png", "damaged")
        self.assertIn("line 3", self.refusal("run l.md"))
