"""The program, Python and C++ give the same boards for a request, or the same refusal."""
import json
import re

import firenet
import pytest
from conftest import BUILD, program, run

GOOD = [
    ((2, 3), {}), ((2, 2), {"with_holes": True}), ((3, 3), {"unique": True, "walls": (1, 3)}),
    ((3, 4), {"answer": 6}), ((2, 2), {"answer": 9}), ((3, 3), {"where": ["guards=4", "walls=-4"]}),
    ((9, 9), {"sample": 5, "seed": 7, "density": (0.1, 0.3), "hole_density": 0.25}),
    ((20, 20), {"sample": 3, "walls": (5, 9)}), ((6, 6), {"where": ["guards=5"], "limit": 20}),
    ((5, 5), {"family": "polyominoes", "unique": True}), ((3, 7), {"family": "lattice"}),
    ((5, 5), {"family": "polyominoes", "walls": (1, 1), "limit": 7}),
    ((4, 4), {"family": "permutations", "sample": 6}), ((2, 3), {"up_to": True}),
    ((2, 3), {"up_to": True, "squares": True}), ((4, 4), {"family": "polyplets", "up_to": True}),
    ((3, 3), {"unique": True, "where": ["components=2"], "limit": 5})]
BAD = [
    ((4, 4), {"family": "polyominoes", "squares": True}), ((3, 4), {"squares": True}),
    ((3, 4), {"family": "polyominoes"}), ((21, 21), {"family": "polyominoes"}),
    ((4, 4), {"family": "blobs"}), ((4, 4), {"family": "spiral", "sample": 2}),
    ((4, 4), {"family": "permutations", "with_holes": True}), ((4, 4), {"seed": 1}),
    ((4, 4), {"family": "permutations", "sample": 2, "answer": 5}), ((8, 8), {}),
    ((4, 4), {"density": (0.3, 0.3)}), ((4, 4), {"hole_density": 0.1}), ((4, 4), {"walls": (3, 1)}),
    ((4, 4), {"sample": 5, "unique": True}), ((4, 4), {"where": ["guards>2"]}),
    ((4, 4), {"where": ["--limit=3"]}), ((4, 4), {"where": ["rook-polynomial=1"]}),
    ((20, 20), {"limit": 1, "where": ["guards=1"]}), ((10, 10), {"answer": 11}),
    ((2000, 2000), {"up_to": True}), ((4, 4), {"sample": 5, "density": (0.2, 0.1)}),
    ((4, 4), {"sample": 5, "density": (0.1, 0.1), "walls": (2, 2)}),
    ((3, 3), {"unique": True, "where": ["row-segments=4"], "limit": 5}),
    ((7, 7), {"family": "polyominoes", "where": ["holes=1"]})]


def flags_of(size, options):
    words = ["{}x{}".format(*size)]
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        for one in value if isinstance(value, list) else [value]:
            text = "{}-{}".format(*one) if isinstance(one, tuple) else one
            words.append(flag if one is True else f"{flag}={text}")
    return words


def in_cpp(size, options):
    """None for what C++ has no way to ask."""
    if options.keys() & {"up_to", "squares"} or ("seed" in options and "sample" not in options):
        return None
    return run(BUILD / "bin" / "firenet-print-space", json.dumps({"size": size, **options}))


def unspelled(message):
    return re.sub(r"firenet|warning|\(\) with|[\W_]", "", message)


@pytest.mark.parametrize("size, options", GOOD)
def test_the_same_boards(size, options):
    boards = [["".join(".Xo"[cell] for cell in row) for row in board]
              for board in firenet.Space(size, **options)]
    written = program("gen", *flags_of(size, options))
    counted = program("gen", "--count", *flags_of(size, options))
    assert [text.split() for text in re.split(r"[\d ]+\n", written.stdout)[1:-1]] == boards
    assert int(counted.stdout) == len(boards)
    if printed := in_cpp(size, options):
        assert [line.strip("/").split("/") for line in printed.stdout.split()] == boards


@pytest.mark.parametrize("size, options", BAD)
def test_the_same_refusal(size, options):
    with pytest.raises(ValueError) as error:
        firenet.Space(size, **options)
    for result in filter(None, [program("gen", *flags_of(size, options)), in_cpp(size, options)]):
        assert (result.returncode, unspelled(result.stderr)) == (2, unspelled(str(error.value)))
    assert ("--" in str(error.value)) == ("--limit=3" in options.get("where", []))


@pytest.mark.parametrize("call, advice", [
    (lambda: firenet.Space(10, answer=11), "as walls=(0, 3) does"),
    (lambda: firenet.Space(4, family="permutations", sample=2, walls=4), "where='walls=K'"),
    (lambda: firenet.sweep(firenet.Space(7), "matching"),
     "checkpoint=FILE; or split it with shard=(K, N)"),
    (lambda: firenet.solve("0 1 0\n1 1 0"), "write each cell as '.', 'X' or 'o'"),
    (lambda: firenet.solve(".?"), "write '.', 'X' or 'o'")])
def test_advice_is_in_the_terms_of_python(call, advice):
    with pytest.raises(ValueError, match=re.escape(advice)):
        call()


def test_no_sweep_is_ok_on_no_boards():
    for options in ({"answer": 99}, {"where": ["guards=99"]}):
        with pytest.raises(ValueError, match="there is no board"):
            firenet.sweep(firenet.Space(3, **options), "greedy")
        assert "there is no board" in program("sweep", *flags_of((3, 3), options)).stderr
