"""The `pairs` job done with datasketch, with the same shingles, bands and exact check: peer_datasketch.py FILE"""
import sys
import time

import datasketch


def shingles(line):
    words = line.lower().split()
    return {b" ".join(pair) for pair in zip(words, words[1:])}


start = time.perf_counter()
with open(sys.argv[1], "rb") as file:
    lines = file.readlines()
index, found = datasketch.MinHashLSH(num_perm=128, params=(16, 6)), 0
for number, signature in enumerate(datasketch.MinHash.generator(map(shingles, lines), num_perm=128)):
    for other in index.query(signature):
        a, b = shingles(lines[number]), shingles(lines[other])
        found += len(a & b) >= 0.8 * len(a | b)
    index.insert(number, signature)
print(f"{'datasketch ' + datasketch.__version__:18} {time.perf_counter() - start:6.2f} s {'':10}  "
      f"{found:,} pairs found")
