import re
import subprocess

from test_tools import BUILD, ROOT


def test_it_rates_every_half_level_and_writes_a_table_of_the_same_shape(tmp_path):
    fitted = tmp_path / "levels.inc"
    command = [BUILD / "ladder", "--games", "2", "--fit", fitted]
    rows = [line.split() for line in subprocess.check_output(command, text=True).splitlines()[1:]]
    assert [float(row[0]) for row in rows] == [half / 2 for half in range(21)]
    assert float(rows[-1][1]) > float(rows[0][1])

    def shape(path):
        return re.sub(r"\d[\d.e-]*", "0", path.read_text())

    assert shape(fitted) == shape(ROOT / "engine/search/levels.inc")
