"""Proofs with no bound, of the source that ships: an interpreter on formulas, and z3.

`docs/trust.md` lists each rule with its file. Each file imports only those before it here.

The logic:       terms, smtlib
Python:          paths, values, sequences, source, admitted, changes, objects, arithmetic, library,
                 kinds, scopes, expressions, loops, blocks
Proofs:          instances, statements, induction, subjects, words, trusted, reading
Deciding them:   hints, solver, engine, models
"""
