"""Problems of classical control, which can arise while a program is read or while a shot runs."""

from quantum_studio.problems import Code

NO_VALUE = Code("Q301", "refused", "An expression has no value, such as a division by zero.")
OUT_OF_RANGE = Code("Q302", "refused", "An index is outside its register or array.")
UNBOUNDED_LOOP = Code("Q310", "refused", "A `while` on measured bits has no bound and ran on.")
INTEGER_TOO_LARGE = Code("Q404", "refused", "An integer is past the limit on its size.")
