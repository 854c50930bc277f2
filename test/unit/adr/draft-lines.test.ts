import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { LANGUAGES } from '../../../src/adr/language/languages';
import { termFor, wordFor } from '../../../src/adr/language/vocabulary';
import { readRecord } from '../../../src/adr/reading/record';
import { adrPlanFor } from '../../../src/app/save-adr/plan';
import type { Decision } from '../../../src/domain/decisions/decision';
import type { JournalEvent } from '../../../src/domain/journal/events';
import { EMPTY_STATE } from '../../../src/domain/journal/state';
import { memoryFolder } from '../../support/memory-folder';
import { FORMATS } from './formats';
import { settled } from './settled';

const TOPICS = ['context', 'drivers', 'options', 'decision', 'consequences', 'risks', 'links'] as const;
const HINT = 'Say here what a newcomer would need to know.';
const SLOT = '* {one more point}';

/** Lines that a careless rule would take for placeholders. `#` becomes a number, so that each is unique. */
const OWN = [
  '[measured #00 rows/s; ask ops first]',
  '{"shop": #}',
  '* {Must render without a build #}',
  '<ask team #>',
  '- [ ] task #',
  'TODO: ask about ticket #',
  'To be decided after the audit of site #',
  'Chosen option: [ours, see page #]',
  '* Good, because [we ran it # times]',
  '| # | ... |',
  '1. Step #',
  'None of the # shops mind.  ',
  '> # ...',
  '検討中の案 #。',
  'We lean to SQS, for reason #.',
];

const part = fc.oneof(
  { weight: 5, arbitrary: fc.record({ kind: fc.constant('line' as const), text: fc.constantFrom(...OWN) }) },
  fc.record({ kind: fc.constantFrom('comment', 'code', 'subheading'), text: fc.constant('{own #}') }),
  fc.record({ kind: fc.constant('template' as const), text: fc.constantFrom(HINT, SLOT, 'TBD') }),
);
const section = fc.record({ parts: fc.array(part, { maxLength: 4 }), isTight: fc.boolean() });
const decision = fc.constantFrom<Decision>(
  { kind: 'recommendation' },
  { kind: 'option', option: 'B', reason: 'Operations asked.' },
  { kind: 'direction', text: 'Run jobs inline', reason: '' },
  { kind: 'open' },
);
const drafts = fc.record({
  sections: fc.array(fc.tuple(fc.constantFrom(...TOPICS, 'own' as const), section), { maxLength: 6 }),
  intro: fc.option(fc.constantFrom(...OWN)),
  title: fc.constantFrom('Jobs', '[Jobs, again]', '{jobs}'),
  status: fc.constantFrom('section', 'line', 'remark', 'none'),
  hasTemplate: fc.boolean(),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  decisions: fc.array(decision, { minLength: 1, maxLength: 2 }),
});

describe("completing any draft with the default ticks keeps every line of its author's", () => {
  for (const { extension, heading, comment, code } of FORMATS) {
    it(`in .${extension}, in each language`, async () => {
      for (const language of LANGUAGES) {
        const property = fc.asyncProperty(drafts, async (draft) => {
          let count = 0;
          const own: string[] = [];
          const mine = (text: string): string => (own.push(...text.split('\n').filter((line) => line.trim())), text);
          const unique = (text: string): string => text.replace('#', String(++count));
          const [label, word] = [termFor('status', language), wordFor('draft', language)];
          const statuses = {
            section: () => [heading(2, label), word],
            line: () => [`${label}: ${word}`],
            remark: () => [heading(2, label), mine('[ask ops first]')],
            none: () => [],
          };
          const blocks = [
            mine(heading(1, draft.title)),
            ...(draft.intro ? [mine(unique(draft.intro))] : []),
            ...statuses[draft.status](),
            ...draft.sections.flatMap(([topic, { parts, isTight }]) => {
              const title = heading(2, topic === 'own' ? unique('Budget #') : termFor(topic, language));
              const body = parts.map(({ kind, text }) => {
                if (kind === 'template') return draft.hasTemplate || text === 'TBD' ? text : mine(text);
                const dress = { line: String, comment, code, subheading: (words: string) => heading(3, words) }[kind];
                return kind === 'line' ? mine(unique(text)) : `\n${mine(dress(unique(text)))}\n`;
              });
              return [topic === 'own' || !draft.hasTemplate ? mine(title) : title, body.join(isTight ? '\n' : '\n\n')];
            }),
          ];
          const path = `adr/0002-jobs.${extension}`;
          const template = [
            heading(1, 'Title'),
            ...TOPICS.flatMap((topic) => [heading(2, termFor(topic, language)), HINT, SLOT]),
          ];
          const folder = memoryFolder({
            [path]: `${blocks.join('\n\n')}\n`.replaceAll('\n', draft.lineEnd),
            ...(draft.hasTemplate && { [`adr/template.${extension}`]: template.join('\n\n') }),
          });

          const events: JournalEvent[] = [];
          for (const decision of draft.decisions) {
            const state = settled({ decision, ask: { ...EMPTY_STATE.ask, draft: { path, decision: '' } } });
            const plan = await adrPlanFor(
              folder,
              { state, events },
              { date: '2026-03-09', style: 'nygard', status: 'proposed' },
            );
            const left = plan.text.split(draft.lineEnd);
            const lost = own.filter((line) => !left.includes(line) || !left.splice(left.indexOf(line), 1));
            assert.deepEqual([plan.path, lost], [path, []], `${folder.files.get(path)}\n=====\n${plan.text}`);
            assert.equal(readRecord(path, plan.text).status, 'proposed', plan.text);
            assert.notEqual(readRecord(path, plan.text).decision, '', plan.text);
            if (draft.hasTemplate) assert.ok(!plan.text.includes(HINT), plan.text);
            folder.files.set(path, plan.text);
            events.push({ type: 'completing', at: 0, path, lines: [...plan.added] });
          }
        });
        await fc.assert(property, { seed: 13 + LANGUAGES.indexOf(language), numRuns: 10 });
      }
    });
  }
});
