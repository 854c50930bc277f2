import * as z from 'zod';
import type { Claim, Speech } from '../../domain/deliberation/blocks';
import type { Role, Step } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { each, oneOf, prose, ReplyKind, several, yesOrNo, type Ids, type ReplyOf } from '../../engine/steps/reply';
import { section, sections } from '../../util/markdown';
import { oneLine } from '../../util/text';
import { briefText, bulleted, proposalText } from '../common/brief-text';
import { citations, claimSentence, headline, idsOf, nonBlank, numbered } from '../common/claims';
import { claimText, speechText } from '../common/transcript';
import { PRESETS } from './presets';
import type { Angle, DebateSetup } from './setup';

export const WORDS = { position: 400, critique: 450 };

/** All that a speaker's prompt is made from. */
export interface DebateInput extends DebateSetup {
  readonly run: Run;
  readonly pitch: string;
}

export interface Position {
  readonly angle: Angle;
  readonly speech: Speech;
}

/** What a speaker may know of the subject. This is the one place that decides it. */
function briefing({ run, subject, pitch, preset }: DebateInput, angle: Angle): string {
  return sections(
    angle.sees === 'nothing' ? section('## The subject', subject) : sections(briefText(run), proposalText(run)),
    angle.isWolf && section('## The project, in one line', pitch),
    section(
      '## Traps to watch for, in your own thinking too',
      bulleted(PRESETS[preset].traps.map(([name, sign]) => `${name}: ${sign}.`)),
    ),
  );
}

const youAre = ({ title, cares }: Angle): string =>
  `Your angle is "${oneLine(title)}". It cares about this: ${oneLine(cares)}`;

const positionShape = ({ quotes = 2 }: { quotes?: number }) =>
  z.object({
    thesis: prose(240, 'Your position in one sentence.'),
    arguments: several(
      z.object({
        headline,
        support: prose(400, 'Why it is so.'),
        consequence: prose(200, 'What follows from it.'),
        quotes: citations(quotes),
      }),
      [3, 5],
      'Strongest first.',
    ),
    objections: several(prose(200, 'An objection.'), [1, 3], 'What you expect to hear against you.'),
    redLines: several(prose(200, 'A fact.'), [1, 3], 'What would change your mind, if it proved true.'),
  });

export const POSITION = new ReplyKind('position', "A speaker's opening position.", positionShape);

/** Blind: it tells of no other angle, not even by name. */
export function position(input: DebateInput, angle: Angle): Step<ReplyOf<typeof POSITION>, Position> {
  const fresh = angle.sees === 'nothing';
  const grounds = fresh
    ? 'You have not seen the project, on purpose: say what those close to it take for granted, and do not guess at its details.'
    : "Tie each argument to this project's files.";
  return {
    role: angle,
    reusable: true,
    reply: POSITION.for({ quotes: fresh ? 0 : 2 }),
    prompt: sections(
      briefing(input, angle),
      '## Your task',
      youAre(angle),
      `Take a clear position from that angle alone, and do not balance it. ${grounds} Stay under ${WORDS.position} words.`,
    ),
    read(reply, { check, say }) {
      const said = reply.arguments.map((argument) => ({
        ...argument,
        text: `${argument.support} ${argument.consequence}`,
      }));
      const speech = say({
        lead: reply.thesis,
        claims: numbered(said, angle.id, 0, check),
        remarks: {
          'Expected objections': nonBlank(reply.objections).join(' '),
          'Would change its mind': nonBlank(reply.redLines).join(' '),
        },
      });
      return { angle, speech };
    },
  };
}

const critiqueShape = ({ claims, rivals }: { claims?: Ids; rivals?: Ids }) =>
  z.object({
    arguments: each(
      claims,
      () =>
        z.object({
          bestVersion: prose(160, 'The argument at its strongest.'),
          why: prose(240, 'Why you grant it, or where it fails.'),
          stance: oneOf(['concede', 'object'], 'Your answer to that version.'),
        }),
      "Each of the others' arguments, by id.",
    ),
    rivals: each(
      rivals,
      () =>
        z.object({
          objection: prose(
            240,
            'Your main objection to them, if only the conditions under which their case would fail.',
          ),
          blindSpot: prose(200, 'What their angle keeps them from seeing.'),
        }),
      'Each other speaker, by letter.',
    ),
    thesis: prose(240, 'Your position now, in one sentence.'),
  });

export const CRITIQUE = new ReplyKind('critique', "A speaker's answer to the others' arguments.", critiqueShape);

/** Each gets its own position and only the arguments of the others. One kept from the workspace gets no quotes. */
export function critique(
  input: DebateInput,
  own: Position,
  all: readonly Position[],
): Step<ReplyOf<typeof CRITIQUE>, Position> {
  const { angle } = own;
  const fresh = angle.sees === 'nothing';
  const others = all.filter((other) => other !== own);
  const argumentText = (claim: Claim): string =>
    fresh ? oneLine(`[${claim.id}] ${claimSentence(claim)}`) : claimText(claim);
  return {
    role: angle,
    reply: CRITIQUE.for({
      claims: others.flatMap(({ speech }) => idsOf(speech.claims)),
      rivals: others.map((other) => other.angle.id),
    }),
    prompt: sections(
      briefing(input, angle),
      section('## Your position', speechText(own.speech)),
      ...others.map((other) =>
        section(`## Arguments of speaker ${other.angle.id}`, sections(...other.speech.claims.map(argumentText))),
      ),
      '## Your task',
      youAre(angle),
      `Put each of the others' arguments at its strongest, then concede it or object to it. Concede whatever is right: a critique that concedes nothing will not be believed. ${fresh ? 'You cannot check their facts, so attack their logic. ' : ''}Then restate your thesis as it now stands. Stay under ${WORDS.critique} words.`,
    ),
    read(reply, { say }) {
      const answers = Object.entries(reply.arguments).map(([id, { bestVersion, stance, why }]) => ({
        id: `${angle.id}-${id}`,
        headline: `${stance === 'concede' ? 'Concedes' : 'Objects to'} ${id}: ${bestVersion}`,
        text: why,
        quotes: [],
      }));
      const onRivals = others.flatMap(({ angle: { id, title } }): [string, string][] => [
        [`Against ${title}`, reply.rivals[id]?.objection ?? ''],
        [`Blind spot of ${title}`, reply.rivals[id]?.blindSpot ?? ''],
      ]);
      return { angle, speech: say({ lead: reply.thesis, claims: answers, remarks: Object.fromEntries(onRivals) }) };
    },
  };
}

/** The positions after a critique: each updated thesis leads its position, and is one more argument to answer. */
export function updated(positions: readonly Position[], critiques: readonly Position[]): Position[] {
  return positions.flatMap(({ angle, speech }) => {
    const thesis = critiques.find((said) => said.angle === angle)?.speech.lead;
    if (thesis === undefined) return [];
    const claim = { id: `${angle.id}${speech.claims.length + 1}`, headline: thesis, text: '', quotes: [] };
    return { angle, speech: { ...speech, lead: thesis, claims: [...speech.claims, claim] } };
  });
}

export const MODERATOR: Role = { id: 'moderator', title: 'Moderator', seat: 3, tier: 'middle', sees: 'nothing' };

export const AGREEMENT = new ReplyKind('agreement', 'Whether any two theses agree.', () =>
  z.object({ why: prose(240, 'One or two sentences.'), agree: yesOrNo('Whether any two agree on the core.') }),
);

export function agreement(
  input: DebateInput,
  critiques: readonly Position[],
): Step<ReplyOf<typeof AGREEMENT>, boolean> {
  return {
    role: MODERATOR,
    reply: AGREEMENT.for({}),
    prompt: sections(
      section('## The subject', input.subject),
      section('## The theses', bulleted(critiques.map(({ speech }) => speech.lead))),
      '## Your task',
      'Say whether any two of these theses agree on the core: whether they would lead to the same action, whatever their reasons.',
    ),
    read({ agree, why }, { say }) {
      say({ lead: `${agree ? 'Two theses agree on the core.' : 'No two theses agree on the core.'} ${why}` });
      return agree;
    },
  };
}
