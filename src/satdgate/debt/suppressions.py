from satdgate.java.suppressions import without_directives

__all__ = ["without_directives"]
