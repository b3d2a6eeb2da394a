"""What the manual shows of advice and of due debt is what the gate prints."""

from hosting import examples


def test_the_sample_of_advice(repo):
    [source], [sample] = examples("docs/advice.md", "java"), examples("docs/advice.md", "text")
    repo.stage({"Tax.java": source})
    assert sample in repo.satdgate("check").stdout


def test_the_sample_of_a_promise_that_came_due(repo):
    [sample] = examples("docs/due.md", "text")
    repo.commit(
        {
            "pom.xml": "<project>\n<artifactId>shop</artifactId>\n<version>3.3.2</version>\n</project>\n",
            "src/Old.java": "class Old {\n  /** @deprecated will be removed in 3.1 */\n  void total() {}\n}\n",
        }
    )
    assert sample in repo.satdgate("scan").stdout
