// Puts a screen on the page.

/** @import { Direction, HostScreen, JoinScreen, Prompt, Question, RoomScreen, Trouble } from "./types.js" */
import { create, element, named, setChildren, setText } from "./elements.js";
import { TROUBLES, asideFor, count, promptFor } from "./words.js";

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "down", "left", "right"];
export const SEATS = [0, 1];

const PARTS = [
  ..."ring twist timer hurry ask-code join question withdraw pad backing ready again".split(" "),
  ..."retry play-here standings sit-out come-in".split(" "),
];
const OWN_CLOCK_STEPS = ["pick", "look", "turn_your_head"];
const MOVING_STEPS = ["pick", "look", "guess"];
// The pad is in place before it can be used, so that a thumb can wait over it.
const PAD_STEPS = [...MOVING_STEPS, "count_in", "get_ready"];
const RINGLESS_STEPS = ["gathering", "waiting", "finished"];
const STANDINGS_STEPS = [...RINGLESS_STEPS, "back", "result"];
const URGENT_S = 3;
const ANSWER_MS = 4000;

let timerFrame = 0;
let answerTimeout = 0;

/** @param {HostScreen} screen */
export function drawScreen(screen) {
  if (screen.step === "code" || screen.step === "join" || screen.step === "consent") {
    const { step } = screen;
    drawOutside(promptFor(screen), { "ask-code": step === "code", join: step === "join", withdraw: step === "consent" });
    setText("own-name", "Shadowbox");
    setText("points", "");
    if (screen.step === "join") drawJoin(screen);
  } else {
    drawRoom(screen);
  }
}

/** @param {Trouble} trouble */
export function drawTrouble(trouble) {
  drawOutside(TROUBLES[trouble], {
    retry: trouble === "gone",
    "ask-code": trouble === "another_host",
    "play-here": trouble === "another_tab",
  });
}

/** @param {Question} question */
export function drawQuestion(question) {
  drawOutside(question, { question: true });
  setText("yes", question.yes);
  setText("no", question.no);
}

/** @param {RoomScreen} screen */
export function offersSittingOut(screen) {
  return screen.can_sit_out && !screen.watching && !screen.sitting_out && !isFighting(screen);
}

/**
 * @param {string} text
 * @param {{counted?: boolean, stays?: boolean}} how
 */
export function drawAnswer(text, { counted = false, stays = false } = {}) {
  clearTimeout(answerTimeout);
  setText("answer", text);
  element("answer").classList.toggle("counted", counted);
  if (!stays) answerTimeout = setTimeout(() => setText("answer", ""), ANSWER_MS);
}

/**
 * @param {Prompt} prompt
 * @param {Record<string, boolean>} shown The parts that it leaves out are hidden.
 */
function drawParts({ title, detail }, shown) {
  setText("title", title);
  setText("detail", detail);
  for (const id of PARTS) element(id).hidden = !shown[id];
  document.body.classList.toggle("hurry", Boolean(shown.hurry));
  cancelAnimationFrame(timerFrame);
}

/** @type {typeof drawParts} */
function drawOutside(prompt, shown) {
  drawParts(prompt, shown);
  setText("aside", "");
}

/** @param {JoinScreen} screen */
function drawJoin({ can_play, can_watch, people, lost_phones }) {
  element("play").toggleAttribute("disabled", !can_play);
  element("watch").toggleAttribute("disabled", !can_watch);
  element("claims").hidden = lost_phones.length + people.length === 0;
  setChildren("people", [...lost_phones, ...people].map(claimButton));
}

/** @param {JoinScreen["people"][0]} person */
function claimButton({ id, name }) {
  return create("button", `I am ${named(name)}`, { type: "button", value: `${id}` });
}

/** @param {RoomScreen} screen */
function drawRoom(screen) {
  const { step } = screen;
  drawParts(promptFor(screen), {
    ring: !RINGLESS_STEPS.includes(step),
    twist: !RINGLESS_STEPS.includes(step) && Boolean(screen.twist),
    timer: screen.remaining_s !== null,
    hurry: mustHurry(screen, screen.remaining_s ?? Infinity),
    pad: PAD_STEPS.includes(step),
    backing: step === "back",
    ready: step === "ready" && !screen.ready,
    again: step === "finished" && screen.votes_needed !== null && !screen.wants_again,
    standings: STANDINGS_STEPS.includes(step) && screen.standings.length > 0,
    "sit-out": offersSittingOut(screen),
    "come-in": screen.watching || screen.sitting_out,
  });
  setText("own-name", named(screen.name));
  setText("points", count(screen.points, "point"));
  setText("aside", asideFor(screen));
  setText("twist", screen.twist ?? "");
  setText("score", screen.score.join(" - "));
  for (const seat of SEATS) {
    setText(`fighter-${seat}`, named(screen.fighters[seat]));
    setText(`back-${seat}`, `Back ${named(screen.fighters[seat])}`);
    element(`back-${seat}`).setAttribute("aria-pressed", `${screen.backing === seat}`);
  }
  drawPad(screen);
  drawStandings(screen);
  if (screen.remaining_s !== null) runTimer(screen.remaining_s, screen);
}

/** @param {RoomScreen} screen */
function isFighting({ seat, step, winner }) {
  const beforeTheMatch = step === "ready" && !winner;
  return seat !== null && !beforeTheMatch && !STANDINGS_STEPS.includes(step);
}

/** @param {RoomScreen} screen */
function drawPad({ free, hot, step, frozen, to_replay }) {
  element("pad").classList.toggle("replaying", step === "look" && to_replay > 0);
  for (const direction of DIRECTIONS) {
    const crossed = !free.includes(direction);
    element(direction).classList.toggle("crossed", crossed);
    element(direction).classList.toggle("hot", direction === hot);
    element(direction).toggleAttribute("disabled", crossed || frozen || !MOVING_STEPS.includes(step));
  }
}

/** @param {RoomScreen} screen */
function drawStandings(screen) {
  const rows = screen.standings.map(({ name, wins, points }) => {
    const row = create("tr", "", name === screen.name ? { class: "own" } : {});
    row.append(create("th", named(name), { scope: "row" }), create("td", `${wins ?? "–"}`), create("td", `${points}`));
    return row;
  });
  setChildren("rows", rows);
}

/** @type {(screen: RoomScreen, left_s: number) => boolean} */
function mustHurry({ step, frozen }, left_s) {
  return left_s <= URGENT_S && !frozen && OWN_CLOCK_STEPS.includes(step);
}

/**
 * The host sends the time left about once a second, and the page counts down in between.
 * @param {number} remaining_s
 * @param {RoomScreen} screen
 */
function runTimer(remaining_s, screen) {
  const { length_s, frozen } = screen;
  const began = performance.now();
  const bar = /** @type {HTMLProgressElement} */ (element("time-bar"));
  const tick = () => {
    const left_s = Math.max(0, remaining_s - (performance.now() - began) / 1000);
    bar.value = left_s / (length_s || 1);
    setText("seconds", `${Math.ceil(left_s)}`);
    element("timer").classList.toggle("urgent", left_s <= URGENT_S);
    element("hurry").hidden = !document.body.classList.toggle("hurry", mustHurry(screen, left_s));
    if (left_s > 0 && !frozen) timerFrame = requestAnimationFrame(tick);
  };
  tick();
}
