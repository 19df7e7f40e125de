"""Pins what users build on. Entries may be added to these lists, but none may leave once it is released."""

import re
import subprocess

import pytest

FUNCTIONS = """
    recut_batch_reader_close recut_batch_reader_next recut_batch_reader_open recut_inspect
    recut_inspection_free recut_job_add_input recut_job_cancel recut_job_counter recut_job_free
    recut_job_new recut_job_run recut_job_set_combine recut_job_set_map recut_job_set_reduce
    recut_job_set_thread_state recut_options_free recut_options_new recut_options_on_warning
    recut_options_add recut_options_on_diagnostic recut_options_set_spelling recut_error_diagnostic
    recut_options_set recut_reader_close recut_reader_next recut_reader_open recut_reader_open_bytes
    recut_source_add_bytes recut_source_add_callback recut_source_add_path recut_source_cancel
    recut_source_free recut_source_new recut_table_close recut_table_open recut_table_schema
    recut_source_set_directory recut_table_select recut_table_load recut_table_open_spooled
    recut_table_write_parquet recut_write_parquet recut_table_head recut_table_schema_text
    recut_table_stream recut_table_stream_error recut_task_count recut_task_emit recut_task_fail
    recut_task_next_value recut_task_state recut_version recut_write_tables recut_table_related_layout
"""

# A flag that takes a value ends in =.
COMMON = """
    --lines= -d --record-delimiter= --json --json-values --path= --csv --start= --xml= --fastq --fasta
    --members= --exact --sep= --quote= --escape= --no-header --skip= --dtd=
    --skip-after-header= --footer= --trailer= --widths= --logfmt
    --encoding= --max-record= --rejects= --max-rejects=
    --bytes= --header --comment= --allow-nan --unescape --null= --columns= --quote-escape= --row-names
    -j --jobs= --split-size= --memory= --tmp= --quiet -h --help
"""
FORMS = "--each= --fields= --as= --join= --with= --output="
PARQUET = "--schema= --compress= --types= --date-format= --decimal-mark= --thousands="
FLAGS = {
    "inspect": "--as= --types= --date-format= --decimal-mark= --thousands=",
    "count": "--each= --by= -o --output=",
    "cat": f"--range= -o {FORMS} {PARQUET}",
    "grep": f"-v --invert-match -i --ignore-case -F --fixed-strings -c --count --key= {FORMS} {PARQUET}",
    "sort": f"--key= -n --numeric-sort -r --reverse -u --unique -o {FORMS} {PARQUET}",
    "schema": "--each= --fields= --with= --types= --date-format= --decimal-mark= --thousands= -o --output=",
    "tables": f"--each= --fields= --with= --as= -o --output= {PARQUET}",
    "check": "--each= --unique= -o --output=",
    "split": "--parts= --records= --size= -o --output= --compress=",
    "index": "",
    "run": f"--map= --combine= --reduce= --reducers= --engine= --file= --compress= -o {FORMS}",
}


@pytest.mark.parametrize(("library", "scope"), [("librecut.so.0", "-D"), ("librecut.a", "-g")])
def test_a_library_exports_the_public_functions_alone(build, library, scope):
    listing = subprocess.check_output(["nm", scope, "--defined-only", "-j", build / library], text=True)
    # Names that start with two underscores are the compiler's, and come with the sanitizers.
    exported = [name for name in listing.split() if not name.startswith("__")]
    assert sorted(exported) == sorted(FUNCTIONS.split())


@pytest.mark.parametrize("verb", FLAGS)
def test_flags(recut, verb):
    rows = re.findall(r"^  (?:(-\w), )?(--[a-z-]+)( [A-Z])?", recut(verb, "-h").stdout.decode(), re.MULTILINE)
    offered = " ".join(f"{letter} {name}{'=' if value else ''}" for letter, name, value in rows)
    wanted = f"{COMMON} {FLAGS[verb]}".split()
    lacking = ["--rejects=", "--max-rejects=", "--columns="] if verb == "inspect" else []
    assert sorted(offered.split() + lacking) == sorted(wanted)
