// Joins the page's buttons to the host.

/** @import { Asking, HostScreen, Tap, Trouble } from "./types.js" */
import { DIRECTIONS, SEATS, drawAnswer, drawQuestion, drawScreen, drawTrouble, offersSittingOut } from "./draw.js";
import { element } from "./elements.js";
import { ScreenStream, call, forgetHost, invitationCode } from "./link.js";
import "./touch.js";
import { SIT_OUT, areYou } from "./words.js";

const COUNTED = {
  ready: "Ready: counted.",
  move: "Your tap counted.",
  back: "Your backing counted.",
  sit_out: "You are sitting out.",
  play: "You are playing.",
  again: "Your vote counted.",
};

/** @type {HostScreen | null} */
let screen = null;
let latestTap = 0;
/** @type {Asking | null} */
let asking = null;

const stream = new ScreenStream(receive, loseLink);

/** @param {Trouble} trouble */
function loseLink(trouble) {
  asking = null;
  drawAnswer("");
  // A host that closes the game after the party leaves the final standings on the phone.
  if (screen?.step === "finished" && (trouble === "reconnecting" || trouble === "gone")) {
    drawScreen({ ...screen, votes_needed: null, can_sit_out: false });
  } else {
    screen = null;
    drawTrouble(trouble);
  }
}

/** An answer belongs to one round in the room, or to one step outside it. */
const momentOf = (/** @type {HostScreen | null} */ shown) => (shown && "round" in shown ? shown.round : shown?.step);

/** @param {HostScreen} next */
function receive(next) {
  if (momentOf(next) !== momentOf(screen)) {
    const why_out = ("why_out" in next && next.why_out) || "";
    const why_not = next.step === "code" && invitationCode() ? next.why_not : "";
    drawAnswer(`${why_out} ${why_not}`.trim(), { stays: true });
    scrollTo(0, 0);
  }
  screen = next;
  draw();
}

function draw() {
  if (!screen) return;
  if (asking?.holdsOn(screen)) {
    drawQuestion(asking.question);
  } else {
    asking = null;
    drawScreen(screen);
  }
}

/** @param {Asking | null} question */
function ask(question) {
  asking = question;
  drawAnswer("");
  draw();
}

/** @param {Tap} tap */
async function sendTap(tap) {
  if (!screen || !("round" in screen)) return;
  const { round } = screen;
  const number = (latestTap = Math.max(latestTap + 1, screen.next_tap));
  drawAnswer("Sending…", { stays: true });
  const answer = await call({ type: "tap", number, round, ...tap });
  if (number !== latestTap || momentOf(screen) !== round) return;
  if (!answer) drawAnswer("No answer. That tap may not have counted.");
  else if (answer.counted) drawAnswer(COUNTED[tap.kind], { counted: true });
  else drawAnswer(`Not counted. ${answer.why_not}`);
}

/** @param {Parameters<typeof call>[0]} message */
async function enter(message) {
  const step = screen?.step;
  const answer = await call(message);
  if (screen?.step !== step) return;
  if (answer?.name) {
    ask({
      question: areYou(answer.name),
      yes: () => enter({ type: "claim", person: answer.person }),
      no: () => enter({ ...message, namesake: true }),
      holdsOn: (shown) => shown.step === "join",
    });
  } else if (!answer?.counted) {
    drawAnswer(answer?.why_not ?? "No answer from the host. Try again.", { stays: true });
  }
}

function sitOut() {
  const yes = () => sendTap({ kind: "sit_out" });
  if (screen?.step === "gathering" || screen?.step === "finished") yes();
  else ask({ question: SIT_OUT, yes, holdsOn: (shown) => "round" in shown && offersSittingOut(shown) });
}

function useNewCode() {
  screen = null;
  drawAnswer("");
  forgetHost();
  stream.takeOver();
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
tapOn("again", { kind: "again" });
tapOn("come-in", { kind: "play" });
element("sit-out").addEventListener("click", sitOut);
element("withdraw").addEventListener("click", () => enter({ type: "withdraw" }));
for (const reply of /** @type {const} */ (["yes", "no"])) {
  element(reply).addEventListener("click", () => {
    const act = asking?.[reply];
    ask(null);
    act?.();
  });
}

element("join").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = /** @type {HTMLInputElement} */ (element("name")).value;
  // A browser can cut a long name in the middle of an emoji, and half of one is not text.
  enter({ type: "join", name: name.replace(/\p{Cs}/gu, ""), watch: event.submitter === element("watch") });
});
element("people").addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  if (button) enter({ type: "claim", person: Number(button.value) });
});
element("ask-code").addEventListener("submit", (event) => {
  event.preventDefault();
  history.replaceState(history.state, "", `#${/** @type {HTMLInputElement} */ (element("code")).value}`);
  useNewCode();
});
addEventListener("hashchange", useNewCode);
element("retry").addEventListener("click", () => stream.open());
element("play-here").addEventListener("click", () => stream.takeOver());

const followVisibility = () => (document.hidden ? stream.close() : stream.takeOver());
document.addEventListener("visibilitychange", followVisibility);
addEventListener("pageshow", (event) => event.persisted && followVisibility());
addEventListener("online", followVisibility);
followVisibility();
