// What the server sends (src/web/view.rs, lobby.rs and my_copy.rs; src/advice/; src/jobs/replay.rs), and what
// a game's drawing provides.

type Child = Node | string | number | null | undefined | false | Child[];
type RuleValue = string | number | boolean | RuleValue[];
type Rules = Record<string, RuleValue>;
type Counts = Record<string, number>;

interface Setting {
  game: string;
  title: string;
  unit: string;
  drawn: boolean;
  rules: Rules;
  changes: Record<string, unknown>;
}

interface Offer {
  notation: string;
  text: string;
}

interface Line {
  seat: number | null;
  text: string;
  events: string[];
}

interface Draw {
  source: string;
  outcomes: { kind: number; name: string; chance: number }[];
  during: string | null;
  entered: { source: string; kind: number; name: string }[];
}

interface Problem {
  at: string;
  message: string;
}

type Scene = {
  title: string;
  groups: {
    label: string;
    frame: string;
    pieces: { text: string; shape: string; tint: string }[];
  }[];
}[];

interface View {
  name: string;
  revision: string;
  setting: Setting;
  is_followed: boolean;
  names: string[];
  seat: number;
  to_move: number | null;
  position: Record<string, unknown>;
  scene: Scene;
  moves: Offer[];
  draw: Draw | null;
  problem: Problem | null;
  doubts: string[];
  log: Line[];
  can_undo: boolean;
  scores: number[];
  wins: number[];
  caveats: string[];
}

type Action =
  { move: string } | "undo" | { draw: number } | { correct: { position: unknown; note: string } };

type Metric = "win" | "score";

interface Interval {
  value: number;
  low: number;
  high: number;
}

interface Ranked extends Offer {
  reason: string | null;
  facts: string | null;
  win: Interval;
  score: Interval;
  /** Whether it cannot be told from the best move. */
  close: boolean;
  playouts: number;
}

interface Advice {
  /** Best first. */
  moves: Ranked[];
  method: string;
  caveats: string[];
  /** One player alone plays for the score. */
  metric: Metric;
}

interface Progress {
  what: string;
  done: number;
  total: number | null;
}

interface Mistake {
  grade: string;
  /** The score, and the chance to win, that it gave away. */
  cost: Interval;
  win_cost: Interval;
  /** Which of the two makes it a mistake. */
  metric: Metric;
  better: string;
  why: string | null;
}

type Estimate = Record<Metric, number>;

interface Snapshot {
  position: Record<string, unknown>;
  scene: Scene;
  scores: number[];
  /** What each seat can expect, once the game has been reviewed. */
  prospects: Estimate[];
}

/** A move, and the table after it. */
interface ReviewStep extends Offer, Snapshot {
  seat: number;
  round: number;
  forced: boolean;
  events: string[];
  advice: Advice | null;
  mistake: Mistake | null;
}

interface Review {
  setting: Setting;
  title: string;
  names: string[];
  /** The seat whose game it is, if it is one person's. */
  seat: number | null;
  opening: Scene;
  opening_position: Record<string, unknown>;
  opening_prospects: Estimate[];
  steps: ReviewStep[];
  reviewed: boolean;
  /** The steps with a mistake, by their index. */
  worst_first: number[];
  accounts: Account[];
  remarks: string[];
}

/** How a seat got from what it could expect at its first decision to what it had at the end. */
interface Account {
  seat: number;
  start: Estimate;
  mistakes: Estimate;
  luck: Estimate;
  end: Estimate;
}

interface GameInfo {
  name: string;
  title: string;
  drawn: boolean;
  tables: { name: string; about: string; least: number; most: number }[];
  bots: { name: string; about: string }[];
  my_copy: Record<string, unknown>;
}

interface Lobby {
  folder: string;
  games: GameInfo[];
  files: { name: string; kind: "played" | "followed" | "position"; game: string; moves?: number }[];
  runs: string[];
}

interface Unknown {
  key: string;
  note: string;
  provenance: string;
  value: RuleValue;
  where: string;
  range?: [number, number];
  choices?: RuleValue[];
}

interface CopyForm {
  title: string;
  drawn: boolean;
  file: string;
  /** The most telling first. */
  unknowns: Unknown[];
  own: Rules;
}

interface Finding {
  folder: string;
  answer: string[];
  warnings: string[];
  rows: { arm: string; bot: string; score: Interval }[];
}

interface Comparison {
  unit: string;
  shipped: Finding;
  own: Finding;
}

/** One line of a search's answer. */
interface Message {
  error?: string;
  progress?: Progress;
  view?: View;
  advice?: Advice;
  method?: string;
  review?: Review;
  comparison?: Comparison;
}

/** A game's own part of the page. `P` is its position. */
interface Drawing<P> {
  /** A position file's keys, with what is left out filled in. It may be an impossible one. */
  read(position: Record<string, unknown>): P;
  draw(table: import("board/table.js").Table<P>): Child;
  /** What the seat to move has to decide. */
  prompt?(table: import("board/table.js").Table<P>): Child;
  /** The question for the open draw, and other names for its outcomes, by kind. */
  ask?(table: import("board/table.js").Table<P>, draw: Draw): { title: string; names?: string[] };
  /** A picture of the piece that a move or an outcome names. */
  face?(name: string, table: import("board/table.js").Table<P>): Child;
  /** Controls that stand in for a real rival's moves, if it has any here. */
  rivalTurn?(table: import("board/table.js").Table<P>): Child;
  /** Makes the rest of a corrected position follow from the correction. */
  tidy?(draft: P, before: P): void;
  /** The table at which the printed game is played. */
  realTable?: string;
  /** What the advice in a real game must say about itself. */
  realCaveat?: string;
  /** The shipped experiment that "My copy" runs. */
  question?: string;
}
