"""The command line, describe, runs and bench."""

import csv
import json
import re
import shlex

from harness import HERE, CommandTest

COMMANDS = ["describe", "runs", "draw", "pack", "unpack", "bench", "report"]


class Usage(CommandTest):
    def test_the_example_in_each_help_works(self):
        with open(self.folder / "cube.bin", "wb") as cube:
            cube.truncate(4 * 512**3)
        self.write("run.json", (HERE / "report.json").read_bytes())
        for command in COMMANDS:
            self.assertIn(command, self.text("--help"))
            example = self.text(command, "--help").split("Example:\n")[1]
            # A smaller face than the example's keeps the test quick.
            words = shlex.split(example.split(">")[0].replace("[512,512,1]", "[2,512,1]"))
            self.assertEqual(words[:2], ["dataloop", command])
            self.call(*words[1:])

    def test_the_manuals_name_every_option(self):
        manual = (HERE / "../../src/tools/dataloop.1").read_text().replace("\\-", "-")
        page = (HERE / "../../docs/tool.md").read_text()
        for command in COMMANDS:
            for option in re.findall(r"^  (--\S+)", self.text(command, "--help"), re.M):
                self.assertIn(option, manual)
                self.assertIn(option, page)

    def test_wrong_usage_is_status_2(self):
        for cause, *arguments in [
            ["Usage"],
            ["unknown command", "descibe", "int"],
            ["takes TYPE", "describe"],
            ["in quotes", "describe", "contiguous(2,", "int)"],
            ["--svg", "runs", "--svg", "int"],
            ["whole number", "runs", "--count", "-1", "int"],
            ["whole number", "runs", "--count", "2x", "int"],
            ["whole number", "runs", "--count", "", "int"],
            ["whole number", "runs", "--count", 2**63, "int"],
            ["standard input", "pack", "-", "-", "out"],
        ]:
            self.refused(cause, *arguments, status=2)

    def test_a_count_that_overflows_is_bad_input(self):
        self.refused("--count", "runs", "--count", 2**62, "int")

    def test_a_full_disk_is_reported_and_ends_the_listing(self):
        with open("/dev/full", "wb") as full:
            self.refused("cannot write", "runs", f"vector({10**12},1,2,int)", stdout=full)


class Expressions(CommandTest):
    def test_spelling_makes_no_difference(self):
        for text in ["vector(2,1,3,int)\n", "\ufeff VECTOR( 2,\r\n\t1 , 3,\r\n\r\nMPI_INT )\r\n"]:
            self.assertEqual(self.text("runs", "-", stdin=text.encode()), "0 4\n12 4\n")

    def test_a_mistake_is_underlined(self):
        err = self.refused("line 2, column 4", "runs", "-", stdin=b"vector(2,1,\r\n\t3,doubel)\r\n")
        message, line, mark = err.splitlines()
        self.assertIn("double", message)
        self.assertEqual((line, mark), ("   3,doubel)", "     ^~~~~~"))

    def test_a_long_line_is_cut_around_the_mistake(self):
        text = "indexed_block(1,[" + "1," * 5000 + "oops," + "2," * 5000 + "3],int)"
        _, line, mark = self.refused("column 10018", "runs", text).splitlines()
        self.assertLess(len(line), 120)
        self.assertEqual(line.index("oops"), mark.index("^"))

    def test_control_characters_do_not_reach_the_terminal(self):
        err = self.refused("line 1", "runs", "dup(\x1b[2J\u009bint)")
        self.assertNotRegex(err, "[\x1b\u009b]")

    def test_nothing_is_not_a_type(self):
        self.refused("line 1, column 1", "describe", "-")


class Describe(CommandTest):
    def test_corner_cases(self):
        with open(HERE / "../data/cases.tsv") as table:
            for case in csv.DictReader(table, delimiter="\t"):
                with self.subTest(case["id"]):
                    got = json.loads(self.text("describe", "--json", case["type"]))
                    for key in "size", "lb", "extent", "true_lb", "true_extent":
                        self.assertEqual(got[key], int(case[key]), key)
                    runs = self.text("runs", "--count", case["count"], case["type"])
                    self.assertEqual(",".join(runs.replace(" ", ":").split()) or "-", case["runs"])

    def test_warnings(self):
        for expression, kinds in {
            "vector(3,1,2,int)": [],
            "subarray([4,4],[2,2],[1,1],c,int)": [],
            "contiguous(0,int)": ["empty"],
            "hvector(2,1,2,int32_t)": ["overlap", "padding", "not_contiguous"],
            "struct([1,1],[0,4],[int,char])": ["padding"],
            "resized(0,4,vector(2,1,8,int))": ["markers"],
            "resized(0,2,int)": ["items_overlap", "markers"],
            "resized(4,-4,int)": ["markers", "negative_extent"],
            "vector(2,1,-1,int)": ["negative_offset", "not_contiguous"],
        }.items():
            warnings = json.loads(self.text("describe", "--json", expression))["warnings"]
            self.assertEqual([w["kind"] for w in warnings], kinds, expression)
            self.assertEqual(self.text("describe", expression).count("warning:"), len(kinds))

    def test_text(self):
        text = self.text("describe", "--count", 2, "vector(1000,1,2,int)")
        self.assertRegex(text, r"size +4000 bytes")
        self.assertIn("7996, from lb 0 to ub 7996", text)
        self.assertIn("size 8000, runs 1999", text)
        self.assertIn("[kernel: ", text)

    def test_runs_are_streamed(self):
        with self.start("runs", f"vector({10**12},1,2,int)") as child:
            self.assertEqual([child.stdout.readline() for _ in range(2)], [b"0 4\n", b"8 4\n"])


class Bench(CommandTest):
    def test_far_negative_offsets_and_external32(self):
        text = self.text("bench", "--external32", f"hvector(3,1,{-2**28},long)")
        self.assertIn("12 B in 3 runs", text)
        for name in "pack", "unpack", "memcpy":
            self.assertRegex(text, rf"(?m)^{name} +[\d.]+ .?s +[\d.]+ +[\d.]+$")

    def test_refusals(self):
        self.refused("memory", "bench", f"contiguous({2**55},int)")
        self.refused("no data", "bench", "--count", 0, "int")
