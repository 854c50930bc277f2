import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { findRecords } from '../../../src/adr/reading/find';
import { AdrSaver, PreviewChanged, type SaveChoices } from '../../../src/app/save-adr';
import { savedAdr } from '../../../src/domain/decisions/logged';
import { Gate } from '../../../src/privacy/gate';
import { memoryFolder } from '../../support/memory-folder';
import { FILES, ran } from '../../support/rig';
import { CODE, plan, QUOTE } from '../adr/settled';

const FIRST = 'docs/adr/0001-use-cron.md';
const DRAFT = 'docs/adr/0002-queue.md';
const INDEX = 'docs/adr/README.md';
const OWN_LINE = 'In November the dispatcher fell eleven minutes behind.';
const ADRS = {
  [FIRST]: '# 1. Use cron\n\n## Status\n\nAccepted\n\n## Context\n\nNone yet.\n\n## Decision\n\nCron.\n',
  [INDEX]: '- [Use cron](0001-use-cron.md) (accepted)\n',
};
const DRAFTED = {
  ...ADRS,
  [DRAFT]: `# 2. Queue\n\n## Status\n\nDraft\n\n## Context\n\n${OWN_LINE}\n\n## Decision\n\nTBD\n\n## Consequences\n`,
  [INDEX]: `${ADRS[INDEX]}- [Queue](0002-queue.md) (draft)\n`,
};
const SQS = { kind: 'option', option: 'B', reason: 'Operations runs it for us.' } as const;

async function finished(files: Record<string, string>, ask = {}) {
  const run = await ran({ files: { ...FILES, ...files }, ask: { protocol: 'advocates', ...ask } });
  const saver = () => new AdrSaver(run.deliberation, { style: 'nygard' });
  /** As the panel does it. */
  const save = async (choices: Partial<SaveChoices> = {}) => {
    const one = saver();
    const { path, text } = (await one.preview({ plain: true, status: 'proposed', ...choices }))!;
    return (await one.savePreviewed({ status: 'proposed', ...choices, path, text })).path;
  };
  return { run, saver, save, files: run.folder.files, text: (path: string) => run.folder.files.get(path) ?? '' };
}

const onDraft = (files = DRAFTED) => finished(files, { draft: { path: DRAFT, decision: '' } });

describe('what the user has stated', () => {
  it('is in the ADR, whether it was an answer or a fact added to the brief', async () => {
    const { run } = await finished(ADRS);
    const questions = [{ text: 'Who runs it?', answer: 'Operations.' }];
    const brief = { ...run.deliberation.state.brief!, questions, facts: ['The contract ends in May.'] };
    const { text } = await plan(run.folder, { ...run.deliberation.state, brief });
    assert.match(text, /Who runs it\? Operations\.\n. The contract ends in May\./);
  });
});

describe('saving the ADR of a draft', () => {
  it('replaces our earlier text when the decision changes, and keeps what the author has added or edited', async () => {
    const { run, save, text, files } = await onDraft();
    await save();
    const [, edited = ''] = /## Consequences\n\n(.*)/.exec(text(DRAFT)) ?? [];
    files.set(
      DRAFT,
      text(DRAFT).replace(edited, `${edited} Kim agrees.`).replace(OWN_LINE, `${OWN_LINE}\nAnd in May.`),
    );
    await run.deliberation.decide(SQS);
    await run.reopen();

    assert.equal(await save(), DRAFT);
    assert.match(text(DRAFT), /\n\nMove to SQS\.\n\nOperations runs it for us\.\n\n## Consequences/);
    assert.equal(text(DRAFT).match(/Considered options/g)?.length, 1);
    assert.doesNotMatch(text(DRAFT), /^Keep Postgres/m);
    for (const line of [OWN_LINE, 'And in May.', 'Kim agrees.']) assert.ok(text(DRAFT).includes(line), line);
    assert.doesNotMatch(text(DRAFT), /\n\n\n/);
  });

  it('gives the same text after a change of mind as if it had been the first choice', async () => {
    const [twice, once] = [await onDraft(), await onDraft()];
    await twice.save();
    for (const { run, save } of [twice, once]) await run.deliberation.decide(SQS).then(() => save());
    assert.equal(twice.text(DRAFT), once.text(DRAFT));
  });

  for (const status of ['accepted', 'proposed'] as const) {
    it(`makes a second file for "Save another ADR" once the draft is ${status}`, async () => {
      const { save, text } = await onDraft();
      await save({ status });
      const before = text(DRAFT);
      assert.match(await save(), /^docs\/adr\/0003-/);
      assert.equal(text(DRAFT), before);
      assert.ok(text(INDEX).includes(`(0002-queue.md) (${status})`));
    });
  }

  it('completes it again after the save was undone', async () => {
    const { save, files } = await onDraft();
    await save();
    files.set(DRAFT, DRAFTED[DRAFT]);
    assert.equal(await save(), DRAFT);
  });

  for (const renamed of ['docs/adr/0002-a-better-name.md', 'docs/adr/0007-other.md', 'docs/adr/drafts/queue.md']) {
    it(`finds it after it was renamed to ${renamed}`, async () => {
      const { save, text, files } = await onDraft();
      files
        .set(renamed, text(DRAFT))
        .set('docs/adr/0003-else.md', text(DRAFT).replace(OWN_LINE, 'Other.'))
        .delete(DRAFT);
      assert.equal(await save(), renamed);
      assert.match(text(renamed), /eleven minutes[^]*Keep Postgres/);
    });
  }

  it('says so if it is gone, and takes no other draft for it', async () => {
    const { saver, text, files } = await onDraft();
    files.set('docs/adr/0002-else.md', text(DRAFT).replace(OWN_LINE, 'Other.')).delete(DRAFT);
    const preview = await saver().preview({ plain: true, status: 'proposed' });
    assert.match(`${preview?.path} ${preview?.notices[0]}`, /0003-.* The draft .* is gone/);
  });

  it('moves it to a path that the user types, with its number and its entry in the index', async () => {
    const { save, text, files } = await onDraft();
    const path = await save({ path: 'docs/adr/0005-keep-postgres.md', sections: ['decision'] });
    assert.ok(!files.has(DRAFT));
    assert.match(text(path), /^# 5\. Queue\n[^]*eleven minutes[^]*Keep Postgres/);
    assert.equal(text(INDEX), `${ADRS[INDEX]}- [Queue](0005-keep-postgres.md) (proposed)\n`);
  });
});

describe('saving a new ADR', () => {
  const sharing = async () => {
    const [one, other] = [await finished(ADRS), await finished(ADRS)];
    Object.assign(other.run.ports, { folder: one.run.folder });
    await other.run.deliberation.decide(SQS);
    return [one, other] as const;
  };

  it('gives two saves at once a number each', async () => {
    const [one, other] = await sharing();
    const paths = await Promise.all([one.save(), other.save()]);
    assert.deepEqual(paths.map((path) => path.slice(9, 13)).sort(), ['0002', '0003']);
    assert.match(one.text(paths.toSorted()[1]!), /^# 3\./);
    assert.equal(one.text(INDEX).trim().split('\n').length, 3);
  });

  it('shows the new number first if the text was edited', async () => {
    const [one, other] = await sharing();
    const saver = one.saver();
    const { path, text } = (await saver.preview({ plain: true, status: 'proposed' }))!;
    await other.save();
    await assert.rejects(
      saver.savePreviewed({ status: 'proposed', path, text: `${text}Mine.\n` }),
      (error) => error instanceof PreviewChanged && error.preview.path.includes('0003'),
    );
  });

  it('counts the record as saved when the index cannot be written, and completes the index later', async () => {
    const { run, saver, text } = await finished(ADRS);
    const replace = run.folder.replace.bind(run.folder);
    run.folder.replace = () => Promise.reject(new Error('README.md is read-only.'));
    const { path, failure } = await saver().save({ plain: true, status: 'proposed' });
    assert.deepEqual([savedAdr(run.state).current, failure?.message], [path, 'README.md is read-only.']);

    run.folder.replace = replace;
    assert.deepEqual(await saver().save({ plain: true, status: 'proposed' }), {
      path,
      notices: [`${path} is saved already.`, `Updated ${INDEX}.`],
    });
    assert.match(text(INDEX), /0002-keep-postgres/);
    assert.equal((await findRecords(run.folder)).length, 2);
  });

  it('accepts the record that it has saved, when asked for that afterwards', async () => {
    const { saver, text } = await finished(ADRS);
    const { path } = await saver().save({ plain: true, status: 'proposed' });
    assert.equal((await saver().save({ plain: true, status: 'accepted' })).path, path);
    assert.match(text(path), /^Accepted$/m);
  });

  it('leaves the saved record proposed if the one that it supersedes cannot be rewritten', async () => {
    const { saver, text, files } = await finished(ADRS, { revisits: FIRST });
    await saver().save({ plain: true, status: 'proposed', supersedes: [FIRST] });
    const before = [...files.set(FIRST, `${text(FIRST)}\nCaf\uFFFD.\n`)];
    await assert.rejects(saver().save({ plain: true, status: 'accepted' }), /0001-use-cron\.md is not UTF-8/);
    assert.deepEqual([...files], before);
  });

  it('names its code in a form that is not sent once the file is unticked', async () => {
    const folder = memoryFolder({ [QUOTE.path]: CODE });
    const { path, text } = await plan(folder);
    assert.match(text, /^Code: `src\/jobs\.js:2`$/m);
    folder.files.set(path, text);
    const sent = await new Gate(folder, { items: [{ path: QUOTE.path, included: false }] }).read(path);
    assert.ok('text' in sent && !sent.text.includes(QUOTE.path), JSON.stringify(sent));
  });

  it('writes no status for a team that writes none, and supersedes at once', async () => {
    const bare = (n: number) => `# ${n}. Old ${n}\n\n## Context\n\nSo.\n\n## Decision\n\nSo.\n`;
    const { run, save, text } = await finished(
      { [FIRST]: bare(1), 'docs/adr/0002-b.md': bare(2) },
      { revisits: FIRST },
    );
    const path = await save({ supersedes: [FIRST] });
    assert.match(text(path), /^# 3\. Keep Postgres\n\nSupersedes \[1\. Old 1\]\(0001-use-cron\.md\)\n\n## Context/);
    assert.deepEqual(
      (await findRecords(run.folder)).map(({ binds }) => binds),
      [false, true, true],
    );
    assert.doesNotMatch(text(await save()), /Status|Proposed|Supersede/);
  });
});
