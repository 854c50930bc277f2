import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { DiskFolder } from '../../../src/adapters/disk/folder';
import { gatedWorkspace } from '../../../src/evidence/workspace';
import { folderWith } from '../../support/disk';
import { memoryFolder } from '../../support/memory-folder';
import { githubToken } from '../../support/secrets';

const readOne = (path: string, text: string, others: Record<string, string> = {}) =>
  gatedWorkspace(memoryFolder({ [path]: text, ...others })).read(path);

describe('the gate', () => {
  it('refuses files for keys and credentials, in any case and at any depth', async () => {
    const paths =
      '.env .ENV.Local api/.envrc deploy/prod.env tls/Server.PEM a.key.bak id_ed25519 .npmrc home/.netrc .aws/config ' +
      'config/secrets.yml db-credentials.json service-account-1.json prod.tfvars .git/config .docker/config.json ' +
      'prod.env.local .dev.vars.production prod.kubeconfig kubeconfig.yaml terraform.tfstate.1700.backup .terraformrc ' +
      'secrets/db_password.txt deploy/secrets/db_password tls/server.key.1';
    for (const path of [...paths.split(' '), 'credentials (1).json', 'secrets copy.yml', 'secrets - Copy.yml']) {
      assert.deepEqual(await readOne(path, 'x'), { refused: 'a file for keys or credentials' }, path);
    }
  });

  it('passes code and documents about them', async () => {
    for (const path of [
      'src/env.ts',
      'src/secrets.ts',
      'src/secrets/vault.ts',
      'src/app.env.ts',
      'docs/credentials.md',
      'keyboard.keymap',
      '.github/ci.yml',
      '.gitignore',
    ]) {
      assert.deepEqual(await readOne(path, 'x'), { text: 'x' }, path);
    }
  });

  for (const rules of [
    'plans/',
    '\uFEFFplans\r\n',
    '# mine\rPLANS/**\r',
    '  ./plans/  ',
    'plans\\q3.md',
    'plans\\*.md',
    'plans\\',
    'plans/\t',
    'plans/  # not yet announced',
    '*.md\n!./README.md',
    '*.md\n!README.md',
  ]) {
    it(`honours a .deliberateignore typed as ${JSON.stringify(rules)}`, async () => {
      const workspace = gatedWorkspace(
        memoryFolder({ '.deliberateignore': rules, 'plans/q3.md': 'x', 'README.md': 'y' }),
      );
      for (const path of ['plans/q3.md', './plans//q3.md', 'plans\\q3.md', 'src/../plans/q3.md']) {
        assert.deepEqual(await workspace.read(path), { refused: 'listed in .deliberateignore' });
      }
      assert.deepEqual(await workspace.read('README.md'), { text: 'y' });
    });
  }

  it('honours a name with brackets, and one whose accents macOS stores apart', async () => {
    const accented = 'pläne/é.md';
    for (const [rule, path] of [
      ['app/[id]/', 'app/[id]/page.tsx'],
      ['[Pp]lan[0-9].md', 'plan3.md'],
      ['pläne\\é.md', accented],
      [accented, accented.normalize('NFD')],
      [accented.normalize('NFD'), accented],
    ]) {
      assert.deepEqual(await readOne(path, 'x', { '.deliberateignore': rule }), {
        refused: 'listed in .deliberateignore',
      });
    }
  });

  it('keeps the rules themselves back, since they name what is private', async () => {
    assert.deepEqual(await readOne('a/.deliberateignore', 'merger/'), { refused: 'it names private files' });
  });

  it('honours one in a subfolder, and one written after the deliberation began', async () => {
    const folder = memoryFolder({ 'a/b/notes.md': 'x', 'notes.md': 'y' });
    const workspace = gatedWorkspace(folder);
    assert.ok('text' in (await workspace.read('a/b/notes.md')));
    folder.files.set('a/.deliberateignore', 'notes.md');
    assert.ok('refused' in (await workspace.read('a/b/notes.md')));
    assert.ok('text' in (await workspace.read('notes.md')));
  });

  it('sends nothing when it cannot read the rules, and says why', async () => {
    for (const rules of [Buffer.from('\uFEFFplans', 'utf16le'), Buffer.from('pläne', 'latin1')]) {
      const root = folderWith({ '.deliberateignore': rules, 'a.md': 'x' });
      assert.deepEqual(await gatedWorkspace(new DiskFolder(root)).read('a.md'), {
        refused: '.deliberateignore is not UTF-8 text, so nothing beside it is sent',
      });
    }
  });

  it('refuses a link to what it would refuse', async () => {
    const root = folderWith({
      '.env': 'x',
      'plans/a.md': 'x',
      'local.md': 'x',
      'ok.md': 'fine',
      '.deliberateignore': 'plans',
      '.gitignore': 'local.md',
    });
    const links = {
      env: '.env',
      folder: 'plans',
      local: 'local.md',
      out: join(folderWith({ a: 'x' }), 'a'),
      ok: 'ok.md',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    const workspace = gatedWorkspace(new DiskFolder(root));
    assert.deepEqual(
      await Promise.all(['env', 'folder/a.md', 'local', 'out', 'ok'].map((path) => workspace.read(path))),
      [
        { refused: 'a file for keys or credentials' },
        { refused: 'listed in .deliberateignore' },
        { refused: 'ignored by Git' },
        { refused: 'outside the workspace folder' },
        { text: 'fine' },
      ],
    );
  });

  it('opens an ignored file only once it is ticked, and closes one that is unticked', async () => {
    const folder = memoryFolder({ '.gitignore': 'local.md', 'local.md': 'mine', 'a.md': 'theirs', '.env': 'x' });
    const items = [
      { path: 'local.md', included: true },
      { path: '.env', included: true },
      { path: 'a.md', included: false },
    ];
    assert.deepEqual(await gatedWorkspace(folder).read('local.md'), { refused: 'ignored by Git' });
    assert.deepEqual(await gatedWorkspace(folder, { items }).read('local.md'), { text: 'mine' });
    assert.deepEqual(await gatedWorkspace(folder, { items }).read('./a.md'), { refused: 'unticked in the context' });
    assert.ok('refused' in (await gatedWorkspace(folder, { items }).read('.env')));
  });

  it('closes a file that was unticked under the name of a link to it', async () => {
    const root = folderWith({ 'AGENTS.md': 'marker' });
    symlinkSync('AGENTS.md', join(root, 'CLAUDE.md'));
    const workspace = gatedWorkspace(new DiskFolder(root), { items: [{ path: 'CLAUDE.md', included: false }] });
    assert.deepEqual(await workspace.read('AGENTS.md'), { refused: 'unticked in the context' });
  });

  it('gives the same masked lines however the file was saved', async () => {
    for (const end of ['\n', '\r\n', '\r']) {
      const text = `\uFEFF${['a: 1', 'password: hunter', `b: ${githubToken('g')}`].join(end)}`;
      assert.deepEqual(await readOne('a.yml', text), { text: 'a: 1\npassword: [masked]\nb: [masked]' });
    }
  });

  it('refuses a name that could pass for a heading of the context', async () => {
    assert.ok('refused' in (await readOne('a\n### README.md', 'x')));
  });
});
