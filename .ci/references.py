"""Checks the program against tables of outside reference values: references.py HASHSCOPE FOLDER"""
import hashlib
import json
import math
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

Row = dict[str, str]
Pairs = Iterator[tuple[object, object]]
PROGRAM, FOLDER = (pathlib.Path(argument).resolve() for argument in sys.argv[1:3])
LICENCES = pathlib.Path("/usr/share/common-licenses")
CHECKS: list[Callable[[Row], Pairs]] = []


class Inapplicable(Exception):
    """The row is about something that is not here."""


def table(check: Callable[[Row], Pairs]) -> Callable[[Row], Pairs]:
    """Marks a function that yields (actual, expected) for one row of the table of its name."""
    CHECKS.append(check)
    return check


def rows(name: str) -> list[Row]:
    path = FOLDER / name / "index.tsv" if (FOLDER / name).is_dir() else FOLDER / f"{name}.tsv"
    head, *lines = (line.split("\t") for line in path.read_text("utf-8").split("\n")[1:] if line)
    return [dict(zip(head, line)) for line in lines]


def run(*commands: str, stdin: bytes = b"") -> Any:
    arguments = [word for command in commands for word in ("-c", command)]
    done = subprocess.run([str(PROGRAM), "--json", *arguments], input=stdin, capture_output=True, check=False)
    reply = json.loads(done.stdout.split(b"\n")[-2])
    if not reply["ok"]:
        raise ValueError(reply["error"])
    return reply["data"]


def near(actual: float, expected: str) -> tuple[object, object]:
    """Equal to the digits that the table gives."""
    digits, _, exponent = expected.lower().partition("e")
    unit = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
    return expected if math.isclose(actual, float(expected), rel_tol=1e-9, abs_tol=unit) else actual, expected


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def hashes_of(key_hex: str, options: str) -> list[int]:
    key = bytes.fromhex(key_hex)
    source = quoted(key.decode()) if b"\n" in key else "file=- raw=yes"
    return [int(result["value"]) for result in run(f"hash {source} {options}", stdin=key + b"\n")["results"]]


@table
def hashes(row: Row) -> Pairs:
    values = hashes_of(row["key_hex"], f"fn=murmur3,xxh64,xxh3,fnv1a seed={row['seed']}")
    for value, column in zip(values, ["murmur3_x86_32", "xxh64", "xxh3_64", "fnv1a_64"], strict=True):
        if row[column] != "-":
            yield value, int(row[column], 16)


@table
def classroom_hashes(row: Row) -> Pairs:
    for sign in "signed", "unsigned":
        yield (hashes_of(row["key_hex"], f"fn=bkdr,ap,djb char={sign}"),
               [int(row[f"{name}_{sign[0]}"]) for name in ("bkdr", "ap", "djb")])


@table
def bloom_sizing(row: Row) -> Pairs:
    plan = run(f"size bloom n={row['n']} p={row['target_p']}")
    yield (plan["m_formula"], plan["m"]), (int(row["m"]), int(row["smallest_m_meeting_target"]))
    yield near(run(f"size bloom n={row['n']} m={row['m']} k={row['k']}")["fpr_approx"], row["achieved"])


@table
def bloom_exact_small(row: Row) -> Pairs:
    plan = run(f"size bloom m={row['m']} n={row['n']} k={row['k']}")
    for field, column in ("fpr_approx", "exp_approx"), ("fpr_classic", "classic"), ("fpr_exact", "exact"):
        yield near(plan[field], row[column])


@table
def birthday(row: Row) -> Pairs:
    if int(row["space"]) > 2**62:
        raise Inapplicable("no structure has more than 2^62 cells")
    yield run(f"size buckets m={row['space']}")[f"n_{100 * float(row['target']):g}_percent"], int(row["smallest_n"])


@table
def parquet_sbbf(row: Row) -> Pairs:
    keys = [bytes.fromhex(key) for key in row["keys_hex"].split(",")]
    if row["type"] != "string":
        keys = [str(int.from_bytes(key, "little", signed=True)).encode() for key in keys]
    with tempfile.NamedTemporaryFile() as out:
        run(f"new splitblock bytes={row['num_bytes']} type={row['type']}",
            "add file=-" + " raw=yes" * (row["type"] == "string"), f"dump format=raw out={out.name}",
            stdin=b"".join(key + b"\n" for key in keys))
        yield pathlib.Path(out.name).read_bytes().hex(), row["bitset_hex"]


@table
def parquet_sbbf_trace(row: Row) -> Pairs:
    bits = map(int, row["bit_in_word_0..7"].split(","))
    yield (run("new splitblock bytes=1024", f"test {row['key']}")["results"][0]["cells"],
           [256 * int(row["block"]) + 32 * word + bit for word, bit in enumerate(bits)])


@table
def minhash_sha256(row: Row) -> Pairs:
    lists = "a=1187,2143,3541,4327,5003,6211,7109,8293,9001,9973 b=211,433,701,983,1291,1601,1913,2221,2531,2843"
    options, source = {
        "small": (lists, "the cat sat on the mat"),
        "bench": ("k=1024 coef=linear shingle=none", "range=0..999 prefix=shingle_ pad=8"),
        "empty": (lists, '""'),
        "hpc": (lists, "high performance computing is interesting"),
    }[row["case"]]
    yield run(f"new minhash hash=sha256 {options}", f"add {source}", "dump")["values"], row["full"].split(",")


@table
def encodings(row: Row) -> Pairs:
    def members(options: str) -> int:
        tested = run("new bloom", "add apple 百度 café", f"test file=- {options}", stdin=bytes.fromhex(row["bytes_hex"]))
        return sum(result["truth"] == "member" for result in tested["results"])
    yield members("raw=yes"), int(row["raw_lines_matching"])
    options = {"gbk.txt": "encoding=gbk", "utf16le_bom.txt": "encoding=utf-16"}.get(row["file"], "")
    yield members(options), {"nfd.txt": 2, "gbk_valid_as_utf8.txt": 0, "empty.txt": 0}.get(row["file"], 3)


@table
def common_licenses_jaccard(row: Row) -> Pairs:
    digests = {file["file"]: file["sha256"] for file in rows("common_licenses_files")}
    if any(hashlib.sha256((LICENCES / row[side]).read_bytes()).hexdigest() != digests[row[side]] for side in "ab"):
        raise Inapplicable("this system's licence texts differ")
    for width in "23":
        pair = run(f"new minhash shingle=word:{width}", *(f"add file={LICENCES / row[side]}" for side in "ab"),
                   "compare")
        yield (pair["shared"], pair["union"]), (int(row[f"inter{width}"]), int(row[f"union{width}"]))


def datasketch_set(name: str) -> str:
    tokens = [bytes.fromhex(row["token_hex"]).decode() for row in rows("datasketch_tokens") if row["set"] == name]
    return "add " + (" ".join(map(quoted, tokens)) or "file=/dev/null") + " as="


def datasketch_object(row: Row) -> str:
    return f"new minhash preset=datasketch shingle=none k={row['num_perm']} seed={row['seed']}"


@table
def datasketch_signatures(row: Row) -> Pairs:
    yield run(datasketch_object(row), datasketch_set(row["set"]) + "A", "dump")["values"], row["hashvalues"].split(",")


@table
def datasketch_jaccard(row: Row) -> Pairs:
    pair = run(datasketch_object(row), datasketch_set(row["set_a"]) + "A", datasketch_set(row["set_b"]) + "B",
               "compare")
    yield (pair["shared"], pair["union"]), (int(row["inter"]), int(row["union"]))
    if pair["union"] > 0:  # datasketch calls two empty sets the same; here their similarity is undefined
        yield pair["agree"], int(row["equal_slots"])


@table
def datasketch_lsh_params(row: Row) -> Pairs:
    plan = run(f"size lsh k={row['num_perm']} threshold={row['threshold']} rule=datasketch")
    yield (plan["bands"], plan["rows"]), (int(row["b"]), int(row["r"]))
    for area in "fp_area", "fn_area":
        yield abs(plan["choices"][0][area] - float(row[area])) < 1e-5, True  # the table integrates numerically


@table
def lsh_scurve(row: Row) -> Pairs:
    plan = run(f"size lsh bands={row['b']} rows={row['r']} threshold={row['s']}")
    yield near(1 - plan["choices"][0]["missed"], row["p_candidate"])


@table
def lsh_thresholds(row: Row) -> Pairs:
    plan = run(f"size lsh bands={row['b']} rows={row['r']}")
    yield near(plan["half_point"], row["exact_half_point"])
    yield near(plan["rule_of_thumb"], row["rule_of_thumb"])


@table
def mmds_signatures(row: Row) -> Pairs:
    for number, members in enumerate(row["sets_S1..S4"].split(), 1):
        yield run(f"new minhash h=({row['a']}x+{row['b']})%{row['mod']}", f"add {members}", "dump")["values"], [
            row[f"S{number}"]]


@table
def count_min(row: Row) -> Pairs:
    plan = run(f"size countmin eps={row['eps']} delta={row['delta']}")
    yield [plan["width"], plan["depth"], plan["bytes"]], [int(row[name]) for name in ("w", "d", "bytes_u32")]


@table
def hll_error(row: Row) -> Pairs:
    plan = run(f"size hll precision={row['p']}")
    yield plan["bytes"], int(row["bytes_6bit"])
    yield near(plan["standard_error"], row["theory_rse"])
    error = run(f"new hll precision={row['p']}", f"sweep n={10 * int(row['registers'])}..{10 * int(row['registers'])} "
                "trials=100")["points"][0]["measured"]
    yield abs(error / float(row["sim_rmse_400"]) - 1) < 0.3, True


@table
def cuckoo_load(row: Row) -> Pairs:
    load = run(f"new cuckoo buckets=16384 bits=16 slots={row['bucket_size']}", "measure of=load trials=5")
    yield near(load["theory"], row["published"])
    yield abs(load["measured"] - float(row["sim_mean"])) < 0.02, True


@table
def consistent_hashing(row: Row) -> Pairs:
    nodes = f"nodes={row['nodes_before']} vnodes={row['vnodes']}"
    yield near(run(f"size ring {nodes}")["moved"], row["moved_ring_expected"])
    moves = run(f"new ring {nodes}", "add random=50000", f"set nodes={int(row['nodes_before']) + 1}")
    yield abs(moves["moved_mod_n"] - float(row["moved_mod_n"])) < 0.01, True
    yield abs(moves["moved"] - float(row["moved_ring_expected"])) < 4 * float(row["sim_sd"]), True


def main() -> bool:
    passed = failed = 0
    for check in CHECKS:
        faults, checked = [], 0
        for row in rows(check.__name__):
            try:
                pairs = list(check(row))
                checked += len(pairs)
                faults += [f"{str(row)[:200]}: {got} is not {wanted}" for got, wanted in pairs if got != wanted]
            except Inapplicable as reason:
                print(f"# skipped a row of {check.__name__}: {reason}")
            except (ValueError, KeyError) as cause:
                faults.append(f"{str(row)[:200]}: {cause!r}")
        is_ok = checked > 0 and not faults
        print(f"{'ok' if is_ok else 'not ok'} - {check.__name__} ({checked} values)", *faults[:5], sep="\n# ")
        passed, failed = passed + is_ok, failed + (not is_ok)
    print(f"{passed} passed, {failed} failed")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main())
