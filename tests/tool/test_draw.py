"""draw: the pictures say what the runs say."""

import itertools
import re
from xml.etree import ElementTree

from harness import HERE, CommandTest

SVG = "{http://www.w3.org/2000/svg}"


class Draw(CommandTest):
    def rows(self, *arguments):
        text = self.text("draw", *arguments)
        self.assertLessEqual(max(map(len, text.splitlines()[1:])), 86)
        return re.findall(r"(?m)^ *-?\d+ (?!to)(.*\S) *$", text)

    def test_order_and_bounds(self):
        lines = self.text("draw", "resized(-4,24,indexed([1,2],[3,0],int))").splitlines()
        self.assertEqual(lines[4:7], ["-4   .   1   2   .   0   . ", "   ^ lb -4", " " * 27 + "^ ub 20"])

    def test_the_pictures_in_the_manual_are_current(self):
        docs = HERE / "../../docs"
        page = (docs / "tool.md").read_text()
        expression, shown = re.search(r"\$ dataloop draw '(.*)'\n([^`]*)", page).groups()
        self.assertEqual(self.text("draw", expression).replace(" \n", "\n"), shown)
        expression = re.search(r"--svg '(.*)' > draw.svg", page)[1]
        self.assertEqual(self.text("draw", "--svg", expression), (docs / "draw.svg").read_text())

    def test_count_and_overlap(self):
        self.assertEqual(self.rows("--count", 2, "resized(0,4,contiguous(2,int))"), ["  0   1#  2"])

    def test_grids_agree_with_the_runs(self):
        arrays = [f"subarray([3,4,5],[2,2,3],[1,0,2],{order},byte)" for order in ("c", "fortran")]
        for rank, order in itertools.product(range(12), ("c", "fortran")):
            arrays.append(f"darray(12,{rank},[5,6,7],[cyclic,block,cyclic],[1,default,2],[2,3,2],{order},byte)")
        for expression in arrays:
            runs = [tuple(map(int, run.split())) for run in self.text("runs", expression).splitlines()]
            taken = [offset + i for offset, length in runs for i in range(length)]
            svg = ElementTree.fromstring(self.text("draw", "--svg", expression))
            cells = [r for r in svg.iter(SVG + "rect") if r.get("width") == "27"]
            drawn = [i for i, cell in enumerate(cells) if cell.get("fill") != "#e9ecf1"]
            self.assertEqual(drawn, taken, expression)

    def test_a_thin_face_of_a_huge_array_shows(self):
        rows = self.rows(f"subarray([{2**20},{2**20}],[{2**20},1],[0,{2**20 - 1}],c,double)")
        self.assertEqual(len(rows), 32)
        for row in rows:
            self.assertRegex(row, r"^\.{63}[a-j]$")

    def test_a_huge_type_is_sampled(self):
        half = f"vector({2**40},1,2,byte)"
        expression = f"struct([1,{2**40}],[{2**41},0],[{half},byte])"
        self.assertIn("sample", self.text("draw", expression))
        self.assertRegex("".join(self.rows(expression)), r"^[6-9]{256}\.{256}[a-g]{512}$")

    def test_odd_types_give_well_formed_svg(self):
        for expression in [
            "contiguous(0,int)",
            "resized(0,0,int)",
            "resized(8,-8,int)",
            "long_double_int",
            "subarray([4,4],[2,2],[0,0],c,contiguous(0,int))",
            "darray(4,3,[2,2],[block,none],[default,default],[4,1],c,int)",
            f"hvector(2,1,{2**63 - 2},byte)",
            f"hvector(2,1,{2 - 2**63},byte)",
            f"vector({2**20},{2**30},0,byte)",
        ]:
            svg = ElementTree.fromstring(self.text("draw", "--svg", expression))
            self.assertIn("lb", "".join(svg.itertext()))
            self.assertTrue(self.rows(expression))
