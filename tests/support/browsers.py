"""Real browsers at a phone's size, each on its own computer in a network of namespaces.

A browser's driver listens on that computer's loopback, so this thread enters the namespace to start
the driver, and again for each command that it sends.
"""

import ctypes
import json
import os
import random
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

PORTRAIT, LANDSCAPE = (320, 568), (844, 390)
DIRECTIONS = ["Up", "Down", "Left", "Right"]
_PATIENCE_S = 60
_USABLE_BUTTONS = """
    const usable = [...document.querySelectorAll("button:enabled")].filter((b) => b.offsetParent);
    return Object.fromEntries(usable.map((button) => [button.textContent, button]));
"""


def _enter(namespace):
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.setns(namespace.fileno(), 0):
        raise OSError(ctypes.get_errno(), "setns failed")


@contextmanager
def inside(network, role):
    with (
        Path("/proc/thread-self/ns/net").open("rb") as before,
        Path("/run/netns", network.names[role]).open("rb") as namespace,
    ):
        _enter(namespace)
        try:
            yield
        finally:
            _enter(before)


def wait_until(condition, describe):
    deadline = time.monotonic() + _PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.05)
    return result


class Phone:
    """This uses the page as a person does: by the words on it."""

    def __init__(self, driver):
        self.driver = driver

    @property
    def text(self):
        return self.driver.execute_script("return document.body.innerText")

    @property
    def buttons(self):
        return self.driver.execute_script(_USABLE_BUTTONS)

    def wait_for(self, words):
        wait_until(lambda: words in self.text, lambda: f"no '{words}' in: {self.text}")

    def press(self, label):
        wait_until(lambda: self.try_to_press(label), lambda: f"no '{label}' in: {self.text}")

    def try_to_press(self, *labels, taps=1):
        """Press the first of these that can be pressed, and return its label."""
        from selenium.common import exceptions

        try:
            buttons = self.buttons
            label = next((label for label in labels if label in buttons), None)
            if label and taps == 1:
                buttons[label].click()
            elif label:
                finger = 0, *self.middle_of(buttons[label])
                for _ in range(taps):
                    self.touch("Start", finger)
                    self.touch("End")
        except (
            exceptions.ElementNotInteractableException,
            exceptions.ElementClickInterceptedException,
            exceptions.StaleElementReferenceException,
        ):
            return None  # The screen moved on in the meantime.
        return label

    def join(self, url, name, button="Play"):
        self.driver.get(url)
        self.wait_for("Name")
        self.driver.find_element("xpath", "//input[@id=//label[.='Name']/@for]").send_keys(name)
        self.press(button)

    def touch(self, kind, *points):
        """`points` are all the fingers that are down, or those that lift."""
        fingers = [{"x": x, "y": y, "id": id} for id, x, y in points]
        event = {"type": f"touch{kind}", "touchPoints": fingers}
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def middle_of(self, button):
        box = button.rect
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": True}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def requested_urls(self):
        log = (
            json.loads(line["message"])["message"] for line in self.driver.get_log("performance")
        )
        requests = (entry for entry in log if entry["method"] == "Network.requestWillBeSent")
        return {entry["params"]["request"]["url"] for entry in requests}

    def page_errors(self):
        """These are script errors and breaches of the policy. Lost connections are left out."""
        log = self.driver.get_log("browser")
        return [e["message"] for e in log if e["level"] == "SEVERE" and e["source"] != "network"]


def play(phones, until, taps=1):
    """Each phone presses whatever is asked of it. Returns the phones that heard a move counted."""
    chance, counted, deadline = random.Random(1), set(), time.monotonic() + 300
    while not until():
        assert time.monotonic() < deadline, [phone.text for phone in phones]
        ways = chance.sample(DIRECTIONS, 4)  # The phones share these, so guesses earn points.
        for phone in phones:
            if phone.try_to_press("Ready", *ways, taps=taps) and phone not in counted:
                wait_until(lambda phone=phone: "Sending" not in phone.text, lambda: "no answer")
                if "Your tap counted." in phone.text:
                    counted.add(phone)
    return counted


def _needs(*programs):
    selenium = pytest.importorskip("selenium.webdriver", reason="needs the browser group")
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs the program {program}")
    return selenium, *map(shutil.which, programs)


@contextmanager
def _phone(network, role, start):
    with inside(network, role):
        driver = start()
    execute = driver.execute

    def execute_inside(*arguments):
        with inside(network, role):
            return execute(*arguments)

    driver.execute = execute_inside
    try:
        yield Phone(driver)
    finally:
        with inside(network, role):
            driver.quit()


@contextmanager
def chromium(network, role, *flags):
    webdriver, browser, driver = _needs("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in ("headless", "no-sandbox", "no-proxy-server", "disable-gpu", *flags):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    service = webdriver.ChromeService(driver)
    with _phone(network, role, lambda: webdriver.Chrome(options, service)) as phone:
        phone.resize(PORTRAIT)
        yield phone


@contextmanager
def webkit(network, role):
    webdriver, driver, xvfb = _needs("WebKitWebDriver", "Xvfb")
    with ExitStack() as stack:
        command = *network.inside(role), xvfb, "-displayfd", "1", "-nolisten", "unix"
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        service = webdriver.WebKitGTKService(driver, env=environment)
        options = webdriver.WebKitGTKOptions()
        yield stack.enter_context(
            _phone(network, role, lambda: webdriver.WebKitGTK(options, service))
        )
