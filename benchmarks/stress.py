"""`python -m benchmarks.stress [NAME...]`: extreme files, each at two sizes, under a cap on time and memory.

Work that is linear costs at most 4 times as much at 4 times the size; quadratic work costs 16 times as much.
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.processes import SATDGATE, Run, measure

CPU_SECONDS = 20
MEGABYTES = 4000
GROWTH = 7


def in_method(body: str) -> str:
    return f"class A {{ int f(int a) {{\n{body}\nreturn a; }} }}\n"


def methods(count: int, method: str) -> str:
    return "class A {\n" + "".join(method.replace("#", str(number)) for number in range(count)) + "}\n"


# Each takes a size from 1 to 4, and a word that differs between the two sides of the change.
CASES: dict[str, Callable[[int, str], str]] = {
    "100,000 lines of methods": lambda n, x: methods(n * 6250, f"// sums #\nint f#() {{\nreturn {x}(#);\n}}\n"),
    "100,000 lines in one method": lambda n, x: in_method("// TODO x\n" + f"a += {x}(a);\n" * n * 25_000),
    "every method renamed": lambda n, x: methods(n * 1250, f"int {x}#() {{ /* TODO do # */ return g(#); }}\n"),
    "thousands of overloads": lambda n, x: methods(n * 1250, f"int f({x}# a) {{ /* TODO do */ return g(a); }}\n"),
    "a megabyte expression": lambda n, x: in_method(f"// TODO {x}\na = {x}" + " + a" * n * 62_500 + ";"),
    "a megabyte array": lambda n, x: in_method(f"// TODO {x}\nint[] b = {{" + f"{x}, 1, " * n * 30_000 + "};"),
    "a megabyte comment": lambda n, x: in_method(f"// TODO {x} " + "very ugly hack " * n * 17_000),
    "a megabyte word": lambda n, x: in_method(f"// TODO {x} " + "A" * n * 250_000 + "\n// " + "a" * n * 250_000),
    "a megabyte of quotes": lambda n, x: in_method(f'{x} = "' + '\\"' * n * 125_000 + "\n// TODO x"),
    "a megabyte of brackets": lambda n, x: in_method(f"/** TODO {x} " + "{@code <pre> ( ` " * n * 15_000 + "*/"),
    "5,000-deep expression": lambda n, x: in_method(f"// TODO {x}\na = " + "(" * n * 1250 + x + ")" * n * 1250 + ";"),
    "5,000-deep blocks": lambda n, x: in_method("if (a > 0) {\n" * n * 1250 + f"{x}(); // TODO {x}\n" + "}" * n * 1250),
    "5,000-deep classes": lambda n, x: "class A {\n" * n * 1250 + f"int {x}; // TODO {x}\n" + "}" * n * 1250,
    "identical TODOs kept": lambda n, x: in_method(f"// TODO check this\n{x}();\n" * n * 2500),
    "identical TODOs reworded": lambda n, x: in_method(f"// TODO check this {x}\ng();\n" * n * 2500),
    "identical TODOs in one comment": lambda n, x: in_method(f"// TODO {x}\n" * n * 2500),
    "identical TODOs on one line": lambda n, x: in_method(f"/* TODO {x} */ g(); " * n * 2500),
    "identical TODOs between members": lambda n, x: methods(n * 2500, f"// TODO {x}\n\n")[:-2] + "int f; }",
    "identical TODOs on fields": lambda n, x: methods(n * 2500, f"// TODO {x}\nint f#;\n")[:-2] + f"int {x}; }}",
    "a megabyte of keys": lambda n, x: in_method(f"// TODO {x} " + "use AB-12 to #1 by 2020-13-45 " * n * 8000),
    "a megabyte of patterns": lambda n, x: in_method(f"// TODO {x}\n" + "case a.B( final x, " * n * 12_000),
    "thousands of promises": lambda n, x: methods(n * 1250, f"/** {x} will be removed in 3.# */ void f#() {{}}\n"),
    "a megabyte of syntax errors": lambda n, x: in_method(f"// TODO {x}\n" + "if ) int ; ( [ } {\n" * n * 13_000),
}


def run_case(write: Callable[[int, str], str], size: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        for side in ("before", "later"):
            Path(folder, f"{side}.java").write_text(write(size, side))
        limits = f"ulimit -t {CPU_SECONDS} -v {MEGABYTES * 1024}"
        return measure(["bash", "-c", f'{limits}; exec "$0" compare before.java later.java', SATDGATE], Path(folder))


def main(wanted: list[str]) -> int:
    failures = 0
    print("| Input | CPU seconds | Against a quarter of the size | MB |\n| --- | --- | --- | --- |")
    for name, write in CASES.items():
        if not wanted or any(part in name for part in wanted):
            small, large = run_case(write, 1), run_case(write, 4)
            growth = large.cpu_seconds / small.cpu_seconds
            failed = growth > GROWTH or not {small.exit_code, large.exit_code} <= {0, 1}
            failures += failed
            remark = f" FAILED, exit {large.exit_code}" if failed else ""
            print(f"| {name} | {large.cpu_seconds:.1f} | {growth:.1f} | {large.megabytes:.0f} |{remark}", flush=True)
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
