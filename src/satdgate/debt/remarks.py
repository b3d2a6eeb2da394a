from satdgate.debt.tagged_notes import holds_code, is_ide_stub
from satdgate.debt.tagged_notes import tagged_notes as tagged_remarks
from satdgate.java.suppressions import ignored_rules, without_directives

__all__ = ["holds_code", "ignored_rules", "is_ide_stub", "tagged_remarks", "without_directives"]
