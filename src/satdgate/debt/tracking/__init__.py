"""What a change did to each debt.

One flow: `within_file` pairs the debts that stayed, `across_files` pairs those that moved or were reworded, `audit`
says what became of the code of the rest, and `status` decides, once, from those facts.
"""
