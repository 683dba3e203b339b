"""The traced model as plain data: operators, symbolic sizes and repeat counts."""
