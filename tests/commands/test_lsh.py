"""From text to signature to near-duplicates."""
import itertools
import random

from harness import ProgramTest

TEXTBOOK = ['new minhash h="(x+1) mod 5" h="(3x+1) mod 5"', "add sample=textbook"]


class Making(ProgramTest):
    def test_the_textbook_signatures(self):
        dumps = self.succeed(*TEXTBOOK, "dump S1", "dump S2", "dump S3", "dump S4")[2:]
        self.assertEqual(["".join(row) for row in zip(*(dump["data"]["values"] for dump in dumps))], ["1301", "0200"])

    def test_the_matrix_fills_row_by_row(self):
        self.assertRegex(self.picture(*TEXTBOOK, "step", "step"), r"(?s)h1 +1 +inf +↓ 2 +1 .*h2 +1 +inf +↓ 4 +1 ")

    def test_sets_may_be_written_with_braces(self):
        self.assertEqual(self.data(TEXTBOOK[0], "add {0, 03}", "dump")["values"], ["1", "0"])
        self.assertIn("not an integer", self.refusal(TEXTBOOK[0], "add cat"))
        self.assertIn("negative", self.refusal("new minhash h=x-5", "add 1"))

    def test_a_function_that_is_no_permutation_is_noted(self):
        self.assertRegex(self.notes('new minhash h="2x+1 mod 6" h="5x+2 mod 6"', "add 2 5"), "^h1 is not a perm[^.]*.$")

    def test_the_first_shingle_lowers_every_slot(self):
        first, second = self.succeed("new minhash", "add a b c d", "step", "step")[2:]
        self.assert_fields(first["data"], key="a b", after=128, steps=3)
        self.assert_binomial(second["data"]["after"], 128, 0.5)

    def test_a_union_needs_only_the_signatures(self):
        made = ["new minhash", "add a b c as=A", "add b c d as=B", "combine A B op=or as=C", "add a b c d as=D"]
        for more in [], ["set k=64 seed=5"], ["remove A B"]:
            self.assert_fields(self.data(*made, *more, "compare C D"), estimate=1, exact=1)
        self.assertIn("only unite", self.refusal(*made, "combine A B op=and"))

    def test_containment_stands_beside_jaccard(self):
        pair = self.data("new minhash shingle=none", "add range=1..1000", "add range=1..5", "compare A B")
        self.assert_fields(pair, exact=0.005, containment=1, a_in_b=0.005)

    def test_datasketch_bit_for_bit(self):
        self.assertEqual(self.data("new minhash preset=datasketch", "add hello", "dump")["values"][:2],
                         ["228630785", "3503718443"])
        self.assertEqual(self.data("new minhash", "add hello", "set preset=datasketch", "dump")["values"][0],
                         "228630785")


class Tuning(ProgramTest):
    def test_the_half_point_is_exact(self):
        self.assertAlmostEqual(self.data("size lsh bands=20 rows=5")["half_point"], 0.509, places=3)

    def test_three_rules(self):
        self.assert_fields(self.data("size lsh k=128 threshold=0.8"), bands=16, rows=6)
        self.assert_fields(self.data("size lsh catch=0.8:99% reject=0.3:5%"), bands=12, rows=5)
        theirs = self.data("size lsh k=128 threshold=0.8 rule=datasketch")
        self.assert_fields(theirs, bands=9, rows=13)
        self.assertAlmostEqual(theirs["choices"][0]["missed"], 0.6, places=2)

    def test_what_cannot_be_met_is_refused(self):
        self.assertIn("k=228", self.refusal("size lsh threshold=0.02"))
        self.assertIn("No bands", self.refusal("size lsh catch=0.5:99% reject=0.6:1%"))
        self.assertIn("take 200 slots", self.refusal("new minhash k=128 bands=20 rows=10"))

    def test_unused_slots_are_noted(self):
        self.assertIn("11 slots unused", self.notes("new minhash bands=9 rows=13"))

    def test_earlier_curves_stay(self):
        self.assertIn("20x4 20x5", self.picture("new minhash bands=20 rows=5", "set rows=4", "set rows=3"))

    def test_candidates_follow_the_curve(self):
        made = ["new minhash shingle=none rows=4", "add range=1..60", "add range=21..80"]
        for point in self.data(*made, "sweep bands=2,8,32")["points"]:
            self.assert_binomial(200 * point["measured"], 200, point["theory"])


class Pairs(ProgramTest):
    def families(self):
        """Writes 300 sets with pairs at every similarity, and gives each pair's."""
        generator, sets = random.Random(1), []
        for family in range(60):
            sets += [set(generator.sample(range(100 * family, 100 * family + 50), generator.randint(36, 50)))
                     for _ in range(5)]
        self.write("sets", "".join(" ".join(map(str, sorted(each))) + "\n" for each in sets))
        return {(str(i), str(j)): len(a & b) / len(a | b)
                for (i, a), (j, b) in itertools.combinations(enumerate(sets, 1), 2) if a & b}

    def test_nearly_all_are_found_and_none_is_wrong(self):
        similarity = self.families()
        for threshold in 0.7, 0.8:
            search = self.data("new minhash shingle=none", "add lines=sets", f"pairs threshold={threshold} truth=yes")
            true = {pair: exact for pair, exact in similarity.items() if exact >= threshold}
            for pair in search["pairs"]:
                self.assertAlmostEqual(pair["exact"], true[pair["a"], pair["b"]])
            self.assertEqual(len({(pair["a"], pair["b"]) for pair in search["pairs"]}) + search["missed"], len(true))
            self.assertGreaterEqual(search["count"], 0.99 * len(true))

    def test_why_opens_a_found_and_a_missed_pair(self):
        self.families()
        script = ["new minhash shingle=none", "add lines=sets", "pairs rule=datasketch truth=yes"]
        search = self.data(*script)
        for verdict, pairs in ("found", "pairs"), ("missed", "missed_pairs"):
            why = self.data(*script, "why {a} {b}".format(**search[pairs][-1]))
            self.assert_fields(why, verdict=verdict, bands=9, rows=13, candidate=verdict == "found")

    def test_the_threshold_is_a_cut_only_after_the_exact_check(self):
        made = ["new minhash shingle=none", "add range=1..100", "add range=1..80", "add range=22..100"]
        self.assertEqual([(pair["a"], pair["b"]) for pair in self.data(*made, "pairs")["pairs"]], [("A", "B")])
        self.assertRegex(self.notes(*made, "pairs"), r"missed 0\.77\d% of the time")

    def test_threshold_1_and_empty_documents(self):
        search = self.data("new minhash", "add a b c", "add A  B C", "add a b d", 'add ""', 'add ""',
                           "pairs threshold=1")
        self.assert_fields(search, count=1, clusters=[["A", "B"]])

    def test_thousands_of_copies_are_counted_not_listed(self):
        self.write("copies", "one and the same text\n" * 30000 + "something else\n")
        search = self.data("new minhash", "add lines=copies", "pairs")
        self.assert_fields(search, count=30000 * 29999 // 2, truncated=True, cluster_count=1)
        self.assertEqual(len(search["pairs"]), 100000)

    def test_tsv_cells_stay_text(self):
        self.succeed("new minhash", 'add a b as="=1+1"', 'add a b as="x\ty"', "pairs out=pairs.tsv")
        self.assertEqual((self.folder / "pairs.tsv").read_text(), "a\tb\testimate\texact\n'=1+1\tx\\ty\t1\t1\n")

    def test_the_samples_have_pairs_at_many_similarities(self):
        for sample in "english", "chinese":
            pairs = self.data("new minhash", f"add sample={sample}", "pairs threshold=0.2")["pairs"]
            self.assertGreaterEqual(len({int(10 * pair["exact"]) for pair in pairs}), 8)
