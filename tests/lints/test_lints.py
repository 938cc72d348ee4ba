"""Each of the project's own lints finds the fault that it is for."""
import hashlib
import pathlib
import sys
import tempfile
import unittest

sys.path.insert(0, str(pathlib.Path(__file__).parent))
import layers  # noqa: E402
import messages  # noqa: E402
import translations  # noqa: E402


def including(*headers):
    return "".join(f"#include {header}\n" if header[0] == "<" else f'#include "{header}"\n' for header in headers)


class Layers(unittest.TestCase):
    def assert_fault(self, words, sources):
        self.assertIn(words, "\n".join(layers.faults(sources)))

    def test_every_row_may_include_the_rows_below_and_none_above(self):
        for below, above in zip(layers.ROWS, layers.ROWS[1:]):
            self.assert_fault("may not include", {f"{below}/a.c": including(f"{above}/b.h")})
        self.assertEqual(list(layers.faults({"app/model/a.c": including("core/base/b.h", "<glib.h>")})), [])

    def test_a_loose_file_is_found(self):
        self.assert_fault("no folder", {"views/a.c": ""})
        self.assert_fault("no folder", {"app/a.c": ""})

    def test_a_cycle_of_modules_is_found(self):
        self.assert_fault("modules", {"app/model/a.c": including("app/model/b.h"),
                                      "app/model/b.c": including("app/model/a.h")})

    def test_a_cycle_of_folders_is_found(self):
        self.assert_fault("folders", {"app/commands/x/a.c": including("app/commands/y/b.h"),
                                      "app/commands/y/c.c": including("app/commands/x/d.h")})

    def test_only_the_platform_goes_beyond_posix(self):
        self.assert_fault("<sys/sendfile.h>", {"app/input/a.c": including("<sys/sendfile.h>")})
        self.assert_fault("<unistd.h>", {"core/tables/a.c": including("<unistd.h>")})
        self.assertEqual(list(layers.faults({"app/platform/a.c": including("<sys/sendfile.h>")})), [])

    def test_slides_do_not_use_cairo(self):
        self.assert_fault("<cairo.h>", {"views/slides/a.c": including("<cairo.h>")})

    def test_a_private_header_stays_in_its_folder(self):
        self.assert_fault("private", {"app/kinds/a.c": including("app/model/object_private.h")})

    def test_no_command_or_renderer_knows_a_kind(self):
        self.assert_fault("only a kind", {"app/commands/a.c": including("app/kinds/minhash/lanes.h")})
        self.assert_fault("its state", {"app/commands/a.c": "filter = object_state(object);"})
        self.assert_fault("name a kind", {"app/commands/a.c": 'kind_find("bloom", place, error);'})
        self.assert_fault("a renderer", {"views/cells/a.c": including("views/kinds/filter.h")})

    def test_only_simd_knows_an_instruction_set(self):
        self.assert_fault("instruction set", {"core/base/a.c": "#ifdef __AVX2__"})


class Messages(unittest.TestCase):
    def test_each_way_to_piece_a_message_together_is_found(self):
        for code in ('n == 1 ? "" : "s"', 'many ? _(", and others") : ""', '_("It has %" PRIu64 " keys.")'):
            self.assertEqual(len(list(messages.fragments(code))), 1, code)

    def test_a_choice_between_whole_sentences_passes(self):
        self.assertEqual(list(messages.fragments('is_add ? _("Added %s.") : _("Removed %s.")')), [])


class Translations(unittest.TestCase):
    LESSON = "# A\n\n## B\n\n> Why?\n\n```hashscope\nnew bloom\n```\n"
    MESSAGE = '\n#, c-format\nmsgid "%s has %u."\nmsgstr "{}"\n'

    def catalogue_faults(self, entries):
        header = (translations.ROOT / "po/zh_CN.po").read_text("utf-8").partition("\n\n")[0] + "\n"
        with tempfile.TemporaryDirectory() as name:
            catalogue, template = pathlib.Path(name, "a.po"), pathlib.Path(name, "a.pot")
            catalogue.write_text(header + entries, "utf-8")
            template.write_text(header + self.MESSAGE.format(""), "utf-8")
            return translations.catalogue_faults(catalogue, template)

    def test_a_whole_catalogue_passes_with_its_arguments_in_any_order(self):
        self.assertEqual(self.catalogue_faults(self.MESSAGE.format("%2$u 属于 %1$s。")), [])

    def test_a_missing_stale_or_mismatched_message_is_found(self):
        good = self.MESSAGE.format("%s 有 %u。")
        for entries in ("", self.MESSAGE.format(""), good.replace("c-format", "fuzzy, c-format"),
                        good + '\nmsgid "gone"\nmsgstr "没了"\n', self.MESSAGE.format("%u 属于 %s。"),
                        self.MESSAGE.format("%s 有。")):
            self.assertTrue(self.catalogue_faults(entries), entries)

    def test_a_lesson_must_have_the_same_pages(self):
        self.assertEqual(translations.lesson_faults(self.LESSON, self.LESSON.replace("Why", "为什么")), [])
        self.assertIn("3 pages", translations.lesson_faults(self.LESSON, self.LESSON + "\n## C\n")[0])
        self.assertEqual(translations.lesson_faults(self.LESSON, self.LESSON.replace("> ", "")),
                         ["page 2 differs from the English in its questions"])

    def test_a_lesson_whose_english_has_changed_is_found(self):
        recorded = hashlib.sha256(self.LESSON.encode()).hexdigest() + "  a.md\n"
        self.assertEqual(translations.stale_faults(self.LESSON, recorded, "a.md"), [])
        self.assertTrue(translations.stale_faults(self.LESSON + "More.\n", recorded, "a.md"))
