"""Reading and writing the files that people hand to tcast."""

from tensor_cast.files.text import read_text, write_atomically
from tensor_cast.files.yaml import load_shipped, load_yaml, parse_yaml

__all__ = ["load_shipped", "load_yaml", "parse_yaml", "read_text", "write_atomically"]
