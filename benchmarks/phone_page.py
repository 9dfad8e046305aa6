"""The phone's page in a slowed Chromium: python -m benchmarks.phone_page BASELINE

BASELINE is a folder with another copy of the game. Each copy runs a real party, in a network
namespace, so this needs root. The page times itself.
"""

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from statistics import median

from benchmarks.harness import percentile
from benchmarks.party import heading, time_row
from tests.support.browsers import chromium, wait_until
from tests.support.namespaces import network_of
from tests.support.shared import ROOT

JOINS, TAPS, SLOWED = 15, 100, 4
PARTY = "hotseat --party stay --players 8 --phones --headless --json"
# This types the name as soon as it is asked for. The first phones watch, and the last one plays.
_JOIN = """
new MutationObserver(() => {
  const part = (id) => document.getElementById(id);
  if (part("join")?.hidden === false && !part("name").value) {
    part("name").value = `Ada ${Date.now()}`;
    part("%s").click();
  }
  if (part("title")?.textContent === "You're in") window.joinedAt ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });
"""
_TAP = """
const [button, done] = arguments, answer = document.getElementById("answer");
const start = performance.now();
new MutationObserver((_, observer) => {
  if (answer.textContent === "Sending…") return;
  observer.disconnect();
  done([performance.now() - start, answer.classList.contains("counted")]);
}).observe(answer, { childList: true });
document.getElementById(button).click();
"""


@contextmanager
def party(network, role, tree):
    command = *network.inside(role), sys.executable, "-m", "shadowbox", *PARTY.split()
    with subprocess.Popen(command, cwd=tree, stdout=subprocess.PIPE) as game:
        try:
            yield next(e["url"] for e in map(json.loads, game.stdout) if e["event"] == "phones")
        finally:
            game.terminate()


def join_s(driver, url, button):
    """Each join is a phone that has never seen the game."""
    driver.get("about:blank")
    origin = "/".join(url.split("/")[:3])
    driver.execute_cdp_cmd("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    script = driver.execute_cdp_cmd(
        "Page.addScriptToEvaluateOnNewDocument", {"source": _JOIN % button}
    )
    driver.execute_cdp_cmd("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    driver.get(url)
    joined_ms = wait_until(lambda: driver.execute_script("return window.joinedAt"), lambda: url)
    driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)
    return joined_ms / 1000


def tap_s(driver, number):
    taken_ms, counted = driver.execute_async_script(_TAP, ("sit-out", "come-in")[number % 2])
    assert counted
    return taken_ms / 1000


def main(baseline):
    os.environ["no_proxy"] = "*"
    with network_of("old", "new", "a") as network, ExitStack() as stack:
        trees = {"old": baseline, "new": ROOT}
        urls = [stack.enter_context(party(network, *each)) for each in trees.items()]
        driver = stack.enter_context(chromium(network, "a")).driver
        joins = [[join_s(driver, url, "watch") for url in urls] for _ in range(JOINS)]
        taps = []
        for url in urls:
            join_s(driver, url, "play")
            taps.append([tap_s(driver, number) for number in range(TAPS)])
    heading("baseline", "this copy")
    time_row("Scan to joined, median", *map(median, zip(*joins, strict=True)), 100)
    time_row("Tap to acknowledged, median", *map(median, taps), 20)
    time_row("Tap to acknowledged, 95th percentile", *(percentile(each, 95) for each in taps), 20)
    print(f"\nLoad average: {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("baseline")
    main(parser.parse_args().baseline)
