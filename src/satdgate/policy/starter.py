"""The policy that `satdgate init` writes: the defaults, with comments that show what can be changed."""

from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.policy.rules import RULES

_TEMPLATE = r"""# satdgate's policy. As written it equals the defaults. `satdgate rules ID` explains a rule.

# Files that are never judged, as gitignore patterns. Generated code is skipped anyway.
# exclude: ['third_party/**']

tags: [{tags}]

# What counts as a ticket. The default is ABC-12, #12 or an issue tracker's URL.
# ticket-pattern: 'SHOP-\d+'

# What "remove in 3.0" and "once we drop Java 8" are compared with, where Maven or Gradle does not plainly say.
# project-version: '2.7'
# java-version: 17

# The mildest level that fails the gate: error, warning or never.
fail-on: error

# A rule takes a level (error, warning, notice or off), or a map such as {{level: error, tags: [XXX]}}.
rules:
{rules}

# Other settings for some paths. Later entries win.
# overrides:
#   - paths: ['src/test/**']
#     rules: {{untracked-debt: warning}}
"""


def starter_policy() -> str:
    settings = {f"  {rule.id}: {rule.level}": rule.summary for rule in RULES.values()}
    width = max(map(len, settings))
    rules = "\n".join(f"{setting:{width}} # {summary}" for setting, summary in settings.items())
    return _TEMPLATE.format(tags=", ".join(DEFAULT_TAGS), rules=rules)
