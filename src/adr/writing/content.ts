import type { Quote } from '../../domain/deliberation/blocks';

export interface AdrOption {
  readonly name: string;
  /** What it was called before it was amended, which is how a draft would list it. */
  readonly formerName?: string;
  readonly summary: string;
  readonly pros: readonly string[];
  readonly cons: readonly string[];
  readonly isChosen: boolean;
}

/** Another record, and how it bears on this one. `why` may be blank. */
export interface RelatedRecord {
  readonly path: string;
  readonly why: string;
}

/** A script that was run to settle a point. */
interface Measurement {
  readonly question: string;
  /** Blank if someone ran it by hand. */
  readonly command: string;
  /** The lines of its output that matter. */
  readonly figures: string;
}

/** What an ADR has to say, as plain text in no format yet. A blank string or an empty list is left out. */
export interface AdrContent {
  readonly title: string;
  /** For a team whose records open with one. Without it, the title serves. */
  readonly summary?: string;
  /** The code of the text's language, if it is known. Otherwise our own labels follow the headings. */
  readonly language?: string;
  /** Paragraphs on the problem. A draft that has a context of its own gains only `contextForDraft`. */
  readonly context: readonly string[];
  readonly contextForDraft: readonly string[];
  /** Facts and constraints that no file states. */
  readonly givens: readonly string[];
  readonly drivers: readonly string[];
  readonly options: readonly AdrOption[];
  /** The choice in a few words. Undefined while the decision is open. */
  readonly choice: string | undefined;
  /** Paragraphs that say what will be done. Without them, the choice and its option's summary do. */
  readonly decision: readonly string[];
  readonly reason: string;
  readonly factors: readonly string[];
  readonly measurements: readonly Measurement[];
  /** Consequences that are whole statements, and need no label. */
  readonly benefits: readonly string[];
  readonly costs: readonly string[];
  readonly givenUp: string;
  readonly risk: string;
  /** What still stands against an answer that had no rival option. */
  readonly unresolved: readonly { readonly title: string; readonly points: readonly string[] }[];
  /** The recommendation, if it was not followed. */
  readonly passedOver?: { readonly name: string; readonly reason: string };
  readonly dissent: string;
  readonly untested: readonly string[];
  readonly revisit: readonly string[];
  readonly caveats: readonly string[];
  /** A path that is no record is left out. */
  readonly related: readonly RelatedRecord[];
  /** The records that the choice goes against. The user may supersede them. */
  readonly conflicts: readonly RelatedRecord[];
  /** Found quotes behind the choice, the weightiest first. */
  readonly quotes: readonly Quote[];
}

/** Ends a text with its script's full stop, unless it has an ending. */
export function sentence(text: string): string {
  const words = text.trim();
  if (!words || /[.!?:…。！？：]["'”’)」]?$/u.test(words)) return words;
  return words + (/[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]$/u.test(words) ? '。' : '.');
}

const VERB =
  /^(?:use|adopt|keep|stay|move|migrate|switch|build|buy|do|add|drop|remove|replace|rewrite|refactor|split|merge|wait|defer|go|run|self-host|upgrade|status)\b/i;

/** Turns a bare name such as "PostgreSQL" or "Amazon SQS" into a decision, by putting "Use" before it. */
export const asDecision = (choice: string): string =>
  /^[\w.#+-]+(?: [A-Z\d][\w.#+-]*)?$/.test(choice) && !VERB.test(choice) ? `Use ${choice}` : choice;
