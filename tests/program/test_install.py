import re
import shutil
from pathlib import Path

import pytest
from conftest import BUILD, ROOT, dead_links, firenet, run

EXAMPLE = ROOT / "examples" / "my_solver"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and used in another, as from the tarball."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def build_and_run_example(source, *options):
    run("cmake", "-S", source, "-B", "build", "-G", "Ninja", *options)
    run("cmake", "--build", "build")
    output = run("build/my_solver").stdout
    assert "of 512 layouts are wrong" in output and "best placement" in output
    return output


def test_the_installed_program_runs(prefix):
    assert "OK" in run(prefix / "bin" / "firenet", "sweep", "3").stdout
    plugin = shutil.copy(Path(__file__).with_name("plugin.c"), "mine.c")
    for words in ("sweep 4", "bench 4 --solvers automaton --repetitions 2"):
        assert "mine" in run(prefix / "bin" / "firenet", *words.split(), "--plugin", plugin).stdout
    assert (prefix / "include" / "firenet" / "plugin.h").exists()


def test_the_docs_show_the_example_and_what_it_prints(prefix):
    output = build_and_run_example(EXAMPLE, f"-DCMAKE_PREFIX_PATH={prefix}")
    page = (ROOT / "docs" / "library.md").read_text()
    for text in [output] + [path.read_text() for path in EXAMPLE.iterdir()]:
        assert text in page


def example_with_add_subdirectory():
    lists = shutil.copytree(EXAMPLE, Path("source")) / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace("find_package(firenet REQUIRED)",
                                               f'add_subdirectory("{ROOT}" firenet)'))
    return "source"


def test_add_subdirectory_gives_the_headers_and_no_program():
    run("cmake", "-S", example_with_add_subdirectory(), "-B", "build", "-G", "Ninja")
    [source] = Path("source").glob("*.cpp")
    run("ninja", "-C", "build", f"{source.resolve()}^")
    assert "bin/firenet" not in run("ninja", "-C", "build", "-t", "targets", "all").stdout


def test_slowly_the_example_builds_with_add_subdirectory():
    build_and_run_example(example_with_add_subdirectory())


def test_the_man_page_has_every_command_and_option(prefix):
    page = (prefix / "share" / "man" / "man1" / "firenet.1").read_text().replace("\\-", "-")
    for command in ("solve", "sweep", "table build", "judge"):
        assert f".SS {command}\n" in page
        assert all(flag in page for flag in re.findall(r"--[a-z-]+", firenet(command, "-h").stdout))


@pytest.mark.parametrize("line, words", [
    ("s", "sweep solve solvers survey search"), ("table l", "lookup"),
    ("table build 4 --co", "--compact"),
    ("sweep --format ''", "text json csv md tex"), ("sweep --solvers naive,ma", "naive,matching"),
    ("judge -- --", "")])
def test_completion(prefix, line, words):
    script = (f"source {prefix}/share/bash-completion/completions/firenet; "
              f"COMP_WORDS=(firenet {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); "
              '_firenet firenet "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
    assert run("bash", "-c", script).stdout.split() == words.split()


def test_a_missing_dependency_is_not_fatal_to_a_quiet_search(prefix):
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(user CXX)\nfind_package(firenet QUIET)\n"
        'message(STATUS "found: ${firenet_FOUND}")\n')
    assert "found: 0" in run("cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}",
                             "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON").stdout


def test_the_installed_docs_have_no_dead_links(prefix):
    pages = list((prefix / "share" / "doc").rglob("*.md"))
    assert len(pages) > 10 and not dead_links(pages)


def test_the_build_refuses_an_include_against_the_layers():
    check = ["cmake", f"-DROOT={Path.cwd()}", "-P", ROOT / "packaging" / "check-layers.cmake"]
    for folder in ("tools/commands/sweep", "tools/commands/table", "solvers/matching"):
        Path(folder).mkdir(parents=True)
    Path("tools/commands/table/a.cpp").write_text("#include <firenet/sweep.hpp>\n")
    run(*check)
    Path("tools/commands/sweep/b.cpp").write_text("#include <firenet/table.hpp>\n")
    Path("solvers/matching/c.cpp").write_text('#include "automaton/family.hpp"\n')
    errors = run(*check, code=1).stderr
    assert "b.cpp" in errors and "c.cpp" in errors
