"""Whatever a comment or a path holds, it stays text."""

import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import example, given
from hypothesis import strategies as st

from sample_results import saying
from satdgate.reports.formats import FORMATS, render
from support import java

PIECES = [
    *("]]>", "<script>", "</script>", "<!--", "&amp;", "'", '"', "\\", "`", "``", "|", "*a*", "_a_", "~~a~~", "$a$"),
    *(
        "[a](b)",
        "![a](b)",
        "https://example.org",
        "www.example.org",
        "a@example.org",
        "@name",
        "#12",
        "- ",
        "1. ",
        "# ",
    ),
    *("::error::", ":", "##[x]", "#", "##vso[x]", "%0A", " ", "\t", "\n", "\r", "\x1b[2J", "\x00", "\x85", "\x9b"),
    *("\u2028", "\u202e", "\ufffe", "\udcff", "é", "漢", "😀", "---"),
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@pytest.mark.parametrize("name", FORMATS)
@given(texts)
@example("::error::x")
@example(" ::error::x ###[x]")
def test_no_format_can_command_a_runner_or_a_terminal(name, text):
    report = render(name, saying(text)).encode().decode()
    assert not re.search(r"##(vso)?\[|[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u202e]", report)
    commands = [line for line in report.split("\n") if line.lstrip().startswith("::")]
    assert len(commands) == (2 if name == "github" else 0)


@given(texts)
def test_json_loses_nothing(text):
    assert json.loads(render("json", saying(text)))["debts"][0]["text"] == text


@given(texts)
def test_junit_is_well_formed_and_keeps_printable_text(text):
    failure = ElementTree.fromstring(render("junit", saying(text)).encode()).find(".//failure")
    assert failure.get("message") == text or not text.isprintable()


@given(texts)
@example("# a")
@example("1. a")
def test_markdown_gains_no_markup_link_or_mention(text):
    def as_html(words):
        return cmarkgfm.github_flavored_markdown_to_html(render("markdown", saying(words)), Options.CMARK_OPT_UNSAFE)

    page = as_html(f"{text}a")
    assert re.findall("<[^>]*>", page) == re.findall("<[^>]*>", as_html("plain"))
    assert not re.search(r"[@#]\w", re.sub("<code>.*?</code>", "", page))


def test_text_and_junit_import_no_template_library():
    program = "import sys, satdgate.reports.text, satdgate.reports.junit; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert {"jinja2", "markupsafe", "numpy"}.isdisjoint(loaded)


def test_piped_text_is_utf8_whatever_the_code_page(repo):
    repo.stage({"Cart.java": java("// FIXME größe → 修正")})
    assert "FIXME größe → 修正" in repo.satdgate("check", env={"PYTHONIOENCODING": "cp1252"}).stdout


def test_every_format_is_the_same_from_one_process_to_the_next(repo, tmp_path):
    repo.commit({"Cart.java": java("// TODO close the stream")})
    repo.stage({"Cart.java": java("// FIXME null coupon"), "Till.java": java("// XXX slow\n// XXX slow", "Till")})
    for seed in "12":
        reports = [f"--report={name}={tmp_path / seed / name}" for name in FORMATS]
        assert repo.satdgate("check", *reports, env={"PYTHONHASHSEED": seed}).returncode == 1
    for name in FORMATS:
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()
