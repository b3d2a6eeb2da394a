"""Which projects are learnt from, and which are kept for the test."""

from training.corpus import Source, sources

RESERVED = ("camel",)
# Drawn before anything was labelled: random.Random(2020).sample(the sorted projects with the use `history`, 20).
TEST = (
    "bitcoinj",
    "closure-compiler",
    "closure-templates",
    "commons-math",
    "dagger",
    "error-prone",
    "hono",
    "j2objc",
    "jabref",
    "jackson-databind",
    "java-smt",
    "jclouds",
    "jena",
    "jenkins",
    "jython",
    "nifi",
    "open-keychain",
    "poi",
    "struts",
    "tomcat",
)


def all_sources() -> list[Source]:
    uses = ("history", "change-intents", "recent", "multilingual")
    listed = dict.fromkeys(source for use in uses for source in sources(use))
    return [source for source in listed if source.project not in RESERVED]


def training_sources() -> list[Source]:
    return [source for source in all_sources() if source.project not in TEST]


def test_sources() -> list[Source]:
    return [source for source in sources("history") if source.project in TEST]
