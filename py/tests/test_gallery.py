"""The Studio's examples read cleanly, and what their prose says is what the mathematics gives."""

import cmath
import math
from functools import cache
from pathlib import Path

import pytest

import quantum_studio
from quantum_studio.answer.catalogue import VIEWS

GALLERY = Path(__file__).parents[2] / "web" / "gallery"
TEXTS = {path.stem: path.read_text("utf-8") for path in sorted(GALLERY.glob("*.txt"))}
KEY = quantum_studio.Key(bytes(range(32)))


@cache
def run(name, old="", new=""):
    assert old in TEXTS[name]
    return quantum_studio.run(TEXTS[name].replace(old, new), KEY)


def shares(name, statement="counts", *edit):
    value = run(name, *edit)["values"][statement]
    return {key: n / value["request"]["shots"] for key, n in value["result"]["counts"].items()}


@pytest.mark.parametrize("name", TEXTS)
def test_it_runs_with_no_diagnostic_and_only_the_wrong_answer_fails(name):
    result = run(name)
    assert result["diagnostics"] == []
    failed = [key for key, value in result["values"].items() if not value.get("holds", True)]
    assert failed == (["caught"] if name == "caught" else [])
    assert "receipt" in result["values"]["seal"]["result"]
    assert f'"./{name}.txt?raw"' in (GALLERY / "index.ts").read_text("utf-8")


def test_together_they_show_every_view():
    # A program in the root's list is drawn as its Circuit.
    unused = {view for view in VIEWS if f"= {view}(" not in "".join(TEXTS.values())}
    assert unused == {"Circuit"}


def test_grover_overshoots_with_a_third_round():
    angle = math.asin(8**-0.5)
    assert shares("grover")["101"] == pytest.approx(math.sin(5 * angle) ** 2, abs=0.03)
    third = shares("grover", "counts", "[1:2]", "[1:3]")
    assert third["101"] == pytest.approx(math.sin(7 * angle) ** 2, abs=0.05)


@pytest.mark.parametrize(("gate", "number"), [("x q[0];", 1), ("x q[1];", 2)])
def test_the_fourier_transform_writes_its_input_into_phases(gate, number):
    amplitudes = run("fourier", "x q[0];", gate)["values"]["phases"]["result"]["amplitudes"]
    expected = [cmath.exp(2j * math.pi * number * k / 8) / 8**0.5 for k in range(8)]
    assert [complex(a["re"], a["im"]) for a in amplitudes] == pytest.approx(expected, abs=1e-8)


def test_phase_estimation_peaks_at_five_sixteenths():
    miss = math.pi * (1 / 3 - 5 / 16)
    peak = (math.sin(16 * miss) / (16 * math.sin(miss))) ** 2
    assert shares("phase-estimation")["0101"] == pytest.approx(peak, abs=0.04)
    assert shares("phase-estimation", "counts", "2 * pi / 3", "pi / 2") == {"0100": 1}


@pytest.mark.parametrize(("qubit", "syndrome"), [(0, "01"), (1, "11"), (2, "10")])
def test_the_code_mends_a_flip_of_any_data_qubit(qubit, syndrome):
    edit = ("rx(pi / 2) data[1]", f"rx(pi / 2) data[{qubit}]")
    assert set(shares("error-correction", "counts", *edit)) == {"000", f"0{syndrome}"}


def test_the_adder_adds():
    pairs = {(int(key[:64], 2), int(key[64:], 2)) for key in shares("adder", "sums")}
    addends = range(1234567890123456000, 1234567890123456004)
    assert pairs == {(addend, addend + 7000000000000000999) for addend in addends}


def test_the_other_claims():
    noisy = shares("noisy-ghz", "noisy")
    assert noisy["0000"] > noisy["1111"] + 0.04
    assert set(shares("wide-ghz")) == {"0" * 1000, "1" * 1000}
    assert run("bloch")["values"]["tied"]["length"] == pytest.approx(math.cos(math.pi / 3))
    assert run("tidying")["values"]["same"]["equivalent"] is True
    cost = run("fault-tolerance")["values"]["cost"]
    factories = cost["factories"]
    assert factories["count"] * factories["physical_qubits"] > cost["physical_qubits"] / 2
