"""The table on a slow phone: a quarter of the processor, and 20 ms to the server and back."""

from subprocess import DEVNULL

from playwright.sync_api import sync_playwright

from benchmarks.timing import spread
from tests.browser.driving import SCREENS, Trainee, demo_folder, launch
from tests.responses import right_response
from tests.serving import served
from trainer.drills import DRILLS

WIFI = {"offline": False, "latency": 20, "downloadThroughput": 1e6, "uploadThroughput": 5e5}
WEIGHT = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
# From the tap to the frame after the one in which the reply is on the table. The reply is drawn
# and announced in one task, and only the announcement is sure to change.
STOPWATCH = """() => {
  [window.times, window.presses] = [[], []];
  addEventListener("click", (event) => (window.tapped = event.timeStamp), true);
  const pressed = (at) => setTimeout(() => presses.push((performance.now() - at) / 1000));
  const onPress = (event) => requestAnimationFrame(() => pressed(event.timeStamp));
  addEventListener("pointerdown", onPress, true);
  const painted = () => setTimeout(() => times.push((performance.now() - tapped) / 1000));
  new MutationObserver(() => requestAnimationFrame(painted))
    .observe(document.getElementById("announcer"), { childList: true });
}"""
SEVEN_PLAYERS = """() => {
  const { form } = document.querySelector("[name=players]");
  form.elements.players.value = "7";
  form.elements.mode.value = "practice";
  form.requestSubmit();
}"""


def tapping(trainee, most):
    trainee.page.evaluate(STOPWATCH)
    for _ in range(most):
        if trainee.carry_on():
            trainee.answer(right_response(trainee.question))
    return trainee.page.evaluate("times")


def run(rng):
    with served("--demo", stderr=DEVNULL) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(**SCREENS["phone"])
        trainee = Trainee(page, server.url, demo_folder(server), real_time=True)
        trainee.enter()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", WIFI)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        times, weights = [], []
        for skill in DRILLS:
            trainee.start(skill)
            devtools.send("Network.clearBrowserCache")
            page.reload()
            weights.append(page.evaluate(WEIGHT))
            times += tapping(trainee, 4)
        yield "the heaviest drill page, nothing cached", f"{max(weights) / 1000:.0f} KB"
        yield "from a tap to its verdict on screen, in drills", spread(times)
        page.goto(f"{server.url}/table")
        trainee.house = "progressive"
        with page.expect_navigation():
            page.evaluate(SEVEN_PLAYERS)
        yield "the same, at a table of seven", spread(tapping(trainee, 70))
        yield (
            "from a tap there to the frame that shows it pressed",
            spread(page.evaluate("presses")),
        )
