"""How Java names are spelt."""

import re

NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")  # parseURLPath: parse, URL, Path
