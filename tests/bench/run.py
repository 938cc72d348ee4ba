"""The benchmarks, each beside its baseline in one run: run.py HASHSCOPE [NAME...]"""
import json
import subprocess
import sys
import time

PROGRAM = sys.argv[1]


class Session:
    """One process, whose commands are timed one at a time. With pictures, a reply ends at a marker."""

    def __init__(self, *options):
        self.has_pictures = "--json" not in options
        self.process = subprocess.Popen([PROGRAM, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def time(self, command):
        start = time.perf_counter()
        print(command + "\nlist" * self.has_pictures, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if not self.has_pictures:
                self.data = json.loads(line)["data"]
            if not self.has_pictures or line == "1 object.\n":
                return time.perf_counter() - start
        sys.exit(f"`{command}` failed")


def kernels():
    with Session("--json") as session:
        for coefficients in "linear", "random":
            session.time(f"bench minhash rounds=500 coef={coefficients}")
            print(f"MinHash update, 1024 x 1000, {coefficients} coefficients, on {session.data['cpu']}")
            for row in session.data["rows"]:
                print("  {name:18} {ns_per_op:7.4f} ns  {speedup:6.2f}x  {mismatches} slots differ".format(**row))


def probes():
    print("Ten million probes of a million-key filter, with keys made and checked against the truth; best of 3")
    for kind in "bloom", "splitblock", "counting":
        with Session("--json") as session:
            session.time(f"new {kind} n=1e6 p=1%")
            adding = session.time("add random=1e6")
            best = min(session.time("measure probes=1e7") for _ in range(3))
            print(f"  {kind:12} {best:5.2f} s  (adding the million: {adding:.2f} s)")


def frames():
    print("`set`, rebuilt and drawn at 100x30, against a frame of 16 ms; median and worst of 30")
    for made, knob in [("bitmap m=1e5", "m=10000"), ("bloom m=1e5", "k="), ("counting m=1e5", "k="),
                       ("splitblock bytes=12800", "seed="), ("buckets m=1e4", "seed=")]:
        with Session("--size=100x30") as session:
            session.time(f"new {made}")
            session.time("add random=10000")
            times = sorted(1000 * session.time(f"set {knob}{3 + i % 6}") for i in range(30))
            print(f"  {made.split()[0]:12} {times[15]:5.1f} ms {times[-1]:5.1f} ms  with 10,000 keys")


BENCHMARKS = [kernels, probes, frames]

for benchmark in BENCHMARKS:
    if benchmark.__name__ in sys.argv[2:] or not sys.argv[2:]:
        benchmark()
