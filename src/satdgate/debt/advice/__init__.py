"""How an open debt is likely to be paid off."""
