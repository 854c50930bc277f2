import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { openModel } from '../../../src/adapters/models';
import { faultFrom, QUIETLY, request, withServer } from './requests';

const REPLY = { text: 'It says "{x}" and </think>.', quotes: [] };
const JSON_TEXT = JSON.stringify(REPLY);

const streamOf = (...deltas: object[]): string =>
  [...deltas.map((delta) => JSON.stringify({ choices: [{ delta }] })), '[DONE]']
    .map((data) => `data: ${data}\r\n\r\n`)
    .join('');

async function answered(body: string, use: (call: ReturnType<typeof calling>) => Promise<void>): Promise<void> {
  await withServer(
    (_, response) => response.end(body),
    (url) => use(calling(url)),
  );
}

const calling = async (baseUrl: string) =>
  (
    await (
      await openModel({ provider: 'openai-compatible', baseUrl }, 'any')
    ).call(request({ mayResearch: true }), QUIETLY)
  ).turn;

describe('a reply in chat completions', () => {
  for (const [name, ...deltas] of [
    ['that quotes a thinking tag', { content: JSON_TEXT }],
    [
      'after thinking whose tags are split',
      { content: '<thi' },
      { content: 'nk>Say {"text": "x"</th' },
      { content: `ink>${JSON_TEXT}` },
    ],
    ["after Magistral's thinking", { content: `[THINK]{"a[/THINK]${JSON_TEXT}` }],
    ['between an example and a remark', { content: `\`\`\`\n{"text": "…"}\n\`\`\` So: ${JSON_TEXT} Done :-}` }],
    ["under its tool's name", { content: `{"submit_view":${JSON_TEXT}}` }],
    [
      'as a native tool call',
      { tool_calls: [{ function: { name: 'submit_view', arguments: '' } }] },
      { tool_calls: [{ function: { arguments: JSON_TEXT } }] },
    ],
    [
      'beside thinking that holds a draft',
      { reasoning_content: '{"text":"Draft."}', content: null },
      { content: JSON_TEXT },
    ],
  ] as [string, ...object[]][]) {
    it(`is read ${name}`, () =>
      answered(streamOf(...deltas), async (turn) =>
        assert.deepEqual((await turn).calls, [{ id: 'call-1', name: 'submit_view', input: REPLY }]),
      ));
  }

  it('may hold several lookups', () =>
    answered(
      streamOf({
        content: '{"next":{"lookups":[{"search_files":{"text":"a","folder":null}},{"search_files":{"text":"b"}}]}}',
      }),
      async (turn) =>
        assert.deepEqual((await turn).calls, [
          { id: 'call-1', name: 'search_files', input: { text: 'a' } },
          { id: 'call-1-2', name: 'search_files', input: { text: 'b' } },
        ]),
    ));

  it('is not taken from a part of an object that was never closed', () =>
    answered(streamOf({ content: `{"outer": ${JSON_TEXT}, "more": "` }), async (turn) =>
      assert.equal((await turn).stop, 'garbled'),
    ));

  it('may be an error after a 200, with a status of its own', async () => {
    const error = JSON.stringify({
      error: { code: 429, message: 'Provider returned error', metadata: { raw: 'Slow down.' } },
    });
    for (const body of [error, `data: ${error}\n\n`]) {
      await answered(body, async (turn) =>
        assert.match((await faultFrom(turn)).message, /limiting the rate.*Slow down/),
      );
    }
  });
});
