import firenet
import pytest
from conftest import ROOT, program
from firenet import Space, search, survey


def test_python_finds_what_the_command_does():
    printed = program("search", "7,8", "--walls", 9, "--max", "answer", "--tries", 900, "--seed", 3,
                      "--format", "csv").stdout
    rows = search(Space(sizes=[7, 8], walls=9), max="answer", tries=900, seed=3)
    assert [f"{row['answer']},{row['board']},false" for row in rows] == printed.split()[1:]


def test_a_function_is_given_only_boards_of_the_space():
    def answer_of_thin(board):
        assert firenet.measure(board, "blocks") == 0 and board[0, 0] == 1
        return firenet.solve(board)

    space = Space(3, where=["blocks=0", lambda board: board[0, 0]])
    assert search(space, max=answer_of_thin, tries=600)[0]["answer_of_thin"] == survey(
        space, max="answer")[0]["answer"]


def test_steps_and_means():
    space = Space(10, sample=20, measure_plugin=ROOT / "examples" / "kuhn.cpp")
    steps = firenet.measure(space, "steps:kuhn")
    assert survey(space, mean="steps:kuhn")[0]["mean(steps:kuhn)"] == steps.mean()
    assert search(space, max="steps:kuhn", tries=500)[0]["steps:kuhn"] > steps.max()


def test_an_interrupt_carries_the_best():
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as error:
        search(3, max="open", start=["X../.../..."], tries=10**12, progress=interrupt)
    assert error.value.rows[0]["open"] >= 8
