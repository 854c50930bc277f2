import type { Section } from '../document/outline';
import type { Syntax } from '../document/syntax';
import type { Language, SectionTopic } from '../language/languages';
import { phrasesIn, type Phrases } from '../language/phrases';
import { languageWithCode, termFor } from '../language/vocabulary';
import { asDecision, sentence, type AdrContent, type AdrOption } from './content';
import type { Habits } from './habits';

/** The content, with what it refers to looked up in the workspace. */
export interface LinkedContent extends AdrContent {
  /** Other records, each with its title and the path that a link to it needs. */
  readonly links: readonly {
    readonly title: string;
    readonly target: string;
    readonly why: string;
    readonly conflicts: boolean;
  }[];
  /** A `path:line` for each file that its evidence quotes. The gate hides that form if the file later becomes private. */
  readonly places: readonly string[];
}

/** The document that the text is for. */
interface Target {
  readonly syntax: Syntax;
  readonly language: Language;
  readonly habits: Habits;
  /** The section that takes each topic. */
  readonly sections: ReadonlyMap<SectionTopic, Pick<Section, 'level' | 'heading'>>;
  /** The topics on which a draft's author has written already. */
  readonly authored: ReadonlySet<SectionTopic>;
}

/** Blocks of markup, such as paragraphs and lists, by the topic of the section that they go in. */
type Blocks = Map<SectionTopic, string[]>;

const LOSERS_ONLY = /alternativ|reject|other|discard|autres|却下|代替/i;
/** Words that often open a sentence and cannot be names, so they may lose their capital. */
const COMMON_OPENING =
  /^(?:The|A|An|It|Its|We|Our|This|That|These|There|They|Only|No|Nothing|None|All|Every|Each|Both|With|One|Two|Any|Some|Most|If|When|\p{Lu}\p{Ll}+(?:ing|ed))\b/u;

/** Spreads the content over whatever sections a team uses. */
export function layOut(content: LinkedContent, target: Target): Blocks {
  const layout = new Layout(content, target);
  layout.context();
  layout.decision();
  layout.options();
  layout.consequences();
  layout.references();
  return layout.blocks;
}

/** Each part names the sections that would suit it, best first. Every record has, or is given, Context and Decision. */
class Layout {
  readonly blocks: Blocks = new Map();
  private readonly syntax: Syntax;
  private readonly language: Language;
  private readonly phrases: Phrases;
  private readonly colon: string;
  private readonly isEnglish: boolean;
  private readonly isMadr: boolean;
  private readonly chosen: AdrOption | undefined;
  private readonly contextTopic: SectionTopic;
  private readonly reasonsTopic: SectionTopic;
  private readonly consequencesTopic: SectionTopic;

  constructor(
    private readonly content: LinkedContent,
    private readonly target: Target,
  ) {
    const code = content.language ?? target.language.code;
    this.syntax = target.syntax;
    this.language = languageWithCode(code);
    this.phrases = phrasesIn(code);
    this.colon = code === 'fr' ? ' : ' : ': ';
    this.isEnglish = code === 'en';
    this.isMadr = this.isEnglish && /outcome/i.test(target.sections.get('decision')?.heading ?? '');
    this.chosen = content.options.find(({ isChosen }) => isChosen);
    this.contextTopic = this.firstOf(['context', 'summary', 'rationale'], 'context');
    this.reasonsTopic = this.firstOf(['rationale'], 'decision');
    this.consequencesTopic = this.firstOf(['consequences', 'negative'], this.reasonsTopic);
  }

  context(): void {
    const { title, summary, context, contextForDraft, givens, drivers, choice } = this.content;
    const topic = this.contextTopic;
    const paragraphs = this.target.authored.has(topic) ? contextForDraft : context;
    this.put(topic, ...paragraphs.flatMap((words) => this.paragraphs(words)), this.points(givens));
    if (topic !== 'summary' && this.unwritten('summary')) {
      this.put('summary', this.text(choice === undefined ? this.phrases.open : summary || title));
    }
    if (this.unwritten('drivers')) this.put('drivers', this.list(drivers.map((driver) => this.syntax.text(driver))));
  }

  decision(): void {
    const { caveats, choice, decision, reason, measurements } = this.content;
    const { chosen, syntax, phrases } = this;
    this.put('decision', ...caveats.map((words) => this.labelled(syntax.strong(phrases.caveat), words)));
    const details = decision.flatMap((words) => this.paragraphs(words));
    if (this.isMadr && chosen) {
      const because = this.reasonsTopic === 'decision' && reason.trim() !== '';
      const [first = '', ...rest] = this.paragraphs(because ? this.asClause(reason) : reason);
      this.put('decision', `Chosen option: "${syntax.text(chosen.name)}"${because ? `, because ${first}` : '.'}`);
      this.put(this.reasonsTopic, because ? '' : first, ...rest, this.factors());
      this.put('decision', ...details);
    } else {
      const summary = chosen && !this.listsChosen() ? chosen.summary : '';
      const stated = choice !== undefined && this.isEnglish ? asDecision(choice) : choice;
      const brief = this.paragraphs(`${sentence(stated ?? phrases.open)} ${summary}`);
      this.put('decision', ...(details.length > 0 ? details : brief));
      this.put(this.reasonsTopic, ...this.paragraphs(reason), this.factors());
    }
    for (const { question, command, figures } of measurements) {
      const blocks = [command, figures].flatMap((text) => (text.trim() ? syntax.codeBlock(text.trimEnd()) : []));
      this.put(this.reasonsTopic, this.labelled(phrases.measured, question), ...blocks);
    }
  }

  options(): void {
    const { options, choice } = this.content;
    const listed = this.listsChosen() ? options : options.filter(({ isChosen }) => !isChosen);
    const [comparison, listing] = [this.unwritten('comparison'), this.unwritten('options')];
    const label = termFor('options', this.language);
    if (comparison) {
      if (listing) this.put('options', this.list(options.map(({ name }) => this.syntax.text(name))));
      this.put('comparison', ...this.optionSections(options, comparison.level + 1));
    } else if (listing) {
      const hasHeadings = this.target.habits.optionHeading !== undefined;
      this.put(
        'options',
        ...(hasHeadings ? this.optionSections(listed, listing.level + 1) : [this.optionList(listed)]),
      );
    } else if (this.hasOwnOptions()) {
      // The author's list of options stays as it is, so the pros and cons go with the reasons.
      const lead = choice === undefined ? label : this.phrases.notChosen;
      this.put(this.reasonsTopic, ...this.labelledList(lead, this.optionList(listed)));
    } else {
      this.put(this.contextTopic, ...this.labelledList(label, this.optionList(listed)));
    }
  }

  consequences(): void {
    const { benefits, costs, givenUp, risk, choice, unresolved, untested, dissent, passedOver, revisit } = this.content;
    const { phrases, consequencesTopic: main } = this;
    const own = this.listsChosen() ? undefined : this.chosen;
    const [good, bad] = [this.firstOf(['positive'], main), this.firstOf(['negative'], main)];
    const risks = this.firstOf(['risks'], bad);
    const effects = (side: 'pro' | 'con', stated: readonly string[], fallback: readonly string[] = []): string[] => {
      if (stated.length === 0) return fallback.map((words) => this.argument(side, words));
      // Under a heading that says "positive" or "negative", a point needs no label.
      return stated.map((words) => (this.isMadr && good === bad ? this.argument(side, words) : this.text(words)));
    };
    const label = termFor('consequences', this.language);
    const items: [SectionTopic, string[]][] = [
      [good, effects('pro', benefits, own?.pros)],
      [bad, [...effects('con', costs, own?.cons), this.labelled(phrases.givenUp, givenUp)]],
      [risks, [this.labelled(phrases.risk, risk)]],
    ];
    for (const topic of new Set([good, bad, risks])) {
      const list = this.list(items.flatMap(([at, points]) => (at === topic ? points : [])));
      // Among the reasons, a bare list would run into the one before it.
      this.put(topic, ...(topic === this.reasonsTopic ? this.labelledList(label, list) : [list]));
    }

    const last = main === 'consequences' && bad === 'negative' ? bad : main;
    for (const { title, points } of unresolved) {
      this.put(last, ...this.labelledList(this.syntax.text(title), this.points(points)));
    }
    this.put(this.firstOf(['confirmation'], last), ...this.labelledList(phrases.untested, this.points(untested)));

    const more = this.firstOf(['more'], last);
    const advice = passedOver && `${sentence(passedOver.name)} ${passedOver.reason}`.trim();
    this.put(more, this.labelled(phrases.dissent, dissent));
    this.put(choice === undefined ? this.reasonsTopic : more, this.labelled(phrases.recommended, advice));
    this.put(more, ...this.labelledList(phrases.revisit, this.points(revisit)));

    // A reader expects this section of a decision, and would take its absence for an oversight.
    const isBare = [main, good, bad, risks].every((topic) => !this.blocks.get(topic)?.length);
    if (isBare && choice !== undefined && this.unwritten('consequences')) {
      this.put('consequences', phrases.noConsequences);
    }
  }

  references(): void {
    const { syntax, phrases } = this;
    const topic = this.firstOf(['links', 'more'], this.contextTopic);
    const links = this.content.links.map(({ title, target, why, conflicts }) => {
      const link = syntax.link(title, target);
      return `${conflicts ? phrases.goesAgainst : phrases.related}${this.colon}${link}${why.trim() && `. ${this.text(why)}`}`;
    });
    const files = this.content.places.map((place) => syntax.code(place)).join(', ');
    const code = files && phrases.code + this.colon + files;
    if (topic === 'links') return this.put(topic, this.list([...links, code]));
    // As paragraphs, since a list would run into the one before it.
    this.put(topic, ...links);
    this.put(topic === 'more' ? topic : this.reasonsTopic, code);
  }

  /** A list of options, each with its pros and cons under it. */
  private optionList(options: readonly AdrOption[]): string {
    const items = options.map((option) => {
      const summary = this.text(option.summary);
      const lead = this.syntax.strong(option.name) + (summary && this.colon + summary);
      return lead + this.syntax.sublist(this.arguments(option));
    });
    return this.list(items).trimEnd();
  }

  private optionSections(options: readonly AdrOption[], level: number): string[] {
    return options.flatMap((option, at) => {
      const title = (this.target.habits.optionHeading?.(at) ?? '') + this.syntax.text(option.name);
      const heading = this.syntax.heading(level, title).join('\n');
      return [heading, this.text(option.summary), this.list(this.arguments(option))];
    });
  }

  private arguments({ pros, cons }: AdrOption): string[] {
    return [...pros.map((words) => this.argument('pro', words)), ...cons.map((words) => this.argument('con', words))];
  }

  private argument(side: 'pro' | 'con', words: string): string {
    if (!this.isMadr) return this.labelled(this.phrases[side], words);
    return `${side === 'pro' ? 'Good' : 'Bad'}, because ${this.text(this.asClause(words))}`;
  }

  /** A sentence as it reads after "because". Its first word keeps its capital if it may be a name. */
  private asClause(words: string): string {
    const [first = ''] = /^\p{Lu}\p{Ll}+(?= )/u.exec(words) ?? [];
    const { context, decision, reason, factors, costs, options } = this.content;
    const onOptions = options.flatMap(({ summary, pros, cons }) => [summary, ...pros, ...cons]);
    const all = [...context, ...decision, reason, ...factors, ...costs, ...onOptions];
    const isPlainWord = first !== '' && all.some((text) => text.includes(` ${first.toLowerCase().replace(/s$/, '')}`));
    return isPlainWord || COMMON_OPENING.test(words) ? words.charAt(0).toLowerCase() + words.slice(1) : words;
  }

  /** Whether the chosen option is described among the options, so that the decision need only name it. */
  private listsChosen(): boolean {
    if (this.unwritten('comparison')) return true;
    const listing = this.unwritten('options');
    return listing ? !LOSERS_ONLY.test(listing.heading) : !this.hasOwnOptions();
  }

  private hasOwnOptions(): boolean {
    return this.target.authored.has('options') || this.target.authored.has('comparison');
  }

  /** The section on a topic, if there is one and it is ours to fill. */
  private unwritten(topic: SectionTopic): Pick<Section, 'level' | 'heading'> | undefined {
    return this.target.authored.has(topic) ? undefined : this.target.sections.get(topic);
  }

  private firstOf(topics: readonly SectionTopic[], otherwise: SectionTopic): SectionTopic {
    return topics.find((topic) => this.target.sections.has(topic)) ?? otherwise;
  }

  private put(topic: SectionTopic, ...blocks: string[]): void {
    const added = blocks.filter(Boolean).map((block) => this.target.habits.wrap(block));
    this.blocks.set(topic, [...(this.blocks.get(topic) ?? []), ...added]);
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
    return words.trim() && label + this.colon + this.text(words);
  }

  private list(items: readonly string[]): string {
    return items.flatMap((item) => (item ? `${this.syntax.bullet} ${item}` : [])).join('\n');
  }

  private points(sentences: readonly string[]): string {
    return this.list(sentences.map((words) => this.text(words)));
  }

  /** In a model's wording, a single point is a paragraph and not a list. */
  private factors(): string {
    const { factors, language } = this.content;
    return factors.length === 1 && language ? this.text(factors[0] ?? '') : this.points(factors);
  }

  private labelledList(label: string, list: string): string[] {
    return list ? [label + this.colon.trimEnd(), list] : [];
  }
}
