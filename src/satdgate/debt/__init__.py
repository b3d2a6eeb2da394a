"""Detect debt, track it across a change, audit its removal, advise on paying it."""
