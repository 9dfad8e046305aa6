// Joins the page's buttons to the host.

/** @import { HostScreen, Tap } from "./types.js" */
import { DIRECTIONS, SEATS, drawAnswer, drawScreen, drawTrouble } from "./draw.js";
import { element } from "./elements.js";
import { ScreenStream, post } from "./link.js";

// The host answers a repeated number as it did the first time, so a tap is safe to send again.
const TAP_TRIES = 3;
const COUNTED = {
  ready: "Ready: counted.",
  move: "Your tap counted.",
  back: "Your backing counted.",
  sit_out: "You are sitting out.",
  play: "You are playing.",
};

/** @type {HostScreen | null} */
let screen = null;
let latestTap = 0;
let entering = false;

const stream = new ScreenStream(receive, (trouble) => {
  // A host that closes the game after the party leaves the final standings on the phone.
  if (screen?.step !== "finished" || trouble === "refused") drawTrouble(trouble);
});

/** @param {HostScreen} next */
function receive(next) {
  if (screen && screen.step !== "join" && next.step === "join") {
    const why =
      screen.step === "consent"
        ? "The host did not agree. Ask them, and try again."
        : "This phone was taken out of the room. You can join again.";
    drawAnswer(why, { stays: true });
  }
  screen = next;
  drawScreen(next);
}

/** @param {Tap} tap */
async function sendTap(tap) {
  if (!screen || !("round" in screen)) return;
  const number = (latestTap = Math.max(latestTap + 1, screen.next_tap));
  drawAnswer("Sending…", { stays: true });
  const answer = await post("tap", { number, round: screen.round, ...tap }, TAP_TRIES);
  if (number !== latestTap) return;
  if (!answer) drawAnswer("No answer. That tap may not have counted.");
  else if (answer.counted) drawAnswer(COUNTED[tap.kind], { counted: true });
  else drawAnswer(`Not counted. ${answer.why_not}`);
}

/**
 * @param {"join" | "claim"} path
 * @param {object} message
 */
async function enter(path, message) {
  if (entering) return; // A double tap would otherwise join two people.
  entering = true;
  const answer = await post(path, message);
  drawAnswer(answer ? answer.why_not : "No answer from the host. Try again.", { stays: true });
  if (answer?.counted) {
    element("join").hidden = true;
    stream.open(); // The open stream does not carry the new cookie.
  }
  entering = false;
}

/** @type {(id: string, tap: Tap) => void} */
function tapOn(id, tap) {
  element(id).addEventListener("click", () => {
    // A focus ring that stayed on the button would give the pick away.
    element("prompt").focus({ preventScroll: true });
    sendTap(tap);
  });
}

for (const direction of DIRECTIONS) tapOn(direction, { kind: "move", direction });
for (const seat of SEATS) tapOn(`back-${seat}`, { kind: "back", seat });
tapOn("ready", { kind: "ready" });
tapOn("sit-out", { kind: "sit_out" });
tapOn("come-in", { kind: "play" });

element("join").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = /** @type {HTMLInputElement} */ (element("name")).value;
  enter("join", { name, watch: event.submitter === element("watch") });
});
element("people").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) enter("claim", { person: Number(target.value) });
});
element("retry").addEventListener("click", () => stream.open());

document.addEventListener("visibilitychange", () => document.hidden || stream.open());
addEventListener("pageshow", (event) => event.persisted && stream.open());
addEventListener("online", () => stream.open());
stream.open();
