// A Settlers position: docs/settlers.md describes the keys.

interface Empire {
  faction?: string;
  points: number;
  goods: Counts;
  /** The cards, or how many of each deck. */
  hand: string[] | Counts;
  /** The cards of that hand which everyone knows of. */
  shown?: string[];
  empire: string[];
  used: string[];
  guarded: string[];
  blocked?: string[];
  deals: string[];
  stolen?: string[];
  shared?: string[];
  borrowed?: { card: string }[];
  banked?: Counts;
  discards: string[];
  foundations: string[] | number;
  passed?: boolean;
  visited?: boolean;
}

interface SettlersPosition extends Empire {
  round: number;
  phase: string;
  seat: number;
  first?: number;
  to_move: number;
  stands?: string[] | string;
  offer?: string[];
  common_discards: string[];
  pending?: { step: string; target?: number; card?: string; drawn?: string[] | Counts };
  rivals: Empire[];
}

interface SettlersCard extends CardText {
  deck: string;
  /** Its fields in the ruleset, as text. */
  fields: Record<string, string>;
}

type SettlersTable = import("board/table.js").Table<SettlersPosition>;
