"""Compiles the scheduler where there is a C compiler. Without one, the same source runs as Python."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

DIRECTIVES = {
    # Types come from the .pxd files, and the annotations are for mypy.
    "annotation_typing": False,
    "infer_types": True,
    "cpow": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
}
# Fused multiply-adds would round otherwise than Python does.
FLAGS = [] if sys.platform == "win32" else ["-O2", "-g0", "-ffp-contract=off"]

extensions = cythonize(
    [
        Extension(
            ".".join(types.with_suffix("").parts), [str(types.with_suffix(".py"))], extra_compile_args=FLAGS
        )
        for types in sorted(Path("tensor_cast/serving/core").glob("*.pxd"))
    ],
    build_dir="build",
    compiler_directives=DIRECTIVES,
    quiet=True,
)
for extension in extensions:
    extension.optional = True
setup(ext_modules=extensions, options={"build_ext": {"parallel": 2}})
