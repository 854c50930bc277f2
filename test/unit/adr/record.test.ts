import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { readRecord } from '../../../src/adr/reading/record';

const MD = 'docs/adr/0007-use-queues.md';
const ADOC = 'docs/adr/0007-use-queues.adoc';
const RST = 'docs/adr/0007-use-queues.rst';

/** The same record as other editors and people save it. */
const SPELLINGS: Record<string, (text: string) => string> = {
  'as it is': (text) => text,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with a BOM': (text) => `\uFEFF${text}`,
  'under a blank line': (text) => `\n${text}`,
  'under a notice': (text) => `Internal use only\n\n${text}`,
  'with trailing spaces': (text) => text.replaceAll('\n', '  \n'),
};

type Case = [name: string, text: string, expected: unknown, path?: string];

function reads(property: 'title' | 'status' | 'options', cases: Case[]) {
  for (const [name, text, expected, path = MD] of cases) {
    it(name, () => {
      for (const [how, spell] of Object.entries(SPELLINGS)) {
        assert.deepEqual(readRecord(path, spell(text))[property], expected, how);
      }
      if (property === 'status') assert.equal(readRecord(path, text.toUpperCase()).status, expected, 'in capitals');
    });
  }
}

describe("a record's title", () => {
  reads('title', [
    ['is without its number', '# 7. Queue work\n', 'Queue work'],
    ['is without its label', '# ADR-007: Queue work\n', 'Queue work'],
    ['is without a word for "number"', '# No. 7: Queue work\n', 'Queue work'],
    ['is without a label in brackets', '# [ADR 7] Queue work\n', 'Queue work'],
    ['is without a spelled-out label', '# Architecture Decision Record: Queue work\n', 'Queue work'],
    ['is without a project and its prefix', '# Shop - SHOP-ADR-0007 - Queue work\n', 'Queue work'],
    ['is without a number that disagrees with the name', '# 12. Queue work\n', 'Queue work'],
    [
      'is without markup',
      '# Use [`bull`](https://example.com) for **all_jobs** <!-- toc -->\n',
      'Use bull for all_jobs',
    ],
    ['may start with a number of its own', '# 12 factor configuration\n', '12 factor configuration'],
    ['may start with the word ADR', '# ADR review is weekly\n', 'ADR review is weekly'],
    ['may be a word that names a section', '# Validation\n\n## Context\n', 'Validation'],
    ['may be underlined', 'Queue work\n==========\n', 'Queue work'],
    ['may be in front matter', '---\ntitle: "ADR007: Queue \\"work\\""\n---\n## Context\n', 'Queue "work"'],
    ['may be folded in front matter', '---\ntitle: >-\n  Queue\n  work\n---\n', 'Queue work'],
    ['may be in TOML front matter', '+++\ntitle = "Queue work"\n+++\n', 'Queue work'],
    ['may have a section of its own', '# ADR 7\n\n## Title\n\nQueue work\n', 'Queue work'],
    ['is no YAML comment', '---\n# Optional fields\nstatus: draft\n---\n# Queue work\n', 'Queue work'],
    ['is no line of code', '```sh\n# install\n```\n# Queue work\n', 'Queue work'],
    ['comes from the name when there is none', '# Context\n\nSlow.\n\n# Decision\n', 'use queues'],
    ['is no lesser heading under a table', '| Status |\n|-|\n| Draft |\n\n## Scope\n', 'use queues'],
    ['is read in AsciiDoc', '= ADR007: Queue work\nA. Writer\n', 'Queue work', ADOC],
    ['is read in reStructuredText', '.. _queues:\n\n=============\n7. Queue work\n=============\n', 'Queue work', RST],
  ]);
});

describe("a record's status", () => {
  const section = (body: string) => `# T\n\n## Context\n\nIt was rejected before.\n\n## Status\n\n${body}\n`;
  const head = (body: string) => `# T\n\n${body}\n\n## Context\n\nSlow.\n`;
  reads('status', [
    ['is in a section that need not be first', section('Accepted'), 'accepted'],
    ['is in a heading', '# T\n\n## Status: Proposed\n', 'proposed'],
    ['is in a bullet', head('* Status: _Withdrawn_'), 'rejected'],
    ['is in a bold line without a colon', head('**Status** Pending'), 'proposed'],
    ['is in a line with other fields', head('**Date:** 2024-01-02 | **Status:** Approved'), 'accepted'],
    ['is under a bold label', '# T\n\n**Status**\n\nDeprecated\n\n**Context**\n', 'deprecated'],
    ['is in front matter', '---\nstatus: { accepted }\n---\n# T\n', 'accepted'],
    ['is in invalid YAML', '---\nstatus: superseded by [ADR-9](0009-draft.md): see there\n---\n', 'superseded'],
    ['is in a table row', head('| | |\n|-|-|\n| Author | Name |\n| Status | Review |'), 'proposed'],
    ['is in a table column', '| Date | Status |\n|--|--|\n| 2024-01-02 | Implemented |\n\n## Context\n', 'accepted'],
    ['is in an admonition', head('!!! note\n\n    **Status**: Rejected'), 'rejected'],
    ['is in a badge', head('![](https://img.shields.io/badge/status-deprecated-red)'), 'deprecated'],
    ['is in a badge that is a link', head('[![](https://example.com/badge/adr/rejected)](about.md)'), 'rejected'],
    ['is in a component', section('<Status value="rejected" />'), 'rejected'],
    ['is in an AsciiDoc attribute', '= T\n:status: draft\n\n* Status: {status}\n', 'draft', ADOC],
    ['is under an underlined AsciiDoc heading', '= T\n\nStatus\n------\n\nAccepted\n', 'accepted', ADOC],
    ['is in an AsciiDoc table', '= T\n\n|===\n|Date |Status\n\n|2024-01-02 |Accepted\n|===\n', 'accepted', ADOC],
    ['is in a reStructuredText section', 'T\n###\n\nStatus\n******\n\n**Accepted** 2024-01-02\n', 'accepted', RST],
    ['is in a reStructuredText field', 'T\n###\n\n:Status: Proposed\n', 'proposed', RST],
    [
      'is in a reStructuredText box',
      'T\n###\n\n.. topic:: Status\n\n   Rejected\n\nContext\n=======\n',
      'rejected',
      RST,
    ],
    ['is in no other box', 'T\n###\n\n.. topic:: Sample\n\n   Rejected\n\nContext\n=======\n', 'unknown', RST],
    ['is that of its folder when it states none', '# T\n', 'rejected', 'adr/rejected/0007-t.md'],
    ['may follow an emoji', section('✅ Accepted'), 'accepted'],
    ['may be ticked', section('- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected'), 'accepted'],
    ['may be misspelt', section('Superceded by ADR 9'), 'superseded'],
    ['may lack a letter', section('Acepted in May'), 'accepted'],
    ['may have a wrong vowel', head('Status: _Depricated_'), 'deprecated'],
    ['is no other word that looks alike', section('Expected in May'), 'unknown'],
    ['is accepted once the work has begun', head('Status: Partly implemented'), 'accepted'],
    ['is accepted when it is in force', head('Status: In force since May'), 'accepted'],
    ['may be in French', '# T\n\n## Statut\n\n*Accepté*\n', 'accepted'],
    ['may be in Spanish', head('- Estado: Rechazada'), 'rejected'],
    ['may be in Russian', '# T\n\n## Статус\n\nПринято\n', 'accepted'],
    ['may be in Japanese', head('- **ステータス**：不採用'), 'rejected'],
    ['is superseded when a later line says so', section('Proposed\n\nSuperseded by [9. X](0009-x.md)'), 'superseded'],
    [
      'is superseded when a notice says so',
      head('> This ADR has been superseded by ADR 9.\n\nStatus: Accepted'),
      'superseded',
    ],
    ['is the latest of a dated list', section('- 2024-03-01 Accepted\n- 2024-01-02 Proposed'), 'accepted'],
    [
      'is the last row of a table',
      section('| Status | Date |\n|-|-|\n| Draft | 2024-01-02 |\n| Accepted | 2024-03-01 |'),
      'accepted',
    ],
    ['is the end of an arrow', section('Proposed → Accepted'), 'accepted'],
    ['is not where an arrow in brackets points', section('Proposed (=> Accepted)'), 'proposed'],
    ['is not struck through', section('~~Accepted~~ Deprecated'), 'deprecated'],
    ['is the first of two words', section('Proposed, implemented in part'), 'proposed'],
    ['is not "Supersedes"', section('Accepted\n\nSupersedes [2. Rejected mail](0002-rejected-mail.md)'), 'accepted'],
    ['is not superseded in part', section('Accepted, partially superseded by ADR 9'), 'accepted'],
    ['is not an empty "Superseded by"', head('- Status: Accepted\n- Superseded by: N/A'), 'accepted'],
    ['is not in a comment', head('Status: Draft <!-- or Accepted, Superseded by 9 -->'), 'draft'],
    ['is not in a code fence', head('```yaml\nstatus: accepted\n```'), 'unknown'],
    ['is not in an AsciiDoc listing', '= T\n\n----\nStatus: accepted\n----\n', 'unknown', ADOC],
    ['is not in a literal block', 'T\n###\n\nSo::\n\n   Status: accepted\n', 'unknown', RST],
    ['is not in a history', '# T\n\n## Status history\n\n- Status: Rejected\n', 'unknown'],
    ["is not a template's menu", head('- Status: [proposed | accepted | superseded by ADR-1]'), 'unknown'],
    ['is unknown when there is no metadata', '# T\n\nWe accepted the risk.\n', 'unknown'],
  ]);
});

describe("a record's options", () => {
  const under = (heading: string, body: string) => `# T\n\n## ${heading}\n\n${body}\n\n## Decision\n\n- Later\n`;
  const both = ['Kafka', 'SQS'];
  reads('options', [
    ['are bullets', under('Considered Options', '* Kafka\n  * Good, because fast\n* [SQS](https://example.com)'), both],
    ['are wrapped and numbered', under('Options', '1. Kafka on\n   our hosts\n2. SQS'), ['Kafka on our hosts', 'SQS']],
    ['are subheadings', under('Possible solutions', '### A: Kafka\n\n#### Pros\n\n- Fast\n\n### B: SQS'), both],
    ['are bold paragraphs', under('Options', '**Kafka** is fast.\n\n- Cheap\n\n**SQS** is easy.'), both],
    ['are table rows', under('Alternatives', '| Option | Cost |\n|-|-|\n| Kafka | 9 |\n| SQS | 1 |'), both],
    ['are numbered headings anywhere', under('Context', '### Option 1: Kafka\n\n### Option 2 - SQS'), both],
    ['are a list under a label', under('Context', 'Options considered:\n\n- Kafka\n- SQS'), both],
    [
      'are a list that a sentence leads into',
      under('Context', 'We have two realistic options:\n\n1. Kafka\n2. SQS'),
      both,
    ],
    ['may be announced over two lines', under('Context', 'Mail is slow. Our choices\nare:\n\n- Kafka\n- SQS'), both],
    [
      'may be announced at the end of a long paragraph',
      under('Context', `${'The command takes too long. '.repeat(30)}We see a couple of solutions:\n\n- Kafka\n- SQS`),
      both,
    ],
    ['are not announced by an earlier sentence', under('Context', 'We had two options. We need:\n\n- Order'), []],
    ['may have a word for "number"', under('Contexte', '### Option n° 1 : Kafka\n\n### Option n°2 : SQS'), both],
    ['are nested in a labelled item', '# T\n\n- **Options:**\n  - Kafka\n  - SQS\n- **Outcome:** later\n', both],
    ['may be labelled only in part', under('Options', '- Kafka\n- Variant B: SQS'), both],
    [
      'may build on each other',
      under('Options', '### Option A: SQS\n\n### Option B: option A and a cache'),
      ['SQS', 'option A and a cache'],
    ],
    ['may be grouped', under('Alternatives', '### Alternative designs\n\n#### Kafka\n\n#### SQS'), both],
    ['are the terms of a description list', '= T\n\n== Options\n\nKafka::\n* Fast\n\nSQS::\n* Easy\n', both, ADOC],
    ["are not a function's", under('API', '### Options\n\n- `timeout`: in seconds'), []],
    ['are only the losers', under('Rejected alternatives', '- SQS'), ['SQS']],
    ['are under a translated heading', under('Betrachtete Varianten', '- Kafka\n- SQS'), both],
    [
      'are in a Y-statement',
      '# T\n\nIn the context of jobs, **we decided for** Kafka\n**and neglected** SQS, to achieve order.\n',
      both,
    ],
    ['are read in AsciiDoc', '= T\n\n== Considered Options\n\n* Kafka\n** Fast\n* SQS\n', both, ADOC],
    ['are read in reStructuredText', 'T\n###\n\nAlternatives\n============\n\nKafka\n-----\n\nSQS\n---\n', both, RST],
    ['are no placeholders', under('Considered Options', '* Kafka\n* {title of option 2}\n* …'), ['Kafka']],
    ["are not an extension's", under('Extension options', '- Timeout\n- Retries'), []],
    ["are not a command's", under('Options', '- `--timeout` in seconds\n- `--retries`'), []],
  ]);
});

describe('an odd record', () => {
  it('is read though a list is a single name', () => {
    const { title, status } = readRecord(MD, '---\nstatus: accepted\ndecision-makers: someone\n---\n# Queue work\n');
    assert.deepEqual([title, status], ['Queue work', 'accepted']);
  });

  it('has the same date in any spelling, and none where day and month could be swapped', () => {
    const dateOf = (spelling: string) => readRecord(MD, `# T\n\nDate: ${spelling}\n`).date;
    for (const spelling of [
      '2024-03-19',
      '2024/3/19',
      '19.03.2024',
      '03/19/2024',
      'March 19th, 2024',
      '19 mars 2024',
    ]) {
      assert.equal(dateOf(spelling), '2024-03-19', spelling);
    }
    assert.equal(dateOf('01/02/2024'), undefined);
  });
});
