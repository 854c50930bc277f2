import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { gatedWorkspace } from '../../../src/evidence/workspace';
import { pitchOf } from '../../../src/protocols/debate/pitch';
import { memoryFolder } from '../../support/memory-folder';
import { FILES, FOUND, ran, rig } from '../../support/rig';
import { on } from '../../support/scripted';

const RECORD = '.meta/debates/debate-should-the-queue-stay-in-postgres.md';
const debate = (setup = {}, more = {}) => ({ ask: { protocol: 'debate', options: [], setup, ...more } });
const isWolf = ({ model }) => model === 'scripted-middle';

describe('debate', () => {
  const files = {
    ...FILES,
    'README.md': '# Parcels\n\nMARK-README about the queue.\n',
    'docs/adr/0001-use-postgres.md':
      '# 1. Use Postgres MARK-ADR\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use it.\n',
  };
  const marked = [
    on('framing', (reply) => Object.assign(reply, { stakes: 'MARK-STAKES', mustHaves: ['MARK-CRITERION'] })),
    on('position', (reply, request) => {
      const angle = /Your angle is "(.*?)"/.exec(request.prompt)[1];
      Object.assign(reply, {
        thesis: `THESIS-${angle}`,
        objections: [`OBJECTION-${angle}`],
        redLines: [`REDLINE-${angle}`],
      });
      Object.assign(reply.arguments[0], { headline: `ARGUMENT-${angle}`, quotes: isWolf(request) ? [] : [FOUND] });
    }),
  ];

  it('gives the wolf nothing of the workspace but the pitch, and later no quote or document', async () => {
    const run = await ran({
      ...debate({ deep: 'true' }, { question: 'Should MARK-QUESTION stay?' }),
      files,
      script: marked,
    });
    assert.deepEqual([...new Set(run.asked('position')[0].text.match(/MARK-[A-Z]+/g))].sort(), [
      'MARK-ADR',
      'MARK-CRITERION',
      'MARK-QUESTION',
      'MARK-README',
      'MARK-STAKES',
    ]);

    const wolf = run.heard.filter(isWolf);
    assert.deepEqual(
      wolf.map(({ kind }) => kind),
      ['position', 'critique', 'agreement', 'critique'],
    );
    assert.match(wolf[0].prompt, /parcels: Tracks parcels for small shops/);
    for (const { text, prefix, mayResearch } of wolf) {
      assert.doesNotMatch(text, /MARK-|src\/queue|commit together/);
      assert.deepEqual([prefix.context, prefix.researchTools, mayResearch], ['', [], false]);
    }
  });

  it('keeps from the wolf a path or passage that framing put into its subject or angle', async () => {
    const leaky = {
      subject: 'Whether one Postgres database holds every parcel well',
      angles: ['Speed.', 'Risk.', 'See src/queue.js'],
    };
    const run = await ran({ ...debate(), script: on('framing', (reply) => Object.assign(reply.setup, leaky)) });
    assert.doesNotMatch(run.asked('position').find(isWolf).text, /every parcel|queue\.js/);
    assert.match(run.asked('position')[0].prompt, /It cares about this: Speed\./);
  });

  it('keeps positions blind to the other angles, names included', async () => {
    const run = await ran(debate({ preset: 'security' }));
    assert.deepEqual(
      run.asked('position').map(({ text }) => text.match(/Defender|Compliance|Attacker/g)),
      [['Defender'], ['Compliance'], ['Attacker']],
    );
  });

  it("passes only the others' arguments to the cross-critique", async () => {
    const run = await ran({ ...debate(), script: marked });
    const [{ prompt }] = run.asked('critique');
    assert.deepEqual(prompt.match(/[A-Z]+-(Advocate|Critic|Pragmatist)/g), [
      'THESIS-Advocate',
      'ARGUMENT-Advocate',
      'OBJECTION-Advocate',
      'REDLINE-Advocate',
      'ARGUMENT-Critic',
      'ARGUMENT-Pragmatist',
    ]);
    assert.match(prompt, /ARGUMENT-Critic.*\nFound at src\/queue.js:3/);
  });

  it('gives no speaker the project in all-fresh mode, and checks the relevance of every argument', async () => {
    const run = await ran({ ...debate({ allFresh: 'true' }), files });
    for (const { text } of [...run.asked('position'), ...run.asked('critique')]) {
      assert.doesNotMatch(text, /MARK-|Tracks parcels/);
    }
    const [synthesis] = run.asked('synthesis');
    assert.match(synthesis.text, /MARK-README/);
    assert.equal(synthesis.reply.schema.properties.relevance.required.length, 9);
    assert.notEqual(run.verdict.confidence.level, 'high');
  });

  it('lets the user change an angle and who the outsider is', async () => {
    const run = await ran(debate({ 'default.A': 'Accountant: What it costs.', outsider: 'a' }));
    assert.match(
      run.asked('position').find(isWolf).prompt,
      /Your angle is "Accountant". It cares about this: What it costs./,
    );
  });

  for (const [deep, agree, critiques] of [
    ['false', false, 3],
    ['true', true, 3],
    ['true', false, 6],
  ] as const) {
    it(`hears ${critiques} critiques with deep ${deep} and agreement ${agree}`, async () => {
      const run = await ran({ ...debate({ deep }), script: on('agreement', (reply) => (reply.agree = agree)) });
      assert.equal(run.asked('critique').length, critiques);
    });
  }

  it('goes from the positions to the synthesis of a deep debate on Conclude now', async () => {
    const run = await rig(debate({ deep: 'true' }));
    run.scripts.push(({ kind }) => (kind === 'position' ? run.deliberation.conclude() : undefined));
    await run.run();
    assert.deepEqual(
      run.heard.map(({ kind }) => kind),
      ['framing', 'position', 'position', 'position', 'synthesis'],
    );
    assert.equal(run.state.stage, 'complete');
    assert.match(run.verdict.caveats[0], /concluded early/);
  });

  it('lands each argument in one place, and dismisses an irrelevant one whatever its fate', async () => {
    const script = on('synthesis', (reply) => {
      reply.relevance.C1.rating = 'already decided by an ADR';
      reply.fates.A1.fate = 'contested';
      Object.assign(reply.fates.A2, { fate: 'dismissed', by: 'B' });
    });
    const { verdict } = await ran({ ...debate(), script });
    assert.deepEqual(
      verdict.blocks.slice(0, 4).map(({ title, items }) => [title, items.map(({ by }) => by).join()]),
      [
        ["The lone wolf's surviving insights", 'Pragmatist,Pragmatist'],
        ['Survived', 'Advocate,Critic,Critic,Critic'],
        ['Contested', 'Advocate'],
        ['Dismissed', 'Advocate,Pragmatist'],
      ],
    );
    assert.match(
      verdict.blocks[3].items.map(({ detail }) => detail).join(),
      /Dismissed by Critic.*already decided by an ADR/,
    );
  });

  it('takes no confidence from an argument that it dismissed', async () => {
    const doubtsWith = async (fate) => {
      const resting = on('synthesis', (reply) => {
        reply.fates.A1.fate = fate;
        Object.assign(reply.factors[0], { restsOn: ['A1'], shown: true });
      });
      return (await ran({ ...debate(), script: [...marked, resting] })).verdict.confidence.doubts;
    };
    assert.deepEqual(await doubtsWith('survived'), []);
    assert.deepEqual(await doubtsWith('dismissed'), ['No deciding factor is shown by a quote.']);
  });

  it("counts the synthesizer's own quotes towards confidence, as it does a judge's", async () => {
    const { verdict } = await ran({
      ...debate({ allFresh: 'true' }),
      script: on('synthesis', (reply) => Object.assign(reply.factors[0], { quotes: [FOUND], shown: true })),
    });
    assert.deepEqual([verdict.confidence?.level, verdict.confidence?.doubts], ['high', []]);
  });

  it('proposes a new subject on framing again', async () => {
    let framings = 0;
    const run = await rig({
      ...debate(),
      script: on('framing', (reply) => (reply.setup.subject = `Subject ${++framings}`)),
    });
    await run.deliberation.resume();
    await run.deliberation.frameAgain({ ...run.state.brief, question: 'Another?' });
    assert.equal(run.state.brief.setup.subject, 'Subject 2');
  });

  it('writes its record under a free name, and fills in the decision around the edits of the user', async () => {
    const run = await ran({ ...debate(), files: { ...FILES, [RECORD]: 'Mine.\n' } });
    const path = RECORD.replace('.md', '-2.md');
    assert.equal(run.folder.files.get(RECORD), 'Mine.\n');
    assert.match(
      run.folder.files.get(path),
      /- Preset: default\n- Depth: standard\n- Context: hybrid\n- Lone wolf: Pragmatist\n- Status: decision needed/,
    );

    run.folder.files.set(path, `${run.folder.files.get(path)}\nA note.\n`.replaceAll('\n', '\r\n'));
    await run.deliberation.decide({ kind: 'direction', text: 'Wait $& see', reason: 'No hurry.' });
    assert.match(
      run.folder.files.get(path),
      /Status: decided\r\n[^]*## Decision\r\n\r\nDecided: Wait \$& see\r\n\r\nA note/,
    );
  });

  it('keeps its record in its folder whatever the subject', async () => {
    const { state } = await ran(debate({}, { question: '../../etc/passwd' }));
    assert.equal(state.files.record, '.meta/debates/debate-etc-passwd.md');
  });

  it('still gives its result when the record cannot be written', async () => {
    const { verdict } = await ran({ ...debate(), settings: { debateFolder: '../elsewhere' } });
    assert.match(verdict.caveats[0], /Could not write .*: the path leads out of the workspace/);
  });

  it('lists the six presets for an unknown one', () =>
    assert.rejects(rig(debate({ preset: 'legal' })), /default, architecture, strategy, data, academic and security/));
});

describe("the wolf's pitch", () => {
  const sources = {
    'Pilot.md':
      '\ufeff---\r\nkey: value\r\n---\r\n<!-- note -->\r\nTitle\r\n=====\r\n\r\n![badge](x)\r\nParcel tracking for shops.\r\n',
    'package.json': '{"name":"parcels","description":"Tracks them"}',
    'pyproject.toml': '[tool.x]\nname = "other"\n\n[project]\nname = "parcels-py"\ndescription = \'In Python\'\n',
    'CLAUDE.md': 'A line above.\n\n# Notes on parcels\n',
    'readme.md': 'Parcels\n=======\n',
  };
  const pitches = [
    'Parcel tracking for shops.',
    'parcels: Tracks them',
    'parcels-py: In Python',
    'Notes on parcels',
    'Parcels',
    'workspace',
  ];

  for (const [index, pitch] of pitches.entries()) {
    it(`comes from ${Object.keys(sources)[index] ?? "the folder's name"} when there is nothing better`, async () => {
      const folder = memoryFolder(Object.fromEntries(Object.entries(sources).slice(index)));
      assert.equal(await pitchOf(gatedWorkspace(folder), await folder.list()), pitch);
    });
  }
});
