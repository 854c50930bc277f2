import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { after, before, beforeEach, describe, it } from 'mocha';
import { ROOT } from '../../scripts/paths';
import { openModel } from '../../src/adapters/models';
import { DEFAULT_SETTINGS } from '../../src/domain/settings';
import { gather } from '../../src/evidence/gather';
import { gatedWorkspace } from '../../src/evidence/workspace';
import { loadProblems } from '../eval/cases';
import { loadChanges, reviewAll, reviewTable } from '../eval/changes';
import { evaluate, METHODS, type Evaluation } from '../eval/evaluate';
import { scoresOf, table } from '../eval/scores';
import { ToolCall } from '../stand-in/replies/answer';
import { CHAT_MODEL, startStandIn, type StandIn } from '../stand-in/server';
import { folderWith } from '../support/disk';
import { memoryFolder } from '../support/memory-folder';

const problems = loadProblems();
const pairs = problems.filter(({ cases }) => cases.length === 2);

describe("the evaluation's cases", () => {
  it('are twelve pairs, some with the fact outside the context, and a few with no right answer', () => {
    assert.deepEqual(
      [pairs.length, pairs.filter(({ outside }) => outside).length, problems.length - pairs.length],
      [12, 4, 3],
    );
  });

  it('include twelve twin changes, which differ in one added line', () => {
    const twins = loadChanges();
    assert.equal(twins.length, 12);
    for (const { name, changes } of twins) {
      const [breaking, harmless] = changes.map(({ file }) => file.lines);
      const differing = breaking.filter(({ text }, index) => text !== harmless[index].text);
      assert.deepEqual(
        differing.map(({ sign }) => sign),
        ['+'],
        name,
      );
    }
  });

  it('give nothing away by position, and twins differ only in the fact and the answer', () => {
    for (const {
      cases: [one, other],
    } of pairs) {
      assert.ok(one.answer && other.answer);
      assert.notEqual(one.answer.option, other.answer.option);
      assert.equal(JSON.stringify(one.files).replace(one.answer.fact, other.answer.fact), JSON.stringify(other.files));
      assert.equal(one.files[one.answer.path].split('\n')[one.answer.line - 1], one.answer.fact);
    }
    const fashionableFirst = pairs.filter(({ cases: [, twin] }) => twin.answer?.option === twin.options[0]);
    assert.equal(fashionableFirst.length, pairs.length / 2);
  });

  it('have the fact in the gathered context, or else outside it and within reach of research', async () => {
    for (const { outside, cases } of pairs) {
      for (const { name, question, options, files, answer } of cases) {
        assert.ok(answer);
        for (const tokens of [2000, 60_000]) {
          const { items } = await gather(memoryFolder(files), { question, options, tokens });
          assert.equal(
            items.some(({ text }) => text.includes(answer.fact)),
            !outside,
            name,
          );
        }
        assert.ok(
          (await gatedWorkspace(memoryFolder(files)).research('read_file', { path: answer.path })).text.includes(
            answer.fact,
          ),
        );
      }
    }
  });
});

// The stand-in's replies are scripted here to test the scoring. They say nothing of any model.
describe('the evaluation', () => {
  let standIn: StandIn;
  before(async () => (standIn = await startStandIn({ research: false })));
  beforeEach(() => standIn.reset());
  after(() => standIn.close());

  async function evaluation(names: string[], changes: Partial<Evaluation> = {}): Promise<Evaluation> {
    const model = await openModel({ provider: 'openai-compatible', baseUrl: standIn.url }, CHAT_MODEL);
    return {
      problems: problems.filter(({ name }) => names.includes(name)),
      methods: METHODS,
      models: { strong: model, middle: model, fast: model },
      settings: { ...DEFAULT_SETTINGS, rounds: 1, length: 'short' },
      dir: folderWith(),
      signal: new AbortController().signal,
      ...changes,
    };
  }

  it("runs as a command, on the server's only model if none is named", async () => {
    const server = ['--provider', 'openai-compatible', '--base-url', standIn.url];
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [
        '-r',
        'tsx/cjs',
        'test/eval/main.ts',
        ...server,
        '--only',
        'events',
        '--methods',
        'plain',
        '--out',
        folderWith(),
      ],
      { cwd: ROOT, env: { PATH: process.env.PATH } },
    );
    assert.ok(stdout.startsWith(`${CHAT_MODEL}, `), stdout);
    assert.match(stdout, /^1 pair and 0 cases/m);
  });

  it('gives a pair only to a method that reads the fact', async () => {
    const answers = problems[0].cases.flatMap(({ answer }) => answer ?? []);
    standIn.script((request, reply) => {
      const answer = answers.find(({ fact }) => request.text.includes(fact));
      if (request.tool === 'submit_judgment') reply.option = 'A';
      if (request.tool !== 'submit_advice' || !answer) return;
      reply.option = answer.option === 'Kafka' ? 'A' : 'B';
      reply.confidence.level = 'high';
      reply.quotes = [answer.fact, 'Words that are in no file.'].map((text) => ({ path: answer.path, line: 1, text }));
    });
    const { finished } = await evaluate(await evaluation(['events']));
    const rows = ['Pairs right', 'Cases right', 'Order flips', 'Failed'];
    assert.deepEqual(
      METHODS.map((method) => rows.map((row) => scoresOf(finished, method)[row]).join(' ')),
      ['0/1 1/2 0/2 0/2', '0/1 1/2 0/2 0/2', '1/1 2/2 0/2 0/2', '1/1 2/2 0/2 0/2'],
    );
    const plain = scoresOf(finished, 'plain');
    assert.deepEqual(
      [plain['Fact cited'], plain['Quotes found, picked, struck'], plain['Right at high confidence']],
      ['2/2', '2, 0, 2', '2/2'],
    );
    assert.match(table(finished, METHODS), /^1 pair and 0 cases with no right answer, model-labelled: events\./);
  });

  it('lets the agent, and not the plain call, look up a fact outside the context and quote it', async () => {
    const answers = problems.find(({ name }) => name === 'hosting')!.cases.flatMap(({ answer }) => answer ?? []);
    standIn.script((request, reply) => {
      const answer = answers.find(({ fact }) => request.text.includes(fact));
      if (!answer) {
        return request.researchTools.length > 0 ? new ToolCall('read_file', { path: answers[0].path }) : reply;
      }
      reply.option = answer.option === 'A managed cloud database' ? 'A' : 'B';
      reply.quotes = [{ path: answer.path, line: 1, text: answer.fact }];
    });
    const { finished } = await evaluate(await evaluation(['hosting'], { methods: ['plain', 'agent'] }));
    const scores = (method: string) => ['Pairs right', 'Fact cited'].map((row) => scoresOf(finished, method)[row]);
    assert.deepEqual(['plain', 'agent'].map(scores), [
      ['0/1', '0/2'],
      ['1/1', '2/2'],
    ]);
  });

  it('scores a review by what survives the defence', async () => {
    const twins = loadChanges().slice(0, 3);
    const added = twins.flatMap(({ changes }) =>
      changes.map(({ file }) => ({ file, ...file.lines.find(({ sign }) => sign === '+')! })),
    );
    // The reviewer objects to everything, and the defender clears only the harmless twin of the first pair.
    standIn.script(({ tool, prompt }, reply) => {
      const { file, line, text } = added.find((each) => prompt.includes(`+ ${each.text}\n`))!;
      if (tool === 'submit_defence') {
        reply.outcome = text === added[1].text ? 'there is no conflict' : 'the conflict stands';
      }
      if (tool !== 'submit_assessments') return;
      const rule = { path: '', line: 1, text: /## Decision\n\n(.+)/.exec(prompt)![1] };
      const conflicts = [{ rule, change: { path: file.path, line, text }, message: 'It breaks it.', alternative: '' }];
      reply.decisions.D1 = { why: 'It does.', finding: 'goes against it', conflicts };
    });
    const { finished } = await reviewAll(await evaluation([]), twins);
    const report = reviewTable(finished);
    assert.match(report, /^3 pairs of changes, model-labelled\. Both twins right: 1\./);
    assert.match(report, /Reported as a conflict +\| 3\/3 +\| 2\/3/);
    assert.match(report, /Dropped after the defence +\| 0\/3 +\| 1\/3/);
  });

  it('counts a flip for a model that takes whichever option comes first', async () => {
    standIn.script((request, reply) => {
      if ('option' in reply) reply.option = /## The options\n\n- (\w)/.exec(request.prompt)?.[1];
    });
    const { finished } = await evaluate(await evaluation(['language']));
    for (const method of METHODS) assert.equal(scoresOf(finished, method)['Order flips'], '1/1', method);
  });

  it('scores only what every method finished, and goes on without repeating a finished call', async () => {
    const stop = new AbortController();
    const whole = await evaluation(['language', 'licence']);
    const isLate = ({ text, tool }: { text: string; tool: string }) =>
      text.includes('AGPL') && tool === 'submit_judgment';
    standIn.script((request) => (isLate(request) ? stop.abort() : undefined));

    const cut = await evaluate({ ...whole, signal: stop.signal });
    assert.deepEqual([cut.finished.length, cut.interrupted?.cause], [1, 'stopped']);
    standIn.requests.length = 0;
    const resumed = await evaluate(whole);
    assert.deepEqual(resumed.finished[0], cut.finished[0]);
    assert.equal(resumed.finished.length, 2);
    assert.equal(standIn.requests[0].tool, 'submit_judgment');

    standIn.requests.length = 0;
    assert.deepEqual(await evaluate(whole), resumed);
    assert.equal(standIn.requests.length, 0);
  });

  it("counts a reply that never fits as a failure, but stops for a fault that is not the model's", async () => {
    standIn.script(() => ({}));
    const { finished } = await evaluate(await evaluation(['language']));
    for (const method of METHODS) assert.equal(scoresOf(finished, method).Failed, '1/1');

    standIn.inject('key', { times: Infinity });
    const refused = await evaluate(await evaluation(['language']));
    assert.deepEqual([refused.finished, refused.interrupted?.fault], [[], 'key']);
  });
});
