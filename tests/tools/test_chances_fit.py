import subprocess

from test_tools import BUILD


def test_it_holds_the_chances_to_the_results_and_fits_a_curve():
    command = [BUILD / "chances", "--games", "60", "--nodes", "200"]
    *rows, fitted = subprocess.check_output(command, text=True).splitlines()[1:]
    scored = [float(row.split()[1]) for row in rows]
    assert scored[0] < 0.5 < scored[-1]
    advantage = float(fitted.partition("{")[2].partition(",")[0])
    assert 0.6 < advantage < 1
