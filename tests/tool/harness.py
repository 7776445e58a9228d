"""Runs the command as a user would, in a folder of its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = dict(os.environ)
COMMAND = os.environ.get("DATALOOP", os.path.abspath("dataloop"))
if "DATALOOP" not in os.environ and os.path.exists(".libs/dataloop"):
    # libtool's wrapper script would take most of the time.
    COMMAND = os.path.abspath(".libs/dataloop")
    ENVIRONMENT["LD_LIBRARY_PATH"] = os.path.abspath(".libs")


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        environment = {**ENVIRONMENT, "TMPDIR": str(self.folder)}
        return subprocess.Popen(
            [COMMAND, *map(str, arguments)], cwd=self.folder, env=environment, **options
        )

    def call(self, *arguments, status=0, stdin=b"", **options):
        """Returns standard output and standard error."""
        piped = isinstance(stdin, bytes)
        with self.start(*arguments, stdin=subprocess.PIPE if piped else stdin, **options) as child:
            out, err = child.communicate(stdin if piped else None)
        self.assertEqual(child.returncode, status, (arguments, err))
        return out, err.decode(errors="replace")

    def text(self, *arguments, **options):
        return self.call(*arguments, **options)[0].decode()

    def contents(self):
        return {p.name: p.read_bytes() for p in self.folder.iterdir() if p.is_file()}

    def refused(self, cause, *arguments, status=1, **options):
        """The command names the cause, prints no result, and leaves every file as it was."""
        before = self.contents()
        out, err = self.call(*arguments, status=status, **options)
        self.assertIn(cause, err)
        self.assertFalse(out)
        self.assertTrue(self.contents() == before, "files have changed")
        return err

    def write(self, name, data):
        (self.folder / name).write_bytes(data)

    def read(self, name):
        return (self.folder / name).read_bytes()
