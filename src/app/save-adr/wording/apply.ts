import { uniq } from 'es-toolkit';
import type { AdrContent, AdrOption, RelatedRecord } from '../../../adr/writing/content';
import { oneLine } from '../../../util/text';
import { differInLanguage, inventionIn, restates } from './check';
import { letterOf, type NoteKind, type WordingNote } from './notes';
import type { Voice, WordedPassage, Wording } from './prompt';

interface Worded {
  /** Undefined if too little of the wording passed. */
  readonly content: AdrContent | undefined;
  /** What each passage that was thrown out had made up. */
  readonly inventions: readonly string[];
}

const BACKGROUND: NoteKind[] = ['problem', 'given', 'driver', 'evidence', 'draft', 'record', 'measurement'];
const REASONS: NoteKind[] = ['ownReason', 'reason'];

/** The content in the model's words, wherever the notes back them. Any other part keeps the result's own words. */
export function withWording(plain: AdrContent, wording: Wording, notes: readonly WordingNote[], voice: Voice): Worded {
  const passages = new CheckedPassages(notes, voice, wording);
  const content = worded(plain, wording, passages);
  const { inventions, passed } = passages;
  // If much was thrown out, a patchwork of two styles would read worse than the result's own words throughout.
  return { content: inventions.length * 2 > passed ? undefined : content, inventions };
}

/** Whether a passage in some part of the record may rest on a note. */
type Fits = (note: WordingNote) => boolean;

const ofKind =
  (...kinds: NoteKind[]): Fits =>
  (note) =>
    kinds.includes(note.kind);

const orElse = (texts: readonly string[], otherwise: readonly string[]): readonly string[] =>
  texts.length > 0 ? texts : otherwise;

function worded(plain: AdrContent, wording: Wording, passages: CheckedPassages): AdrContent {
  const chosen = letterOf(plain.options.findIndex(({ isChosen }) => isChosen));
  const forChoice =
    (side: NoteKind, ...kinds: NoteKind[]): Fits =>
    (note) =>
      kinds.includes(note.kind) || (note.kind === side && note.option === chosen);

  const [title = plain.title] = passages.take([wording.title], ofKind('choice', 'option', 'problem'));
  const [summary] = passages.take(wording.summary, ofKind('choice'));
  const context = passages.take(wording.context, ofKind(...BACKGROUND));
  const decision = passages.take(wording.decision, ofKind('choice', 'step'));
  const why = passages.takeOrNotes(wording.why, ofKind(...REASONS));
  const factors = passages.takeOrNotes(wording.factors, ofKind(...REASONS));
  const options = plain.options.map((option, index) => wordedOption(option, letterOf(index), wording, passages));
  const benefits = passages.take(wording.benefits, forChoice('pro', ...REASONS, 'choice', 'measurement'));
  const costs = passages.takeOrNotes(wording.costs, forChoice('con', 'cost', 'dissent', 'step'));
  const untested = passages.takeOrNotes(wording.untested, ofKind('untested'));
  const revisit = passages.takeOrNotes(wording.revisit, ofKind('revisit'));
  const drivers = passages.takeOrNotes(wording.drivers, ofKind('driver', 'given'));
  const [advice] = passages.takeOrNotes(wording.passedOver, ofKind('passedOver'));
  const related = relatedRecords(plain, wording, passages);
  const reasons = [...passages.unused('ownReason'), ...why];
  const hasReasons = reasons.length + factors.length > 0;
  const stated = [...wording.decision, ...wording.why, ...wording.factors].filter(({ text }) =>
    [...decision, ...why, ...factors].includes(text),
  );

  // The model may not drop a given, a cost, an untested point or a reason to revisit: unused notes are put back.
  return {
    ...plain,
    language: wording.language.toLowerCase().slice(0, 2),
    title: oneLine(title).replace(/[.。]$/, ''),
    summary,
    context: orElse(context, plain.context),
    contextForDraft: context,
    givens: passages.unused('given'),
    drivers: orElse(drivers, plain.drivers),
    options,
    choice: options.find(({ isChosen }) => isChosen)?.name ?? plain.choice,
    decision: [...decision, ...passages.unstated('amended', stated)],
    reason: hasReasons ? reasons.join('\n\n') : plain.reason,
    factors: hasReasons ? [...factors, ...passages.unstated('borrowed', stated)] : plain.factors,
    benefits,
    costs,
    givenUp: passages.unused('cost').includes(plain.givenUp) ? plain.givenUp : '',
    risk: passages.unused('cost').includes(plain.risk) ? plain.risk : '',
    unresolved: [],
    passedOver: advice ? { name: '', reason: advice } : plain.passedOver,
    dissent: '',
    untested: [...untested, ...passages.unused('untested')],
    revisit: [...revisit, ...passages.unused('revisit')],
    related,
  };
}

function wordedOption(plain: AdrOption, letter: string, { options }: Wording, passages: CheckedPassages): AdrOption {
  const said = options[letter];
  if (!said) return plain;
  const own = passages.notes.filter((note) => note.option === letter);
  const isOwn =
    (kind: NoteKind): Fits =>
    (note) =>
      note.kind === kind && own.includes(note);
  const from = own.map(({ id }) => id);
  const [name = plain.name] = passages.take([{ text: said.name, from }], isOwn('option'));
  const [summary = plain.summary] = passages.take([{ text: said.summary, from }], isOwn('option'));
  const pros = orElse(passages.takeOrNotes(said.pros, isOwn('pro')), plain.pros);
  const cons = orElse(passages.takeOrNotes(said.cons, isOwn('con')), plain.cons);
  return { ...plain, name, summary, pros, cons };
}

function relatedRecords({ related }: AdrContent, wording: Wording, passages: CheckedPassages): RelatedRecord[] {
  const said = wording.related.flatMap((passage) => {
    const path = passages.cited(passage).find((note) => note.path)?.path;
    const [why] = passages.take([passage], ofKind('record'));
    return path && why ? { path, why } : [];
  });
  return [...said, ...related.filter(({ path }) => !said.some((other) => other.path === path))];
}

const textOf = (parts: readonly { readonly text: string }[]): string => parts.map(({ text }) => text).join('\n');

class CheckedPassages {
  readonly inventions: string[] = [];
  passed = 0;
  private readonly used = new Set<WordingNote>();
  private readonly isTranslated: boolean;

  constructor(
    readonly notes: readonly WordingNote[],
    { samples }: Voice,
    { context, decision, why }: Wording,
  ) {
    const result = textOf(notes.filter(({ kind }) => kind === 'problem' || !BACKGROUND.includes(kind)));
    const written = textOf([...context, ...decision, ...why]);
    const team = samples.join('\n');
    this.isTranslated =
      differInLanguage(team, result) && (differInLanguage(result, written) || !differInLanguage(team, written));
  }

  cited({ from }: WordedPassage): WordingNote[] {
    return from.flatMap((id) => this.notes.find((note) => note.id === id.trim().toUpperCase()) ?? []);
  }

  /** The texts of the passages that keep to their notes. */
  take(passages: readonly WordedPassage[], fits: Fits): string[] {
    return uniq(passages.filter((passage) => passage.text.trim() && this.check(passage, fits)).map(({ text }) => text));
  }

  /** The same, but a passage that fails is replaced by its notes, in their own words. */
  takeOrNotes(passages: readonly WordedPassage[], fits: Fits): string[] {
    const texts = passages.flatMap((passage) => {
      if (!passage.text.trim()) return [];
      if (this.check(passage, fits)) return passage.text;
      const fitting = this.cited(passage).filter(fits);
      for (const note of fitting) this.used.add(note);
      return fitting.map(({ text }) => text);
    });
    return uniq(texts);
  }

  /** Whether a passage cites a note that `fits`, and says no more than its notes. The outcome is counted. */
  private check(passage: WordedPassage, fits: Fits): boolean {
    const cited = this.cited(passage);
    // Any passage may name the choice and the options.
    const allowed = textOf([...cited, ...this.notes.filter(ofKind('choice', 'option'))]);
    const grounds = { cited: allowed, all: textOf(this.notes), isTranslated: this.isTranslated };
    const invention = cited.some(fits) ? inventionIn(passage.text, grounds) : `"${passage.text}"`;
    if (invention !== undefined) {
      this.inventions.push(invention);
      return false;
    }
    this.passed++;
    for (const note of cited) this.used.add(note);
    return true;
  }

  /** The texts of the notes on a change that these passages do not state. In a translation, citing the note is enough. */
  unstated(change: NonNullable<WordingNote['change']>, passages: readonly WordedPassage[]): string[] {
    const isStated = (note: WordingNote): boolean =>
      this.isTranslated
        ? passages.some((passage) => this.cited(passage).includes(note))
        : restates(textOf(passages), note.text);
    return this.notes.filter((note) => note.change === change && !isStated(note)).map(({ text }) => text);
  }

  /** The texts of the notes of a kind that no passage so far rests on. */
  unused(kind: NoteKind): string[] {
    return this.notes.filter((note) => note.kind === kind && !this.used.has(note)).map(({ text }) => text);
  }
}
