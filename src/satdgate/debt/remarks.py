from satdgate.debt.suppressions import ignored_rules, without_directives
from satdgate.debt.tagged_notes import holds_code, is_ide_stub
from satdgate.debt.tagged_notes import tagged_notes as tagged_remarks

__all__ = ["holds_code", "ignored_rules", "is_ide_stub", "tagged_remarks", "without_directives"]
