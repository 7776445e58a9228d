"""pack and unpack: the right bytes, and no data lost."""

import array
import fcntl
import os
import pty
import random
import resource
import signal
import struct
import subprocess
import sys
import time

from harness import CommandTest

EVERY_OTHER = "vector(4,1,2,byte)"


def noise(size, seed=1):
    return random.Random(seed).getrandbits(8 * size).to_bytes(size, "little")


def file_size_limit(size):
    """Makes writes past that offset fail, as they do on a full disk."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


class Bytes(CommandTest):
    def check(self, expression, runs, *options):
        """Packs, and unpacks into both an old and a new file."""
        size = max(offset + length for offset, length in runs)
        source, old, new = noise(size), bytearray(noise(size + 9, 2)), bytearray(size)
        self.write("source", source)
        self.write("old", old)
        for offset, length in runs:
            place = slice(offset, offset + length)
            old[place] = new[place] = source[place]
        for command in "pack source packed", "unpack packed old", "unpack packed new":
            name, *files = command.split()
            self.call(name, *options, "-", *files, stdin=expression.encode())
        packed = b"".join(source[offset : offset + length] for offset, length in runs)
        want = {"source": source, "packed": packed, "old": old, "new": new}
        self.assertTrue(self.contents() == want, expression[:80])
        for name in want:
            os.remove(self.folder / name)

    def test_count_and_offset(self):
        runs = [(11, 2), (7, 2), (17, 2), (13, 2)]
        self.check("vector(2,1,-2,short)", runs, "--count", 2, "--offset", 11)

    def test_random_blocks_in_any_order(self):
        draw = random.Random(3)
        for count, longest, widest in (3000, 9, 9), (1500, 40, 9000), (20, 400000, 5000):
            runs, end = [], 0
            for _ in range(count):
                runs.append((end + draw.randrange(widest), draw.randint(1, longest)))
                end = sum(runs[-1])
            for order in runs, runs[::-1], draw.sample(runs, count):
                offsets, lengths = map(list, zip(*order))
                self.check(f"hindexed({lengths},{offsets},byte)", order)

    def test_runs_longer_than_the_buffer(self):
        self.check("vector(2,9000001,9000002,byte)", [(0, 9000001), (9000002, 9000001)])

    def test_a_transpose_of_more_runs_than_a_batch(self):
        rows, columns = 1100, 2100
        transpose = f"contiguous({columns},resized(0,1,vector({rows},1,{columns},byte)))"
        matrix = noise(rows * columns)
        packed, _ = self.call("pack", transpose, "-", "-", stdin=matrix)
        self.assertTrue(packed == b"".join(matrix[i::columns] for i in range(columns)))
        self.assertTrue(self.call("unpack", transpose, "-", "-", stdin=packed)[0] == matrix)

    def test_offsets_beyond_4_gib(self):
        far = f"hvector(3,2,{-2**32},byte)"
        self.call("unpack", "--offset", 2**33, far, "-", "sparse", stdin=b"abcdef")
        with open(self.folder / "sparse", "rb") as file:
            got = [os.pread(file.fileno(), 3, i << 32) for i in range(3)]
        self.assertEqual(got, [b"ef\0", b"cd\0", b"ab"])
        self.assertEqual(self.text("pack", "--offset", 2**33, far, "sparse", "-"), "abcdef")

    def test_a_new_file_holds_the_whole_array(self):
        self.call("unpack", "subarray([3,3],[1,2],[1,0],c,byte)", "-", "new", stdin=b"ab")
        self.assertEqual(self.read("new"), b"\0\0\0ab\0\0\0\0")

    def test_pack_may_repeat_bytes(self):
        self.assertEqual(self.text("pack", "vector(3,2,1,byte)", "-", "-", stdin=b"abcd"), "abbccd")

    def test_no_items(self):
        self.write("array", b"abc")
        self.call("pack", "--count", 0, "int", "array", "packed")
        self.call("unpack", "--count", 0, "int", "packed", "array")
        self.assertEqual(self.contents(), {"array": b"abc", "packed": b""})

    def test_standard_input_is_read_from_where_it_stands(self):
        self.write("array", b"header:aAbBcCd")
        with open(self.folder / "array", "rb", buffering=0) as file:
            file.seek(7)
            self.assertEqual(self.text("pack", EVERY_OTHER, "-", "-", stdin=file), "abcd")


class External32(CommandTest):
    def check(self, expression, native, external, *options):
        options = ["--external32", *options, expression, "-", "-"]
        self.assertTrue(self.call("pack", *options, stdin=native)[0] == external)
        self.assertTrue(self.call("unpack", *options, stdin=external)[0] == native)

    def test_records_with_pairs_and_gaps(self):
        record = "resized(0,64,struct([1,2,0,1,1],[8,16,0,0,48],[long,double_int,int,short_int,char]))"
        native = external = b""
        for i in range(3):
            pairs = struct.pack("=di4xdi4x", i + 0.5, i, -1.0, 7)
            native += struct.pack("hil", i, 9, -i).ljust(16, b"\0") + pairs + b"x".ljust(16, b"\0")
            external += struct.pack(">ididihic", -i, i + 0.5, i, -1.0, 7, i, 9, b"x")
        self.check(record, native, external, "--count", 3)

    def test_an_item_larger_than_the_buffer(self):
        numbers = array.array("d", noise(8 * 1100000))
        native = b"c\0\0\0\0\0\0\0" + numbers.tobytes()
        if sys.byteorder == "little":
            numbers.byteswap()
        record = f"struct([1,{len(numbers)}],[0,8],[char,double])"
        self.check(record, native * 2, (b"c" + numbers.tobytes()) * 2, "--count", 2)

    def test_a_late_value_out_of_range_replaces_nothing(self):
        count = 2000000
        self.write("array", bytes(4 * count - 4) + struct.pack("i", 0x1F600))
        self.write("packed", b"old")
        options = ["--external32", "--force", "--count", count]
        self.refused("external32", "pack", *options, "wchar", "array", "packed")


class Safety(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("array", b"aAbBcCd")
        self.write("packed", b"1234")

    def test_short_input_is_refused_before_any_output(self):
        for output in "new", "-":
            self.refused("has 7 bytes, and the type needs 8", "pack", "double", "array", output)
            self.refused("too short", "pack", EVERY_OTHER, "-", output, stdin=b"abcdef")
        for output in "new", "-", "array":
            self.refused("too short", "unpack", EVERY_OTHER, "-", output, stdin=b"123")
            self.refused("more than", "unpack", EVERY_OTHER, "-", output, stdin=b"12345")
        self.refused("array is too short", "unpack", "vector(4,1,3,byte)", "packed", "array")

    def test_swapped_files(self):
        self.refused("comes first", "unpack", EVERY_OTHER, "array", "packed")
        self.refused("--force", "pack", "int", "packed", "array")

    def test_types_that_do_not_suit_a_file(self):
        self.refused("--offset 3", "pack", "vector(4,1,-1,byte)", "array", "new")
        self.refused("overlaps", "unpack", "vector(2,2,1,byte)", "packed", "array")
        self.refused("dataloop:", "unpack", "--offset", 2**63 - 2, "int", "packed", "new")

    def test_an_array_shorter_than_its_type_says_gets_a_warning(self):
        out, err = self.call("pack", "subarray([3,3],[1,2],[0,0],c,byte)", "array", "-")
        self.assertEqual(out, b"aA")
        self.assertIn("whole array takes 9", err)

    def test_one_file_under_any_name_is_not_both_input_and_output(self):
        os.link(self.folder / "packed", self.folder / "hard")
        os.symlink("packed", self.folder / "soft")
        for command in ["pack", "--force", "int"], ["unpack", "int"]:
            for name in "packed", "./packed", "hard", "soft":
                self.refused("same file", *command, "packed", name)
            with open(self.folder / "packed", "rb+") as file:
                self.refused("same file", *command, "-", "packed", stdin=file)
                self.refused("same file", *command, "packed", "-", stdout=file)

    def test_force_keeps_the_link_and_the_permissions(self):
        os.symlink("packed", self.folder / "link")
        os.chmod(self.folder / "packed", 0o640)
        self.call("pack", "--force", EVERY_OTHER, "array", "link")
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertEqual(self.read("packed"), b"abcd")
        self.assertEqual((self.folder / "packed").stat().st_mode & 0o777, 0o640)

    def test_new_and_empty_files_need_no_force(self):
        self.write("empty", b"")
        for name in "empty", "n" * 255:
            self.call("pack", EVERY_OTHER, "array", name, preexec_fn=lambda: os.umask(0o027))
            self.assertEqual(self.read(name), b"abcd")
        self.assertEqual((self.folder / name).stat().st_mode & 0o777, 0o640)

    def test_outputs_that_cannot_be_written(self):
        os.symlink("nowhere", self.folder / "dangling")
        self.refused("does not exist", "pack", "int", "array", "dangling")
        self.refused("not a regular file", "pack", "--force", "int", "array", ".")
        self.refused("No such file", "pack", "int", "array", "missing/new")
        self.refused("No space", "pack", "int", "array", "/dev/full")
        self.refused("Is a directory", "pack", "int", ".", "new")

    def test_standard_output_is_appended_to_not_replaced(self):
        with open(self.folder / "packed", "ab") as file:
            self.call("pack", EVERY_OTHER, "array", "/dev/stdout", stdout=file)
        self.assertEqual(self.read("packed"), b"1234abcd")

    def test_a_named_pipe_stays_one(self):
        os.mkfifo(self.folder / "fifo")
        with self.start("pack", EVERY_OTHER, "array", "fifo"):
            self.assertEqual(self.read("fifo"), b"abcd")
        self.assertTrue((self.folder / "fifo").is_fifo())

    def test_binary_data_stay_off_the_terminal(self):
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        self.addCleanup(os.close, terminal)
        self.refused("terminal", "pack", "int", "array", "-", stdout=terminal)

    def test_a_terminal_gets_a_progress_bar(self):
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        self.write("array", bytes(20000000))
        with self.start("pack", "--count", 20000000, "byte", "array", "-", stderr=terminal) as child:
            os.close(terminal)
            child.stdout.read(1)
            time.sleep(0.25)
            child.stdout.read()
        self.assertRegex(os.read(master, 4096), rb"packing \[#+ *\] +\d+% of 19.1 MiB")


class HalfWay(CommandTest):
    SPREAD = "vector(1000,100,1000,byte)"

    def setUp(self):
        super().setUp()
        self.write("array", noise(1000000))
        self.write("packed", noise(100000, 2))

    def test_a_failed_write_leaves_no_part_of_a_file(self):
        for output in "new", "packed":
            arguments = ["--force", self.SPREAD, "array", output]
            self.refused("cannot write", "pack", *arguments, **file_size_limit(50000))
        self.refused("cannot write", "unpack", self.SPREAD, "packed", "new", **file_size_limit(500))

    def test_a_failed_update_is_undone(self):
        arguments = ["unpack", self.SPREAD, "packed", "array"]
        self.refused("array.undo-", *arguments, **file_size_limit(50000))
        self.refused("array is unchanged", *arguments, **file_size_limit(600050))
        before = self.read("array")
        self.call(*arguments, "--no-undo", status=1, **file_size_limit(600050))
        self.assertTrue(self.read("array") != before, "the limit did not strike half-way")

    def signal_an_update(self, number):
        """Signals an update in place that has begun to write. Returns the old array."""
        count = 12000000
        self.slow = ["--offset", 1, f"vector({count},1,2,byte)"]
        before = b"o" * 2 * count
        self.write("array", before)
        self.write("packed", b"n" * count)
        with open(self.folder / "array", "rb") as file:
            with self.start("unpack", *self.slow, "packed", "array") as child:
                while os.pread(file.fileno(), 1, 1) == b"o" and child.poll() is None:
                    pass
                child.send_signal(number)
                child.communicate()
        if child.returncode == 0 or self.read("array") == b"on" * count:
            self.skipTest("the update won the race with the signal")
        self.assertEqual(child.returncode, -number)
        return before

    def test_an_interrupted_update_is_undone(self):
        before = self.signal_an_update(signal.SIGTERM)
        self.assertTrue(self.read("array") == before)
        self.assertEqual(sorted(os.listdir(self.folder)), ["array", "packed"])

    def test_a_killed_update_leaves_what_undoes_it(self):
        before = self.signal_an_update(signal.SIGKILL)
        [undo] = self.folder.glob("array.undo-*")
        self.call("unpack", "--no-undo", *self.slow, undo, "array")
        self.assertTrue(self.read("array") == before)

    def test_a_file_that_appears_meanwhile_is_kept(self):
        with open(self.folder / "new", "wb", buffering=0) as other:
            fcntl.flock(other, fcntl.LOCK_EX)
            child = self.start("pack", self.SPREAD, "array", "new")
            while not list(self.folder.glob("new.part-*")) and child.poll() is None:
                time.sleep(0.002)
            other.write(b"theirs")
        self.assertIn(b"meanwhile", child.communicate()[1])
        self.assertEqual(self.read("new"), b"theirs")
        self.assertEqual(sorted(os.listdir(self.folder)), ["array", "new", "packed"])

    def test_updates_of_interleaved_bytes_may_run_at_once(self):
        children = []
        for i in range(4):
            self.write(f"part{i}", bytes([i]) * 250000)
        for i in range(4):
            arguments = ["--offset", i, "vector(250000,1,4,byte)", f"part{i}", "array"]
            children.append(self.start("unpack", *arguments, stdout=None, stderr=subprocess.STDOUT))
        self.assertEqual([child.wait() for child in children], [0] * 4)
        self.assertTrue(self.read("array") == bytes(range(4)) * 250000)
