import type { Section } from '../document/outline';
import type { Syntax } from '../document/syntax';
import type { Language, Topic } from '../language/languages';
import { phrasesIn, type Phrases } from '../language/phrases';
import { termFor } from '../language/vocabulary';
import { asDecision, sentence, type AdrContent } from './content';

/** The document that the text is for. */
interface Setting {
  readonly syntax: Syntax;
  readonly language: Language;
  /** The section that takes each topic. */
  readonly sections: ReadonlyMap<Topic, Pick<Section, 'level' | 'heading'>>;
  /** The topics on which a draft's author has written already. */
  readonly authored: ReadonlySet<Topic>;
  /** The draft's words, in lower case. */
  readonly written?: string;
}

/** Blocks of markup, such as paragraphs and lists, by the topic of the section that they go in. */
type Passages = Map<Topic, string[]>;

const LOSERS_ONLY = /alternativ|reject|other|discard|autres|却下|代替/i;
const OPENS_A_CLAUSE = /^(?:The|A|An|It|Its|We|Our|This|That|There|They|Only|No|All|Every|Both|With)\b/;

/** Lays an account out over whatever sections a team uses. */
export function passagesOf(content: AdrContent, setting: Setting): Passages {
  const layout = new Layout(content, setting);
  layout.context();
  layout.decision();
  layout.options();
  layout.consequences();
  return layout.passages;
}

/** Each part names the sections that it would like, best first. Every record has or is given Context and Decision. */
class Layout {
  readonly passages: Passages = new Map();
  private readonly syntax: Syntax;
  private readonly phrases: Phrases;
  private readonly isMadr: boolean;
  private readonly contextHome: Topic;
  private readonly reasonsHome: Topic;

  constructor(
    private readonly content: AdrContent,
    private readonly setting: Setting,
  ) {
    this.syntax = setting.syntax;
    this.phrases = phrasesIn(setting.language);
    this.isMadr = setting.language.code === 'en' && /outcome/i.test(setting.sections.get('decision')?.heading ?? '');
    this.contextHome = this.home(['context', 'summary', 'rationale'], 'context');
    this.reasonsHome = this.home(['rationale'], 'decision');
  }

  context(): void {
    const { context, givens, drivers, choice } = this.content;
    const home = this.contextHome;
    if (!this.setting.authored.has(home)) this.put(home, ...context.flatMap((words) => this.paragraphs(words)));
    this.put(home, this.points(givens));
    if (home !== 'summary' && this.unwritten('summary')) this.put('summary', this.text(choice ?? this.phrases.open));
    if (this.unwritten('drivers')) this.put('drivers', this.list(drivers.map((driver) => this.syntax.text(driver))));
  }

  decision(): void {
    const { caveats, choice, chosen, reason, factors } = this.content;
    const caveat = this.syntax.strong(this.phrases.caveat);
    this.put('decision', ...caveats.map((words) => this.labelled(caveat, words)));
    if (this.isMadr && chosen) {
      const because = this.reasonsHome === 'decision' && OPENS_A_CLAUSE.test(reason);
      const [first = '', ...rest] = this.paragraphs(because ? asClause(reason) : reason);
      this.put('decision', `Chosen option: "${this.syntax.text(chosen.name)}"${because ? `, because ${first}` : '.'}`);
      this.put(this.reasonsHome, because ? '' : first, ...rest);
    } else {
      const summary = chosen && !this.describesChosen() ? chosen.summary : '';
      const stated = choice !== undefined && this.setting.language.code === 'en' ? asDecision(choice) : choice;
      this.put('decision', ...this.paragraphs(`${sentence(stated ?? this.phrases.open)} ${summary}`));
      this.put(this.reasonsHome, ...this.paragraphs(reason));
    }
    this.put(this.reasonsHome, this.points(factors));
  }

  options(): void {
    const { options, chosen, choice } = this.content;
    const { syntax, phrases } = this;
    const losers = options.filter((option) => option !== chosen);
    const weighed = (this.describesChosen() ? options : losers).map((option) => {
      const drawback = option === chosen ? '' : this.labelled(phrases.drawback, option.drawback);
      const remarks = `${this.text(option.summary)} ${drawback}`.trim();
      return syntax.strong(option.name) + (remarks && `: ${remarks}`);
    });
    const label = termFor('options', this.setting.language);
    const comparison = this.unwritten('comparison');
    if (comparison) this.compare(comparison.level + 1);
    else if (this.unwritten('options')) this.put('options', this.list(weighed));
    else if (!this.hasOwnOptions()) this.put(this.contextHome, ...this.under(label, this.list(weighed)));
    else {
      // The author's list stays as it is, so why each lost goes with the reasons.
      const drawbacks = losers.map(({ name, drawback, summary }) => {
        const why = drawback || summary;
        return this.setting.written?.includes(why.toLowerCase()) ? '' : this.labelled(syntax.strong(name), why);
      });
      this.put(this.reasonsHome, ...this.under(choice === undefined ? label : phrases.notChosen, this.list(drawbacks)));
    }
  }

  consequences(): void {
    const { givenUp, chosen, choice, warnings, verify, dissent, passedOver, revisit } = this.content;
    const { phrases } = this;
    const home = this.home(['consequences', 'negative'], this.reasonsHome);
    const [costs, risks, more] = [
      this.home(['negative'], home),
      this.home(['risks', 'negative'], home),
      this.home(['more'], home),
    ];
    const cost = givenUp ? this.labelled(phrases.givenUp, givenUp) : this.drawback(chosen?.drawback);
    const risk = this.labelled(phrases.risk, chosen?.risk);
    for (const topic of new Set([costs, risks])) {
      const points = [topic === costs ? cost : '', topic === risks ? risk : ''];
      // Among the reasons, a bare list would run into the one before it.
      this.put(topic, ...(topic === this.reasonsHome ? points : [this.list(points)]));
    }
    for (const { title, points } of warnings) {
      this.put(home, ...this.under(this.syntax.text(title), this.points(points)));
    }
    this.put(this.home(['confirmation'], home), ...this.under(phrases.verify, this.points(verify)));

    this.put(more, this.labelled(phrases.dissent, dissent));
    const advice = passedOver && `${sentence(passedOver.name)} ${passedOver.reason}`;
    this.put(choice === undefined ? this.reasonsHome : more, this.labelled(phrases.recommended, advice));
    this.put(more, ...this.under(phrases.revisit, this.points(revisit)));

    // A reader expects this section of a decision, and would take its absence for an oversight.
    const isBare = [home, costs, risks].every((topic) => !this.passages.get(topic)?.length);
    if (isBare && choice !== undefined && this.unwritten('consequences')) {
      this.put('consequences', phrases.noConsequences);
    }
  }

  /** MADR's way: the names in a list, and a subsection on each. */
  private compare(level: number): void {
    const { options } = this.content;
    if (this.unwritten('options')) this.put('options', this.list(options.map(({ name }) => this.syntax.text(name))));
    for (const { name, summary, drawback, risk } of options) {
      const heading = this.syntax.heading(level, this.syntax.text(name)).join('\n');
      const against = this.list([this.drawback(drawback), this.labelled(this.phrases.risk, risk)]);
      this.put('comparison', heading, this.text(summary), against);
    }
  }

  /** Whether the chosen option is described among the options, so that the decision need only name it. */
  private describesChosen(): boolean {
    const listing = this.unwritten('options');
    return (
      this.unwritten('comparison') !== undefined ||
      (listing ? !LOSERS_ONLY.test(listing.heading) : !this.hasOwnOptions())
    );
  }

  private hasOwnOptions(): boolean {
    return this.setting.authored.has('options') || this.setting.authored.has('comparison');
  }

  /** The section on a topic, if there is one and it is ours to fill. */
  private unwritten(topic: Topic): Pick<Section, 'level' | 'heading'> | undefined {
    return this.setting.authored.has(topic) ? undefined : this.setting.sections.get(topic);
  }

  private home(wishes: readonly Topic[], otherwise: Topic): Topic {
    return wishes.find((topic) => this.setting.sections.has(topic)) ?? otherwise;
  }

  private put(topic: Topic, ...blocks: string[]): void {
    this.passages.set(topic, [...(this.passages.get(topic) ?? []), ...blocks.filter(Boolean)]);
  }

  // Each of these gives markup, and a blank string when there is nothing to say.

  private text(words: string): string {
    return this.syntax.text(sentence(words));
  }

  private paragraphs(words: string): string[] {
    return words.split(/\n\s*\n/).flatMap((paragraph) => {
      const [lead = '', ...items] = paragraph.split(/^ {0,3}[-*•] /m);
      return [this.text(lead), this.points(items)];
    });
  }

  private labelled(label: string, words = ''): string {
    return words.trim() && `${label}: ${this.text(words)}`;
  }

  private drawback(words = ''): string {
    const isClause = this.isMadr && OPENS_A_CLAUSE.test(words);
    return isClause ? `Bad, because ${this.text(asClause(words))}` : this.labelled(this.phrases.drawback, words);
  }

  private list(items: readonly string[]): string {
    return items.flatMap((item) => (item ? `${this.syntax.bullet} ${item}` : [])).join('\n');
  }

  private points(sentences: readonly string[]): string {
    return this.list(sentences.map((words) => this.text(words)));
  }

  private under(label: string, list: string): string[] {
    return list ? [`${label}:`, list] : [];
  }
}

const asClause = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

/** The lines of blocks, with a blank line between two. */
export const linesOf = (blocks: readonly string[]): string[] =>
  blocks.length > 0 ? blocks.join('\n\n').split('\n') : [];

/** The first section on each topic, leaving out those that belong to one option, such as its "Pros". */
export function sectionsByTopic(sections: readonly Section[]): Map<Topic, Section> {
  const byTopic = new Map<Topic, Section>();
  const top = sections.reduce((level, section) => Math.min(level, section.level), Infinity);
  let skipTo = 0;
  for (const section of sections) {
    const { topic, start, end, level } = section;
    if (start < skipTo) continue;
    const isFirst = topic !== undefined && !byTopic.has(topic);
    if (isFirst) byTopic.set(topic, section);
    if (topic === 'options' || topic === 'comparison' || (!isFirst && level > top)) skipTo = end;
  }
  return byTopic;
}
