// The page's own types. Those of the server are generated, in wire.d.ts.

type Child = Node | string | number | null | undefined | false | Child[];
type RuleValue = string | number | boolean | RuleValue[];
type Rules = Record<string, RuleValue>;
type Counts = Record<string, number>;
type Scene = Panel[];
type Snapshot = Pick<ReplayedMove, "position" | "scene" | "scores" | "prospects"> & {
  seen_scores?: number[];
};
/** Rules with their values as typed. */
type Changes = Record<string, string>;
/** What goes with a correction: rules that change, and a move or a draw that follows it. */
type Sequel = { rules?: Changes; then?: Action };

/** The moves that have all of these parts. */
type MovePattern = Record<string, string | number>;

/** One line of a search's answer, which has one of the keys of a `Message`. */
type AnyMessage = { [M in Message as keyof M]?: M[keyof M] };

/** A rule, as `innsight rules --template --format json` gives it. */
interface Unknown {
  key: string;
  note: string;
  label: string;
  provenance: string;
  value: RuleValue;
  where: string;
  range?: [number, number];
  choices?: RuleValue[];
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
  /** A picture of the piece that a move's `card` or an outcome names. */
  face?(name: string, table: import("board/table.js").Table<P>, isMove?: boolean): Child;
  /** Controls that stand in for a real rival's moves, if it has any here. */
  rivalTurn?(table: import("board/table.js").Table<P>): Child;
  /** Buttons for what has happened at a real table, and is no move here. */
  extras?(table: import("board/table.js").Table<P>): Child;
  /** The guesses that would be wrong if the open draw was never made, each in words. */
  excuses?(table: import("board/table.js").Table<P>, draw: Draw): [string, Changes][];
  /** Makes the rest of a corrected position follow from the correction. */
  tidy?(draft: P, before: P, table: import("board/table.js").Table<P>): void;
  /** Ways to mend an impossible position that only the person can choose between, each in words. */
  repairs?(table: import("board/table.js").Table<P>): [string, (draft: P) => unknown][];
  /** The fields for the whole table. */
  wholeTable?(table: import("board/table.js").Table<P>, draft: P): Child;
  /** Clears a dealt position, for a game that is joined in its second round. */
  clear?(draft: P): void;
  /** The choices before a game against bots. They write the rules that they mean into `rules`. */
  options?(rules: Rules): Child;
  /** The table at which the printed game is played. */
  realTable?: string;
  /** What the advice in a real game must say about itself. */
  realCaveat?: string;
  /** The shipped experiment that "My copy" runs. */
  question?: string;
}
