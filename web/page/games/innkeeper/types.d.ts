// An Innkeeper position: docs/innkeeper.md describes the keys.

interface InnBoard {
  role: string;
  hour: number;
  gold: number;
  figure: string;
  staff: Record<string, string>;
  /** The cards, or only how many. */
  corruption: Counts | number;
  beds?: string[];
  drinks?: Counts;
  loyal?: Counts;
  brawl?: Counts;
  small?: Counts;
  large?: Counts;
}

interface InnTurn {
  to_move: number;
  order?: number[];
  day_end?: number;
  step?: string;
  drawn?: string;
  loads?: number;
  overtime?: boolean;
  recruit?: string;
  selling?: string;
  guests?: string[];
}

interface InnPosition {
  table?: string;
  seat: number;
  round: number;
  phase: string;
  square?: string[];
  gone?: string[];
  turn: InnTurn;
  boats: { docked?: string[] } & Record<string, Counts | string[] | undefined>;
  piers: Record<string, Counts>;
  halls: Counts;
  discards: Counts;
  inn: InnBoard;
  rivals: InnBoard[];
}

type InnTable = import("board/table.js").Table<InnPosition>;
