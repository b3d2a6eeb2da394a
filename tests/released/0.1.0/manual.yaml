exclude: ['third_party/**']
tags: [TODO, FIXME, HACK, XXX]
ticket-pattern: 'SHOP-\d+'
fail-on: error
rules:
  forbidden-tag: {level: error, tags: [XXX]}
  debt-budget: {level: error, max-net-new: 0}
  readability-regression: error
overrides:
  - paths: ['src/test/**']
    rules: {untracked-debt: warning}
