// These are the shapes of the JSON in shadowbox/phones/screens.py and messages.py.

export type Direction = "up" | "down" | "left" | "right";

export interface CodeScreen {
  step: "code";
  why_not: string;
  why_out?: string;
}

export interface JoinScreen {
  step: "join";
  why_out?: string;
  can_play: boolean;
  can_watch: boolean;
  people: { id: number; name: string }[];
  lost_phones: { id: number; name: string }[];
}

export interface ConsentScreen {
  step: "consent";
  name: string;
}

export interface RoomScreen {
  step:
    | "gathering" | "waiting" | "back" | "ready" | "count_in" | "pick" | "picked" | "guess"
    | "face_the_camera" | "turn_your_head" | "get_ready" | "look" | "reveal" | "result" | "finished";
  round: number;
  fighters: string[];
  score: number[];
  pointer: number;
  free: Direction[];
  hits: number;
  hits_to_win: number;
  overtime: boolean;
  twist: string | null;
  hot: Direction | null;
  guess_points: number;
  in_lesson: string | null;
  awaited_phone: string | null;
  to_replay: number;
  remaining_s: number | null;
  length_s: number;
  frozen: boolean;
  final: boolean;
  reveal: { pointer: number; pick: Direction; look: Direction } | null;
  winner: string | null;
  lost_by: "no_pick" | "no_look" | "forfeit" | "disconnect" | null;
  match_over: boolean;
  champion: string | null;
  best_guessers: string[];
  awaited: string[];
  can_sit_out: boolean;
  standings: { name: string; wins: number | null; points: number }[];
  name: string;
  seat: number | null;
  ready: boolean;
  watching: boolean;
  sitting_out: boolean;
  place_in_queue: number | null;
  backing: number | null;
  points: number;
  moved: boolean;
  guessed_right: boolean | null;
  guess_streak: number;
  backed_right: boolean | null;
  wants_again: boolean;
  votes_needed: number | null;
  next_tap: number;
}

export type HostScreen = CodeScreen | JoinScreen | ConsentScreen | RoomScreen;

/** Why the page has no screen from the host. */
export type Trouble = "reconnecting" | "gone" | "another_host" | "another_tab";

export interface Answer {
  counted: boolean;
  why_not: string;
  /** These two say who already has the name that was typed. */
  person?: number;
  name?: string;
}

export interface Tap {
  kind: "ready" | "move" | "back" | "sit_out" | "play" | "again";
  direction?: Direction;
  seat?: number;
}

export interface Question extends Prompt {
  yes: string;
  no: string;
}

/** A question stays up until it is answered, or a screen comes on which it does not hold. */
export interface Asking {
  question: Question;
  yes: () => void;
  no?: () => void;
  holdsOn: (screen: HostScreen) => boolean;
}

export interface Prompt {
  title: string;
  detail: string;
}
