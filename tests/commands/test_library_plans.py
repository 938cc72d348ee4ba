"""size bloom for=."""
from harness import ProgramTest


class Libraries(ProgramTest):
    """The figures come from Guava 31.1, RocksDB 7.8.3 and DuckDB 1.5.1."""

    def test_guava(self):
        for plan, k, size, hits in ("n=1e6 p=1%", 7, 1198136, 20135), ("n=1e5 p=0.01%", 13, 239632, 192):
            data = self.data(f"size bloom {plan} for=guava")
            self.assert_fields(data, k=k, bytes=size)
            self.assert_binomial(hits, 2000000, data["fpr_theory"])

    def test_rocksdb(self):
        for p, bits, size, hits, tries in ("0.96%", 10, 125061, 2801, 300000), ("0.0255%", 19.2, 240005, 274, 1000000):
            data = self.data(f"size bloom n=1e5 p={p} for=rocksdb")
            self.assert_fields(data, bits_per_key=bits, bytes=size)
            self.assert_binomial(hits, tries, data["fpr_theory"])
            self.assertIn(f"NewBloomFilterPolicy({bits})", data["snippet"])

    def test_parquet(self):
        for plan, size in ("n=1e6 p=1%", 2**21), ("n=1e5 p=0.1%", 2**18), ("n=3e4 p=5%", 2**15):
            self.assertEqual(self.data(f"size bloom {plan} for=parquet")["bytes"], size)

    def test_only_n_and_p_make_a_plan(self):
        for plan in "bloom n=9", "bloom n=9 p=1% k=3", "cuckoo n=9 p=1%", "set n=9 p=1%":
            self.assertIn("n= and p= alone", self.refusal(f"size {plan} for=guava"))
