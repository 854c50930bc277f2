import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { correctDecision, listDecisions } from '../../../src/app/decide/log';
import { listDeliberations } from '../../../src/app/history/list';
import { readState } from '../../../src/app/history/stored';
import { AdrSaver } from '../../../src/app/save-adr';
import { choiceOf, reasonOf, type Decision } from '../../../src/domain/decisions/decision';
import { savedAdr } from '../../../src/domain/decisions/logged';
import { finalName } from '../../../src/domain/deliberation/verdict';
import { isVisible } from '../../../src/domain/journal/state';
import { mayReturnTo, timelineOf } from '../../../src/domain/journal/timeline';
import { exportMarkdown } from '../../../src/render/deliberation';
import { resultJson } from '../../../src/render/result-json';
import { EMPTY_VIEW, receive, type View } from '../../../webview/view';
import { historyOf, ran } from '../../support/rig';
import { favour, on } from '../../support/scripted';

const ACTIONS = [
  'recommendation',
  'option',
  'direction',
  'open',
  'correct',
  'correct reason',
  'follow-up',
  'what-if',
  'constraint',
  'add option',
  'go back',
  'propose',
  'accept',
  'undo',
  'redo',
  'reload',
] as const;

/** One user's session. `expected` is kept by plain rules of its own, and never read from the product. */
async function session() {
  let mind = 0;
  const run = await ran({
    ask: { protocol: 'advocates' },
    script: favour(({ reply }) => {
      const ids = Object.keys(
        (reply.schema.properties as Record<string, { properties: object }>).options.properties,
      ).sort();
      return ids[mind % ids.length];
    }),
  });
  // At times the rounds also change what the options are.
  run.scripts.push(
    on('judgment', (reply) => {
      for (const id of mind === 5 ? Object.keys(reply.options) : []) {
        reply.options[id].amended = [{ name: `Smaller ${id}`, change: 'Cut down.' }];
      }
    }),
  );
  const { folder } = run;
  const history = historyOf(run);
  const folderAt = () => folder;
  const saver = () => new AdrSaver(run.deliberation, { style: 'nygard' });
  const logged = async () => (await listDecisions(history, folderAt, [folder.uri]))[0];

  const typed: string[] = [];
  const type = (): string => typed[typed.push(`Words${typed.length}x`) - 1];
  let expected: { choice?: string; reason: string; under?: string } | undefined;
  const saves: { path: string; text: string }[] = [];
  const undone: typeof saves = [];

  // The page knows only what it is sent.
  let page: View;
  const connect = (): void => {
    const { deliberation } = run;
    page = { ...EMPTY_VIEW, state: deliberation.state };
    deliberation.listen({
      event: (event) => (page = receive(page, { type: 'delta', events: [event].filter(isVisible), live: [] })),
      logged: (news) => (page = receive(page, { type: 'logged', logged: news })),
    });
  };
  connect();

  async function act(action: (typeof ACTIONS)[number], n: number): Promise<void> {
    const { deliberation, verdict } = run;
    const under = verdict.headline;
    const option = verdict.options[n % verdict.options.length];
    const decide = async (decision: Decision, choice?: string): Promise<void> => {
      await deliberation.decide(decision);
      expected = { choice, reason: reasonOf(decision), under };
    };
    mind = n;
    if (action === 'recommendation') await decide({ kind: action }, under);
    else if (action === 'option') await decide({ kind: action, option: option.id, reason: type() }, finalName(option));
    else if (action === 'direction') await decide({ kind: action, text: type(), reason: type() }, typed.at(-2));
    else if (action === 'open') await decide({ kind: action });
    else if (action === 'correct' || action === 'correct reason') {
      if (expected?.choice === undefined) return;
      const words = { choice: action === 'correct' ? finalName(option) : expected.choice, reason: type() };
      await correctDecision(history, folderAt, await logged(), words);
      expected = { ...words, under: words.choice === expected.choice ? expected.under : under };
    } else if (action === 'add option') {
      if (verdict.options.length < 3) await deliberation.amend({ kind: 'option', text: type() });
    } else if (action === 'go back') {
      const steps = timelineOf(run.state).flatMap((step) => (step.kind === 'run' && mayReturnTo(step) ? step : []));
      if (steps.length > 0) await deliberation.returnTo(steps[n % steps.length].segment.number);
    } else if (action === 'propose' || action === 'accept') {
      if (savedAdr(run.state).current || (action === 'accept' && expected && expected.choice === undefined)) return;
      const { path } = await saver().save({ status: action === 'accept' ? 'accepted' : 'proposed', supersedes: [] });
      saves.push({ path, text: folder.files.get(path)! });
      undone.length = 0;
      if (action === 'accept') expected ??= { choice: under, reason: '', under };
    } else if (action === 'undo' || action === 'redo') {
      const save = (action === 'undo' ? saves : undone).pop();
      if (!save) return;
      (action === 'undo' ? undone : saves).push(save);
      if (action === 'undo') folder.files.delete(save.path);
      else folder.files.set(save.path, save.text);
    } else if (action === 'reload') {
      await run.reopen();
      connect();
    } else await deliberation.amend({ kind: action, text: type() });
    // As the editor does when the log or a file has changed.
    await run.deliberation.refresh();
  }

  async function check(): Promise<void> {
    const { choice, reason = '', under } = expected ?? {};
    const recommended = run.verdict.headline;
    const predates = choice !== undefined && under !== recommended;
    const stored = await readState(history, run.state.id, folderAt);
    const entry = await logged();
    const [row] = await listDeliberations(history, { text: reason });
    const exported = exportMarkdown(stored);
    const json = resultJson(stored, stored.verdict!) as { decision: object | null };
    const preview = (await saver().preview({ status: 'proposed' }))!.text;

    for (const state of [page.state!, stored]) {
      assert.equal(state.decision && choiceOf(state.decision, state.verdict!), choice);
      assert.equal(reasonOf(state.decision), reason);
      assert.deepEqual(savedAdr(state), savedAdr(stored));
    }
    assert.deepEqual([row.choice, row.predatesVerdict], [choice, predates]);
    assert.deepEqual(json.decision, expected ? { choice: choice ?? null, reason, predatesVerdict: predates } : null);
    assert.equal(/\*\*Decision: (.*?)\*\*/.exec(exported)?.[1], choice);
    assert.equal(entry?.choice, expected && (choice ?? 'Left open'));
    if (choice !== undefined) {
      assert.deepEqual([entry.predatesVerdict, entry.path], [predates, savedAdr(stored).current]);
      if (reason) assert.equal(entry.reason, reason);
      assert.ok(preview.split('\n')[0].includes(choice) && preview.includes(reason), preview);
      if (entry.path) assert.ok(folder.files.get(entry.path)!.split('\n')[0].includes(choice));
    }
    for (const words of typed) assert.ok(exported.includes(words), `${words} is gone`);
  }

  return { act, check };
}

describe('whatever the user does after a verdict, with a judge that changes its mind', () => {
  it('every view agrees on the decision, and no typed text is gone', async function () {
    this.timeout(120_000);
    const actions = fc.array(fc.tuple(fc.constantFrom(...ACTIONS), fc.nat(5)), { minLength: 6, maxLength: 14 });
    await fc.assert(
      fc.asyncProperty(actions, async (sequence) => {
        const { act, check } = await session();
        for (const [action, n] of sequence) {
          await act(action, n);
          await check();
        }
      }),
      { seed: 13, numRuns: 15 },
    );
  });
});
