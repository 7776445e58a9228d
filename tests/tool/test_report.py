"""report: the figures shown, and what is refused."""

import html
import json
import re

from harness import HERE, CommandTest
from synthetic_report import synthetic_report

SAMPLE = (HERE / "report.json").read_bytes()


def changed(path, value):
    report = place = json.loads(SAMPLE)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return json.dumps(report).encode()


class Report(CommandTest):
    def show(self, data, *options):
        return self.text("report", *options, "-", stdin=data)

    def test_tables(self):
        text = re.sub(" +", " ", self.show(SAMPLE))
        for line in [
            "halo on 4 ranks",
            "MPI_Isend 400 8192000 0 ########",
            "MPI_Irecv: 1 operation without a status",
            "MPI_Pack packed 4800 bytes",
            "point_to_point 3 0 3.12 MiB",
            "one_sided 1 2 65 KiB",  # a put and a get
            "Rank 3 has the most, 1.39 times the mean; rank 1 the least, 0.61 times",
            "3 5.47 MiB 1 2.41 MiB 1.53 MiB",
            "column 15.6 MiB 0 B 8 KiB * 8 B vector(1024,1,1026,double)",
            "2 KiB 4 KiB 1 # 3 #",
        ]:
            self.assertIn(line, text)

    def test_the_version_1_sample_opens(self):
        self.assertIn("MPI_", self.text("report", HERE / "../data/report-v1.json"))

    def test_saved_differently_it_reads_the_same(self):
        report = json.loads(SAMPLE)
        report["matrix"]["later"] = report["later"] = {"a": [1]}
        reordered = json.dumps(report, sort_keys=True, indent="\t").replace("\n", "\r\n")
        for data in b"\xef\xbb\xbf" + SAMPLE, b"\n" + SAMPLE.strip(), reordered.encode():
            self.assertEqual(self.show(data), self.show(SAMPLE))

    def test_text_stays_text(self):
        text = "</title><script>'\"&%n\x1b[2J\u009b\n"
        figures = {"calls": 1, "bytes_out": 1, "bytes_in": 0, "unknown": 1, "sizes_out": [[1, 1]]}
        for data in [
            changed(["program"], text),
            changed(["mpi"], text + "\u20ac" * 5000),
            changed(["functions", text], figures),
            changed(["datatypes", 0, "name"], text),
            changed(["datatypes", 0, "expression"], text),
        ]:
            page = self.show(data, "--html")
            self.assertNotIn("<script", page)
            for shown in self.show(data), html.unescape(page):
                self.assertIn("</title><script>'\"&%n?[2J??", shown)
                self.assertNotRegex(shown, "[\x1b\u009b]")

    def test_bad_members(self):
        for cause, path, value in [
            ("not a size report", ["format"], "other"),
            ("version 2", ["version"], 2),
            ("per_rank", ["ranks"], 2**62),
            ('"calls"', ["functions", "MPI_Put", "calls"], -1),
            ('"calls"', ["functions", "MPI_Put"], None),
            ("too big", ["functions", "MPI_Put", "calls"], 2**64),
            ("power of two", ["functions", "MPI_Put", "sizes_out"], [[3, 1]]),
            ("does not have", ["matrix", "collective", 0], [0, 4, 1]),
            ("a cell", ["matrix", "collective", 0], [-2, 0, 1]),
            ("a cell", ["matrix", "collective", 0], [0, 1]),
            ('"heavy"', ["pairs", 0, "heavy"], 4),
            ('"mean_run"', ["datatypes", 0, "mean_run"], 1e300),
            ('"datatypes"', ["datatypes"], {}),
        ]:
            self.refused(cause, "report", "--html", "-", stdin=changed(path, value))

    def test_bad_files(self):
        self.refused("No such file", "report", "missing.json")
        self.refused("not a size report", "report", "-")
        self.refused("UTF-8", "report", "-", stdin=SAMPLE.decode().encode("utf-16"))
        self.refused("text follows", "report", "-", stdin=SAMPLE * 2)
        self.refused("depth", "report", "-", stdin=b'{"a":' + b"[" * 1000000)
        for length in range(1, len(SAMPLE) - 2, 61):
            self.refused("line ", "report", "-", stdin=SAMPLE[:length])

    def test_other_jobs_and_missing_figures_are_named(self):
        data = changed(["matrix", "collective"], [[-1, 2, 2**63 - 1]] * 2)
        self.assertRegex(self.show(data), "collective +outside +2 +16 EiB")
        self.assertEqual(self.show(data, "--html").count("from rank"), 2)
        self.assertIn("figures are missing", self.show(changed(["complete"], False)))
        self.assertIn("lower bounds", self.show(changed(["datatypes_exact"], False)))

    def test_the_heat_map_has_each_flow_in_its_place(self):
        page = self.show(SAMPLE, "--html")
        self.assertRegex(page, "x='70.00' y='269.00'[^>]*><title>rank 3 to rank 0: 3.12 MiB")
        self.assertNotRegex(page, r"src=|href=|url\(")

    def test_ten_thousand_ranks_make_a_small_page(self):
        page = self.show(json.dumps(synthetic_report(10000)).encode(), "--html")
        self.assertIn("ranks 9900-9999 to ranks 0-99: 6.25 KiB", page)
        self.assertLess(len(page), 300000)

    def test_one_rank(self):
        page = self.show(json.dumps(synthetic_report(1)).encode(), "--html")
        self.assertIn("same load", page)
        self.assertNotRegex(page, r"\b(nan|inf)\b")
