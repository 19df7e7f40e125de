"""The GIL, signals, threads, forks and the lifetimes of what the package hands out."""

import collections
import concurrent.futures
import gc
import io
import select
import signal
import threading
import time
import warnings
import weakref
import zipfile
from pathlib import Path

import polars
import pyarrow
import pytest

import recut

# Each way to read, as an expression in `source`. The last three infer nothing, and so wait in the stream.
READS = {
    "records": "collections.deque(recut.records(source), 0)",
    "inference": "recut.read(source, csv=True).schema",
    "inspect": "recut.inspect(source)",
    "to_arrow": "recut.read(source, lines=1, types={'record': str}).to_arrow()",
    "pyarrow": "pyarrow.table(recut.read(source, lines=1, types={'record': str}))",
    "polars": "polars.DataFrame(recut.read(source, lines=1, types={'record': str}))",
}
TEXT = {"lines": 1, "types": {"record": str}}


class Endless:
    def read(self, size):
        return b"123456\n" * (size // 7) or b"\n"


def read_with(name, source):
    return eval(
        READS[name],
        {"source": source, "collections": collections, "recut": recut, "pyarrow": pyarrow, "polars": polars},
    )


def write_numbers(count):
    Path("n.csv").write_text("n\n" + "".join(f"{n}\n" for n in range(count)))


@pytest.mark.parametrize("name", READS)
def test_the_gil_is_released(run_python, name):
    """The only writer of the pipe is a Python thread, which starts once the reader waits."""
    script = f"""
        import collections, os, threading, polars, pyarrow, recut
        out, into = os.pipe()
        source = f"/proc/self/fd/{{out}}"
        def write():
            os.write(into, b"a\\n" * 100)
            os.close(into)
        threading.Timer(0.3, write).start()
        {READS[name]}
        print("done")
    """
    assert run_python(script) == "done\n"


def interrupt(child):
    """Returns the line that the child then prints."""
    assert child.stdout.readline() == "ready\n", child.stderr.read()
    time.sleep(0.4)
    child.send_signal(signal.SIGINT)
    assert select.select([child.stdout], [], [], 1)[0], "no answer within a second"
    return child.stdout.readline()


def interruptible(start_python, source, reading):
    # pyarrow imports pandas when it is first used, which would take the signal.
    consumer = "polars" if "polars" in reading else "pandas, pyarrow" if "arrow" in reading else "sys"
    return start_python(f"""
        import collections, signal, sys, recut, {consumer}
        signal.signal(signal.SIGINT, signal.default_int_handler)
        source = {source}
        print("ready")
        try:
            {reading}
        except BaseException as ending:
            print(repr(ending))
    """)


@pytest.mark.parametrize("source", ["'-'", "sys.stdin.buffer"])
@pytest.mark.parametrize("name", READS)
def test_ctrl_c_ends_a_wait(start_python, name, source):
    child = interruptible(start_python, source, READS[name])
    printed = interrupt(child)
    assert "KeyboardInterrupt()" in printed
    assert printed == "KeyboardInterrupt()\n" or name in ("pyarrow", "polars")
    assert child.wait(30) == 0


@pytest.mark.parametrize("reading", ["{}.to_arrow()", "polars.DataFrame({})"])
def test_ctrl_c_ends_a_long_stream(start_python, reading):
    Path("wide.csv").write_text("n,rest\n" + f"1,{'x' * 1000}\n" * 1000)
    table = "recut.read(source, fields='n', types={'n': int})"
    child = interruptible(start_python, "['wide.csv'] * 20_000", reading.format(table))
    assert "KeyboardInterrupt()" in interrupt(child)


def test_ctrl_c_ends_a_long_inference_and_the_table_can_be_used_again(start_python):
    write_numbers(1_000_000)
    child = start_python("""
        import signal, sys, recut
        signal.signal(signal.SIGINT, signal.default_int_handler)
        table = recut.read(["n.csv"] * 5000)
        print("ready")
        try:
            table.schema
        except KeyboardInterrupt:
            print("interrupted")
        sys.stdin.read()
        with open("n.csv", "w") as shortened:
            shortened.write("n\\n1\\n")
        print(table.to_arrow().num_rows)
    """)
    assert interrupt(child) == "interrupted\n"
    assert child.communicate(timeout=60) == ("5000\n", "")


def test_records_that_are_dropped_half_read_stop_their_threads(new_threads):
    records = recut.records(Endless(), jobs=3)
    assert next(records).text == "123456"
    assert new_threads() > 0
    del records
    assert new_threads(patience=5) == 0


@pytest.mark.parametrize("source", [Endless(), ["n.csv"] * 1000], ids=["object", "paths"])
def test_a_stream_that_is_dropped_half_read_stops_its_threads(new_threads, source):
    write_numbers(300_000)
    reader = pyarrow.RecordBatchReader.from_stream(recut.read(source, jobs=3, quiet=True, **TEXT))
    assert reader.read_next_batch().num_rows > 0
    assert new_threads() > 0
    del reader
    assert new_threads(patience=5) == 0


def test_closing_does_not_wait_for_a_silent_file_object(run_python):
    script = """
        import os, recut
        out, into = os.pipe()
        os.write(into, b"a line of some length\\n" * 100)
        records = recut.records(open(out, "rb"), jobs=1)
        print(next(records).number)
        records.close()
    """
    assert run_python(script) == "1\n"


def test_dropping_one_stream_leaves_another_of_the_same_file_object_whole():
    write_numbers(2_000_000)
    with open("n.csv", "rb") as file:
        table = recut.read(file)
        first, second = (pyarrow.RecordBatchReader.from_stream(table) for _ in range(2))
        rows = second.read_next_batch().num_rows
        first.read_next_batch()
        del first
        assert rows < 2_000_000
        assert rows + second.read_all().num_rows == 2_000_000


def test_batches_outlive_their_reader_and_its_source():
    data = bytearray(b"name,n\n" + b"abc,7\n" * 1000)
    reader = pyarrow.RecordBatchReader.from_stream(recut.read(data, csv=True))
    batch = reader.read_next_batch()
    del reader
    data[:] = b""  # BufferError if anything still held it
    batch.validate(full=True)
    assert batch.to_pylist() == [{"name": "abc", "n": 7}] * 1000


def test_capsules_that_nobody_takes_free_the_source():
    file = io.BytesIO(b"a\n1\n")
    table = recut.read(file, csv=True)
    capsules = [table.__arrow_c_stream__(), table.__arrow_c_schema__()]
    alive = weakref.ref(file)
    del file, table
    assert alive() is not None
    capsules.clear()
    assert alive() is None


class Failing(io.BytesIO):
    def __init__(self, exception):
        super().__init__(b"a line of text\n" * 10)
        self.exception = exception

    def read(self, size):
        if data := super().read(size):
            return data
        raise self.exception


@pytest.mark.parametrize("kind", [ConnectionResetError, LookupError, KeyboardInterrupt])
@pytest.mark.parametrize("name", ["records", "inference", "to_arrow"])
def test_an_exception_from_a_file_object_comes_through_as_itself(name, kind):
    exception = kind("gone")
    with pytest.raises(kind) as caught:
        read_with(name, Failing(exception))
    assert caught.value is exception
    assert caught.traceback[-1].name == "read"


@pytest.mark.parametrize("consume", [pyarrow.table, polars.DataFrame])
def test_a_consumer_passes_it_on_from_inference_and_quotes_it_from_the_rows(consume):
    with pytest.raises(LookupError, match="gone"):
        consume(recut.read(Failing(LookupError("gone")), csv=True))
    with pytest.raises(Exception, match=r"LookupError\('gone'\)"):
        consume(recut.read(Failing(LookupError("gone")), **TEXT))


def test_the_records_before_such_an_exception_are_given_and_the_file_is_freed():
    file = Failing(LookupError())
    given = []
    try:
        given.extend(recut.records(file))
    except LookupError:
        alive = weakref.ref(file)
    del file
    gc.collect()
    assert (len(given), alive()) == (10, None)


def test_a_file_object_is_read_only_on_the_calling_thread():
    readers = set()

    class Watched(io.BytesIO):
        def read(self, size):
            readers.add(threading.get_ident())
            return super().read(size)

    assert recut.read(Watched(b"a\n" * 1_000_000), jobs=4).to_arrow().num_rows == 1_000_000
    assert readers == {threading.get_ident()}


def test_threads_may_share_a_table():
    write_numbers(300_000)
    with open("n.csv", "rb") as file, concurrent.futures.ThreadPoolExecutor(4) as pool:
        table = recut.read(file)
        for read in pool.map(lambda _: table.to_arrow(), range(4)):
            assert read["n"].to_pylist() == list(range(300_000))


def test_a_warning_handler_may_use_recut_and_wait_for_threads_that_do(run_python):
    script = """
        import threading, warnings, pyarrow, recut
        def read():
            return len(list(recut.records(b"[1,x]", json=True, rejects="other")))
        def handler(message, *_):
            if "other" not in str(message):
                thread = threading.Thread(target=lambda: print(read(), table.schema.names))
                thread.start()
                thread.join()
                print(read())
        warnings.simplefilter("always")
        warnings.showwarning = handler
        table = recut.read(b'[{"a": 1},x]', json=True, rejects="bad", jobs=4)
        print(pyarrow.table(table).num_rows)
        table = recut.read(b"a;b\\n03/04/2024;x\\n", csv=True)
        table.schema
    """
    assert run_python(script) == "1 ['a']\n1\n1\n" + "1 ['a', 'b']\n1\n"


def test_a_warning_that_is_an_error_ends_the_reading():
    options = {"json": True, "rejects": "bad"}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(recut.ReadWarning):
            list(recut.records(b"[1,x]", **options))
        with pytest.raises(recut.ReadWarning):
            recut.read(b'[{"a": 1},x]', **options).to_arrow()


def test_fork_after_and_during_a_read(run_python):
    write_numbers(1_000_000)
    script = """
        import os, sys, warnings, pyarrow, recut
        warnings.simplefilter("ignore", DeprecationWarning)
        def in_child(function):
            if (child := os.fork()) == 0:
                function()
                os._exit(0)
            assert os.waitpid(child, 0)[1] == 0
        def count():
            print(table.to_arrow().num_rows, sum(1 for _ in recut.records(b"a\\nb\\n")))
        def go_on():
            global reader, records
            for rest in (reader, records):
                try:
                    list(rest)
                except (OSError, recut.Error) as refusal:
                    print(refusal)
            del reader, records, rest
            count()
        table = recut.read("n.csv", jobs=3)
        count()
        in_child(count)
        reader, records = pyarrow.RecordBatchReader.from_stream(table), recut.records("n.csv")
        rows = reader.read_next_batch().num_rows
        next(records)
        in_child(go_on)
        print(rows + reader.read_all().num_rows, 1 + sum(1 for _ in records))
    """
    counted, refused = "1000000 2", "a reading cannot go on in a forked process"
    assert run_python(script).splitlines() == [counted, counted, refused, refused, counted, "1000000 1000000"]


def test_fork_while_another_thread_infers(run_python):
    script = """
        import io, os, signal, threading, warnings, recut
        warnings.simplefilter("ignore", DeprecationWarning)
        parent, inside, forked = os.getpid(), threading.Event(), threading.Event()
        class Held(io.BytesIO):
            def read(self, size):
                if os.getpid() == parent:
                    inside.set()
                    forked.wait()
                return super().read(size)
        table = recut.read(Held(b"n\\n1\\n"), csv=True)
        threading.Thread(target=lambda: table.schema).start()
        inside.wait()
        if (child := os.fork()) == 0:
            signal.alarm(20)
            print(table.schema)
            os._exit(0)
        forked.set()
        print(os.waitpid(child, 0)[1])
    """
    assert run_python(script) == "Schema({'n': 'int64'})\n0\n"


def test_a_child_does_not_read_through_its_parents_open_archive(run_python):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.txt", "a\n" * 50_000)
        archive.writestr("b.txt", "b\n" * 50_000)
    script = """
        import os, recut
        records = recut.records("a.zip")
        links = {os.path.realpath(f"/proc/self/fd/{fd}"): int(fd) for fd in os.listdir("/proc/self/fd")}
        shared = links[os.path.realpath("a.zip")]
        position = os.lseek(shared, 0, os.SEEK_CUR)
        if (child := os.fork()) == 0:
            print(len(list(recut.records("a.zip/a.txt"))))
            os._exit(0)
        os.waitpid(child, 0)
        print(os.lseek(shared, 0, os.SEEK_CUR) - position, len(list(records)))
    """
    assert run_python(script) == "50000\n0 100000\n"


def test_a_subinterpreter_is_refused_or_served(run_python):
    """Which of the two depends on the version of Python. It must not hang."""
    script = """
        import _testcapi
        _testcapi.run_in_subinterp('''if True:
            try:
                import recut
                print(len(list(recut.records(b"a"))), flush=True)
            except (ImportError, RuntimeError) as refusal:
                print("subinterpreter" in str(refusal), flush=True)
        ''')
    """
    assert run_python(script) in ("True\n", "1\n")


def test_the_interpreter_exits_while_a_consumers_thread_reads_a_file_object(run_python):
    """pyarrow's scanner reads ahead. It is given time to wind up, which it needs whatever it reads."""
    script = """
        import atexit, time
        atexit.register(time.sleep, 1)
        import threading, pyarrow, pyarrow.dataset, recut
        begun = threading.Event()
        class Slow:
            def read(self, size):
                if threading.current_thread() is not threading.main_thread():
                    begun.set()
                time.sleep(0.05)
                return b"123456\\n"[:size]
        table = recut.read(Slow(), lines=1, types={"record": str})
        batches = pyarrow.RecordBatchReader.from_stream(table)
        reader = pyarrow.dataset.Scanner.from_batches(batches).to_reader()
        print(begun.wait(30))
    """
    assert run_python(script) == "True\n"


def test_the_interpreter_exits_with_readings_under_way(run_python):
    script = """
        import collections, threading, time, duckdb, pyarrow, recut
        class Endless:
            def read(self, size):
                return b"123456\\n" * (size // 7) or b"\\n"
        def table():
            return recut.read(Endless(), lines=1, types={"record": str})
        records = recut.records(Endless())
        reader = pyarrow.RecordBatchReader.from_stream(table())
        next(records), next(reader)
        endless = table()
        print(duckdb.sql("from endless limit 1").fetchall())
        threading.Thread(target=collections.deque, args=(recut.records(Endless()), 0), daemon=True).start()
        time.sleep(0.1)
    """
    assert run_python(script) == "[('123456',)]\n"
