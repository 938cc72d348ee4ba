"""Every drill's two answers, worked out a second way from the numbers that it drew.

A trace's answer comes from the real structure, so here it is simulated. An arithmetic answer comes from a formula, so
here the structure is planned or run wherever that is possible."""
import collections
import fractions
import itertools
import math
import types

from harness import ProgramTest

SEEDS = 2, 7
Roughly = collections.namedtuple("Roughly", "value tolerance")


def probe(keys, m, step):
    """The slots that each key tries in an open table, and the table."""
    table, paths = {}, {}
    for key in keys:
        paths[key] = [key % m]
        while paths[key][-1] in table:
            paths[key].append((paths[key][-1] + step(key)) % m)
        table[paths[key][-1]] = key
    return paths


def found(s, rows, bands):
    """The chance that some band agrees, summed over how many do."""
    return sum(math.comb(bands, i) * s**(rows * i) * (1 - s**rows)**(bands - i) for i in range(1, bands + 1))


class Keys(ProgramTest):
    def planned(self, plan):
        return self.data(f"size {plan}")["bytes"]

    def bloom_rate(self, each, k):
        return Roughly(self.data(f"size bloom m={round(each * 1e6)} n=1e6 k={k}")["fpr_exact"], 0.001)

    def best_k(self, each):
        return min(range(1, 20), key=lambda k: (1 - math.exp(-k / each))**k)

    def scaled(self, roughly, factor):
        return roughly._replace(value=roughly.value * factor)

    def membership(self, v):
        return self.planned(f"bitmap m=2^{v.bits}"), self.planned(f"bitmap m=2^{v.wide}")

    def once(self, v):
        size = self.planned(f"twobit m=2^{v.bits}")
        return size, size / self.planned(f"twobit m={2**v.bits // v.passes}")

    def intersect(self, v):
        size = self.planned(f"bitmap m=2^{v.bits}")
        return size, 2 * size - 10**9 * v.budget

    def missing(self, v):
        return len(range(0, 2**32, 2**v.bits)), self.planned(f"bitmap m=2^{v.bits}")

    def phones(self, v):
        return self.planned(f"bitmap m=1e{v.digits}"), self.planned(f"bitmap m=1e{v.longer}")

    def bitmapsort(self, v):
        size = self.planned(f"bitmap m={v.millions}M")
        return size, size * (2**v.parts - 1).bit_length()

    def signins(self, v):
        sparse = self.data(f"new roaring m={v.millions}M", "add random=1e5 distinct=yes", "stats")
        return v.days * self.planned(f"bitmap m={v.millions}M"), sparse["bytes"] - 8 * sparse["containers"] - 8

    def bit(self, v):
        return v.key >> 5, 1 << (v.other & 31)

    def states(self, v):
        return {key for key, n in collections.Counter(v.first + v.first[:1] + v.second).items() if n == 1}, None

    def containers(self, v):
        def arrays(n):
            return self.data("new roaring", f"add random={n} among=65536 distinct=yes", "stats")["arrays"]
        return v.key >> 16, next(n for n in range(4095, 4099) if not arrays(n + 1))

    def urls(self, v):
        part = [key for key in range(10**5) if hash(key * 7919) % v.parts == 3]
        return v.billions * 10**9 * v.length // v.parts, len({hash(key * 7919) % v.parts for key in part})

    def approximate(self, v):
        each = v.gibibytes * 8 * 1024**3 / (v.billions * 10**9)
        rate = self.bloom_rate(each, round(0.693 * each))
        return rate, self.scaled(rate, v.billions * 1e9)

    def frequent(self, v):
        parts = len(range(0, v.gigabytes * 10**9, v.piece * 1000))
        return parts, parts * (v.buffer << 10)

    def busiest(self, v):
        return len(range(0, 2**32, (v.megabytes << 20) // 8)), self.data("top random=1e5 among=1")["distinct"]

    def queries(self, v):
        runs, rounds = v.ways * v.ways, 0
        while runs > 1:
            runs, rounds = -(-runs // v.ways), rounds + 1
        return v.millions * 10**6 * (v.length + 8), rounds

    def median(self, v):
        return 2**v.bits * next(size for size in (4, 8) if v.billions * 10**9 < 256**size), 1 << 32 - v.bits

    def largest(self, v):
        entered = self.data(f"largest random=1e6 n={v.k}")["entered"]
        ascending = self.data(f"largest range=1..1e5 n={v.k}")["entered"]
        return Roughly(entered + v.k * math.log(v.billions * 1000), 0.06), ascending / 1e5 * v.billions * 1e9

    def runs(self, v):
        runs = len(range(0, v.gigabytes, v.memory))
        return runs, v.memory * 10**9 / runs

    def crawler(self, v):
        shared = 1 - (1 - 2**-32)**(v.billions * 1e9)
        return Roughly(self.planned(f"bloom n={v.billions}G p={v.p}"), 0.005), Roughly(shared, 1e-5)

    def penetration(self, v):
        return (self.scaled(self.bloom_rate(v.each, v.k), v.thousands * 1000),
                Roughly(self.planned(f"bloom n={v.millions}M m={v.millions * v.each}M"), 1e-6))

    def removal(self, v):
        return (Roughly(self.planned(f"counting n={v.millions}M p={v.p}"), 0.005),
                Roughly(self.planned(f"cuckoo n={v.millions}M p={v.p}"), 0.03))

    def probes(self, v):
        return self.best_k(v.each), self.bloom_rate(v.each / 2, self.best_k(v.each))

    def sstables(self, v):
        fuse = self.data("new fuse bits=8", "add range=1..1000", "test range=1001..401000")
        return self.scaled(self.bloom_rate(v.each, v.k), 1000 * v.files), Roughly(fuse["positives"] / 4e5, 0.1)

    def bits(self, v):
        def cells(x):
            return [x % v.m, (v.a * x + v.b) % v.m, x * x % v.m]
        is_set = [cell in sum(map(cells, v.keys + [v.key]), []) for cell in cells(v.other)]
        return set(cells(v.key)), 3 if all(is_set) else is_set.index(False) + 1

    def counters(self, v):
        return {cell % 11 for x in v.keys[2:] for cell in (x, v.a * x + 1)}, None

    def block(self, v):
        return 256 * math.floor(v.share * v.blocks), None

    def nest(self, v):
        return next(bucket for bucket in (v.first, v.second) if bucket not in v.taken), None

    def fuse(self, v):
        self.succeed("new fuse bits=8", "add " + " ".join(map(str, v.keys)), "dump format=raw out=cells")
        cells = self.data("new fuse bits=8", "add " + " ".join(map(str, v.keys)), f"test {v.keys[0]}")["results"][0]
        a, b, c = ((self.folder / "cells").read_bytes()[cell] for cell in cells["cells"])
        return a ^ b ^ c, None

    def home(self, table, key):
        return self.data(f"new table {table}", f"add {key}", f"test {key}")["results"][0]["cells"][0]

    def powers(self, v):
        return self.home(f"m={v.m} h=x", v.h), len({h & v.m for h in range(4096)})

    def loadfactor(self, v):
        empty = self.data("new buckets m=1e5", f"add random={v.load * 1e5:.0f}", "stats")["empty"]
        return Roughly(empty / 1e5, 0.02), self.data("new table preset=java", f"add range=1..{v.keys}", "stats")["m"]

    def spread(self, v):
        return (v.h ^ v.h >> 16) & v.m - 1, len({i << 16 & v.m - 1 for i in range(99)})

    def resize(self, v):
        moves = self.data("new table m=16 grow=100%", "add range=1..65537", "stats")["moves"]
        return self.home(f"m={2 * v.m} h=x", v.h), Roughly(moves / 65536 * v.millions * 1e6, 0.01)

    def flooding(self, v):
        return sum(range(v.n)), Roughly(v.n.bit_length() - 0.5, 0.04)

    def birthday(self, v):
        scaled = next(n for n, free in enumerate(itertools.accumulate(
            (1 - i / 2**32 for i in itertools.count()), lambda a, b: a * b), 1) if 1 - free >= v.percent / 100)
        return Roughly(scaled * 2**(v.bits / 2 - 16), 0.001), (1024**2).bit_length() - 1

    def clusters(self, v):
        def misses(scheme):
            return self.data(f"new table m=200003 scheme={scheme}", f"add random={v.load * 200003:.0f}", "stats")
        return Roughly(misses("linear")["miss_probes"], 0.25), Roughly(misses("double")["miss_probes"], 0.05)

    def linear(self, v):
        paths = probe(v.keys + [v.key, v.key + v.m], v.m, lambda key: 1)
        return paths[v.key][-1], len(paths[v.key + v.m])

    def double(self, v):
        return probe(v.keys + [v.key], 13, lambda key: 1 + key % 11)[v.key], None

    def chain(self, v):
        return sum((key - v.keys[1]) % v.m == 0 for key in v.keys[1:]), None

    def bins(self, v):
        return {(v.start + i * v.stride) % v.m for i in range(8)}, None

    def perfect(self, v):
        return sum(n * n for n in collections.Counter(key % 7 for key in v.keys).values()), None

    def cache(self, v):
        loads = self.data(f"new ring nodes={v.nodes + 1} vnodes=1000", "add random=2e5", "stats")["loads"]
        longest_arc = sum(fractions.Fraction((-1)**(i + 1) * math.comb(v.nodes, i), i) for i in range(1, v.nodes + 1))
        return Roughly(loads[-1] / 2e5, 0.12), float(longest_arc)

    def vnodes(self, v):
        points = next(n for n in itertools.count(1) if n**-0.5 <= v.percent / 100 + 1e-12)
        return Roughly(points, 0.01), Roughly(12 * v.nodes * points, 0.01)

    def modulo(self, v):
        keys = range(v.before * (v.before + 1))
        moved = sum(key % v.before != key % (v.before + 1) for key in keys) / len(keys)
        return moved * v.terabytes * 1e12, Roughly(len(range(0, 16384, v.before + 1)), 0.001)

    def ring(self, v):
        ring = f"new ring nodes=5 vnodes=1 seed={v.seed}"
        owners = self.data(ring, "test range=1..200")["results"]
        heirs = self.data(f"{ring} without={v.owner}", f"test {v.key} " + " ".join(map(str, range(1, 201))))["results"]
        (heir,) = {new["node"] for old, new in zip([{"node": v.owner}] + owners, heirs) if old["node"] != new["node"]}
        return heir, None

    def duplicates(self, v):
        each = self.data(f"new minhash k={v.k}", "add one", "stats")["bytes"]
        return each * v.billions * 1e9, found(v.s, v.rows, v.k // v.rows)

    def bands(self, v):
        bands = next(b for b in itertools.count(1) if found(v.s, v.rows, b) >= v.percent / 100)
        return bands, found(v.low, v.rows, bands)

    def slots(self, v):
        variance = v.s * (1 - v.s)**2 + (1 - v.s) * v.s**2
        return variance / v.error**2, variance / (v.error / 2)**2

    def simhash(self, v):
        def is_enough(blocks):
            return all(len(set(spoilt)) < blocks for spoilt in itertools.combinations_with_replacement(
                range(blocks), v.distance))
        return "a 64-bit SimHash", next(filter(is_enough, itertools.count(1)))

    def signature(self, v):
        a, b = ([min((a * x + b) % 11 for x in elements) for a, b in zip(v.a, v.b)]
                for elements in (v.elements, v.elements[:3] + [v.extra]))
        return a, sum(x == y for x, y in zip(a, b))

    def hamming(self, v):
        return bin(int(v.a) ^ int(v.b)).count("1"), None

    def sketch(self, precision):
        return self.data(f"new hll precision={precision}", "stats")

    def visitors(self, v):
        sketch = self.sketch(v.precision)
        return sketch["bytes"], Roughly(sketch["standard_error"] * (2 * v.daily / v.overlap - 1), 0.002)

    def trending(self, v):
        sketch = self.data(f"new countmin eps={v.eps} delta={v.delta}", "stats")
        return sketch["width"] * sketch["depth"], Roughly(math.e / sketch["width"] * v.billions * 1e9, 0.001)

    def merging(self, v):
        sketch = self.sketch(v.precision)
        return v.servers * sketch["bytes"], Roughly(sketch["standard_error"], 0.002)

    def estimate(self, v):
        counts = dict(zip(v.keys, (1, 2, 3, 4, 2)))
        rows = [lambda x: x % 7, lambda x: (v.a * x + x // 7) % 7]
        return min(sum(n for key, n in counts.items() if row(key) == row(v.keys[v.which])) for row in rows), None

    def register(self, v):
        bits = "".join(v.question.split("starts with ")[1].split(".")[0].split())
        return int(bits[:4], 2), "".join(v.follow_up.split("goes on with ")[1].split()).index("1") + 1

    def assert_key(self, data, prefix, expected):
        key = data.get(prefix + "answer")
        if isinstance(expected, str):
            self.assertEqual(data[prefix + "choices"]["abcdef".index(key)], expected)
        elif isinstance(expected, (set, list)):
            self.assertEqual(type(expected)(map(int, key.split())), expected)
        elif expected is None:
            self.assertIsNone(key)
        else:
            value, tolerance = expected if isinstance(expected, Roughly) else (expected, 1e-9)
            self.assertAlmostEqual(key, value, delta=tolerance * abs(value))

    def test_every_answer_is_the_one_that_a_second_way_gives(self):
        names = [drill["name"] for drill in self.data("drill")["drills"]]
        for reply in self.succeed(*(f"drill {name} seed={seed}" for name in names for seed in SEEDS)):
            data = reply["data"]
            with self.subTest(data["name"], seed=data["seed"]):
                numbers = {each["name"]: each["value"] for each in data["numbers"]}
                variant = types.SimpleNamespace(question=data["question"], follow_up=data.get("follow_up"), **numbers)
                first, second = getattr(self, data["name"])(variant)
                self.assert_key(data, "", first)
                self.assert_key(data, "follow_up_", second)
