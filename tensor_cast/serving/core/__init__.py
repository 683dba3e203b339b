"""The scheduler and the event loop around it: arrays in, arrays out.

This is plain Python. Where there is a C compiler, Cython builds it with the types in the .pxd file beside
each module, which makes it some fifty times as fast. An attribute or a method that is added here is declared
there.
"""
