"""Headless Chromium, driven over its debugging pipe with nothing but the standard library."""

import fcntl
import json
import os
import select
import subprocess
from pathlib import Path
from typing import Any

# Only a hung browser takes this long.
PATIENCE_SECONDS = 120

FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]


class Chromium:
    """One tab. It notes every request that a page makes and every error that it reports."""

    def __init__(self, program: str, profile: Path) -> None:
        their_input, self._output = os.pipe()
        self._input, their_output = os.pipe()

        def connect() -> None:
            # Chromium reads descriptor 3 and writes 4, either of which may be in use here.
            moved = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (their_input, their_output)]
            os.dup2(moved[0], 3)
            os.dup2(moved[1], 4)

        self._process = subprocess.Popen(
            [program, *FLAGS, f"--user-data-dir={profile}"],
            preexec_fn=connect,
            close_fds=False,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self._pending = b""
        self._calls = 0
        self._session: dict[str, str] = {}
        self._loaded = False
        self.errors: list[str] = []
        self.requests: list[str] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        """Chromium ends when its pipe does."""
        os.close(self._output)
        os.close(self._input)
        try:
            self._process.wait(PATIENCE_SECONDS)
        finally:
            self._process.kill()

    def _receive(self) -> dict[str, Any]:
        while b"\0" not in self._pending:
            ready = select.select([self._input], [], [], PATIENCE_SECONDS)[0]
            chunk = os.read(self._input, 1 << 20) if ready else b""
            if not chunk:
                raise ConnectionError("Chromium does not answer")
            self._pending += chunk
        text, self._pending = self._pending.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        event = message.get("method")
        if event == "Page.loadEventFired":
            self._loaded = True
        elif event == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        elif event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.errors.append(json.dumps(message["params"]))
        return message

    def call(self, method: str, **params: object) -> dict[str, Any]:
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": params, **self._session}
        os.write(self._output, json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._calls:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        result: dict[str, Any] = message["result"]
        return result

    def open(self, page: Path, fragment: str = "") -> None:
        for address in ("about:blank", page.resolve().as_uri() + fragment):
            self._loaded = False
            self.call("Page.navigate", url=address)
            while not self._loaded:
                self._receive()

    def evaluate(self, expression: str) -> Any:
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def resize(self, width: int, height: int) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )
