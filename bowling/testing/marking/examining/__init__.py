"""A scorer's answers to the fixed games, and its mark.

exam          those games with their right scores, for one set of rules
scorer        a scorer of any shape, made to answer in one way
scorer_run    one scorer's answers, within its time
state_faults  short scripts that show what a scorer remembers and should not
skills        partial credit
findings      all that the exam showed
style         how the scorer works
"""
