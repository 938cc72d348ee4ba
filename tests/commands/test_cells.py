"""add cells=: what `dump format=raw` wrote comes back, without its keys."""
import random
import struct

from harness import ProgramTest

INEXACT = ["bloom m=5003 k=4", "splitblock bytes=512", "counting m=5003 k=3", "cuckoo buckets=128 bits=11",
           "countmin width=1001 depth=3", "hll precision=9"]
EXACT = ["bitmap m=70001", "twobit m=70001", "roaring"]
KEYS = "add range=1..300"


class Cells(ProgramTest):
    def dumped(self, *commands):
        self.succeed(*commands, "dump format=raw out=dumped")
        raw = (self.folder / "dumped").read_bytes()
        (self.folder / "dumped").unlink()
        return raw

    def loaded(self, kind, *keys):
        self.write("cells", self.dumped(f"new {kind}", *keys))
        return [f"new {kind}", "add cells=cells"]

    def test_the_same_cells_come_back(self):
        for kind in INEXACT + EXACT:
            with self.subTest(kind):
                loading = self.loaded(kind, KEYS, "add 7 7 69999")
                self.assertEqual(self.dumped(*loading), (self.folder / "cells").read_bytes())
                self.assertAlmostEqual(self.data(*loading)["n"], 301, delta=0 if kind in EXACT else 45)
                self.assertEqual(self.data(*loading, "undo", "stats")["n"], 0)

    def test_cells_join_the_keys_that_are_there(self):
        for kind in INEXACT[:3] + INEXACT[4:] + EXACT:
            with self.subTest(kind):
                made, load = self.loaded(kind, KEYS)
                self.assertEqual(self.dumped(made, "add range=200..500", load, "add 9000"),
                                 self.dumped(made, KEYS, "add range=200..500", "add 9000"))
        made, load = self.loaded("cuckoo", "add a")
        self.assertIn("only while it is empty", self.refusal(made, "add b", load))

    def test_the_truth_is_unknown(self):
        loading = self.loaded("bloom n=300 p=1%", KEYS)
        results = self.data(*loading, "add pear", "test 5 pear")["results"]
        self.assertEqual([(each["answer"], each["truth"]) for each in results],
                         [("maybe", "unknown"), ("maybe", "member")])
        self.assertIn("the truth is unknown", self.notes(*loading))
        rate = self.data(*loading, "measure")
        self.assertEqual(rate["probes"], 100000)
        self.assertAlmostEqual(rate["rate"], 0.01, delta=0.004)

    def test_n_follows_the_cells(self):
        for kind in "bloom m=5003", "hll precision=9", "counting m=5003":
            loading = self.loaded(kind, KEYS)
            self.assertEqual(self.data(*loading, KEYS)["n"], self.data(*loading)["n"])
        self.assertIn("force=yes", self.refusal(*loading, "remove 5"))
        self.assertEqual(self.data(*loading, "remove range=1..300 force=yes")["n"], 0)
        for command in "why 5", "hunt":
            self.assertIn("came from a file", self.refusal(*loading, command))

    def test_a_sketch_claims_no_error(self):
        loading = self.loaded("hll", KEYS)
        self.assertIsNone(self.data(*loading, "stats")["error"])
        self.assertIn("no truth to measure", self.refusal(*loading, "measure"))
        self.assertNotRegex(self.picture(*loading), "in truth|off by")

    def test_other_hashing_is_refused(self):
        loading = self.loaded("bloom m=4096 k=3", KEYS)
        for command in "set k=4", "set seed=2", "sweep k=1..4", "measure trials=3":
            self.assertIn("cannot change", self.refusal(*loading, command))

    def test_saved_work_loads_them_again(self):
        for kind in "bloom m=4096", "roaring":
            self.assert_comes_back(self.loaded(kind, KEYS) + ["add 777"], ["test 5 777 778", "stats"])

    def test_a_wrong_file_adds_nothing(self):
        for kind, raw, cause in [("bloom m=64", bytes(9), "has 9 bytes"), ("bitmap m=12", b"\0\x10", "not the cells"),
                                 ("twobit m=8", b"\1\1", "not the cells"), ("counting m=3", b"\0\x10", "not the cells"),
                                 ("hll precision=4", b"\xff" * 12, "not the cells"), ("roaring", b"", "not the cells")]:
            self.write("cells", raw)
            _, _, refused, stats = self.replies(f"new {kind}", "add 1", "add cells=cells", "stats")
            self.assertIn(cause, refused["error"]["message"])
            self.assertEqual(stats["data"]["n"], 1)
        self.loaded("countmin width=20 depth=3", KEYS)
        self.assertIn("not the cells", self.refusal("new countmin width=15 depth=4", "add cells=cells"))
        for kind in "table", "minhash", "fuse":
            self.assertIn("Use `save`", self.refusal(f"new {kind}", "add cells=cells"))

    def test_roaring_takes_every_form_and_refuses_damage(self):
        chance = random.Random(1)
        values = {chance.randrange(1 << 16) for _ in range(9000)} | set(range(70000, 270000)) | {2 ** 32 - 1}
        self.write("values", "\n".join(map(str, values)))
        loading = self.loaded("roaring", "add file=values")
        raw = (self.folder / "cells").read_bytes()
        self.assertEqual((self.data(*loading)["n"], self.dumped(*loading)), (len(values), raw))
        self.assertIn("a larger m=", self.refusal("new roaring m=2^20", loading[1]))
        unordered = struct.pack("<IIHHIHH", 12346, 1, 0, 1, 16, 9, 3)
        for damaged in raw[:-1], raw + b"\0", raw[:6], raw[:7] + b"\1\1" + raw[9:], unordered:
            self.write("cells", damaged)
            self.assertIn("not the cells", self.refusal(*loading))
