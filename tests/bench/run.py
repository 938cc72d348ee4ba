"""The benchmarks, each beside its baseline in one run: run.py HASHSCOPE [NAME...]

PEER_PYTHON names a Python that has the peers' packages, if this one does not. RELEASED names the program of the first
release, which is the baseline of `pairs` and `frames`.
"""
import gzip
import json
import os
import pathlib
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time

PROGRAM = sys.argv[1]
BUILD = pathlib.Path(PROGRAM).parent.parent
HERE = pathlib.Path(__file__).parent
PEER_PYTHON = os.environ.get("PEER_PYTHON", sys.executable)
RELEASED = os.environ.get("RELEASED")


class Session:
    """One process, whose commands are timed one at a time. With pictures, a reply ends at a marker."""

    def __init__(self, *options, program=PROGRAM):
        self.has_pictures = "--json" not in options
        self.process = subprocess.Popen([program, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def peak_mib(self):
        return int(re.search(r"VmHWM:\s*(\d+)", pathlib.Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024

    def cpu_seconds(self):
        return sum(map(int, pathlib.Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15])) / os.sysconf(
            "SC_CLK_TCK")

    def time(self, command):
        start = time.perf_counter()
        print(command + "\nlist" * self.has_pictures, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if not self.has_pictures:
                reply = json.loads(line)
                self.data = reply["data"]
            if line == "1 object.\n" if self.has_pictures else reply["command"] == command.split()[0]:
                return time.perf_counter() - start
        sys.exit(f"`{command}` failed")


def kernels():
    for command in ["minhash rounds=500", "minhash rounds=500 coef=random inputs=fresh panel=ladder", "bloom",
                    "bitmap", "bitmap bytes=512MiB", "hash"]:
        subprocess.run([PROGRAM, "--size=100x16", "bench", *command.split()], check=True)


def peers():
    with open(BUILD / "peers.json", "w") as results:
        race = subprocess.run([PEER_PYTHON, HERE / "peers/race.py", BUILD], stdout=results)
    subprocess.run([PROGRAM, "--size=100x30", "bench", f"load={results.name}"], check=True)
    print(f"`bench load={results.name}` shows this again.", flush=True)
    race.check_returncode()


def probes():
    print("Ten million probes of a million-key filter, with keys made and checked against the truth; best of 3")
    for kind in "bloom", "splitblock", "counting":
        with Session("--json") as session:
            session.time(f"new {kind} n=1e6 p=1%")
            adding = session.time("add random=1e6")
            best = min(session.time("measure probes=1e7") for _ in range(3))
            print(f"  {kind:12} {best:5.2f} s  (adding the million: {adding:.2f} s)")


def kinds():
    print("A million keys, added and then tested, against a Bloom filter; best of 5")
    tables = [f"table scheme={scheme} grow={load}" for scheme, load in
              [("chain", "75%"), ("linear", "75%"), ("swiss", "87%"), ("cuckoo", "45%")]]
    tables += ["table scheme=cuckoo n=1e6", "table preset=java"]
    rounds = {kind: [] for kind in ["bloom n=1e6 p=1%", *tables, "roaring", "simhash", "fuse bits=8", "perfect"]}
    sizes = {}
    with tempfile.NamedTemporaryFile("w") as keys:
        print(*random.Random(1).sample(range(2 ** 32), 10 ** 6), sep="\n", file=keys, flush=True)
        for kind in list(rounds) * 5:
            with Session("--json") as session:
                session.time(f"new {kind}")
                verbs = ["add"] if kind == "simhash" else ["add", "test"]
                rounds[kind].append([session.time(f"{verb} file={keys.name}") for verb in verbs])
                session.time("stats")
                sizes[kind] = session.data["bytes"]
    best = {kind: [min(times) for times in zip(*each)] for kind, each in rounds.items()}
    for kind, times in best.items():
        print(f"  {kind:30} {sizes[kind]:10,} B",
              *(f"{time:6.3f} s {time / base:4.1f}x" for time, base in zip(times, next(iter(best.values())))))


def pages():
    print("Each lesson: opening it, and the slowest turn to a page in a random order, drawn at 100x30; against 500 ms")
    with Session("--json") as session:
        session.time("lesson")
        lessons = session.data["lessons"]
    for lesson in lessons:
        with Session("--json") as session, tempfile.TemporaryDirectory() as folder:
            opening = session.time(f"lesson {lesson['name']}")
            turns = [session.time(f"turn {page}") + session.time(f"export {folder}/{page}.txt size=100x30")
                     for page in random.Random(1).sample(range(1, lesson["pages"] + 1), lesson["pages"])]
            print(f"  {lesson['name']:12} {1000 * opening:6.0f} ms {1000 * max(turns):6.0f} ms")


def frames():
    print("`set`, rebuilt and drawn at 100x30, against a frame of 16 ms; median and worst of 30")
    for made, knob in [("bitmap m=1e5", "m=10000"), ("bloom m=1e5", "k="), ("counting m=1e5", "k="),
                       ("splitblock bytes=12800", "seed="), ("buckets m=1e4", "seed=")]:
        for name, program in [("now", PROGRAM)] + [("released", RELEASED)] * bool(RELEASED):
            with Session("--size=100x30", program=program) as session:
                session.time(f"new {made}")
                session.time("add random=10000")
                times = sorted(1000 * session.time(f"set {knob}{3 + i % 6}") for i in range(30))
                print(f"  {made.split()[0]:12} {name:9} {times[15]:5.1f} ms {times[-1]:5.1f} ms  with 10,000 keys")


def write_documents(file, count):
    """Lines of 300 dictionary words, every tenth an edited copy of the one before. Gives the copies with J >= 0.8."""
    words = pathlib.Path("/usr/share/dict/american-english").read_text("utf-8").lower().split()
    generator, planted, text = random.Random(1), set(), []
    for line in range(1, count + 1):
        if line % 10:
            text = generator.choices(words, k=300)
        else:
            original = set(zip(text, text[1:]))
            for place in generator.sample(range(300), generator.randint(0, 25)):
                text[place] = generator.choice(words)
            copy = set(zip(text, text[1:]))
            if len(original & copy) >= 0.8 * len(original | copy):
                planted.add((str(line - 1), str(line)))
        print(*text, file=file)
    file.flush()
    return planted


def race_sessions(contestants, rounds):
    """Each contestant is (program, options, commands). Gives its best time, its peak memory and its last data."""
    runs = {name: [] for name in contestants}
    for name, (program, options, commands) in list(contestants.items()) * rounds:
        with Session("--json", *options, program=program) as session:
            runs[name].append((sum(map(session.time, commands)), session.peak_mib(), session.data))
    return {name: min(each, key=lambda run: run[0]) for name, each in runs.items()}


def pairs(sizes=(100_000, 1_000_000)):
    print("Documents of 300 words, from a file to checked pairs at 0.8; best of 7 in turns, or one run of a million")
    has_avx2 = subprocess.run([PROGRAM, "--isa=avx2", "list"], capture_output=True).returncode == 0
    for count in sizes:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
            planted = write_documents(file, count)
            commands = ["new minhash", f"add lines={file.name}", "pairs"]
            contestants = {"released": (RELEASED, ["--isa=avx2"] * has_avx2, commands)} if RELEASED else {}
            contestants |= {option: (PROGRAM, [option], commands) for option in ("--threads=1", "--threads=2")}
            if count == sizes[0]:
                contestants["preset=datasketch"] = (
                    PROGRAM, ["--threads=1"], ["new minhash preset=datasketch shingle=word:2", *commands[1:]])
            results = race_sessions(contestants, 7 if count == sizes[0] else 1)
            for name, (seconds, mib, data) in results.items():
                found = {(pair["a"], pair["b"]) for pair in data["pairs"]}
                print(f"  {count:9,} {name:18} {seconds:6.2f} s {next(iter(results.values()))[0] / seconds:5.2f}x "
                      f"{mib:6.0f} MiB  {len(found & planted):,} of {len(planted):,} pairs found, "
                      f"{len(found - planted)} others", flush=True)
            if count == sizes[0]:
                peer = subprocess.run([PEER_PYTHON, HERE / "peers/datasketch_pairs.py", file.name], capture_output=True,
                                      text=True)
                print(f"  {count:9,} {peer.stdout.strip() or 'skipped: datasketch is not installed'}")


def threads():
    print("Two threads against one; best of 5, in turns")
    for commands in [["new bloom n=1e5 p=1%", "add random=1e5", "sweep k=1..12 trials=8"],
                     ["new bloom n=1e5 p=1%", "add random=1e5", "measure trials=100"],
                     ["new table m=2e5", "add random=1e5", "measure trials=40"],
                     ["new hll precision=12", "sweep n=1..1e5 step=x4 trials=100"],
                     ["new minhash", "add sample=english", "sweep k=16..1024 trials=1000"]]:
        one, two = race_sessions({n: (PROGRAM, [f"--threads={n}"], commands) for n in (1, 2)}, 5).values()
        print(f"  {commands[0].split()[1]:8} {commands[-1]:36} {one[0]:5.2f} s {two[0]:5.2f} s {one[0] / two[0]:5.2f}x"
              f"  {'the same' if one[2] == two[2] else 'NOT THE SAME'}", flush=True)


def records(rows=10_000_000, documents=100_000):
    print(f"`top field=` on a CSV of {rows:,} rows and five columns, on one core")
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/a.csv", "w") as file:
            file.write("id,day,user,path,bytes\n")
            file.writelines(f"{row},2026-01-{row % 28 + 1:02},user{int(1e6 ** chance.random())},/page/{row % 9973},"
                            f"{row * 7919 % 100000}\n" for row in range(rows))
        query = "SELECT user, count(*) AS c FROM 'a.csv' GROUP BY user ORDER BY c DESC, user LIMIT 10"
        for _ in range(3):
            race_job(folder, "top {0}/a.csv field=user",
                     {"DuckDB": f"duckdb -list -separator $'\\t' -noheader -c \"SET threads=1; {query}\""})
        print(f"{documents:,} documents of 300 words as gzipped JSON Lines, to a file without near-duplicates")
        with open(f"{folder}/texts", "w+", encoding="utf-8") as texts, \
                gzip.open(f"{folder}/a.jsonl.gz", "wt", 1) as file:
            write_documents(texts, documents)
            texts.seek(0)
            file.writelines(json.dumps({"id": number, "text": text.strip()}) + "\n"
                            for number, text in enumerate(texts))
        with Session("--json") as session:
            for command in "new minhash", "add lines={}/a.jsonl.gz field=text id=id", "pairs keep={}/clean.jsonl":
                print(f"  {command.replace('{}/', ''):44} {session.time(command.format(folder)):6.2f} s")


def isas(folder="/usr/share/man", rounds=5):
    """Real texts: the manual pages of this machine, or the folder that TEXTS names."""
    with tempfile.TemporaryDirectory() as unpacked:
        texts = os.environ.get("TEXTS", unpacked)
        for number, page in enumerate(sorted(pathlib.Path(folder).rglob("*.gz")) if texts == unpacked else []):
            if not page.is_symlink():
                pathlib.Path(f"{unpacked}/{number}-{page.stem}").write_bytes(gzip.decompress(page.read_bytes()))
        files = [path for path in pathlib.Path(texts).rglob("*") if path.is_file()]
        print(f"{len(files):,} real texts, {sum(path.stat().st_size for path in files) / 2**20:.0f} MiB: "
              f"`new minhash`, `add dir=`, `pairs`; best of {rounds}, in turns")
        options = [[]] + [[f"--isa={name}"] for name in ("scalar", "avx2", "avx512", "neon", "sve")
                          if subprocess.run([PROGRAM, f"--isa={name}", "list"], capture_output=True).returncode == 0]
        for k in 128, 1024:
            times, found = {" ".join(each): [] for each in options}, {}
            for each in options * rounds:
                with Session("--json", "--threads=1", *each) as session:
                    steps = list(map(session.time, [f"new minhash k={k}", f"add dir={texts}", "pairs"]))
                    times[" ".join(each)].append((sum(steps), steps[1]))
                    found[" ".join(each)] = session.data
            for name, each in times.items():
                print(f"  k={k:<5} {name or 'default':13} {min(each)[0]:5.2f} s, of which adding "
                      f"{min(each)[1]:5.2f} s  "
                      f"{found[name]['count']:,} pairs, {'the same' if found[name] == found[''] else 'NOT THE SAME'}")


def interrupts():
    print("From Ctrl-C to the end of the last command; the worst of several moments", flush=True)
    words = pathlib.Path("/usr/share/dict/american-english").read_text("utf-8").split()
    generator = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for name, lines, width in ("document", 200000, 14), ("lines", 700000, 4):
            pathlib.Path(folder, name).write_text(
                "".join(" ".join(generator.choices(words, k=width)) + "\n" for _ in range(lines)), "utf-8")
        subprocess.run([BUILD / "tests/bench/interrupts", folder], check=True)


def slides():
    print("Frames of 1920x1080", flush=True)
    subprocess.run([BUILD / "tests/bench/slides"], check=True)
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as server:
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        with Session("--json", "--window") as session:
            session.time("new bloom"), session.time("add apple"), time.sleep(2)
            before = session.cpu_seconds()
            time.sleep(5)
            print(f"  idle with the window open: {1000 * (session.cpu_seconds() - before):.1f} ms of CPU in 5 s")
        server.terminate()


def sketches(keys=4_000_000):
    print(f"Adding {keys:,} random keys to 12 MiB of each, with the exact set kept beside it; best of 3, in turns")
    made = ["bloom m=12MiB k=7", "cuckoo buckets=2^21 bits=12", "countmin width=786432 depth=4", "hll precision=24",
            "ring nodes=3072 vnodes=256"]
    times, sizes = {each: [] for each in made}, {}
    for each in made * 3:
        with Session("--json") as session:
            session.time(f"size {each}" + f" n={keys}" * each.startswith("bloom"))
            planned = session.data["bytes"]
            session.time(f"new {each}")
            times[each].append(session.time(f"add random={keys}"))
            session.time("list")
            sizes[each] = f"{session.data['objects'][0]['bytes']:,} bytes, planned {planned:,}"
    for each in made:
        print(f"  {each:32} {min(times[each]):5.2f} s {min(times[each]) / min(times[made[0]]):5.2f}x  {sizes[each]}")
    print("HyperLogLog with precision=14, whose standard error is 0.81%")
    with Session("--json") as session:
        session.time("new hll precision=14")
        for power in range(10):
            session.time(f"add range={10**power // 10 + 1}..{10**power}")
            print(f"  {session.data['n']:13,} keys: {100 * (session.data['n_estimate'] / 10**power - 1):+.2f}%")


def shell_seconds(script, folder):
    start = time.perf_counter()
    subprocess.run(["bash", "-c", script], cwd=folder, env={**os.environ, "LC_ALL": "C"}, check=True,
                   stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def race_job(folder, job, rivals):
    """The job writes `ours`, and each rival `theirs`."""
    with Session("--json") as session:
        seconds = session.time(f"{job.format(folder)} out={folder}/ours")
        print(f"  {job.format('').replace('/', ''):44} {seconds:6.2f} s {session.peak_mib():6.0f} MiB", flush=True)
    for name, script in rivals.items():
        if shutil.which(script.split()[0]) is None:
            print(f"    skipped: {name} is not installed")
            continue
        theirs = shell_seconds(f"{script} >theirs", folder)
        digests = [sum(map(hash, open(f"{folder}/{side}", "rb"))) for side in ("ours", "theirs")]
        print(f"    {name:42} {theirs:6.2f} s {theirs / seconds:6.1f}x  "
              f"{'the same answer' if digests[0] == digests[1] else 'ANOTHER ANSWER'}", flush=True)


def jobs(lines=50_000_000):
    print("Jobs on files in the page cache, on one core; integers span the whole 32-bit range")
    sort, table = "sort --parallel=1", "read_csv('{}', header=false, columns={{'x': 'UINTEGER'}})"
    duckdb = 'duckdb -csv -noheader -c "SET threads=1; {} ORDER BY x"'
    for scale in 10, 1:
        with tempfile.TemporaryDirectory() as folder:
            shell_seconds(f"{PROGRAM} -c 'generate random={lines // scale} out=a' -c 'generate random={lines // scale} "
                          f"out=b' -c 'generate random={lines * 2 // 5 // scale} dist=zipf like=url out=c'", folder)
            print(f" {lines // scale:,} lines; {lines * 2 // 5 // scale:,} for top")
            race_job(folder, "once {0}/a keys=u32", {} if scale > 1 else {
                "sort | uniq -u": f"{sort} a | uniq -u",
                "DuckDB": duckdb.format(f"SELECT x FROM {table.format('a')} GROUP BY x HAVING count(*) = 1")})
            race_job(folder, "common {0}/a {0}/b keys=u32 mem=1GB", {} if scale > 1 else {
                "sort -u twice, comm": f"{sort} -u a >x; {sort} -u b | comm -12 x -",
                "DuckDB": duckdb.format(f"FROM {table.format('a')} INTERSECT FROM {table.format('b')}")})
            race_job(folder, "top {0}/c mem=64MiB", {} if scale > 1 else {
                "sort -S 64M | uniq -c | sort": f"{sort} -S 64M c | uniq -c | {sort} -S 64M -k1,1nr -k2 | head "
                                                "| awk '{print $2 \"\\t\" $1}'"})
    order_jobs(lines)


def order_jobs(lines=50_000_000):
    print(f"Jobs about order, on {lines:,} integers in the page cache, on one core")
    sort = "sort --parallel=1"
    with tempfile.TemporaryDirectory() as folder:
        shell_seconds(f"{PROGRAM} generate random={lines} out=a", folder)
        race_job(folder, "median {0}/a", {"sort -n | sed": f"{sort} -n a | sed -n '{(lines + 1) // 2}{{p;q}}'"})
        race_job(folder, "largest {0}/a n=1000", {"sort -nr | head": f"{sort} -nr a | head -1000"})
        race_job(folder, "missing {0}/a", {"sort -nu | awk": f"{sort} -nu a | awk '$1 != NR-1 {{print NR-1; exit}}'"})
        race_job(folder, "top {0}/a keys=u32 n=all", {
            "sort | uniq -c | sort": f"{sort} a | uniq -c | {sort} -k1,1nr | awk '{{print $2 \"\\t\" $1}}'"})


def full_scale():
    print("The interview questions at full size, from generators")
    for kind, keys in ("bitmap", "random=4e9 distinct=yes"), ("twobit", "random=1e10"):
        with Session("--json") as session:
            session.time(f"new {kind} m=2^32")
            adding, asking = session.time(f"add {keys}"), session.time("test 2026")
            print(f"  {kind} {keys:24} {adding:6.1f} s {session.peak_mib():6.0f} MiB; then `test`: "
                  f"{1000 * asking:.2f} ms", flush=True)


def grow(name, usual, write, *commands):
    """`write(file, n)` makes the input. Peak memory is what the commands add to the idle program's."""
    figures = []
    for size in usual, 10 * usual:
        with tempfile.TemporaryDirectory() as folder:
            with open(f"{folder}/input", "w") as file:
                write(file, size)
            runs = []
            for _ in range(3):
                with Session("--json") as session:
                    session.time("list")
                    idle = session.peak_mib()
                    seconds = sum(session.time(command.format(f"{folder}/input")) for command in commands)
                    runs.append((seconds, session.peak_mib() - idle))
            figures.append(min(runs))
    (seconds, mib), (more_seconds, more_mib) = figures
    print(f"  {name:28} {usual:>10,} {seconds:6.2f} s {mib:5.0f} MiB; ten times: {more_seconds / seconds:4.1f}x "
          f"{more_mib / mib:4.1f}x", flush=True)


def lines_of(spell):
    return lambda file, count: file.writelines(spell(number) for number in range(count))


def growth():
    print("Time and memory at a usual size, and at ten times that; best of 3")
    words = lines_of(lambda i: f"w{i * i % 99991} " + "\n" * (i % 100 == 99))
    grow("keys into a bloom", 200000, lines_of("user{}\n".format), "new bloom n=2e6", "add file={}")
    grow("keys into a table", 200000, lines_of("user{}\n".format), "new table m=4e6", "add file={}")
    grow("integers on one line", 2000000, lines_of("{}, ".format), "new bitmap m=2e7", "add file={}")
    grow("words of one document", 1000000, words, "new minhash", "add file={} as=A", "compare A A")
    grow("words of many, to pairs", 1000000, words, "new minhash", "add lines={}", "pairs")
    grow("lines of a script", 10000, lines_of("add key{}\n".format), "new bloom n=1e5", "run {}", "save {}.saved",
         "undo")
    grow("typed documents", 10000, lines_of("add text {}\n".format), "new minhash", "run {}")
    grow("keys in one command", 100000, lines_of(lambda i: "add" * (i == 0) + f" k{i}"), "new bloom n=1e6", "run {}")


BENCHMARKS = [kernels, peers, probes, kinds, pages, frames, slides, pairs, threads, records, isas, interrupts,
              sketches, jobs, full_scale, growth]

for benchmark in BENCHMARKS:
    if benchmark.__name__ in sys.argv[2:] or not sys.argv[2:]:
        benchmark()
