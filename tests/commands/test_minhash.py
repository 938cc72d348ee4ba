"""Signatures, comparisons and the benchmark."""
from harness import LICENCES, ProgramTest

APPLES = ["add 我爱吃苹果和香蕉 as=A", "add 我爱吃苹果和橘子 as=B", "compare A B"]


class Signatures(ProgramTest):
    def test_the_small_check(self):
        signature = self.data("new minhash hash=sha256 a=1187,2143,3541 b=211,433,701",
                              'add "The cat sat on the mat" as=A', "dump A")["values"]
        self.assertEqual(signature, ["9750830381914813475", "571523170731067201", "2124241414593336014"])

    def test_every_instruction_set_signs_alike(self):
        script = f"new minhash k=131\nadd file={LICENCES}/GPL-3\ndump\n"
        sets = {row["isa"] for row in self.data("bench minhash rounds=1 panel=ladder")["rows"]}
        dumps = {self.start("--json", f"--isa={isa}", stdin=script).stdout for isa in sets}
        self.assertEqual(len(dumps), 1)
        self.assertIn('"count":131', dumps.pop())

    def test_the_standard_workload(self):
        bench = self.data("bench minhash rounds=1 panel=ladder")
        self.assertEqual(bench["signature_xor"], "276131574797524934")


class Comparing(ProgramTest):
    def test_two_licences(self):
        pair = self.data("new minhash k=1024", f"add dir={LICENCES}", "compare GPL-2 LGPL-2")
        sets = []
        for name in "GPL-2", "LGPL-2":
            with open(f"{LICENCES}/{name}", encoding="utf-8") as text:
                words = text.read().lower().split()
            sets.append(set(zip(words, words[1:])))
        self.assert_fields(pair, shared=len(sets[0] & sets[1]), union=len(sets[0] | sets[1]))
        self.assert_binomial(pair["agree"], 1024, pair["exact"])

    def test_chinese_is_not_split_at_spaces(self):
        for shingle, shared, union in ("word:2", 5, 9), ("word:1", 6, 10), ("space:1", 0, 2):
            self.assert_fields(self.data(f"new minhash shingle={shingle}", *APPLES), shared=shared, union=union)
        self.assertIn("one token", self.notes("new minhash shingle=space:1", *APPLES))

    def test_texts_shorter_than_a_shingle(self):
        script = ["new minhash shingle=word:3", "add red cat", "add blue dog", "compare A B"]
        self.assert_fields(self.data(*script), exact=0, estimate=0)
        self.assertIn("shorter than a shingle", self.notes(*script))
        self.assert_fields(self.data("new minhash", 'add ""', 'add ""', "compare A B"), exact=None, estimate=None)

    def test_very_unequal_sets(self):
        pair = self.data("new minhash shingle=none", "add range=1..5", "add range=1..1000", "compare A B")
        self.assertEqual(pair["exact"], 0.005)
        self.assertGreater(pair["high"], 0.005)

    def test_a_folder_names_what_it_skips(self):
        self.write("docs/a.txt", "one two three")
        self.write("docs/deep/b.txt", "one two four")
        self.write("docs/logo.png", b"\x89PNG\0\0")
        self.assertIn("logo.png", self.notes("new minhash", "add dir=docs"))
        self.assertEqual(self.data("new minhash", "add dir=docs", "compare a.txt deep/b.txt")["shared"], 1)

    def test_lines_are_named_by_number(self):
        self.write("lines", "a b c\n\na b c\n")
        self.assertEqual(self.data("new minhash", "add lines=lines", "compare 1 3")["estimate"], 1)

    def test_signatures_of_unlike_objects_do_not_compare(self):
        made = ["new minhash a", "add x y as=A", "new minhash b seed=2", "add x y as=B"]
        self.assertIn("differ in seed", self.refusal(*made, "compare @a @b A B"))
        self.assertEqual(self.data(*made, "set seed=1", "compare @a @b A B")["estimate"], 1)

    def test_the_error_narrows_as_k_grows(self):
        few, many = self.data("new minhash", *APPLES, "sweep k=16,1024 trials=100")["points"]
        self.assertAlmostEqual((few["high"] - few["low"]) / (many["high"] - many["low"]), 8, delta=3)
        self.assert_binomial(many["measured"] * 102400, 102400, 5 / 9)
