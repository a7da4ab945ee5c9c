"""Published facts about small Turing machines."""

from compac.kernel import Machine

LONGEST_HALTING_RUN = {2: 6, 3: 21}
"""The most steps that a two-symbol machine takes to halt, by its number of states."""

SLOWEST = {2: Machine.parse("1RB1LB_1LA1RZ"), 3: Machine.parse("1RB1RZ_1LB0RC_1LC1LA")}
"""Machines that take that long, as reported in Shawn and Terry Ligocki's lists."""
