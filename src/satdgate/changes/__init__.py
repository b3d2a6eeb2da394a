"""Git, CI environments and folders, turned into pairs of before and after bytes."""
