// Written by scripts/generate.py from the Python source. Do not edit.

/** Replace `remove` lines, at least one, from line `line` (counted from 1) by `insert`. */
export interface Edit {
  line: number;
  remove: number;
  insert: string[];
}

export interface Fix {
  kind: string;
  title: string;
  line: number;
  /** In ascending order, all against the same text. */
  edits: Edit[];
}

export interface Mended {
  text: string;
  /** In the order made. Each counts the lines of the text as it then stood. */
  fixes: Fix[];
}
