// Written by scripts/generate.py from the Python source. Do not edit.

export interface Names {
}
