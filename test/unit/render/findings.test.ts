import assert from 'node:assert/strict';
import { marked } from 'marked';
import { describe, it } from 'mocha';
import { renderReport, type Report } from '../../../src/render/findings';
import { validSarifRun } from '../../support/sarif';

const rule = { id: 'changed-premise', title: 'Changed: a premise' };
const report: Report = {
  title: 'Check',
  prefix: 'api/',
  summary: ['Checked 2 quotes.'],
  findings: [
    {
      rule,
      level: 'error',
      path: '../docs/adr/1, größe.md',
      line: 3,
      message: 'It is 100% gone.',
      related: [{ path: 'db.yml', line: 7, message: 'It stood here.' }],
    },
    { rule: { id: 'twice', title: 'Twice' }, level: 'note', path: 'b.md', message: 'Same number.' },
  ],
};
const HOSTILE = '::stop-commands::x\n::error::y ##[error]z \u001b[2J <img src=x> [a](https://e.test) @all {0}';
const hostile: Report = {
  title: HOSTILE,
  summary: [HOSTILE],
  findings: [{ rule, level: 'warning', path: HOSTILE, message: HOSTILE, related: [{ path: 'a', message: HOSTILE }] }],
};

describe('a report of findings', () => {
  it('gives a line each in text, as compilers do', () => {
    assert.equal(
      renderReport(report, 'text'),
      '../docs/adr/1, größe.md:3: It is 100% gone.\n  db.yml:7: It stood here.\nb.md: note: Same number.\nChecked 2 quotes.',
    );
  });

  it('groups by rule in Markdown', () => {
    assert.match(
      renderReport(report, 'markdown'),
      /### Changed: a premise\n\n- `.*:3`: .*\n {2}- `db.yml:7`.*\n\n### Twice/,
    );
  });

  it("gives GitHub escaped commands, with paths from the repository's top", () => {
    assert.deepEqual(renderReport(report, 'github').split('\n'), [
      '::error file=docs/adr/1%2C größe.md,line=3,title=Changed%3A a premise::It is 100%25 gone.%0Aapi/db.yml:7: It stood here.',
      '::notice file=api/b.md,title=Twice::Same number.',
      'Checked 2 quotes.',
    ]);
  });

  it('is valid SARIF, also when empty, incomplete or hostile', () => {
    const [{ locations }] = validSarifRun(renderReport(report, 'sarif')).results;
    assert.equal(locations[0].physicalLocation.artifactLocation.uri, 'docs/adr/1%2C%20gr%C3%B6%C3%9Fe.md');
    const empty = validSarifRun(renderReport({ title: '', findings: [], summary: [], incomplete: true }, 'sarif'));
    assert.equal(empty.invocations[0].executionSuccessful, false);
    assert.match(validSarifRun(renderReport(hostile, 'sarif')).results[0].message.text, /\\\[a\\\].*\{\{0\}\}/);
    assert.throws(() => validSarifRun(renderReport(report, 'sarif').replace('"error"', '"fatal"')), /level/);
  });

  it('keeps what files and models wrote as text', () => {
    assert.doesNotMatch(renderReport(hostile, 'text'), /^\s*::|##\[|[^\P{Cc}\n]/mu);
    assert.deepEqual(renderReport(hostile, 'github').match(/^::\w+|##\[/gm), ['::warning']);
    const html = marked.parse(renderReport(hostile, 'markdown'), { async: false });
    assert.doesNotMatch(html.replace(/<code>.*?<\/code>/g, ''), /<img|<a |@all/);
  });
});
