import type { AdrContent, AdrOption, RelatedRecord } from '../../../adr/writing/content';
import { oneLine } from '../../../util/markdown';
import { differInLanguage, inventionIn, restates } from './check';
import { letterOf, type WordingNote, type NoteKind } from './notes';
import type { WordedPassage, Voice, Wording } from './prompt';

export interface Worded {
  /** Undefined if too little of the wording passed. */
  readonly content: AdrContent | undefined;
  /** What each passage that was thrown out had made up. */
  readonly inventions: readonly string[];
}

const BACKGROUND: NoteKind[] = ['problem', 'given', 'driver', 'evidence', 'draft', 'record', 'measurement'];
const REASONS: NoteKind[] = ['ownReason', 'reason'];

/** The content in the model's words, as far as code finds them in the notes. Any other part keeps the result's words. */
export function withWording(plain: AdrContent, wording: Wording, notes: readonly WordingNote[], voice: Voice): Worded {
  const passages = new CheckedPassages(notes, voice, wording);
  const content = worded(plain, wording, passages);
  const { inventions, passed } = passages;
  // Two voices in one record read worse than the plainer one alone.
  return { content: inventions.length * 2 > passed ? undefined : content, inventions };
}

function worded(plain: AdrContent, wording: Wording, passages: CheckedPassages): AdrContent {
  const chosen = letterOf(plain.options.findIndex(({ isChosen }) => isChosen));
  const ofKind =
    (...kinds: NoteKind[]) =>
    (note: WordingNote): boolean =>
      kinds.includes(note.kind);
  const forChoice =
    (side: NoteKind, ...kinds: NoteKind[]) =>
    (note: WordingNote): boolean =>
      kinds.includes(note.kind) || (note.kind === side && note.option === chosen);
  const or = (texts: string[], otherwise: readonly string[]): readonly string[] =>
    texts.length > 0 ? texts : otherwise;

  const [title = plain.title] = passages.take([wording.title], ofKind('choice', 'option', 'problem'), false);
  const [summary] = passages.take(wording.summary, ofKind('choice'), false);
  const context = passages.take(wording.context, ofKind(...BACKGROUND), false);
  const decision = passages.take(wording.decision, ofKind('choice', 'step'), false);
  const why = passages.take(wording.why, ofKind(...REASONS));
  const factors = passages.take(wording.factors, ofKind(...REASONS));
  const options = plain.options.map((option, index) => wordedOption(option, letterOf(index), wording, passages));
  const benefits = passages.take(wording.benefits, forChoice('pro', ...REASONS, 'choice', 'measurement'), false);
  const costs = passages.take(wording.costs, forChoice('con', 'cost', 'dissent', 'step'));
  const untested = passages.take(wording.untested, ofKind('untested'));
  const revisit = passages.take(wording.revisit, ofKind('revisit'));
  const drivers = passages.take(wording.drivers, ofKind('driver', 'given'));
  const [advice] = passages.take(wording.passedOver, ofKind('passedOver'));
  const related = relatedRecords(plain, wording, passages);
  const reasons = [...passages.unused('ownReason'), ...why];
  const stated = [...wording.decision, ...wording.why, ...wording.factors].filter(({ text }) =>
    [...decision, ...why, ...factors].includes(text),
  );

  // What the wording leaves out of these is not the writer's to drop.
  return {
    ...plain,
    language: wording.language.toLowerCase().slice(0, 2),
    title: oneLine(title).replace(/[.。]$/, ''),
    summary,
    context: or(context, plain.context),
    contextForDraft: context,
    givens: passages.unused('given'),
    drivers: or(drivers, plain.drivers),
    options,
    choice: options.find(({ isChosen }) => isChosen)?.name ?? plain.choice,
    decision: [...decision, ...passages.unstated('amended', stated)],
    reason: reasons.length + factors.length > 0 ? reasons.join('\n\n') : plain.reason,
    factors:
      reasons.length + factors.length > 0 ? [...factors, ...passages.unstated('borrowed', stated)] : plain.factors,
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
  const isOwn =
    (kind: NoteKind) =>
    (note: WordingNote): boolean =>
      note.option === letter && note.kind === kind;
  const from = passages.notes.filter((note) => note.option === letter).map(({ id }) => id);
  const [name = plain.name] = passages.take([{ text: said.name, from }], isOwn('option'), false);
  const [summary = plain.summary] = passages.take([{ text: said.summary, from }], isOwn('option'), false);
  const [pros, cons] = [passages.take(said.pros, isOwn('pro')), passages.take(said.cons, isOwn('con'))];
  return {
    ...plain,
    name,
    summary,
    pros: pros.length > 0 ? pros : plain.pros,
    cons: cons.length > 0 ? cons : plain.cons,
  };
}

function relatedRecords({ related }: AdrContent, wording: Wording, passages: CheckedPassages): RelatedRecord[] {
  const said = wording.related.flatMap((passage) => {
    const path = passages.cited(passage).find((note) => note.path)?.path;
    const [why] = passages.take([passage], (note) => note.kind === 'record', false);
    return path && why ? { path, why } : [];
  });
  return [...said, ...related.filter(({ path }) => !said.some((other) => other.path === path))];
}

class CheckedPassages {
  readonly inventions: string[] = [];
  passed = 0;
  private readonly used = new Set<WordingNote>();
  private readonly all: string;
  private readonly isTranslated: boolean;

  constructor(
    readonly notes: readonly WordingNote[],
    { samples }: Voice,
    { context, decision, why }: Wording,
  ) {
    this.all = notes.map(({ text }) => text).join('\n');
    const result = notes
      .flatMap(({ kind, text }) => (BACKGROUND.includes(kind) && kind !== 'problem' ? [] : text))
      .join('\n');
    const written = [...context, ...decision, ...why].map(({ text }) => text).join('\n');
    const team = samples.join('\n');
    this.isTranslated =
      differInLanguage(team, result) && (differInLanguage(result, written) || !differInLanguage(team, written));
  }

  cited({ from }: WordedPassage): WordingNote[] {
    return from.flatMap((id) => this.notes.find((note) => note.id === id.trim().toUpperCase()) ?? []);
  }

  /**
   * The texts of the passages that keep to their notes, of which at least one must be of a kind that `fits` this part.
   * @param restores A passage that fails gives way to those notes, in their own words.
   */
  take(passages: readonly WordedPassage[], fits: (note: WordingNote) => boolean, restores = true): string[] {
    const texts = passages.flatMap((passage) => {
      const { text } = passage;
      if (!text.trim()) return [];
      const cited = this.cited(passage);
      const fitting = cited.filter(fits);
      // The subject's own words are no invention anywhere.
      const subject = this.notes.filter(({ kind }) => kind === 'choice' || kind === 'option');
      const grounds = {
        cited: [...cited, ...subject].map((note) => note.text).join('\n'),
        all: this.all,
        isTranslated: this.isTranslated,
      };
      const invention = fitting.length > 0 ? inventionIn(text, grounds) : `"${text}"`;
      if (invention === undefined) {
        this.passed++;
        for (const note of cited) this.used.add(note);
        return text;
      }
      this.inventions.push(invention);
      for (const note of restores ? fitting : []) this.used.add(note);
      return restores ? fitting.map((note) => note.text) : [];
    });
    return [...new Set(texts)];
  }

  /** The texts of the notes on a change that these passages do not state. A translation can only be taken at its word. */
  unstated(change: NonNullable<WordingNote['change']>, passages: readonly WordedPassage[]): string[] {
    const isStated = (note: WordingNote): boolean =>
      this.isTranslated
        ? passages.some((passage) => this.cited(passage).includes(note))
        : restates(passages.map(({ text }) => text).join('\n'), note.text);
    return this.notes.filter((note) => note.change === change && !isStated(note)).map(({ text }) => text);
  }

  /** The texts of the notes of a kind that no passage so far rests on. */
  unused(kind: NoteKind): string[] {
    return this.notes.filter((note) => note.kind === kind && !this.used.has(note)).map(({ text }) => text);
  }
}
