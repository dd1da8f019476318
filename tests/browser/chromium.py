"""Drives a headless Chromium over its DevTools pipe. It reads local files, and reaches no network."""

import base64
import fcntl
import json
import os
import select
import signal
import time
from pathlib import Path

PATIENCE_SECONDS = 60
FLAGS = """--headless --remote-debugging-pipe --no-first-run --disable-gpu --disable-dev-shm-usage
    --disable-background-networking --disable-component-update --disable-sync --disable-extensions
    --disable-default-apps --disable-domain-reliability --disable-breakpad --no-pings
    --no-proxy-server --disable-smooth-scrolling --password-store=basic""".split() + [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    # A process for each tab, and pages for the window's own controls, would cost more than the tests.
    "--process-per-site",
    "--disable-features=SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,BackForwardCache",
    # The sandbox starts neither for root nor in most containers, and the pages are our own.
    "--no-sandbox",
]
INLINE = ("data:", "blob:", "about:")
MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "PageUp": 33,
             "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38,
             "ArrowRight": 39, "ArrowDown": 40, "Delete": 46}

# The visible elements that match a selector and hold a text.
MATCHES = """(selector, text) => [...document.querySelectorAll(selector)].filter(
    element => element.checkVisibility() && element.textContent.includes(text))"""
# A point at which the mouse would hit the element, once that is scrolled into view.
AIM = """(selector, text, index) => {
    const element = (%s)(selector, text).at(index);
    if (!element) return "there is none";
    element.scrollIntoView({block: "nearest", inline: "nearest"});
    for (const box of element.getClientRects())
        for (const x of [box.left + box.width / 2, box.left + Math.min(4, box.width / 2)])
            for (const y of [box.top + box.height / 2, box.top + Math.min(4, box.height / 2)])
                if (element.contains(document.elementFromPoint(x, y))) return {x, y};
    return "it is covered";
}""" % MATCHES


class Browser:
    """One process, which keeps all its files in `folder`."""

    def __init__(self, folder: Path):
        self.log = folder / "chromium.log"
        self.pages: dict[str, Page] = {}
        self._count = 0
        self._unread = b""
        commands, self._commands = os.pipe()
        self._answers, answers = os.pipe()
        # Chromium wants them as 3 and 4, which must not be where they are now.
        ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (commands, answers)]
        self._pid = os.posix_spawnp(
            "chromium", ["chromium", *FLAGS, f"--user-data-dir={folder}/profile", "about:blank"],
            {"PATH": os.environ["PATH"], "HOME": str(folder), "TMPDIR": str(folder)},
            setpgroup=0,
            file_actions=[(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0),
                          (os.POSIX_SPAWN_OPEN, 1, self.log, os.O_WRONLY | os.O_CREAT, 0o600),
                          (os.POSIX_SPAWN_DUP2, 1, 2),
                          (os.POSIX_SPAWN_DUP2, ends[0], 3), (os.POSIX_SPAWN_DUP2, ends[1], 4)])
        for end in (commands, answers, *ends):
            os.close(end)

    def close(self) -> None:
        os.killpg(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        os.close(self._commands)
        os.close(self._answers)

    def send(self, method: str, session: str | None = None, **params) -> int:
        self._count += 1
        message = {"id": self._count, "method": method, "params": params}
        if session:
            message["sessionId"] = session
        with open(self._commands, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\0")
        return self._count

    def receive(self) -> dict:
        """The next message. An event is also told to its page."""
        while b"\0" not in self._unread:
            ready = select.select([self._answers], [], [], PATIENCE_SECONDS)[0]
            more = os.read(self._answers, 1 << 20) if ready else b""
            if not more:
                raise RuntimeError("Chromium does not answer:\n" + self.log.read_text()[-2000:])
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message and message.get("sessionId") in self.pages:
            self.pages[message["sessionId"]].notice(message["method"], message["params"])
        return message

    def call(self, method: str, session: str | None = None, **params) -> dict:
        number = self.send(method, session, **params)
        while (message := self.receive()).get("id") != number:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]


class Page:
    """A tab. Each action fails if the page has had a script error, a dialog or another request.

    Elements are given by a CSS selector, and optionally by a text that they hold. Only visible
    ones count.
    """

    def __init__(self, browser: Browser, width: int = 1400, height: int = 900):
        self._browser = browser
        self._target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = browser.call("Target.attachToTarget", targetId=self._target,
                                     flatten=True)["sessionId"]
        browser.pages[self._session] = self
        self._faults: list[str] = []
        self._address = ""
        self._is_loaded = False
        self.load_seconds = 0.0
        for domain in ("Page", "Runtime", "Log", "Network", "Fetch"):
            self._call(f"{domain}.enable")
        self._call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(width, height)

    def _call(self, method: str, **params) -> dict:
        return self._browser.call(method, self._session, **params)

    def _is_own(self, address: str) -> bool:
        return address.split("#")[0] == self._address or address.startswith(INLINE)

    def notice(self, event: str, facts: dict) -> None:
        if event == "Page.loadEventFired":
            self._is_loaded = True
        elif event == "Runtime.exceptionThrown":
            details = facts["exceptionDetails"]
            self._faults.append("script error: " +
                                details.get("exception", {}).get("description", details["text"]))
        elif event == "Runtime.consoleAPICalled" and facts["type"] in ("error", "assert"):
            self._faults.append(f"console error: {facts['args']}")
        elif event == "Log.entryAdded" and facts["entry"]["level"] == "error":
            self._faults.append("logged error: " + facts["entry"]["text"])
        elif event == "Page.javascriptDialogOpening":
            self._faults.append("dialog: " + facts["message"])
            self._browser.send("Page.handleJavaScriptDialog", self._session, accept=False)
        elif event == "Network.webSocketCreated":
            self._faults.append("request: " + facts["url"])
        elif event == "Network.requestWillBeSent" and not self._is_own(facts["request"]["url"]):
            self._faults.append("request: " + facts["request"]["url"])
        elif event == "Fetch.requestPaused":
            if self._is_own(facts["request"]["url"]):
                self._browser.send("Fetch.continueRequest", self._session,
                                   requestId=facts["requestId"])
            else:
                self._browser.send("Fetch.failRequest", self._session,
                                   requestId=facts["requestId"], errorReason="BlockedByClient")

    def _check(self) -> None:
        faults, self._faults = self._faults, []
        if faults:
            raise AssertionError("\n".join(faults))

    def _settle(self) -> None:
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def open(self, path: Path, fragment: str = "") -> None:
        """Loads the file afresh. `load_seconds` is then the time until it was drawn."""
        if self._address:
            self._navigate("about:blank")
        self._address = Path(path).resolve(strict=True).as_uri()
        start = time.monotonic()
        self._navigate(self._address + fragment)
        self._settle()
        self.load_seconds = time.monotonic() - start

    def _navigate(self, address: str) -> None:
        self._is_loaded = False
        self._call("Page.navigate", url=address)
        while not self._is_loaded:
            self._browser.receive()

    def close(self) -> None:
        self._browser.call("Target.closeTarget", targetId=self._target)
        del self._browser.pages[self._session]
        self._check()

    def evaluate(self, script: str, *arguments):
        """The value of an expression, or with arguments, of a call of a function."""
        if arguments:
            script = f"({script})(...{json.dumps(arguments)})"
        answer = self._call("Runtime.evaluate", expression=script, returnByValue=True,
                            awaitPromise=True)
        if "exceptionDetails" in answer:
            self.notice("Runtime.exceptionThrown", answer)
        self._check()
        return answer["result"].get("value")

    def wait_for(self, script: str, *arguments):
        """Evaluates until the value is true."""
        deadline = time.monotonic() + PATIENCE_SECONDS / 4
        while not (value := self.evaluate(script, *arguments)):
            if time.monotonic() > deadline:
                raise AssertionError(f"never true: {script} {arguments}")
            time.sleep(0.02)
        return value

    def texts(self, selector: str, text: str = "") -> list[str]:
        return self.evaluate(f"(...a) => ({MATCHES})(...a).map(e => e.textContent)", selector, text)

    def text(self, selector: str) -> str:
        found = self.texts(selector)
        if not found:
            raise AssertionError(f"nothing visible matches {selector}")
        return found[0]

    def hover(self, selector: str, text: str = "", index: int = 0) -> dict:
        point = self.evaluate(AIM, selector, text, index)
        if isinstance(point, str):
            raise AssertionError(f"cannot point at {selector} {text!r}: {point}")
        self._call("Input.dispatchMouseEvent", type="mouseMoved", **point)
        return point

    def click(self, selector: str, text: str = "", index: int = 0) -> None:
        point = self.hover(selector, text, index)
        for kind in ("mousePressed", "mouseReleased"):
            self._call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)
        self._settle()

    def _strike(self, key: str, modifiers: int = 0) -> None:
        code = KEY_CODES.get(key) or (ord(key.upper()) if key.isalnum() and key.isascii() else 0)
        typed = "\r" if key == "Enter" else key if len(key) == 1 else ""
        event = {"key": key, "modifiers": modifiers, "windowsVirtualKeyCode": code}
        self._call("Input.dispatchKeyEvent", type="keyDown",
                   text="" if modifiers & ~MODIFIERS["Shift"] else typed, **event)
        self._call("Input.dispatchKeyEvent", type="keyUp", **event)

    def press(self, *keys: str) -> None:
        """Each is a character or a name, such as "/", "Enter" or "Shift+Tab"."""
        for key in keys:
            *held, last = key.split("+") if len(key) > 1 else [key]
            self._strike(last, sum(MODIFIERS[name] for name in held))
            self._settle()

    def type(self, text: str) -> None:
        for character in text:
            self._strike(character)
        self._settle()

    def resize(self, width: int, height: int) -> None:
        self._call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                   deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme: str) -> None:
        """The system's colour scheme: "light" or "dark"."""
        self._call("Emulation.setEmulatedMedia",
                   features=[{"name": "prefers-color-scheme", "value": scheme}])

    def screenshot(self, path: Path) -> None:
        self._settle()
        Path(path).write_bytes(base64.b64decode(self._call("Page.captureScreenshot")["data"]))
