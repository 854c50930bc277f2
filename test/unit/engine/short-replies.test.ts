import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { withoutCutEnds } from '../../../src/engine/steps/json-schema';
import { FILES, rig } from '../../support/rig';
import { on } from '../../support/scripted';

describe('a text that the server cut at its bound', () => {
  const tidied = (text: string) => withoutCutEnds(text, { maxLength: 40 });

  it('keeps its whole sentences, or else says that it was cut', () => {
    assert.equal(tidied('It is slow. The database is also at its'), 'It is slow.');
    assert.equal(tidied('It needs more resources, e.g. a new serv'), 'It needs more resources, e.g. a new…');
  });

  it('is told from one that ended by itself, or that no server held to a bound', () => {
    for (const text of ['Keep Postgres', 'It needs more resources than we have.', 'word '.repeat(9)]) {
      assert.equal(tidied(text), text);
    }
  });

  it('is never an id or a code', () => {
    assert.deepEqual(withoutCutEnds(['N1', 'N1234', 'en'], { items: { maxLength: 5 } }), ['N1', 'N1234', 'en']);
  });

  it('reaches the result tidied, while a quote keeps its room and its words', async () => {
    const quote = { path: 'src/queue.js', line: 1, text: FILES['src/queue.js'] };
    const run = await rig({
      ask: { protocol: 'advocates' },
      settings: { length: 'short' },
      script: on('report', (reply, { reply: { schema } }) => {
        reply.coreIdea = 'It is simple. And also '.padEnd(schema.properties!['coreIdea'].maxLength, 'x');
        reply.arguments[0].quotes = [quote];
      }),
    });
    Object.assign(run.models.strong, { oneAtATime: true });
    const { state, asked } = await run.run();
    assert.match(JSON.stringify(asked('report')[0].reply.schema), /"maxLength":200,"description":"Copied/);
    const { block } = state.segments[0].phases[0].blocks[0];
    assert.ok(block.kind === 'speech');
    assert.deepEqual([block.lead, block.claims[0].quotes[0].struck], ['It is simple.', undefined]);
  });
});
