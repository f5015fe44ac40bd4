"""Every equation of the two sources as a plain loop, with the standard library alone.

`regions` is the thesis and `clusters` is the paper. Each says in which order to read it.
"""
