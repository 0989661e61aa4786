"""The examples in the README, docs/ and openapi.yaml run as written."""

import json
import os
import re
import subprocess
import sys

import jsonschema
import pytest
from service import BUILD, OPENAPI, ROOT, resolve, validate

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {
    "sh": ["bash", "-euo", "pipefail", "-c"],
    "js": ["node", "--input-type=module", "-e"],
    "python": [sys.executable, "-S", "-c"],  # -S leaves only the standard library
}
EXAMPLES = [
    pytest.param(RUNNERS[language], block, id=f"{page.name}-{index}")
    for page in PAGES
    for index, (language, block) in enumerate(
        re.findall(r"```(sh|js|python)\n(.*?)```", page.read_text(), re.S)
    )
    if "localhost:8080" in block or "printf" in block
]


@pytest.mark.parametrize(("runner", "example"), EXAMPLES)
def test_example(server, runner, example, tmp_path):
    if runner[0] == "node" and subprocess.run([*runner, "fetch"], capture_output=True).returncode:
        pytest.skip("this Node.js is older than 18, and has no fetch")
    (tmp_path / "build").symlink_to(BUILD)
    (tmp_path / ".curlrc").write_text("silent\nshow-error\nfail\nnoproxy = *\n")
    done = subprocess.run(
        [
            *runner,
            example.replace("localhost:8080", f"127.0.0.1:{server.port}"),
        ],
        cwd=tmp_path,
        env={**os.environ, "CURL_HOME": str(tmp_path), "no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.strip() not in ("", "null")
    assert '"error":' not in done.stdout


def test_the_readme_shows_the_grids_that_its_request_gets(server):
    readme = (ROOT / "README.md").read_text()
    request, shown = re.search(r"-d '(.*?)'.*?```text\n(.*?)```", readme, re.S).groups()
    grids = server.post("/v1/move", request).json["grids"]
    rows = [[int(cell) for cell in re.findall(r"\d+", row)] for row in shown.splitlines()[1:]]
    assert rows == [a + b for a, b in zip(grids["flagx"], grids["pred_x"], strict=True)]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_schemas_are_valid():
    for schema in OPENAPI["components"]["schemas"].values():
        jsonschema.Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize("path", OPENAPI["paths"])
def test_openapi_examples_fit_their_schemas_and_are_served(server, path):
    ((method, operation),) = OPENAPI["paths"][path].items()
    if method == "get":
        assert server.get(path).status == 200
    for media in operation.get("requestBody", {}).get("content", {}).values():
        for example in media["examples"].values():
            value = example["value"]
            validate(value, media["schema"])
            assert (
                server.post(path, value if isinstance(value, str) else json.dumps(value)).status
                == 200
            )
    for response in operation["responses"].values():
        for media in resolve(response)["content"].values():
            if "example" in media:
                validate(media["example"], media["schema"])


def test_the_served_openapi_is_the_checked_in_one(server):
    assert server.get("/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()


def test_its_twin_in_json_is_up_to_date(server):
    assert server.get("/openapi.json").json == OPENAPI, "run: make openapi-json"
