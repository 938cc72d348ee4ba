"""Fields of CSV, JSON and logs, gzip, folding, and the files that `pairs` leaves."""
import csv
import gzip
import io
import json
import os
import pathlib
import random
import re
import shlex

from harness import ProgramTest, dash_c

ROWS = [["id", "Name", "note"], ["1", "pear", "a, b"], ["2", "张三", 'said "hi"'], ["3", "pear", "two\nlines"]]
COUNTS = {"pear": 2, "张三": 1}


def table(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def corpus(count=60):
    """Every third text is the one before it, with its last word changed."""
    draw, texts = random.Random(1), []
    for i in range(count):
        words = [f"词{draw.randrange(9999)}w" for _ in range(60)]
        texts.append(texts[-1][:-1] + "x" if i % 3 == 2 else " ".join(words))
    return texts


class RecordTest(ProgramTest):
    def counts(self, source):
        self.succeed(f"top {source} n=all out=top.tsv")
        lines = (self.folder / "top.tsv").read_text("utf-8").splitlines()
        return {key: int(count) for key, count in (line.split("\t") for line in lines)}

    def read(self, name):
        return (self.folder / name).read_bytes()


class Tables(RecordTest):
    def test_a_spreadsheets_file_gives_the_clean_files_result(self):
        for name, content in {
                "clean.csv": table(), "semicolons.csv": table(delimiter=";"), "tabs.tsv": table(delimiter="\t"),
                "excel.CSV": "\ufeff" + table(lineterminator="\r\n"), "mac.csv": table().replace("\n", "\r"),
                "quoted.csv": table(delimiter=";", quoting=csv.QUOTE_ALL), "unended.csv": table().rstrip(),
                "title.csv": table([["Sales, 2026", "", ""], ["of\nmay", "", ""], ["", "", ""], *ROWS], delimiter=";"),
                "empty_rows.csv": table([*ROWS[:2], [], ["", "", ""], *ROWS[2:], ["", "", ""]]),
                "tall_header.csv": table([["the\nid", "NAME", "note"], *ROWS[1:]]),
                "packed.csv.gz": gzip.compress(table().encode())}.items():
            with self.subTest(name):
                self.write(name, content)
                self.assertEqual(self.counts(f"{name} field=name"), COUNTS)

    def test_a_field_by_number(self):
        self.write("a.csv", table(delimiter=";"))
        self.assertEqual(self.counts("a.csv field=2 header=yes"), COUNTS)
        self.assertEqual(self.counts("a.csv field=2"), {"Name": 1, **COUNTS})
        self.write("zips.csv", '"00501"\n"00544"\n')
        self.assertEqual(self.counts("zips.csv field=1"), {"00501": 1, "00544": 1})
        self.write("access.log", '10.0.0.1 - "GET /a"\n 10.0.0.2\t- "GET /b"\n\n10.0.0.2 - "GET /b"\n')
        self.assertEqual(self.counts("access.log field=1"), {"10.0.0.2": 2, "10.0.0.1": 1})

    def test_only_a_truly_ambiguous_file_needs_its_separator(self):
        self.write("a.csv", "1,5;pear\n2;fig\n")
        self.assertEqual(self.counts("a.csv field=2"), {"pear": 1, "fig": 1})
        self.write("b.csv", "1,5;pear\n2,5;fig\n")
        self.assertIn("sep=semicolon", self.refusal("top b.csv field=2"))
        self.assertEqual(self.counts("b.csv field=2 sep=semicolon"), {"pear": 1, "fig": 1})

    def test_a_title_is_not_taken_for_the_header_and_is_named(self):
        self.write("a.csv", "Name;;\n;;\n" + table(delimiter=";"))
        for field in "field=name", "field=2 header=yes":
            self.assertEqual(self.counts(f"a.csv {field}"), COUNTS)
            self.assertIn("Line 3 of a.csv was taken as the header", json.dumps(self.succeed(f"top a.csv {field}")))

    def test_a_table_that_quotes_nothing(self):
        self.write("a.tsv", 'id\ttext\n1\t"Hello" he said\n2\t5" disk\n')
        self.assertIn("quotes=no", self.refusal("top a.tsv field=id"))
        self.assertEqual(self.counts("a.tsv field=id quotes=no"), {"1": 1, "2": 1})
        self.assert_comes_back(["new bloom", "add file=a.tsv field=text quotes=no"], ["dump"])

    def test_integers_from_a_column(self):
        self.write("b.csv", "id;kg\n1;1,250\n")
        self.assertIn("decimal", self.refusal("median b.csv field=kg"))
        self.write("a.csv", 'id,size\n1,30\n2,"1,000"\n3,\n4,20\n')
        self.assertEqual(self.data("largest a.csv field=size")["values"], [1000, 30, 20])
        self.assertIn("header=yes", self.refusal("median a.csv field=2"))

    def test_a_bad_record_is_named_by_its_line_and_nothing_is_added(self):
        for name, content, line, said in (
                ("a.csv", "id,name\n1,a\n2\n", 3, "missing"), ("a.csv", 'id,name\n1,a\n2,"b\n3,c\n', 3, "never closed"),
                ("a.csv", 'id,name\n1,"a"b\n', 2, "out of place"), ("a.csv", "id,name\n1,a,b\n", 2, "header has 2"),
                ("a.csv", "\nid,title\n1,a\n", 2, "id, title"), ("a.csv", "name,name\n1,a\n", 1, "more than once"),
                ("a.jsonl", '{"name": "a"}\n\n{"nom": "b"}\n', 3, "nom"),
                ("a.jsonl", '{"name": "a"}\n{"name": b}\n{"name": "c"}\n', 2, "as JSON"),
                ("a.jsonl", '{"name": {"first": "a"}}\n', 1, "first"),
                ("a.json", '[{"name": "a"},\n{"name": "b"}', 2, "never closed")):
            with self.subTest(content):
                self.write(name, content)
                _, added, stats = self.replies("new bloom", f"add file={name} field=name", "stats")
                self.assertEqual((added["error"]["line"], stats["data"]["n"]), (line, 0))
                self.assertIn(said, added["error"]["message"] + added["error"]["hint"])

    def test_without_a_field_lines_stay_keys_and_a_note_names_the_fields(self):
        for name, content, said in (("a.csv", "id;name\n1;a\n", "id, name"), ("a.log", "a GET\nb GET\n", "a, GET"),
                                    ("a.jsonl", '{"id": 1, "text": "a"}\n{"id": 2}\n', "id, text")):
            self.write(name, content)
            (reply,) = self.succeed(f"distinct {name}")
            self.assertRegex(" ".join(reply["notes"]), f"2 keys read.*field=.*{said}")


class Json(RecordTest):
    RECORDS = [{"id": 1, "user": {"name": "pear"}, "tags": ["a", "b"], "price": 0.1},
               {"id": 2, "user": {"name": "张三"}, "tags": [], "price": 2},
               {"id": 3, "user": {"name": "pear"}, "tags": None, "price": 2}]

    def test_every_layout_gives_the_same(self):
        for name, content in {"a.jsonl": "".join(json.dumps(each) + "\n" for each in self.RECORDS),
                              "a.ndjson": "\ufeff" + "\r\n\r\n".join(json.dumps(each) for each in self.RECORDS),
                              "a.json": json.dumps(self.RECORDS),
                              "b.json": json.dumps(self.RECORDS, indent=1, ensure_ascii=False)}.items():
            with self.subTest(name):
                self.write(name, content)
                self.assertEqual(self.counts(f"{name} field=user.name"), COUNTS)
                self.assertEqual(self.counts(f"{name} field=tags"), {"a b": 1})
                self.assertEqual(self.counts(f"{name} field=price"), {"2": 2, "0.1": 1})

    def test_records_longer_than_the_buffer(self):
        records = [{"text": "词" * size, "key": f"k{size % 7}"} for size in range(1, 120000, 4001)]
        self.write("a.json", json.dumps(records))
        self.assertEqual(self.counts("a.json field=key"),
                         {f"k{i}": sum(each["key"] == f"k{i}" for each in records) for i in range(7)})


class Gzip(RecordTest):
    def test_joined_files_and_a_file_that_holds_more_keys_than_bytes(self):
        self.write("a.gz", gzip.compress(b"7\n" * 5000) + gzip.compress(b"9\n"))
        self.assertEqual(self.counts("a.gz"), {"7": 5000, "9": 1})
        self.assertEqual(self.data("largest a.gz n=1000")["values"], [9] + [7] * 999)

    def test_a_cut_off_or_damaged_file_is_refused(self):
        whole = gzip.compress("".join(f"key{i}\n" for i in range(9999)).encode())
        for content, said in (whole[:-5], "cut off"), (whole[:999], "cut off"), (whole[:-8] + bytes(8), "damaged"):
            self.write("a.gz", content)
            self.assertRegex(self.refusal("new bloom", "add file=a.gz"), f"line .*{said}")

    def test_saved_work_and_set_replay_the_fields(self):
        self.write("a.csv.gz", gzip.compress(table(delimiter=";").encode("gbk")))
        made = ["new minhash", "add lines=a.csv.gz field=Name id=id encoding=gbk", "set k=64"]
        self.assertEqual(self.data(*made, "compare 1 3")["exact"], 1)
        self.assert_comes_back(made, ["compare 1 3", "compare 1 2"], move=True)


class Typed(ProgramTest):
    def test_coefficients_in_brackets(self):
        questions = ["add some words here", "dump"]
        self.assertEqual(self.data("new minhash a=[1187, 2143] b={3，4}", *questions),
                         self.data("new minhash a=1187,2143 b=3,4", *questions))

    def test_top_gives_keys_unaltered_without_counts(self):
        for counts, expected in ("yes", "'@bob\t2\n'=1\t1\n"), ("no", "@bob\n=1\n"):
            done = self.start("--quiet", "top", "-", "out=-", f"counts={counts}", stdin="@bob\n=1\n@bob\n")
            self.assertEqual(done.stdout, expected)

    def test_integers_as_a_book_lists_them(self):
        for listed in "{1, 3, 7}", "[1,3,7]", "1，3，7", "1, 3, 7", "{ 1 , 3 , 7 }":
            self.assertEqual(self.data("new bitset", f"add {listed}", "dump")["values"], [1, 3, 7])
        self.assertIn("1,000", self.refusal("new bitmap", "add 1,000"))


class Folding(ProgramTest):
    def test_other_spellings_match_only_when_folded(self):
        for lines in "chiều nay tôi\nchie\u0302\u0300u nay to\u0302i\n", "ΟΔΟΣ ΠΕΝΤΕ\nοδος πεντε\n", "ＡＢ １\nab 1\n":
            self.write("a.txt", lines)
            _, added, before, _, after = self.succeed("new minhash", "add lines=a.txt", "compare 1 2", "set fold=yes",
                                                      "compare 1 2")
            self.assertEqual((before["data"]["exact"], after["data"]["exact"]), (0, 1))
            self.assertIn("fold=yes", " ".join(added["notes"]))

    def test_notes_come_only_where_they_help(self):
        self.assertIn("shingle=char:3", json.dumps(self.succeed("new minhash", 'add "วันนี้ตอนบ่าย พวกเราจะไป"')))
        self.assertNotRegex(json.dumps(self.succeed("new minhash", 'add "今天下午，我们去 Café。"')[1]), "fold=|char:3")


class Keeping(RecordTest):
    def split(self, source, ending):
        return self.data("new minhash", f"add lines={source}", f"pairs keep=keep{ending} drop=drop{ending}")

    def test_a_gzipped_corpus_loses_just_its_near_duplicates(self):
        lines = [json.dumps({"id": f"d{i}", "text": text}).encode() + b" \r\n" for i, text in enumerate(corpus())]
        self.write("a.jsonl.gz", gzip.compress(b"".join(lines)))
        self.assert_fields(self.split("a.jsonl.gz field=text id=id", ".jsonl.gz"), kept=40, dropped=20)
        self.assertEqual(gzip.decompress(self.read("drop.jsonl.gz")), b"".join(lines[2::3]))
        del lines[2::3]
        self.assertEqual(gzip.decompress(self.read("keep.jsonl.gz")), b"".join(lines))

    def test_the_manuals_recipes(self):
        manual = (pathlib.Path(__file__).parents[2] / "docs/files.md").read_text("utf-8")
        records = "".join(json.dumps({"id": i, "text": text}) + "\n" for i, text in enumerate(corpus()))
        self.write("corpus.jsonl.gz", gzip.compress(records.encode()))
        self.write("access.log.gz", gzip.compress(b"10.0.0.7 GET\n"))
        self.write("old.csv", "id,email\n1,a@example.com\n")
        self.write("new.csv", "Email;id\na@example.com;1\nb@example.com;2\n")
        runs = [self.start(*shlex.split(line)[1:]) for line in re.findall("```sh\n(.*)\n", manual)]
        self.assertEqual([run.returncode for run in runs], [0, 0, 0])
        self.assertEqual(gzip.decompress(self.read("clean.jsonl.gz")).count(b"\n"), 40)
        self.assertIn("10.0.0.7", runs[1].stdout)
        self.assertEqual(runs[2].stdout, "b@example.com\n")

    def test_a_table_keeps_its_title_header_and_encoding(self):
        rows = [f'{i};"{text}\r\nend"\r\n' for i, text in enumerate(corpus(6))]
        head = "标题\r\n\r\nid;text\r\n"
        for encoding, mark in ("utf-8", "\ufeff"), ("gb18030", ""):
            self.write("a.csv", (mark + head + "".join(rows)).encode(encoding))
            if encoding != "utf-8" and os.environ.get("HASHSCOPE_PLATFORM") == "browser":
                commands = "new minhash", f"add lines=a.csv field=text encoding={encoding}", "pairs keep=keep.csv"
                self.assertIn("Convert the file to UTF-8", self.refusal(*commands))
                continue
            self.split(f"a.csv field=text encoding={encoding}", ".csv")
            self.assertEqual(self.read("drop.csv"), (mark + head + rows[2] + rows[5]).encode(encoding))
            self.assertEqual(self.read("keep.csv"), (mark + head + "".join(rows[:2] + rows[3:5])).encode(encoding))

    def test_two_files_with_one_header(self):
        self.write("a.csv", "id,text\n1,a b c\n2,d e f")
        self.write("b.csv", "\ufeffFebruary\nid,text\n3,a b c\n4,g h i\n5,j k l\n")
        made = ["new minhash", "add lines=a.csv field=text id=id", "add lines=b.csv field=text id=id limit=2"]
        self.assertIn("the last 1 record of b.csv", json.dumps(self.succeed(*made, "pairs keep=k.csv")))
        self.assertEqual(self.read("k.csv"), b"id,text\n1,a b c\n2,d e f\n4,g h i\n")
        self.assertIn("this one file", self.refusal(*made, "pairs keep=x.csv drop=./x.csv"))

    def test_an_array_stays_an_array(self):
        records = [{"text": text} for text in corpus(6)]
        self.write("a.json", json.dumps(records, indent=2) + "\n")
        self.split("a.json field=text", ".json")
        self.assertEqual(self.read("drop.json").decode(), json.dumps(records[2::3], indent=2) + "\n")
        self.assertEqual(json.loads(self.read("keep.json")), records[:2] + records[3:5])

    def test_a_chain_keeps_what_no_kept_document_is_near(self):
        chain = [f"add range={10 * i + 1}..{10 * i + 100} as=D{i}" for i in range(6)]
        data = self.data("new minhash shingle=none", *chain, "add range=11..110 as=twin",
                         "pairs keep=keep.txt clusters=clusters.tsv")
        self.assertEqual(self.read("keep.txt"), b"D0\nD2\nD4\n")
        self.assertEqual([(row["a"], row["b"]) for row in data["weakest_pairs"]], [("D0", "D5")])
        self.assertEqual(self.read("clusters.tsv").decode().splitlines()[-2:], ["1\tD5\tno\tD4", "1\ttwin\tno\tD0"])

    def test_quiet_leaves_only_the_data(self):
        self.write("seen.txt", "pear\nfig\n")
        commands = dash_c(["new bloom n=99 p=0.001%", "add file=seen.txt", 'test fig "@bob" lime only=no out=-'])
        self.assertEqual(self.start("--quiet", *commands).stdout, "@bob\nlime\n")
        failed = self.start("--quiet", "-c", "new bloom", "-c", "add file=absent")
        self.assertEqual((failed.stdout, failed.returncode, "absent" in failed.stderr), ("", 1, True))
