import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { FOUND, ran } from '../../support/rig';
import { on, plainest } from '../../support/scripted';

const ASKS = {
  court: {},
  advocates: {},
  debate: { options: [], setup: { deep: 'true' } },
  challenge: { options: ['Keep Postgres'], setup: { task: 'PAY-1' } },
  'open-questions': { job: 'open-questions', document: 'README.md' },
  review: { job: 'review-document', document: 'README.md' },
};

const script = [
  on('report', (reply) => (reply.arguments[0].quotes = [FOUND])),
  on(
    'challenge',
    (reply, request) => (reply.issues = [plainest(request.reply.schema.properties.issues.items, 'issue')]),
  ),
];

/** Each field of a schema on a line, with what the model is told of it. */
function fieldsOf(schema, path = '') {
  const said = [schema.description, schema.enum && `(${schema.enum.join(', ')})`].filter(Boolean).join(' ');
  const parts = { ...schema.properties, '[]': schema.items, '*': schema.additionalProperties };
  const inner = Object.entries(parts).flatMap(([key, part]) => (part ? fieldsOf(part, `${path}.${key}`) : []));
  return said ? [`${path.slice(1)}: ${said}`, ...inner] : inner;
}

/** The prefix once, then the first prompt for each task. */
function rendered(heard) {
  const tasks = new Map(
    heard
      .toReversed()
      .map((request) => [`${request.kind} ${request.model} ${request.prompt.includes('last word.')}`, request]),
  );
  const requests = heard.filter((request) => [...tasks.values()].includes(request));
  const { rules, context } = heard[0].prefix;
  const parts = requests.map(({ kind, model, prompt, prefix, reply }) => {
    const tool = prefix.replyTools.find(({ name }) => name === reply.name);
    return `======== ${kind}, to ${model}\n\n${prompt}\n\n-------- ${tool.name}: ${tool.description}\n${fieldsOf(tool.schema).join('\n')}`;
  });
  return `${[rules, context, ...parts].join('\n\n')}\n`;
}

describe('the prompts, as a model reads them (UPDATE_SNAPSHOTS=1 accepts a change)', () => {
  for (const [protocol, ask] of Object.entries(ASKS)) {
    it(protocol, async () => {
      const run = await ran({ ask: { protocol, ...ask }, script });
      if (protocol === 'advocates') await run.deliberation.amend({ kind: 'follow-up', text: 'What about backups?' });
      const text = rendered(run.heard.filter(({ kind }) => protocol === 'court' || kind !== 'framing'));
      const file = join(__dirname, '../../snapshots', `${protocol}.txt`);
      if (process.env.UPDATE_SNAPSHOTS) writeFileSync(file, text);
      assert.equal(text, readFileSync(file, 'utf8'));
    });
  }
});
