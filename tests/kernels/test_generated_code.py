"""What the compiler made of the AVX-512 kernels. It is read, not run, so any x86 machine can check it."""
import pathlib
import re
import subprocess

from harness import ProgramTest


def chained_multiplies(listing):
    """Each vpmullq that waits for an earlier value of its destination: one that is not cleared, and no source."""
    cleared = set()
    for name, operands in re.findall(r"^ *\w+:\t(\w+) +(\S+)", listing, re.M):
        registers = re.findall(r"%[xyz]mm(\d+)", operands)
        if name == "vpmullq" and registers[-1] not in cleared.union(registers[:-1]):
            yield f"{name} {operands}"
        if re.match("vp?xor", name) and len(registers) == 3 and len(set(registers)) == 1:
            cleared.add(registers[-1])
        elif registers:
            cleared.discard(registers[-1])


class Multiplies(ProgramTest):
    def test_no_multiply_waits_for_its_destination(self):
        build = pathlib.Path(self.program).parent.parent
        objects = list(build.glob("simd/libsimd_avx512.a.p/*_avx512.c.o"))
        objects += build.glob("simd/libsimd_vnni.a.p/*.c.o")
        if "dest_false_dep_for_glc" in (build / "compile_commands.json").read_text():
            objects += build.glob("simd/libsimd_avx512.a.p/minhash_auto.c.o")
        listing = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", *objects], text=True)
        self.assertGreaterEqual(listing.count("vpmullq"), 11)
        self.assertEqual(list(chained_multiplies(listing)), [])

    def test_a_chain_is_noticed(self):
        listing = "".join(f"  0:\t{line}\n" for line in [
            "vpxor  %xmm1,%xmm1,%xmm1", "vpmullq %zmm18,%zmm0,%zmm1", "vpmullq %zmm17,%zmm0,%zmm1",
            "vpmullq (%rdi),%zmm2,%zmm2"])
        self.assertEqual(list(chained_multiplies(listing)), ["vpmullq %zmm17,%zmm0,%zmm1"])
