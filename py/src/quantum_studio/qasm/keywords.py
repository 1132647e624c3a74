"""The words that cannot be names, by version of the language."""

KEYWORDS = {
    version: frozenset(words.split())
    for version, words in {
        2: "OPENQASM barrier creg gate if include measure opaque qreg reset",
        3: """OPENQASM angle array barrier bit bool box break cal case complex const continue creg
        ctrl def default defcal defcalgrammar delay duration durationof else end extern false float
        for gate gphase if im in include input int inv let measure mutable negctrl nop output pow
        pragma qreg qubit readonly reset return sizeof stretch switch true uint void while""",
    }.items()
}
