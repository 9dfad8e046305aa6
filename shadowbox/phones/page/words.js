// What the page says at each step.

/** @import { HostScreen, JoinScreen, Prompt, Question, RoomScreen, Trouble } from "./types.js" */
import { named } from "./elements.js";

const MOST_LISTED = 2;

/** @type {(title: string, detail?: string) => Prompt} */
const say = (title, detail = "") => ({ title, detail });

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @type {Record<Trouble, Prompt>} */
export const TROUBLES = {
  reconnecting: say("Reconnecting", "Keep this page open."),
  gone: say(
    "No answer from the host",
    "Check that you are on the host's Wi-Fi and that the game is open. This page keeps trying.",
  ),
  another_tab: say("Open in another tab", "You can close this one."),
  another_host: say("This is a new game", "Scan the code on the game's screen, or type it here."),
};

const LOSSES = {
  no_pick: "ran out of time to pick",
  no_look: "ran out of time to look",
  forfeit: "forfeited",
  disconnect: "lost the connection",
};

/** @type {Question} */
export const SIT_OUT = {
  ...say("Sit out?", "You may lose your next match, even a final. You can still guess."),
  yes: "Yes, sit out",
  no: "No, keep playing",
};

/** @type {(name: string) => Question} */
export const areYou = (name) => ({
  ...say(`Are you ${named(name)}?`, "If so, you get your wins and points back once the host agrees."),
  yes: "Yes, that's me",
  no: "No, I'm somebody else",
});

/** @type {Record<RoomScreen["step"], (screen: RoomScreen) => Prompt>} */
const STEPS = {
  gathering: () => say("You're in", "The host starts when everyone is here."),
  waiting: (s) =>
    s.awaited.includes(s.name)
      ? say("They're waiting for you", s.sitting_out ? "Tap Play to come back in." : "Check your computer.")
      : say("Hold on", `Waiting for ${list(s, s.awaited) || "the next fighters"}.`),
  back: (s) =>
    say(s.final ? "Who wins the final?" : "Who will win?", "Back the winner for 3 points."),
  ready: (s) =>
    s.ready
      ? say("You're ready", `Waiting for ${opponent(s)}.`)
      : say(s.final ? "You're in the final!" : "You're up!", `${ending(s)} You face ${opponent(s)}.`),
  count_in: () => say("You point first", "Keep your screen to yourself."),
  pick: (s) => say("Your pick", `Which way will ${opponent(s)} look?`),
  picked: (s) => say("Pick locked in", `Now watch ${opponent(s)}.`),
  guess: (s) =>
    s.moved
      ? say("Guess made", "You can still change it.")
      : say("Your guess", `Which way does ${named(s.fighters[s.pointer])} point?`),
  face_the_camera: (s) => say("Face the camera", `${opponent(s)} is pointing.`),
  turn_your_head: (s) => say("Turn your head!", howToLook(s)),
  get_ready: (s) => say("You look next", `${opponent(s)} is pointing.`),
  look: (s) => say("Look!", howToLook(s)),
  reveal: (s) => say(s.reveal?.pick === s.reveal?.look ? "Hit!" : "Dodged!", lastRound(s)),
  result: (s) => say(s.winner === s.name ? "You win!" : s.match_over ? "Match over" : "Game over", ending(s)),
  finished: (s) =>
    say(
      s.champion ? `${who(s, s.champion)} ${s.champion === s.name ? "are" : "is"} the champion!` : "The party is over",
      s.best_guessers.length ? `Best at guessing: ${list(s, s.best_guessers)}.` : "",
    ),
};

/** @param {HostScreen} screen */
export function promptFor(screen) {
  if (screen.step === "code") {
    return say("Type the code", "Ask the host to show the code. Scan it, or type what follows the #.");
  }
  if (screen.step === "join" && screen.lost_phones.length) {
    return say("Welcome back", "Tap your name to get your wins and points back. If you are new, type a name.");
  }
  if (screen.step === "join") return say("Step into the ring", vacancies(screen));
  if (screen.step === "consent") {
    return say("Ask the host", `They need to agree that you are ${named(screen.name)}.`);
  }
  return screen.frozen ? say("Paused", whyPaused(screen)) : STEPS[screen.step](screen);
}

/**
 * The small print: the chain, the last round, and this person's place.
 * @param {RoomScreen} s
 */
export function asideFor(s) {
  if (s.in_lesson) return `A first go for ${s.in_lesson === s.name ? "you" : named(s.in_lesson)}, so the clock waits.`;
  const inPlay = s.remaining_s !== null || s.step === "reveal";
  const parts = inPlay ? [hitsSoFar(s)] : [lastBacking(s), anotherParty(s)];
  if (s.seat === null) parts.push(inPlay || s.step === "guess" ? lastGuess(s) : "", place(s));
  else if (s.remaining_s !== null && s.reveal) {
    parts.push(`Last round: pointed ${s.reveal.pick}, looked ${s.reveal.look}.`);
  }
  return parts.filter(Boolean).join(" ");
}

/** @param {RoomScreen} s */
function hitsSoFar(s) {
  const chain = s.hits ? `${s.hits} of ${s.hits_to_win} hits.` : "";
  return s.overtime ? `Overtime: ${chain || `${count(s.hits_to_win, "hit")} to win.`}` : chain;
}

/** @param {RoomScreen} s */
function whyPaused({ awaited_phone, name }) {
  if (!awaited_phone) return "The big screen says why.";
  return `Waiting for ${awaited_phone === name ? "your" : `${named(awaited_phone)}'s`} phone.`;
}

/** @param {JoinScreen} s */
function vacancies(s) {
  if (s.can_play) return "Your phone is your secret pad.";
  return s.can_watch ? "No player's place is free, but you can guess." : "The room is full.";
}

/** @param {RoomScreen} s */
function opponent(s) {
  return named(s.fighters[s.seat === 0 ? 1 : 0]);
}

/** @type {(s: RoomScreen, name: string) => string} */
function who(s, name) {
  return name === s.name ? "You" : named(name);
}

/** @type {(s: RoomScreen, names: string[]) => string} */
function list(s, names) {
  const all = [...(names.includes(s.name) ? ["you"] : []), ...names.filter((name) => name !== s.name).map(named)];
  const more = all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more` : "";
  return all.slice(0, MOST_LISTED).join(", ") + more;
}

/** @param {RoomScreen} s */
function howToLook(s) {
  if (s.to_replay) return `Replay the chain first: ${count(s.to_replay, "move")} to go.`;
  return `Any way but the one ${opponent(s)} picked.`;
}

/** @param {RoomScreen} s */
function ending(s) {
  if (!s.winner) return "";
  const loser = s.fighters.find((name) => name !== s.winner);
  const why = s.lost_by ? `${loser ? who(s, loser) : "The other fighter"} ${LOSSES[s.lost_by]}. ` : "";
  return `${why}${who(s, s.winner)} won the ${s.match_over ? "match" : "game"}.`;
}

/** @param {RoomScreen} s */
function lastRound(s) {
  const { reveal, fighters } = s;
  if (!reveal) return "";
  const [pointer, looker] = [fighters[reveal.pointer], fighters[1 - reveal.pointer]];
  return `${who(s, pointer)} pointed ${reveal.pick}. ${who(s, looker)} looked ${reveal.look}.`;
}

/** @param {RoomScreen} s */
function lastBacking(s) {
  if (s.backed_right === null) return "";
  return s.backed_right ? "Last match: you backed the winner, +3." : "Last match: you backed the loser.";
}

/** @param {RoomScreen} s */
function anotherParty(s) {
  if (s.step !== "finished") return "";
  if (s.votes_needed === null) return "To play again, choose Play again on the computer.";
  return `Another party needs ${count(s.votes_needed, "more vote")}.`;
}

/** @param {RoomScreen} s */
function lastGuess(s) {
  if (s.guessed_right === null) return "";
  if (!s.guessed_right) return "Last guess: wrong.";
  const points = `+${s.guess_points}`;
  return s.guess_streak > 1 ? `${s.guess_streak} right in a row, ${points}!` : `Last guess: right, ${points}.`;
}

/** @param {RoomScreen} s */
function place(s) {
  if (s.step === "finished") return "";
  if (s.sitting_out) return "You are sitting out.";
  if (s.place_in_queue === null || s.step === "gathering") return "";
  return s.place_in_queue === 1 ? "You're up next!" : `You are number ${s.place_in_queue} in line.`;
}
