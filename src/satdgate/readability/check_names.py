"""The names by which people know the checks. The policy reads them without loading any check."""

CHECK_NAMES = (
    "commented-out-code",
    "debug-leftover",
    "unused-code",
    "deep-nesting",
    "complex-method",
    "long-method",
    "many-parameters",
    "duplicate-block",
    "broken-layout",
    "long-line",
    "tangled-condition",
    "dense-expression",
    "magic-value",
    "cryptic-name",
    "lost-comment",
    "empty-comment",
    "clumsy-idiom",
)
OF_WHOLE_METHODS = ("deep-nesting", "complex-method", "long-method", "many-parameters")
