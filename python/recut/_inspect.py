"""Finding out how to read a file."""

import json
import warnings
from typing import Any

from recut._errors import ReadWarning
from recut._options import spell_options
from recut._session import Session
from recut._source import Inputs, Source


def inspect(source: Source, /, **options: Any) -> dict[str, Any]:
    """The keywords that read the source, judged by the start of its first file.

    The options say what is known already, such as `encoding`. A file that can seek is left where it stood.
    """
    inputs = Inputs(source)
    session = Session(inputs, spell_options(options))
    try:
        found = json.loads(session.call_and_warn(session.native.inspect))
    finally:
        for file in inputs.files[:1]:
            file.undo_inspection()
    if not found["sure"]:
        doubts = " ".join(filter(None, [found["doubt"], *found["notes"]]))
        warning = ReadWarning(f"{found['file']}: {doubts}")
        warning.code, warning.file = "unsure", found["file"]
        warnings.warn(warning, stacklevel=2)
    return {
        name.replace("-", "_"): True if value == "true" else value for name, value in found["options"].items()
    }
