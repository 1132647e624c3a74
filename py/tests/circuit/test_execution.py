from quantum_studio import qasm
from quantum_studio.circuit.execution import Execution
from quantum_studio.circuit.model import If, Measure, Reset
from quantum_studio.circuit.static import all_gates, measures_anything, unitary_part, wire_names

TEXT = """qubit[2] q; qubit spare; bit c; gate g a { h a; t a; }
g q[0]; barrier q; for int i in [0:1] s q[i];
c = measure q[0]; if (c) x q[1]; else y q[1]; z q[1];"""


def names(step):
    return [gate.name for gate in step]


def test_gates_come_in_runs_and_forks_go_their_own_ways():
    first = Execution(qasm.read(TEXT))
    assert names(first.next()) == ["h", "t", "s", "s"]
    assert first.next() == Measure(0, 0, 3)
    branch = first.next()
    assert (type(branch), branch.reads, branch.writes) == (If, (0,), ())
    second, third = first.fork(), first.fork()
    second.bits[0] = 1
    first.perform(branch)
    second.perform(branch)
    assert [names(e.next()) for e in (first, second, third)] == [["y"], ["x"], ["z"]]
    assert third.next() is None


def test_what_is_known_without_running():
    circuit = qasm.read(TEXT)
    assert names(all_gates(circuit)) == ["h", "t", "s", "s", "x", "y", "z"]
    assert wire_names(circuit) == ["q[0]", "q[1]", "spare"]
    assert wire_names(qasm.read("x $1;")) == ["$0", "$1"]
    assert measures_anything(circuit) and not measures_anything(qasm.read("reset $0;"))
    assert unitary_part(qasm.read("measure $0; h $0;")) == Measure(0, None, 1)
    assert unitary_part(qasm.read("reset $0; h $1; reset $0; reset $1;")) == Reset(1, 1)
