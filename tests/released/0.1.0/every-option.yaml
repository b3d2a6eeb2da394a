fail-on: warning
rules:
  untracked-debt:
    level: error
    tags: [TODO, FIXME]
    require-owner: false
  forbidden-tag:
    level: error
    tags: []
  expired-debt: {level: error}
  debt-budget: {level: error, max-net-new: 0}
  unread-file: {level: error}
  unmarked-debt: {level: warning, min-confidence: 0.0}
  silenced-debt: {level: error}
  costly-debt:
    level: warning
    strategies: [other, signature]
    min-confidence: 0.7
  quick-win:
    level: warning
    strategies: [method-call, conditional, try-catch, return]
    min-confidence: 0.7
  readability-regression: {level: warning, min-confidence: 0.0}
  readability-claim: {level: warning}
