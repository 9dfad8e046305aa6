// Joins the page's buttons to the host.

/** @import { HostScreen, Tap } from "./types.js" */
import { DIRECTIONS, SEATS, drawAnswer, drawScreen, drawTrouble } from "./draw.js";
import { element } from "./elements.js";
import { ScreenStream, call, forgetHost, invitationCode } from "./link.js";

const COUNTED = {
  ready: "Ready: counted.",
  move: "Your tap counted.",
  back: "Your backing counted.",
  sit_out: "You are sitting out.",
  play: "You are playing.",
};
/** @type {Record<string, string>} Why the join screen follows each of these steps. */
const WHY_OUTSIDE = { code: "", consent: "The host did not agree. Ask them, and try again." };
const TAKEN_OUT = "This phone was taken out of the room. You can join again.";

/** @type {HostScreen | null} */
let screen = null;
let latestTap = 0;

const stream = new ScreenStream(receive, (trouble) => {
  // A host that closes the game after the party leaves the final standings on the phone.
  if (screen?.step !== "finished" || trouble === "another_host") drawTrouble(trouble);
});

/** @param {HostScreen} next */
function receive(next) {
  if (next.step === "code") {
    drawAnswer(invitationCode() ? next.why_not : "", { stays: true });
  } else if (next.step === "join" && screen && screen.step !== "join") {
    drawAnswer(WHY_OUTSIDE[screen.step] ?? TAKEN_OUT, { stays: true });
  }
  screen = next;
  drawScreen(next);
}

/** @param {Tap} tap */
async function sendTap(tap) {
  if (!screen || !("round" in screen)) return;
  const number = (latestTap = Math.max(latestTap + 1, screen.next_tap));
  drawAnswer("Sending…", { stays: true });
  const answer = await call({ type: "tap", number, round: screen.round, ...tap });
  if (number !== latestTap) return;
  if (!answer) drawAnswer("No answer. That tap may not have counted.");
  else if (answer.counted) drawAnswer(COUNTED[tap.kind], { counted: true });
  else drawAnswer(`Not counted. ${answer.why_not}`);
}

/** @param {Parameters<typeof call>[0]} message */
async function enter(message) {
  const answer = await call(message);
  drawAnswer(answer ? answer.why_not : "No answer from the host. Try again.", { stays: true });
}

function useNewCode() {
  screen = null;
  drawAnswer("");
  forgetHost();
  stream.open();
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
  // A browser can cut a long name in the middle of an emoji, and half of one is not text.
  enter({ type: "join", name: name.replace(/\p{Cs}/gu, ""), watch: event.submitter === element("watch") });
});
element("join").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.value) enter({ type: "claim", person: Number(target.value) });
});
element("ask-code").addEventListener("submit", (event) => {
  event.preventDefault();
  history.replaceState(null, "", `#${/** @type {HTMLInputElement} */ (element("code")).value}`);
  useNewCode();
});
addEventListener("hashchange", useNewCode);
element("retry").addEventListener("click", () => stream.open());

document.addEventListener("visibilitychange", () => document.hidden || stream.open());
addEventListener("pageshow", (event) => event.persisted && stream.open());
addEventListener("online", () => stream.open());
stream.open();
