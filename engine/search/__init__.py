"""The compiled searches. Importing a module here loads Numba, so only workers and tools do.

docs/solver.md describes the method.
"""
