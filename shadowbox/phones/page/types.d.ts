// These are the shapes of the JSON in shadowbox/phones/screens.py and messages.py.

export type Direction = "up" | "down" | "left" | "right";

export interface CodeScreen {
  step: "code";
  why_not: string;
}

export interface JoinScreen {
  step: "join";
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
  to_replay: number;
  remaining_s: number | null;
  length_s: number;
  frozen: boolean;
  final: boolean;
  reveal: { pointer: number; pick: Direction; look: Direction } | null;
  winner: string | null;
  match_over: boolean;
  champion: string | null;
  best_guessers: string[];
  awaited: string[];
  can_sit_out: boolean;
  standings: { name: string; wins: number; points: number }[];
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
  next_tap: number;
}

export type HostScreen = CodeScreen | JoinScreen | ConsentScreen | RoomScreen;

/** Why the page has no screen from the host. */
export type Trouble = "reconnecting" | "gone" | "another_host";

export interface Answer {
  counted: boolean;
  why_not: string;
}

export interface Tap {
  kind: "ready" | "move" | "back" | "sit_out" | "play";
  direction?: Direction;
  seat?: number;
}

export interface Prompt {
  title: string;
  detail: string;
}
