"""The server's guards and limits, and the command that starts it."""

import re
import signal
import socket
import subprocess
import sys
import threading
import webbrowser
from concurrent.futures import ThreadPoolExecutor, wait

import httpx
import pytest
from support.serving import PATIENCE, Gate, serving

from bitsleft.player.advice import suggest
from bitsleft.service.defaults import Defaults
from bitsleft.web import server
from bitsleft.web.lanes import Capacity

ORIGINAL = Defaults({"words": "original"})
SEARCH = "/api/suggest?clue=stage=gbgbg&strategy=lookahead"
QUICK = "/api/suggest?clue=stage=gbgbg&strategy=entropy"


@pytest.fixture(scope="module")
def client():
    with serving(ORIGINAL) as client:
        yield client


@pytest.fixture
def gate(monkeypatch):
    return Gate(monkeypatch)


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8765", 200),
        ("127.0.0.1", 200),
        ("example.test", 400),
        ("127.0.0.1.example.test", 400),
        ("localhost:80@example.test", 400),
    ],
)
def test_the_host_header_is_checked(client, host, status):
    for path in ("/", QUICK):
        assert client.get(path, headers={"Host": host}).status_code == status


def test_another_site_may_link_to_the_page_but_not_use_the_server(client):
    foreign = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=foreign).status_code == 200
    assert client.get(QUICK, headers=foreign).status_code == 403


def test_a_request_is_small(client):
    assert client.get(f"/api/review?share={'x' * 16_000}").status_code == 414
    assert client.post(QUICK).status_code == 405
    assert client.request("GET", QUICK, content=b"more").status_code == 413


def test_only_the_pages_own_files_are_served(client):
    assert client.get("/%2e%2e/app.py").status_code == 404
    assert client.get("/%00").status_code == 404
    assert client.get("/" + "x" * 5000).status_code == 404


def test_a_search_stops_when_its_client_leaves(client, gate):
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall(f"GET {SEARCH} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        gate.next_arrival()
    assert gate.next_cancelled() == "stage=gbgbg"


def test_one_search_too_many_is_refused_while_quick_advice_goes_on(gate):
    one_only = Capacity(running=1, waiting=0, seconds=PATIENCE)
    with ThreadPoolExecutor() as pool, serving(ORIGINAL, one_only) as client:
        first = pool.submit(client.get, SEARCH)
        gate.next_arrival()
        second = client.get(SEARCH)
        assert (second.status_code, second.json()["kind"]) == (503, "busy")
        assert "Retry-After" in second.headers
        assert client.get(QUICK).status_code == 200
        gate.open()
        assert first.result().status_code == 200
        assert client.get(SEARCH).status_code == 200


def test_a_search_that_never_ends_runs_out_of_time(gate):
    with serving(ORIGINAL, Capacity(seconds=0.05)) as client:
        response = client.get(SEARCH)
    assert response.status_code == 503
    assert "not done in 0.05 seconds" in response.json()["error"]


def test_stopping_the_server_stops_its_searches(gate):
    with ThreadPoolExecutor() as pool, serving(ORIGINAL) as client:
        request = pool.submit(client.get, SEARCH)
        gate.next_arrival()
        client.server.stop()
        assert gate.next_cancelled() == "stage=gbgbg"
        wait([request])


def test_twenty_clients_at_once_each_get_their_own_answer(client, original):
    positions = list(original.start.split("crane"))[:20]
    together = threading.Barrier(len(positions))

    def ask(position):
        together.wait(PATIENCE)
        query = {"clue": str(position.clues[0]), "strategy": "expected-score"}
        return client.get("/api/suggest", params=query).json()

    with ThreadPoolExecutor(len(positions)) as pool:
        found = list(pool.map(ask, positions))
    assert found == [suggest(position, "expected-score").to_dict() for position in positions]


def test_serve_prints_its_address_answers_and_stops_at_ctrl_c(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("cat cot cut dog\n")
    # A test run in the background hands down an ignored Ctrl-C.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from bitsleft.cli.main import main; main()"
    )
    options = ["--port=0", "--no-browser", f"--guesses={words}", "--boards=2"]
    with subprocess.Popen(
        [sys.executable, "-c", program, "serve", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as child:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", child.stdout.readline())[0]
            found = httpx.get(f"{address}api/suggest", timeout=PATIENCE, trust_env=False).json()
            child.send_signal(signal.SIGINT)
            _, errors = child.communicate(timeout=PATIENCE)
        finally:
            child.kill()
    assert (found["remaining"], found["settings"]["max_guesses"]) == (8, 7)
    assert (child.returncode, errors.strip()) == (130, "Interrupted.")


def test_serve_opens_the_browser_and_finds_another_port_if_need_be(cli, monkeypatch, taken_port):
    opened, seen = threading.Event(), []
    monkeypatch.setattr(webbrowser, "open", lambda address: (seen.append(address), opened.set()))
    monkeypatch.setattr(server, "USUAL_PORT", taken_port)
    monkeypatch.setattr(server.Server, "run", lambda *_: opened.wait(PATIENCE))
    printed = cli.text("serve", "--words=original")
    assert seen[0] in printed
    assert f":{taken_port}/" not in printed


def test_serve_refuses_what_cannot_work_before_it_starts(cli, taken_port, tmp_path):
    def refusal(*options):
        return cli.refusal("serve", "--no-browser", f"--port={taken_port}", *options)

    assert "Give another with --port" in refusal("--words=original")
    assert "missing.txt" in refusal("--guesses", tmp_path / "missing.txt")
    assert "several boards" in refusal("--words=original", "--boards=2", "--mode=hard")


def test_serve_says_how_to_install_its_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert '".[web]"' in cli.refusal("serve")
