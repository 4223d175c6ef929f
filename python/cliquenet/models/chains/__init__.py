"""Markov chains as `rewire` and `compare` run them: one schedule, one stopping rule, one draw."""
