import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { QuotedFile } from '../../../src/adr/drift/matching';

const holds = (path: string, quote: string, text: string) =>
  new QuotedFile(path, text).matches({ quote, live: true }).length > 0;

describe('a quote in a file', () => {
  const LIMIT = 'max_connections: 100';
  const CODE = 'const BATCH_SIZE = 50';
  const cases: [holds: boolean, path: string, quote: string, text: string][] = [
    ...['0', '.5', '_000', 'k', '-200', ' * 2'].map((more): (typeof cases)[0] => [false, 'a.yml', LIMIT, LIMIT + more]),
    [false, 'a.yml', LIMIT, `db_${LIMIT}`],
    [false, 'a.yml', 'connections: 100', 'idle-connections: 100'],
    [false, 'a.yml', 'image: postgres', 'image: postgres-ha'],
    [false, 'a.js', '100, retries: 3', '-100, retries: 3'],
    [false, 'a.js', CODE, 'constBATCH_SIZE = 50'],
    [false, 'a.yml', LIMIT, `# ${LIMIT}\nmax_connections: 20`],
    [false, 'a.yml', LIMIT, `max_connections: 20 # was ${LIMIT}`],
    [false, 'a.ini', LIMIT, `;${LIMIT}`],
    [false, 'a.js', CODE, `run(); //${CODE}`],
    [false, 'a.js', CODE, `/*\nold();\n${CODE};\n*/`],
    [false, 'a.c', 'int size = 50;', '#if 0\nint size = 50;\n#endif'],
    [false, 'a.py', 'size = 50', 'run()\n"""\nsize = 50\n"""'],
    [false, 'a.sql', 'LIMIT 50', 'SELECT 1 -- LIMIT 50'],
    [false, 'a.js', 'LIMIT 50', 'query(`SELECT 1\n  -- LIMIT 50\n`)'],
    [false, 'pom.xml', '<size>50</size>', '<!--\n<size>50</size>\n-->'],
    [true, 'a.yml', LIMIT, `\uFEFFpool:\r\n\tmax_connections :  100 # enough\r\n`],
    [true, 'a.yml', LIMIT, `# ${LIMIT}\n${LIMIT}\n- other`],
    [true, 'a.js', CODE, `const url = 'http://a', glob = "src/*"; export ${CODE}; // */`],
    [true, 'a.js', 'retry(a, b)', 'this.#queue = retry(\n  a,\n  b\n)'],
    [true, 'a.c', '#define SIZE 50', '#define SIZE 50 /* bytes */'],
    [true, 'a.py', 'LIMIT 50', 'query(\n    """\n    SELECT 1 LIMIT 50\n    """)'],
    [true, 'a.md', 'Keep 100 connections', '# Keep 100 connections.'],
    [true, 'a.md', '接続は百本まで', '本番の接続は百本までです'],
  ];
  for (const [expected, path, quote, text] of cases) {
    it(`${expected ? 'holds' : 'does not hold'} in ${path}: ${JSON.stringify(text)}`, () => {
      assert.equal(holds(path, quote, text), expected);
    });
  }

  it('is recorded as whole tokens, with whether it is live and how often it stands there', () => {
    const file = new QuotedFile('a.js', '// The pool is small.\nconst TIMEOUT_MS = 60 * 1000;\nrun(1);\nrun(1);');
    const recorded = (words: string) => {
      const { quote, from, live, copies } = file.quoteOfWords(words, 4, 'premise')!;
      return [quote, from, live, copies];
    };
    assert.deepEqual(recorded('OUT_MS = 6'), ['TIMEOUT_MS = 60 * 1000', 2, true, 1]);
    assert.deepEqual(recorded('pool is small'), ['pool is small', 1, false, 1]);
    assert.deepEqual(recorded('run(1);'), ['run(1);', 4, true, 2]);
  });
});
