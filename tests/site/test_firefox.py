"""A smoke test in the system's Firefox, driven over WebDriver BiDi."""

import json
import re
import shutil
import subprocess
from contextlib import closing, contextmanager

import pytest
import websocket

from tests.browser.lab import PATIENCE
from tests.lessons.running import explorers_of

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
OFFLINE = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
END, ENTER = "\ue010", "\ue007"


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def wait_for(self, selector, text=""):
        """Give the keyboard to an element, once it is there and holds the text."""
        script = f"""(async () => {{
            const find = () => document.querySelector({selector!r});
            while (!find()?.textContent.includes({text!r}))
                await new Promise(done => setTimeout(done, 50));
            find().focus();
        }})()"""
        target = {"context": self.context}
        ran = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert ran["type"] == "success", ran

    def type(self, keys):
        presses = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": presses}
        self.send("input.performActions", context=self.context, actions=[keyboard])


@contextmanager
def firefox_tab(profile):
    (profile / "user.js").write_text(OFFLINE)
    command = [
        FIREFOX,
        "--headless",
        "--no-remote",
        "--remote-debugging-port=0",
        "--profile",
        profile,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(
                found[0] for line in firefox.stderr if (found := re.search(r"ws://\S+", line))
            )
            socket = websocket.create_connection(
                f"{address}/session", PATIENCE, suppress_origin=True, http_no_proxy=["127.0.0.1"]
            )
            with closing(socket):
                yield Tab(socket)
        finally:
            firefox.terminate()


@pytest.mark.skipif(not FIREFOX, reason="needs Firefox on PATH")
def test_a_slider_moves_and_an_exercise_passes_and_is_kept(site_url, tmp_path):
    (explorer,) = explorers_of("08_average_precision")
    explorer.set(popularity=1)
    with firefox_tab(tmp_path) as tab:
        tab.open(f"{site_url}08_average_precision.html")
        tab.wait_for("[type=range][aria-label=Popularity]")
        tab.type(END)
        tab.wait_for("#explorer-1 .irl-score", f"AP = {explorer.state.value:.3f}")
        tab.wait_for("[data-name=ap-by-hand] input")
        tab.type(f"13/30{ENTER}")
        tab.wait_for("[data-name=ap-by-hand] .irl-feedback", "Right.")
        tab.open(f"{site_url}index.html")
        tab.wait_for(".irl-done:not([hidden])", "1 of 6 done")
