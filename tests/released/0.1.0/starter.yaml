# satdgate's policy. As written it equals the defaults. `satdgate rules ID` explains a rule.

# Files that are never judged, as gitignore patterns. Generated code is skipped anyway.
# exclude: ['third_party/**']

tags: [TODO, FIXME, HACK, XXX]

# What counts as a ticket. The default is ABC-12, #12 or an issue tracker's URL.
# ticket-pattern: 'SHOP-\d+'

# The mildest level that fails the gate: error, warning or never.
fail-on: error

# A rule takes a level (error, warning, notice or off), or a map such as {level: error, tags: [XXX]}.
rules:
  untracked-debt: error           # New tagged debt names a ticket.
  forbidden-tag: error            # New debt carries no forbidden tag.
  expired-debt: error             # No debt is past its due date.
  debt-budget: off                # Tagged debt grows by no more than its budget.
  unread-file: error              # Every changed Java file could be read.
  unmarked-debt: warning          # New comments that admit debt carry a tag.
  silenced-debt: warning          # A debt comment goes only when its code changes.
  costly-debt: off                # New debt does not look costly to pay off.
  quick-win: notice               # Edited methods hold no old debt with a small, likely fix.
  readability-regression: warning # No file becomes harder to read.
  readability-claim: off          # A commit message that promises readability keeps its word.

# Other settings for some paths. Later entries win.
# overrides:
#   - paths: ['src/test/**']
#     rules: {untracked-debt: warning}
